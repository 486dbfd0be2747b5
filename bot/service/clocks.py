"""How long each wait may last, and when the player is pinged."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.game.stages import Stage
from bot.game.terms import Pace
from bot.storage.records import Clock, MatchRecord


class Allowance(NamedTuple):
    answer: timedelta
    placing: timedelta
    turn: timedelta


ALLOWANCES = {
    Pace.LIVE: Allowance(timedelta(minutes=10), timedelta(minutes=5), timedelta(minutes=3)),
    Pace.SLOW: Allowance(timedelta(hours=24), timedelta(hours=24), timedelta(hours=24)),
}
SOLO_IDLE = timedelta(days=30)
_QUIET = timedelta(minutes=1)
_LAST_CALL = timedelta(hours=2)


def start(match: MatchRecord, now: datetime) -> MatchRecord:
    """Begin the wait for an answer, for the fleets, or for a turn."""
    answer, placing, turn = ALLOWANCES[match.terms.pace]
    if match.ai:
        clock = Clock(now, now + SOLO_IDLE)
    elif match.stage is Stage.CHALLENGE:
        clock = Clock(now, now + answer)
    elif match.terms.pace is Pace.LIVE:
        clock = Clock(now, now + (turn if match.game else placing), now + _QUIET)
    elif match.game:
        clock = Clock(now, now + turn, now)
    else:
        # Those placing have just had a DM, so their first ping can wait.
        clock = Clock(now, now + placing, now + _QUIET * 5)
    return replace(match, clock=clock)


def keep_going(match: MatchRecord, now: datetime) -> MatchRecord:
    """The awaited player did something, and the wait goes on."""
    if match.ai:
        return start(match, now)
    # Nobody should lose on time in the middle of a run of hits.
    clock = _with_at_least(match, now, _QUIET)
    if match.terms.pace is Pace.LIVE and clock.remind_at is not None:
        clock = replace(clock, remind_at=now + _QUIET if now + _QUIET < clock.deadline else None)
    return replace(match, clock=clock)


def hold(match: MatchRecord, now: datetime) -> MatchRecord:
    """Leave at least a whole live turn on the clock."""
    if match.clock is None:
        return match
    return replace(match, clock=_with_at_least(match, now, ALLOWANCES[Pace.LIVE].turn))


def note_reminder(match: MatchRecord, now: datetime) -> MatchRecord:
    assert match.clock is not None
    last_call = match.clock.deadline - _LAST_CALL
    again = last_call if match.terms.pace is Pace.SLOW and last_call > now else None
    return replace(match, clock=replace(match.clock, remind_at=again))


def _with_at_least(match: MatchRecord, now: datetime, time: timedelta) -> Clock:
    clock = match.clock
    assert clock is not None
    is_short = clock.deadline < now + time
    return replace(clock, started_at=now, deadline=now + time) if is_short else clock
