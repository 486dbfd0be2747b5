"""What the passing of time does to matches. Each step is claimed in its own transaction."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from bot.service import clocks
from bot.service.endings import finish
from bot.service.transactions import Transaction, writes
from bot.storage import guilds, matches, members, puzzles, schedule
from bot.storage.records import Ending, MatchRecord, Stage
from bot.storage.schedule import Alarm, Shards, Shown

BUSY_NAP = timedelta(seconds=5)
IDLE_NAP = timedelta(minutes=1)
KEEP_REMOVED_GUILDS = timedelta(days=30)
# Longer than any live clock, so that while one runs an outage of seconds is noticed.
_SOON = timedelta(minutes=15)
_LATE = timedelta(seconds=3)
_CATCH_UP_LEASE = timedelta(seconds=30)
_RETRY_DISCORD = timedelta(seconds=10)


class Chores(NamedTuple):
    expired: list[int]
    to_remind: list[int]
    to_catch_up: list[int]
    guild_to_erase: int | None
    nap: timedelta


class Reminder(NamedTuple):
    match: MatchRecord
    awaited: list[int]
    to_ping: list[int]


@writes
def find_chores(tx: Transaction, shards: Shards, shown: Mapping[int, Shown], limit: int) -> Chores:
    """One round of the sweep, for the shards that are connected."""
    schedule.confirm_shown(tx, shown)
    heartbeats = schedule.last_heartbeat(tx, shards.total)
    for shard_id in shards.ids:
        last = heartbeats.get(shard_id)
        if last and tx.now > last.expected_by + _LATE:
            schedule.give_time_back(tx, Shards(shards.total, (shard_id,)), since=last.seen_at)
    is_busy = any(schedule.due(tx, alarm, shards, tx.now + _SOON, 1) for alarm in Alarm)
    nap = BUSY_NAP if is_busy else IDLE_NAP
    schedule.beat(tx, shards, expected_by=tx.now + nap)
    expired, to_remind, to_catch_up = (
        schedule.due(tx, alarm, shards, tx.now, limit)
        for alarm in (Alarm.DEADLINE, Alarm.REMINDER, Alarm.CATCH_UP)
    )
    schedule.put_off_catching_up(tx, to_catch_up, until=tx.now + _CATCH_UP_LEASE)
    puzzles.drop_spent_before(tx, tx.now.date())
    guild_id = guilds.first_removed_before(tx, shards, tx.now - KEEP_REMOVED_GUILDS)
    return Chores(expired, to_remind, to_catch_up, guild_id, nap)


confirm_shown = writes(schedule.confirm_shown)


@writes
def expire(tx: Transaction, match_id: int) -> MatchRecord | None:
    match = matches.load(tx, match_id)
    if match is None or match.deadline is None or match.deadline > tx.now:
        return None
    if match.is_solo:
        finish(tx, match, Ending.IDLE)
    elif match.stage is Stage.FIRING:
        finish(tx, match, Ending.OUT_OF_TIME, by=match.awaited[0].seat)
    else:
        finish(tx, match, Ending.UNPLACED if match.is_running else Ending.UNANSWERED)
    return match


@writes
def wait_for_discord(tx: Transaction, match_id: int) -> None:
    """Discord is failing, so the player may be unable to see the match or to move."""
    if match := matches.load(tx, match_id):
        clocks.hold(match, tx.now)
        match.catch_up_at = tx.now + _RETRY_DISCORD
        matches.save(tx, match)


@writes
def claim_reminder(tx: Transaction, match_id: int) -> Reminder | None:
    match = matches.load(tx, match_id)
    if match is None or match.remind_at is None or match.remind_at > tx.now:
        return None
    clocks.note_reminder(match, tx.now)
    matches.save(tx, match)
    awaited = [player.user_id for player in match.awaited if player.user_id]
    return Reminder(match, awaited, [u for u in awaited if members.preferences(tx, u).pings])
