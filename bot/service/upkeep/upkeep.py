"""What the passing of time does to matches. Each step is claimed in its own transaction."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from bot.game.matches import clocks
from bot.game.matches.display import Shown
from bot.game.matches.stages import Occasion
from bot.game.servers import Shards
from bot.service.matches import access, overdue
from bot.service.matches.views import MatchView, public_view
from bot.service.servers.presence import KEEP_REMOVED_GUILDS
from bot.service.transactions import Database, writes
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import erasure, preferences
from bot.storage.members.erasure import Erasure, FileScrub
from bot.storage.records import repeat_wins
from bot.storage.servers import guilds
from bot.storage.upkeep import schedule
from bot.storage.upkeep.schedule import Alarm

BUSY_INTERVAL = timedelta(seconds=5)
IDLE_INTERVAL = timedelta(minutes=1)
# Longer than any live clock, so that while one runs an outage of seconds is noticed.
_SOON = timedelta(minutes=15)
# A press that was made in time may be on its way for as long as Discord awaits its answer.
_GRACE = timedelta(seconds=3)
_CATCH_UP_LEASE = timedelta(seconds=30)
_RETRY_DISCORD = timedelta(seconds=10)


class Chores(NamedTuple):
    expired: list[int]
    to_remind: list[int]
    to_catch_up: list[int]
    guild_to_erase: int | None
    interval: timedelta
    abandoned_erasure: Erasure | FileScrub | None


class Reminder(NamedTuple):
    match: MatchView
    to_tell: list[int]
    to_ping: list[int]
    occasion: Occasion
    next_at: datetime | None


@writes
def find_chores(tx: Transaction, shards: Shards, shown: Mapping[int, Shown], limit: int) -> Chores:
    """One round of the sweep, for the shards that are connected. `limit` is of all kinds."""
    schedule.confirm_shown(tx, shown)
    heartbeats = schedule.last_heartbeat(tx, shards.total)
    for shard_id in shards.ids:
        last = heartbeats.get(shard_id)
        shard = Shards(shards.total, (shard_id,))
        if last and tx.now > last.expected_by + schedule.LATE:
            schedule.give_time_back(tx, shard, since=last.seen_at)
        elif last and tx.now < last.seen_at - schedule.LATE:
            schedule.follow_clock_back(tx, shard, last.seen_at - tx.now)
    is_erasing = erasure.any_under_way(tx)
    soonest = schedule.soonest(tx, shards, tx.now + _SOON)
    ringing = {alarm for alarm, moment in soonest.items() if moment <= tx.now}
    interval = BUSY_INTERVAL if soonest or is_erasing else IDLE_INTERVAL
    schedule.beat(tx, shards, expected_by=tx.now + interval)
    expired, to_catch_up, to_remind = _share_out(tx, shards, ringing, limit)
    schedule.put_off_catching_up(tx, to_catch_up, until=tx.now + _CATCH_UP_LEASE)
    puzzles.drop_spent_before(tx, tx.now.date())
    repeat_wins.drop_expired(tx)
    guild_id = guilds.first_removed_before(tx, shards, tx.now - KEEP_REMOVED_GUILDS)
    abandoned = erasure.first_abandoned(tx) if is_erasing else None
    return Chores(expired, to_remind, to_catch_up, guild_id, interval, abandoned)


def _share_out(
    tx: Transaction, shards: Shards, ringing: set[Alarm], limit: int
) -> Iterator[list[int]]:
    """Each kind has an equal share, and the later ones also have what the earlier have left."""
    sharers = len(ringing)
    for alarm in (Alarm.DEADLINE, Alarm.CATCH_UP, Alarm.REMINDER):
        due = []
        if alarm in ringing:
            due = schedule.due(tx, alarm, shards, tx.now, ceil(limit / sharers))
            limit, sharers = limit - len(due), sharers - 1
        yield due


note_disconnected = writes(schedule.note_disconnected)
note_send_fault = writes(schedule.note_send_fault)


# Brings to light a purged message, a deleted channel or an outage that kept the player from
# moving, so it comes before any ping or loss on time.
CheckBoard = Callable[[MatchView], Awaitable[None]]


async def settle_overdue(db: Database, match_id: int, check: CheckBoard) -> MatchView | None:
    """Returns the match if its clock has ended it, or has been wound once more."""
    match = await access.find_match(db, match_id)
    if match and match.stage.is_running and match.deadline:
        if timedelta() <= db.clock() - match.deadline < _GRACE:
            return None
        await check(match)
    return await expire(db, match_id)


async def due_reminder(db: Database, match_id: int, check: CheckBoard) -> Reminder | None:
    match = await access.find_match(db, match_id)
    if match and match.stage.is_running and not match.is_solo:
        await check(match)
    return await claim_reminder(db, match_id)


@writes
def expire(tx: Transaction, match_id: int) -> MatchView | None:
    match = matches.load(tx, match_id)
    if match is None or not clocks.is_overdue(match, tx.now):
        return None
    return public_view(overdue.run_out(tx, match))


@writes
def hold_clock(tx: Transaction, match_id: int) -> None:
    """Discord is failing, so the player may be unable to see the match or to move."""
    if match := matches.load(tx, match_id):
        held = clocks.hold(match, tx.now)
        matches.save(tx, held.with_display(catch_up_at=tx.now + _RETRY_DISCORD))


@writes
def give_back(tx: Transaction, match_id: int, move: int, delay: timedelta) -> None:
    """The board of that move was slow to be shown."""
    match = matches.load(tx, match_id)
    if match and match.move == move:
        matches.save(tx, clocks.postponed(match, delay, tx.now))


@writes
def claim_reminder(tx: Transaction, match_id: int) -> Reminder | None:
    match = matches.load(tx, match_id)
    if not (match and match.clock and match.clock.remind_at and match.clock.remind_at <= tx.now):
        return None
    occasion = match.clock.occasion
    match = matches.save(tx, clocks.note_reminder(match, tx.now))
    assert match.clock and occasion
    if clocks.has_one_call(match) and occasion is Occasion.FIRING_BEGINS:
        return None
    told = match.seats if occasion is Occasion.FIRING_BEGINS else match.awaited
    to_tell = [match.members[seat.number] for seat in told]
    to_ping = [user_id for user_id in to_tell if preferences.preferences(tx, user_id).pings]
    if clocks.has_one_call(match) and occasion is Occasion.PLACING:
        to_ping = []  # It still finds out whether they have left the server.
    return Reminder(public_view(match), to_tell, to_ping, occasion, match.clock.remind_at)
