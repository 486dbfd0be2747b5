"""What is due: deadlines, reminders and boards to redraw, for the shards that a process runs."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Update,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    literal,
    null,
    select,
    type_coerce,
    update,
)

from bot.game.matches.display import Shown
from bot.game.servers import Shards
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.matches.matches import IS_WITHDRAWN
from bot.storage.schema import Moment, heartbeats, joined_guilds, matches, tournaments

# The sweep notices within this time that the host's clock has been set.
_JUST_STARTED = timedelta(minutes=2)
# A round of the sweep that is out by more than this means that the bot was away.
LATE = timedelta(seconds=3)

BY = bindparam("by", type_=Moment)
# For the queries of every round of the sweep, which cost more to build than to run.
per_shards = lru_cache(maxsize=16)

# An outage leaves every board to be redrawn. Results and AI turns go first, then the nearest clock.
_NEEDED_BY = case((matches.c.level.is_(None), matches.c.deadline)).nulls_first()
_HEARTBEATS = select(heartbeats).order_by(heartbeats.c.seen_at)
_GUILD = bindparam("guild", type_=BigInteger)
_AWAY = (
    select(heartbeats.c.seen_at, heartbeats.c.expected_by, joined_guilds.c.unavailable_since)
    .select_from(heartbeats.outerjoin(joined_guilds, joined_guilds.c.guild_id == _GUILD))
    .where(heartbeats.c.shard_id == _GUILD // (1 << 22) % heartbeats.c.shard_count)
    .order_by(heartbeats.c.seen_at.desc())
    .limit(1)
)
_DROP_OUTDATED_HEARTBEATS = delete(heartbeats).where(
    heartbeats.c.shard_count != bindparam("total"), heartbeats.c.seen_at > BY
)


class Alarm(StrEnum):
    DEADLINE = "deadline"
    REMINDER = "remind_at"
    CATCH_UP = "catch_up_at"


class Heartbeat(NamedTuple):
    seen_at: datetime
    expected_by: datetime


def is_on(shards: Shards, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Discord's rule: the id's top bits pick the shard, and DMs go to shard 0."""
    return (func.coalesce(guild_id, 0) // (1 << 22) % shards.total).in_(shards.ids)


def is_available(guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    """False during a server's outage, when nothing in it falls due."""
    joined = joined_guilds.c
    return ~exists().where(joined.guild_id == guild_id, joined.unavailable_since.is_not(None))


def soonest(tx: Transaction, shards: Shards, by: datetime) -> dict[Alarm, datetime]:
    """When each alarm first rings, if it does by then."""
    moments = tx.connection.execute(_soonest(shards), {"by": by}).one()
    return {alarm: moment for alarm, moment in zip(Alarm, moments, strict=True) if moment}


def due(tx: Transaction, alarm: Alarm, shards: Shards, by: datetime, limit: int) -> list[int]:
    """The ids of the matches whose alarm rings by then, the most pressing first."""
    found = _ringing(alarm, shards).with_only_columns(matches.c.id).limit(limit)
    if alarm is Alarm.CATCH_UP:
        found = found.order_by(None).order_by(_NEEDED_BY, matches.c.catch_up_at)
    return list(tx.connection.scalars(found, {"by": by}))


@per_shards
def _soonest(shards: Shards) -> Select[*tuple[datetime, ...]]:
    return select(*(_ringing(alarm, shards).limit(1).scalar_subquery() for alarm in Alarm))


def _ringing(alarm: Alarm, shards: Shards) -> Select[datetime]:
    rings, guild_id = matches.c[alarm.value], matches.c.guild_id
    is_ours = is_on(shards, guild_id), is_available(guild_id)
    return select(rings).where(rings <= BY, *is_ours).order_by(rings)


def put_off_catching_up(tx: Transaction, match_ids: list[int], until: datetime) -> None:
    if match_ids:
        put_off = update(matches).where(matches.c.id.in_(match_ids)).values(catch_up_at=until)
        tx.connection.execute(put_off)


def confirm_shown(tx: Transaction, shown: Mapping[int, Shown]) -> None:
    """Showing the current version settles a match. Showing an older one unsettles it."""
    if not shown:
        return
    is_current = and_(
        matches.c.version == bindparam("shown_version"),
        func.coalesce(matches.c.message_id, 0) == bindparam("shown_message", type_=BigInteger),
    )
    still_owed = func.coalesce(matches.c.catch_up_at, literal(tx.now, Moment))
    tx.connection.execute(
        update(matches)
        .where(matches.c.id == bindparam("this_match"))
        .values(catch_up_at=case((is_current, null()), else_=still_owed)),
        [
            {"this_match": match_id, "shown_message": message_id or 0, "shown_version": version}
            for match_id, (message_id, version) in sorted(shown.items())
        ],
    )


def last_heartbeat(tx: Transaction, shard_count: int) -> dict[int, Heartbeat]:
    """Each shard's last heartbeat. After SHARD_COUNT changes, the old shards' latest one."""
    rows = tx.connection.execute(_HEARTBEATS).all()
    beats = {}
    for row in rows:
        same_count = row.shard_count == shard_count
        for shard_id in [row.shard_id] if same_count else range(shard_count):
            beats[shard_id] = Heartbeat(row.seen_at, row.expected_by)
    return beats


def away_since(tx: Transaction, guild_id: int | None) -> datetime | None:
    """The start of an outage there whose time the sweep has yet to give back."""
    row = tx.connection.execute(_AWAY, {"guild": guild_id or 0}).first()
    if row is None:
        return None
    since: datetime | None = row.unavailable_since
    return since or (row.seen_at if tx.now > row.expected_by + LATE else None)


def beat(tx: Transaction, shards: Shards, expected_by: datetime) -> None:
    # After the clock is set back, a row from an earlier SHARD_COUNT could pass for the latest.
    tx.connection.execute(_DROP_OUTDATED_HEARTBEATS, {"total": shards.total, "by": tx.now})
    for shard_id in shards.ids:
        tx.put(
            heartbeats,
            shard_count=shards.total,
            shard_id=shard_id,
            seen_at=tx.now,
            expected_by=expected_by,
            connected=True,
            send_fault=None,
        )


def note_disconnected(tx: Transaction, shards: Shards) -> None:
    tx.connection.execute(_update_heartbeats(shards).values(connected=False))


def note_send_fault(tx: Transaction, shards: Shards, fault: str | None) -> None:
    if fault is None:
        tx.connection.execute(_update_heartbeats(shards).values(send_fault=None))
        return
    # A shard may have no row yet. Its times stay as they were, since clocks get time back by them.
    beats = last_heartbeat(tx, shards.total)
    for shard_id in shards.ids:
        times = beats.get(shard_id, Heartbeat(tx.now, tx.now))._asdict()
        tx.put(heartbeats, shard_count=shards.total, shard_id=shard_id, send_fault=fault, **times)


def _update_heartbeats(shards: Shards) -> Update:
    theirs = heartbeats.c.shard_count == shards.total, heartbeats.c.shard_id.in_(shards.ids)
    return update(heartbeats).where(*theirs)


def give_time_back(tx: Transaction, shards: Shards, since: datetime) -> None:
    """A server in an outage is left out: it gets all its time back when that ends."""
    guild_id = matches.c.guild_id
    _give_time_back(tx, is_on(shards, guild_id) & is_available(guild_id), since)


def give_time_back_in(tx: Transaction, guild_id: int, since: datetime) -> None:
    _give_time_back(tx, without_index(matches.c.guild_id) == guild_id, since)


def follow_clock_back(tx: Transaction, shards: Shards, step: timedelta) -> None:
    """The host's clock was set back, so move back whatever was timed before that."""
    milliseconds = step // timedelta(milliseconds=1)

    def earlier(moment: ColumnElement[datetime]) -> ColumnElement[int]:
        return type_coerce(moment, BigInteger) - milliseconds

    clock = matches.c["clock_started_at", "deadline", "remind_at"]
    ours = is_on(shards, matches.c.guild_id)
    lately = tx.now - _JUST_STARTED, tx.now
    is_new = matches.c.clock_started_at.between(*lately)
    running = update(matches).where(matches.c.deadline.is_not(None), ours)
    tx.connection.execute(running.where(~is_new).values({c: earlier(c) for c in clock}))
    tx.connection.execute(running.where(matches.c.level.is_(None)).values(catch_up_at=tx.now))
    owed = update(matches).where(matches.c.catch_up_at > tx.now, ours)
    tx.connection.execute(owed.values(catch_up_at=tx.now))
    # The quiet after a "no" runs from this time. A result's time is a record, and is left alone.
    ended_at = matches.c.ended_at
    quiet = update(matches).where(IS_WITHDRAWN, ours, ended_at > tx.now - timedelta(days=1))
    tx.connection.execute(
        quiet.where(~ended_at.between(*lately)).values(ended_at=earlier(ended_at))
    )
    ahead = tournaments.c.due_at > tx.now, is_on(shards, tournaments.c.guild_id)
    tx.connection.execute(update(tournaments).where(*ahead).values(due_at=tx.now))
    since = joined_guilds.c.unavailable_since
    held = update(joined_guilds).where(since.is_not(None), is_on(shards, joined_guilds.c.guild_id))
    tx.connection.execute(held.values(unavailable_since=earlier(since)))


def _give_time_back(tx: Transaction, which: ColumnElement[bool], since: datetime) -> None:
    """Move each clock on by as much of the time since then as it has been running.

    It then counts as started now, so that two outages at once are not given back twice.
    """
    deadline, remind_at, started, now, stopped = (
        type_coerce(moment, BigInteger)
        for moment in (
            matches.c.deadline,
            matches.c.remind_at,
            matches.c.clock_started_at,
            # Nested, so that they are bound as moments before they are counted as numbers.
            func.coalesce(literal(tx.now, Moment), 0),
            func.coalesce(literal(since, Moment), 0),
        )
    )
    lost = now - case((started > stopped, started), else_=stopped)
    shows_its_clock = matches.c.level.is_(None)
    tx.connection.execute(
        update(matches)
        .where(matches.c.deadline.is_not(None), which)
        .values(
            clock_started_at=tx.now,
            deadline=deadline + lost,
            remind_at=remind_at + lost,
            catch_up_at=case((shows_its_clock, now), else_=matches.c.catch_up_at),
        )
    )
