"""Shots."""

from dataclasses import replace
from datetime import datetime

from bot.game.cells import Cell, TypedCell, read_cells
from bot.game.matches import ahead, clocks
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Ending
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.access import save_change, seated_in_running
from bot.service.matches.endings import finish, owe_result
from bot.service.matches.overdue import in_time
from bot.service.matches.views import MatchView, public_view
from bot.service.transactions import Database, writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import Text, _, ngettext


class NotYourTurn(Refusal):
    """In a match between members, where the player could fire ahead instead."""

    def __init__(self, message: Text, match_id: MatchId) -> None:
        super().__init__(message)
        self.match_id = match_id


def on_turn(
    tx: Transaction, match_id: int, user_id: int, move: int | None = None
) -> tuple[MatchRecord, Seat, Match]:
    """The member's match, if they are to fire and it still stands at `move`."""
    match, seat = seated_in_running(tx, match_id, user_id)
    if match.game is None:
        raise Refusal(_("Firing starts once both fleets are ready."))
    if move not in (None, match.move):
        raise StaleControl(
            _("That button was for an earlier move, so nothing was fired."), match.id
        )
    if match.ai_is_to_move:
        raise Refusal(_("It's not your turn. The AI is to fire."))
    if match.game.turn != seat.number:
        opponent = match.seats[match.game.turn].occupant
        raise NotYourTurn(_("It's not your turn. {member} is to fire.", member=opponent), match.id)
    return match, seat, match.game


@writes
def aim(tx: Transaction, match_id: int, user_id: int, row: int) -> MatchView:
    """The row is stored, so that no redraw moves the cells on offer to another."""
    match, seat, game = on_turn(tx, match_id, user_id)
    match = match.with_seat(seat.number, aimed_row=row, aimed_shot=game.fired_by(seat.number))
    return public_view(matches.save(tx, match))


async def fire(
    db: Database,
    match_id: int,
    user_id: int,
    cells: str,
    move: int | None = None,
    at: datetime | None = None,
) -> MatchView:
    return await _fire(db, match_id, user_id, read_cells(cells), move, at)


@writes
def _fire(
    tx: Transaction,
    match_id: int,
    user_id: int,
    cells: list[TypedCell],
    move: int | None,
    at: datetime | None,
) -> MatchView:
    match, seat, game = on_turn(tx, match_id, user_id, move)
    if seat.ended_beside:
        match = match.with_seat(seat.number, ended_beside=None)
    match, at = in_time(tx, match, at)
    for cell in _checked_cells(game, cells):
        if game.winner is None:
            game = game.fire(cell)
    return public_view(record_shots(tx, match, game, at))


def _checked_cells(game: Match, typed: list[TypedCell]) -> list[Cell]:
    """All are checked before any is refereed, or a refusal could give a result away for free."""
    if len(typed) > game.shots_left:
        raise Refusal(
            ngettext(
                "You can fire only {count} shot at once now, so nothing was fired.",
                "You can fire only {count} shots at once now, so nothing was fired.",
                game.shots_left,
            )
        )
    cells = [cell.on(game.rules.size) for cell in typed]
    for number, cell in enumerate(cells):
        game.positions[game.turn].require_open(cell)
        if cell in cells[:number]:
            raise Refusal(_("{cell} is there twice, so nothing was fired.", cell=cell))
    return cells


def record_shots(
    tx: Transaction, match: MatchRecord, game: Match, at: datetime | None = None
) -> MatchRecord:
    """Move the match on to `game`, some shots of one turn further, and through any fired ahead."""
    move, were_ahead = match.move, [seat for seat in match.seats if seat.ahead]
    match = ahead.merged(replace(match, game=game))
    assert match.game is not None
    if match.game.winner is not None:
        owe_result(tx, match, were_ahead)
        return finish(tx, match, Ending.FLEET_SUNK, by=1 - match.game.winner)
    return save_change(tx, clocks.after_shots(match, move, at or tx.now, tx.now))
