"""Who wins when a match ends, whether that is rated, and what a clock that has run out means."""

from dataclasses import replace
from datetime import datetime

from bot.game.matches import clocks
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Conclusion, Ending, Stage
from bot.game.matches.terms import Hints, Unrated


def unrated_by_terms(match: MatchRecord) -> Unrated | None:
    """Why it cannot be rated, whatever its players have done before."""
    if match.ai:
        return Unrated.AGAINST_AI
    if match.guild_id is None:
        return Unrated.BETWEEN_FRIENDS
    return Unrated.UNLIMITED_HINTS if match.terms.hints is Hints.UNLIMITED else None


def concluded(match: MatchRecord, ending: Ending, by: int | None, now: datetime) -> MatchRecord:
    """`by` is the seat that lost or gave up, if either did.

    Short of a sunk fleet, a match has a winner only once leaving it is a loss. Nobody loses a
    match that an admin stops, but an admin who gets out of a rated one that way is named.
    """
    winner, unrated = None, match.unrated
    if ending is Ending.STOPPED_BY_ADMIN:
        by = by if match.stage.is_running and not unrated else None
    elif by is not None and (match.leaving_is_a_loss(by) or ending is Ending.FLEET_SUNK):
        winner = 1 - by
        if ending is Ending.FLEET_SUNK and not match.both_have_fired:
            unrated = unrated or Unrated.ONE_SIDED
    for seat in (0, 1):
        match = match.with_seat(seat, rejected_text=None, aimed_row=None, aimed_shot=None)
        match = match.with_seat(seat, ahead=(), hints_ahead=())  # They count for nothing.
        if match.game:
            position = match.game.positions[seat]
            match = match.with_seat(seat, shots=len(position.shots), hits=len(position.hits))
    conclusion = Conclusion(ending, by, winner, now)
    return replace(match, stage=Stage.OVER, conclusion=conclusion, unrated=unrated, clock=None)


def run_out(match: MatchRecord, now: datetime) -> MatchRecord | tuple[Ending, int | None]:
    """The match as it goes on past its deadline; or else its ending, and the seat that lost."""
    assert match.clock is not None
    if match.ai:
        return Ending.IDLE, None
    if match.stage is Stage.CHALLENGE:
        return Ending.UNANSWERED, None
    if clocks.overtime_left(match):
        # Overtime runs from the ping. With no ping to wait for, it runs from the deadline.
        return clocks.grant_overtime(match, match.clock.deadline if match.terms.by_claim else now)
    if match.terms.by_claim:
        return replace(match, clock=None)
    return (Ending.OUT_OF_TIME, match.game.turn) if match.game else (Ending.UNPLACED, None)
