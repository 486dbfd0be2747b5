"""What a clock that has run out means."""

from dataclasses import replace

from bot.game.matches import clocks
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending, Stage
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.access import MatchRef, save_change, seated_in_running
from bot.service.matches.endings import finish
from bot.service.matches.views import MatchView, public_view
from bot.service.tournaments import results
from bot.service.transactions import writes
from bot.storage.engine.database import Transaction
from bot.words import _


def is_overdue(tx: Transaction, match: MatchRecord) -> bool:
    return match.clock is not None and match.clock.deadline <= tx.now


def run_out(tx: Transaction, match: MatchRecord) -> MatchRecord:
    assert match.clock is not None
    if match.ai:
        return finish(tx, match, Ending.IDLE)
    if match.stage is Stage.CHALLENGE:
        return finish(tx, match, Ending.UNANSWERED)
    if results.is_untold(tx, match):
        return save_change(tx, clocks.start(match, tx.now))
    late = match.awaited[0]
    if match.game and not late.had_overtime:
        # Overtime runs from the ping. With no ping to wait for, it runs from the deadline.
        start = match.clock.deadline if match.terms.by_claim else tx.now
        return save_change(tx, clocks.grant_overtime(match, start))
    if match.terms.by_claim:
        return save_change(tx, replace(match, clock=None))
    if match.game:
        return finish(tx, match, Ending.OUT_OF_TIME, by=late.number)
    return finish(tx, match, Ending.UNPLACED)


@writes
def claim_win(tx: Transaction, which: MatchRef, user_id: int) -> MatchView:
    """Where a clock ends nothing by itself, the waiting player may, once it has stopped."""
    match, seat = seated_in_running(tx, which, user_id)
    if not (match.terms.by_claim and match.game) or match.game.turn == seat.number:
        raise StaleControl(
            _("Only a player who is being kept waiting can claim the win."), match.id
        )
    while is_overdue(tx, match):
        match = run_out(tx, match)
    late = match.awaited[0]
    if match.clock is None:
        return public_view(finish(tx, match, Ending.OUT_OF_TIME, by=late.number))
    grace = clocks.ALLOWANCES[match.terms.pace].turn * (not late.had_overtime)
    raise Refusal(
        _(
            "{member} still has time. You can claim the win {when}.",
            member=late.occupant,
            when=match.clock.deadline + grace,
        )
    )
