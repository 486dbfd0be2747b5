"""How long each wait may last, and when the player is pinged."""

from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.game.matches.record import Clock, MatchRecord
from bot.game.matches.stages import Stage
from bot.game.matches.terms import Pace


class Occasion(Enum):
    PLACING = auto()
    FIRING_BEGINS = auto()
    TURN = auto()
    OVERTIME = auto()


class Allowance(NamedTuple):
    """With a `last_call`, a turn is pinged as it starts and again that long before it ends."""

    answer: timedelta
    placing: timedelta
    turn: timedelta
    last_call: timedelta | None = None


_HOUR, _DAY = timedelta(hours=1), timedelta(hours=24)
ALLOWANCES = {
    Pace.LIVE: Allowance(timedelta(minutes=10), timedelta(minutes=5), timedelta(minutes=3)),
    Pace.RELAXED: Allowance(_HOUR, _HOUR, _HOUR, last_call=timedelta(minutes=10)),
    Pace.SLOW: Allowance(_DAY, _DAY, _DAY, last_call=2 * _HOUR),
}
SOLO_IDLE = timedelta(days=30)
_QUIET = timedelta(minutes=1)


def start(match: MatchRecord, now: datetime) -> MatchRecord:
    """Begin the wait for an answer, for the fleets, or for a turn."""
    answer, placing, turn, last_call = ALLOWANCES[match.terms.pace]
    if match.ai:
        clock = Clock(now, now + SOLO_IDLE)
    elif match.stage is Stage.CHALLENGE:
        clock = Clock(now, now + answer)
    elif match.stage is Stage.PLACING:
        # Those placing have just had a DM, so their first ping can wait.
        clock = Clock(now, now + placing, now + (5 * _QUIET if last_call else _QUIET))
    else:
        # Whoever was ready first may have looked away, so the first turn is always announced.
        clock = Clock(now, now + turn, now if last_call or not match.move else now + _QUIET)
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


def grant_overtime(match: MatchRecord, now: datetime) -> MatchRecord:
    """One more turn's time for the player to move, who is told at once."""
    clock = Clock(now, now + ALLOWANCES[match.terms.pace].turn, remind_at=now)
    return replace(match, clock=clock).with_seat(match.awaited[0].number, overrun_move=match.move)


def occasion(match: MatchRecord) -> Occasion:
    """What the reminder that is due is about."""
    if match.game is None:
        return Occasion.PLACING
    if match.clock and match.clock.remind_at == match.clock.started_at:
        if match.awaited[0].overrun_move == match.move:
            return Occasion.OVERTIME
        if not match.move:
            return Occasion.FIRING_BEGINS
    return Occasion.TURN


def note_reminder(match: MatchRecord, now: datetime) -> MatchRecord:
    assert match.clock is not None
    last_call, again = ALLOWANCES[match.terms.pace].last_call, None
    if last_call and match.clock.deadline - last_call > now:
        again = match.clock.deadline - last_call
    elif occasion(match) is Occasion.FIRING_BEGINS:
        again = now + _QUIET
    return replace(match, clock=replace(match.clock, remind_at=again))


def _with_at_least(match: MatchRecord, now: datetime, time: timedelta) -> Clock:
    clock = match.clock or Clock(now, now)
    is_short = clock.deadline < now + time
    return replace(clock, started_at=now, deadline=now + time) if is_short else clock
