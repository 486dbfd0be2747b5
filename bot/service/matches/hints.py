"""Hints, and how many a player has left."""

from typing import NamedTuple

from bot.game.matches import clocks
from bot.game.matches.match import ShotRef
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.terms import Hints
from bot.game.position import Position
from bot.service.errors import Refusal
from bot.service.matches.access import MatchRef, save_change
from bot.service.matches.firing import on_turn
from bot.service.matches.views import MatchView, SeatView, public_view
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.advice import Advice, advise
from bot.storage.engine.database import Transaction
from bot.words import _, ngettext


class Hint(NamedTuple):
    match: MatchView
    seat: SeatView
    position: Position
    advice: Advice
    was_free: bool


async def give_hint(db: Database, queues: SolverQueues, which: MatchRef, user_id: int) -> Hint:
    """The hint is counted only once it is ready, so a busy solver costs the player nothing."""
    match_id, shot, position = await _position_to_hint(db, which, user_id)
    advice = await queues.advice.run(advise, position)
    return await _charge_hint(db, match_id, user_id, shot, advice)


@reads
def _position_to_hint(
    tx: Transaction, which: MatchRef, user_id: int
) -> tuple[int, ShotRef, Position]:
    match, seat, position = _require_hint_allowed(tx, which, user_id, None)
    return match.id, ShotRef(seat.number, len(position.shots)), position


def _require_hint_allowed(
    tx: Transaction, which: MatchRef, user_id: int, shot: ShotRef | None
) -> tuple[MatchRecord, Seat, Position]:
    match, seat, game = on_turn(tx, which, user_id, shot)
    if match.terms.hints is Hints.NONE:
        raise Refusal(_("This match is played without hints."))
    is_free = seat.hinted_shot == game.fired_by(seat.number)
    if match.terms.hints.left_after(seat.hints_used) == 0 and not is_free:
        raise Refusal(
            ngettext(
                "You have used your {count} hint in this match.",
                "You have used all {count} of your hints in this match.",
                seat.hints_used,
            )
        )
    return match, seat, game.positions[seat.number]


@writes
def _charge_hint(
    tx: Transaction, match_id: int, user_id: int, shot: ShotRef, advice: Advice
) -> Hint:
    match, seat, position = _require_hint_allowed(tx, match_id, user_id, shot)
    was_free = seat.hinted_shot == shot.number
    if not was_free:
        match = match.with_seat(
            seat.number, hinted_shot=shot.number, hints_used=seat.hints_used + 1
        )
        match = save_change(tx, clocks.keep_going(match, tx.now))
    view = public_view(match)
    return Hint(view, view.seats[seat.number], position, advice, was_free)
