"""A player's private board, on which they fire ahead of the match."""

from dataclasses import dataclass
from datetime import datetime

from bot.game.cells import MAX_SIZE, Cell, parse_cell
from bot.game.matches import ahead
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Stage
from bot.game.position import Position
from bot.service.errors import Refusal
from bot.service.matches.access import seated
from bot.service.matches.firing import record_shots
from bot.service.matches.overdue import in_time
from bot.service.matches.views import MatchView, public_view
from bot.service.transactions import Database, reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import _


@dataclass(frozen=True)
class Search:
    """What one seat may know of its own search, and nothing of the other's."""

    match: MatchView
    seat: int
    position: Position
    shots_ahead: int
    offers_hint: bool
    # Whether the last action moved the match on, so that the channel should see it.
    has_played: bool = False


@reads
def view(tx: Transaction, match_id: int, user_id: int) -> Search:
    match, seat = searching(tx, match_id, user_id)
    return _search(match, seat.number)


async def fire(
    db: Database, match_id: int, user_id: int, number: int, cell: str, at: datetime | None = None
) -> Search:
    """`number` counts the player's own shots from 0. A press drawn for another fires nothing."""
    return await _fire(db, match_id, user_id, number, parse_cell(cell, MAX_SIZE), at)


@writes
def _fire(
    tx: Transaction, match_id: int, user_id: int, number: int, cell: Cell, at: datetime | None
) -> Search:
    match, seat = searching(tx, match_id, user_id)
    position = ahead.search_of(match, seat.number)
    if match.stage is Stage.OVER or number != len(position.shots) or position.is_finished:
        return _search(match, seat.number)
    if seat not in match.awaited:
        # Saved with no new version: nothing that anyone else can see has changed.
        return _search(matches.save(tx, ahead.with_shot(match, seat.number, cell)), seat.number)
    match, at = in_time(tx, match, at)
    assert match.game is not None
    played = record_shots(tx, match, match.game.fire(cell), at)
    return _search(played, seat.number, has_played=True)


def searching(tx: Transaction, match_id: int, user_id: int) -> tuple[MatchRecord, Seat]:
    match, seat = seated(tx, match_id, user_id)
    if match.ai:
        raise Refusal(_("The AI answers at once, so there is no need to fire ahead."))
    if match.game is None:
        is_over = match.stage is Stage.OVER
        raise Refusal(
            _("This match is over.") if is_over else _("Firing starts once both fleets are ready.")
        )
    return match, seat


def _search(match: MatchRecord, seat: int, *, has_played: bool = False) -> Search:
    own, position = match.seats[seat], ahead.search_of(match, seat)
    offers_hint = match.offers_hint(seat)
    return Search(public_view(match), seat, position, len(own.ahead), offers_hint, has_played)
