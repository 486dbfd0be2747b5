"""How long each wait may last, and when the player is pinged."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.game.matches.record import Clock, MatchRecord
from bot.game.matches.stages import Occasion, Stage
from bot.game.matches.terms import Pace

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(hours=24)


class Allowance(NamedTuple):
    """A pace's clock rules: the time to answer a challenge, to place a fleet, and for a turn."""

    answer: timedelta
    placing: timedelta
    turn: timedelta
    # Those placing have just had a DM, so their first ping waits this long.
    placing_ping: timedelta
    # How long before its end a wait is pinged once more.
    last_call: timedelta | None = None
    # The players are watching, so a turn is pinged only once they fall quiet, not as it starts.
    is_quick: bool = False


ALLOWANCES = {
    Pace.LIVE: Allowance(10 * _MINUTE, 5 * _MINUTE, 3 * _MINUTE, _MINUTE, is_quick=True),
    Pace.RELAXED: Allowance(_HOUR, _HOUR, _HOUR, 5 * _MINUTE, last_call=10 * _MINUTE),
    Pace.SLOW: Allowance(_DAY, _DAY, _DAY, 5 * _MINUTE, last_call=2 * _HOUR),
}
SOLO_IDLE = timedelta(days=30)
_QUIET = _MINUTE
_LEFT_WHILE_HELD = 3 * _MINUTE


def start(match: MatchRecord, now: datetime) -> MatchRecord:
    """Begin the wait for an answer, for the fleets, or for a turn."""
    allowed = ALLOWANCES[match.terms.pace]
    if match.ai:
        clock = Clock(now, now + SOLO_IDLE)
    elif match.stage is Stage.CHALLENGE:
        clock = Clock(now, now + allowed.answer)
    elif match.stage is Stage.PLACING:
        clock = Clock(now, now + allowed.placing, now + allowed.placing_ping, Occasion.PLACING)
    elif not match.move:
        # Whoever was ready first may have looked away, so the first turn is always announced.
        clock = Clock(now, now + allowed.turn, now, Occasion.FIRING_BEGINS)
    elif allowed.is_quick:
        clock = Clock(now, now + allowed.turn, now + _QUIET, Occasion.TURN)
    else:
        clock = Clock(now, now + allowed.turn, now, Occasion.TURN_BEGINS)
    return replace(match, clock=clock)


def after_shots(match: MatchRecord, now: datetime) -> MatchRecord:
    """Start the other player's turn, or let the shooter's go on."""
    assert match.game is not None
    if match.game.turn != match.game.shooters[-1]:
        return start(match, now)
    if match.clock and match.clock.has_news:  # Which the shots have overtaken.
        match = replace(match, clock=replace(match.clock, occasion=Occasion.TURN_BEGINS))
    return keep_going(match, now)


def keep_going(match: MatchRecord, now: datetime) -> MatchRecord:
    """The awaited player did something, and the wait goes on."""
    if match.ai:
        return start(match, now)
    # Nobody should lose on time in the middle of a run of hits.
    clock = _with_at_least(match.clock or Clock(now, now), now, _QUIET)
    if ALLOWANCES[match.terms.pace].is_quick and clock.remind_at is not None:
        clock = _reminding(clock, now + _QUIET if now + _QUIET < clock.deadline else None)
    return replace(match, clock=clock)


def hold(match: MatchRecord, now: datetime) -> MatchRecord:
    """Keep the clock from running out while the player may be unable to move."""
    return replace(match, clock=match.clock and _with_at_least(match.clock, now, _LEFT_WHILE_HELD))


def is_overdue(match: MatchRecord, now: datetime) -> bool:
    return match.clock is not None and match.clock.deadline <= now


def overtime_left(match: MatchRecord) -> timedelta:
    """Once in a match, the player to move gets as long again."""
    is_owed = match.game and not match.awaited[0].had_overtime
    return ALLOWANCES[match.terms.pace].turn if is_owed else timedelta()


def grant_overtime(match: MatchRecord, now: datetime) -> MatchRecord:
    """The player is told at once."""
    clock = Clock(now, now + overtime_left(match), now, Occasion.OVERTIME)
    return replace(match, clock=clock).with_seat(match.awaited[0].number, had_overtime=True)


def note_reminder(match: MatchRecord, now: datetime) -> MatchRecord:
    """The reminder that was due has been taken, so set the next, if there is one."""
    clock, last_call, again = match.clock, ALLOWANCES[match.terms.pace].last_call, None
    assert clock is not None
    if last_call and clock.deadline - last_call > now:
        again = clock.deadline - last_call
    elif clock.occasion is Occasion.FIRING_BEGINS:
        again = now + _QUIET
    return replace(match, clock=_reminding(clock, again))


def _reminding(clock: Clock, at: datetime | None) -> Clock:
    """With a plain reminder of the same wait, or with none."""
    occasion = Occasion.TURN if clock.has_news else clock.occasion
    return replace(clock, remind_at=at, occasion=occasion if at else None)


def _with_at_least(clock: Clock, now: datetime, time: timedelta) -> Clock:
    is_short = clock.deadline < now + time
    return replace(clock, started_at=now, deadline=now + time) if is_short else clock
