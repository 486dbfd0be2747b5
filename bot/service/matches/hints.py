"""Hints, and how many a player has left."""

from datetime import datetime
from typing import NamedTuple

from bot.game.matches import clocks
from bot.game.matches.ahead import search_of
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.terms import Hints
from bot.game.position import Position
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.access import save_change
from bot.service.matches.firing import on_turn
from bot.service.matches.overdue import in_time
from bot.service.matches.searches import searching
from bot.service.matches.views import MatchView, public_view
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.advice import Advice, advise
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import _, ngettext


class Hint(NamedTuple):
    """`is_ahead` if it was asked for on the private board. `is_news` if the match shows it now."""

    match: MatchView
    hints_left: int | None
    position: Position
    advice: Advice
    is_ahead: bool
    is_news: bool


async def give_hint(
    db: Database,
    queues: SolverQueues,
    match_id: int,
    user_id: int,
    *,
    ahead: bool = False,
    at: datetime | None = None,
) -> Hint:
    """The hint is counted only once it is ready, so a busy solver costs the player nothing."""
    position = await _position_to_hint(db, match_id, user_id, ahead)
    advice = await queues.advice.run(advise, position)
    return await _charge_hint(db, match_id, user_id, ahead, len(position.shots), advice, at)


@reads
def _position_to_hint(tx: Transaction, match_id: int, user_id: int, ahead: bool) -> Position:
    return _require_hint_allowed(tx, match_id, user_id, ahead, None)[2]


def _require_hint_allowed(
    tx: Transaction, match_id: int, user_id: int, ahead: bool, number: int | None
) -> tuple[MatchRecord, Seat, Position]:
    """`number` is that of the shot for which the hint was worked out."""
    match, seat = searching(tx, match_id, user_id) if ahead else on_turn(tx, match_id, user_id)[:2]
    position = search_of(match, seat.number)
    if match.conclusion or position.is_finished or number not in (None, len(position.shots)):
        raise StaleControl(
            _("That button was for an earlier move, so nothing was fired."), match.id
        )
    if match.terms.hints is Hints.NONE:
        raise Refusal(_("This match is played without hints."))
    if not match.offers_hint(seat.number):
        raise Refusal(
            ngettext(
                "You have used your {count} hint in this match.",
                "You have used all {count} of your hints in this match.",
                seat.hints_taken,
            )
        )
    return match, seat, position


@writes
def _charge_hint(
    tx: Transaction,
    match_id: int,
    user_id: int,
    ahead: bool,
    number: int,
    advice: Advice,
    at: datetime | None,
) -> Hint:
    match, seat, position = _require_hint_allowed(tx, match_id, user_id, ahead, number)
    is_free, is_on_turn = seat.hinted_shot == number, seat in match.awaited
    if not is_free and is_on_turn:
        match, at = in_time(tx, match, at)
        match = clocks.postponed(match, tx.now - at, tx.now)  # The solver's time.
        match = match.with_seat(seat.number, hinted_shot=number, hints_used=seat.hints_used + 1)
        match = save_change(tx, clocks.keep_going(match, tx.now))
    elif not is_free:
        # The count on the match would show that the player is still searching.
        later = (*seat.hints_ahead, number)
        match = matches.save(
            tx, match.with_seat(seat.number, hinted_shot=number, hints_ahead=later)
        )
    left = match.terms.hints.left_after(match.seats[seat.number].hints_taken)
    return Hint(public_view(match), left, position, advice, ahead, is_on_turn and not is_free)
