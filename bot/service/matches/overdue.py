"""Acting on a clock that has run out, for the sweep or for the player who is kept waiting."""

from datetime import datetime, timedelta

from bot.game.matches import clocks, endings
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.access import save_change, seated_in_running
from bot.service.matches.endings import finish
from bot.service.matches.views import MatchView, public_view
from bot.service.tournaments import results
from bot.service.transactions import writes
from bot.storage.engine.database import Transaction
from bot.storage.upkeep import schedule
from bot.words import _

# Discord's clock and the host's may differ, so a press is never dated further back than this.
_LONGEST_DELAY = timedelta(seconds=10)
# A turn that is shorter than any restart spares its shot the look for an outage.
_SHORTEST_STOP = timedelta(seconds=5)


def run_out(tx: Transaction, match: MatchRecord) -> MatchRecord:
    if results.is_untold(tx, match):
        return save_change(tx, clocks.start(match, tx.now))
    outcome = endings.run_out(match, tx.now)
    return finish(tx, match, *outcome) if isinstance(outcome, tuple) else save_change(tx, outcome)


def in_time(
    tx: Transaction, match: MatchRecord, pressed_at: datetime | None
) -> tuple[MatchRecord, datetime]:
    """Refuses an awaited player's press if it came after their time had run out for good.

    Returns the match with any overtime begun, and when the press counts as made.
    """
    at = min(max(pressed_at or tx.now, tx.now - _LONGEST_DELAY), tx.now)
    if match.clock is None or match.ai:
        return match, at
    at = max(at, min(match.clock.started_at, tx.now))
    is_charged = match.awaited[0].bank is not None and at - match.clock.started_at > _SHORTEST_STOP
    if (is_charged or match.clock.deadline <= at) and (
        since := schedule.away_since(tx, match.guild_id)
    ):
        match = clocks.postponed(match, at - max(since, match.clock.started_at), at)
    if match.terms.by_claim or not clocks.is_overdue(match, at) or results.is_untold(tx, match):
        return match, at
    if clocks.overtime_left(match) and match.clock:
        match = clocks.grant_overtime(match, match.clock.deadline)
    if clocks.is_overdue(match, at):
        raise Refusal(_("Your time had run out, so that doesn't count."))
    return match, at


@writes
def claim_win(tx: Transaction, match_id: int, user_id: int) -> MatchView:
    """Where a clock ends nothing by itself, the waiting player may, once it has stopped."""
    match, seat = seated_in_running(tx, match_id, user_id)
    if not (match.terms.by_claim and match.game) or match.game.turn == seat.number:
        raise StaleControl(
            _("Only a player who is being kept waiting can claim the win."), match.id
        )
    while clocks.is_overdue(match, tx.now):
        match = run_out(tx, match)
    late = match.awaited[0]
    if match.clock is None:
        return public_view(finish(tx, match, Ending.OUT_OF_TIME, by=late.number))
    raise StaleControl(
        _(
            "{member} still has time. You can claim the win {when}.",
            member=late.occupant,
            when=match.clock.deadline + clocks.overtime_left(match),
        ),
        match.id,
    )
