"""How long each wait may last, and when the player is pinged."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.game.matches.record import Clock, MatchRecord, Seat
from bot.game.matches.stages import Occasion, Origin, Stage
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
    # Each player's time for all their turns.
    bank: timedelta | None = None
    # There is no overtime, and time ends a match by itself even between friends.
    is_strict: bool = False


ALLOWANCES = {
    Pace.BLITZ: Allowance(
        10 * _MINUTE,
        2 * _MINUTE,
        5 * _MINUTE,
        _MINUTE,
        is_quick=True,
        bank=5 * _MINUTE,
        is_strict=True,
    ),
    Pace.LIVE: Allowance(
        10 * _MINUTE, 5 * _MINUTE, 3 * _MINUTE, _MINUTE, is_quick=True, bank=30 * _MINUTE
    ),
    Pace.RELAXED: Allowance(_HOUR, _HOUR, _HOUR, 5 * _MINUTE, last_call=10 * _MINUTE),
    Pace.SLOW: Allowance(_DAY, _DAY, _DAY, 5 * _MINUTE, last_call=2 * _HOUR),
}
SOLO_IDLE = timedelta(days=30)
_QUIET = _MINUTE
_LEFT_WHILE_HELD = 3 * _MINUTE
# A little more than from one try at Discord to the next.
_STANDSTILL = timedelta(seconds=15)


def start(match: MatchRecord, now: datetime) -> MatchRecord:
    """Begin the wait for an answer, for the fleets, or for a turn."""
    allowed = ALLOWANCES[match.terms.pace]
    if match.ai:
        clock = Clock(now, now + SOLO_IDLE)
    elif match.stage is Stage.CHALLENGE:
        clock = Clock(now, now + allowed.answer)
    elif match.stage is Stage.PLACING:
        clock = Clock(now, now + allowed.placing, now + allowed.placing_ping, Occasion.PLACING)
    else:
        match, time = _draw(match, allowed.turn)
        if not match.move:
            # Whoever was ready first may have looked away, so the first turn is always announced.
            clock = Clock(now, now + time, now, Occasion.FIRING_BEGINS)
        elif allowed.is_quick:
            clock = _reminding_if_quiet(Clock(now, now + time, None, Occasion.TURN), now)
        else:
            clock = Clock(now, now + time, now, Occasion.TURN_BEGINS)
    return replace(match, clock=clock)


def after_shots(match: MatchRecord, move: int, fired_at: datetime, now: datetime) -> MatchRecord:
    """Start the next turn, or let the shooter's go on. The shots are those since `move`.

    The time from the press until now is the bot's and Discord's, and is charged to nobody.
    """
    assert match.game is not None
    shooter, *others = match.game.shooters[move:]
    goes_on = {*others, match.game.turn} == {shooter}
    match = postponed(match, now - fired_at, now)
    if goes_on:
        if match.clock and match.clock.has_news:  # Which the shots have overtaken.
            match = replace(match, clock=replace(match.clock, occasion=Occasion.TURN_BEGINS))
        return keep_going(match, now)
    if match.clock and (bank := match.seats[shooter].bank) is not None:
        match = match.with_seat(shooter, bank=bank + _left(match.clock, now))
    match = start(match, now)
    # A shooter who was answered from ahead knows that it is their turn again.
    is_known = match.awaited[0].number == shooter and match.clock and match.clock.has_news
    return note_reminder(match, now) if is_known else match


def keep_going(match: MatchRecord, now: datetime) -> MatchRecord:
    """The awaited player did something, and the wait goes on."""
    if match.ai:
        return start(match, now)
    clock = match.clock or Clock(now, now)
    # Nobody should lose on time in the middle of a run of hits.
    if (lacking := now + _QUIET - clock.deadline) > timedelta():
        match, time = _draw(match, min(lacking, _QUIET))
        clock = replace(clock, started_at=now, deadline=max(clock.deadline, now) + time)
    if ALLOWANCES[match.terms.pace].is_quick and clock.remind_at is not None:
        clock = _reminding_if_quiet(clock, now)
    return replace(match, clock=clock)


def hold(match: MatchRecord, now: datetime) -> MatchRecord:
    """Keep the clock from running out while the player may be unable to move."""
    clock, allowed = match.clock, ALLOWANCES[match.terms.pace]
    if clock is None:
        return match
    if allowed.bank:  # All time counts, so the clock stands still until the next try.
        until = now + _STANDSTILL
        clock = replace(clock, started_at=until, deadline=until + _left(clock, now))
    if not allowed.is_strict and (lacking := now + _LEFT_WHILE_HELD - clock.deadline) > timedelta():
        match, time = _draw(match, lacking) if match.game else (match, lacking)
        started_at = max(clock.started_at, now)
        clock = replace(clock, started_at=started_at, deadline=clock.deadline + time)
    return replace(match, clock=clock)


def postponed(match: MatchRecord, delay: timedelta, now: datetime) -> MatchRecord:
    """With a delay that was no player's given back. It restarts, so that none is given twice."""
    clock = match.clock
    if clock is None or delay <= timedelta() or clock.started_at > now:
        return match
    return replace(match, clock=replace(clock, started_at=now, deadline=clock.deadline + delay))


def time_left(match: MatchRecord, seat: Seat) -> timedelta | None:
    """In all, as of the last change to the clock."""
    if seat.bank is None or match.clock is None or not (match.game and seat in match.awaited):
        return seat.bank
    return seat.bank + match.clock.deadline - match.clock.started_at


def has_one_call(match: MatchRecord) -> bool:
    """In a quick tournament players stay once called, and are pinged only if they fall quiet."""
    return match.origin is Origin.TOURNAMENT and ALLOWANCES[match.terms.pace].is_quick


def is_overdue(match: MatchRecord, now: datetime) -> bool:
    return match.clock is not None and match.clock.deadline <= now


def overtime_left(match: MatchRecord) -> timedelta:
    """Once in a match, the player to move gets as long again, if they have it in the bank."""
    allowed = ALLOWANCES[match.terms.pace]
    is_owed = match.game and not (allowed.is_strict or match.awaited[0].had_overtime)
    return _draw(match, allowed.turn)[1] if is_owed else timedelta()


def grant_overtime(match: MatchRecord, now: datetime) -> MatchRecord:
    """The player is told at once."""
    match, time = _draw(match, overtime_left(match))
    clock = Clock(now, now + time, now, Occasion.OVERTIME)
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


def _left(clock: Clock, now: datetime) -> timedelta:
    return max(clock.deadline - max(clock.started_at, now), timedelta())


def _reminding_if_quiet(clock: Clock, now: datetime) -> Clock:
    return _reminding(clock, now + _QUIET if now + _QUIET < clock.deadline else None)


def _draw(match: MatchRecord, wanted: timedelta) -> tuple[MatchRecord, timedelta]:
    """Take time out of the bank of the player to move, or as much of it as is there."""
    seat = match.awaited[0]
    if seat.bank is None:
        return match, wanted
    time = min(wanted, seat.bank)
    return match.with_seat(seat.number, bank=seat.bank - time), time
