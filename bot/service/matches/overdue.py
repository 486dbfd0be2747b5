"""Acting on a clock that has run out, for the sweep or for the player who is kept waiting."""

from bot.game.matches import clocks, endings
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.access import MatchRef, save_change, seated_in_running
from bot.service.matches.endings import finish
from bot.service.matches.views import MatchView, public_view
from bot.service.tournaments import results
from bot.service.transactions import writes
from bot.storage.engine.database import Transaction
from bot.words import _


def run_out(tx: Transaction, match: MatchRecord) -> MatchRecord:
    if results.is_untold(tx, match):
        return save_change(tx, clocks.start(match, tx.now))
    outcome = endings.run_out(match, tx.now)
    return finish(tx, match, *outcome) if isinstance(outcome, tuple) else save_change(tx, outcome)


@writes
def claim_win(tx: Transaction, which: MatchRef, user_id: int) -> MatchView:
    """Where a clock ends nothing by itself, the waiting player may, once it has stopped."""
    match, seat = seated_in_running(tx, which, user_id)
    if not (match.terms.by_claim and match.game) or match.game.turn == seat.number:
        raise StaleControl(
            _("Only a player who is being kept waiting can claim the win."), match.id
        )
    while clocks.is_overdue(match, tx.now):
        match = run_out(tx, match)
    late = match.awaited[0]
    if match.clock is None:
        return public_view(finish(tx, match, Ending.OUT_OF_TIME, by=late.number))
    raise Refusal(
        _(
            "{member} still has time. You can claim the win {when}.",
            member=late.occupant,
            when=match.clock.deadline + clocks.overtime_left(match),
        )
    )
