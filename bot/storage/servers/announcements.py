"""What each server is owed: a row for each announcement, from when it is foreseen until done."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Executable, delete, exists, select, update

from bot.game.posts import Key, Kind
from bot.game.servers import Shards
from bot.storage.engine.database import Transaction
from bot.storage.schema import announcements, joined_guilds
from bot.storage.upkeep.schedule import BY, is_on, per_shards


class Announcement(NamedTuple):
    """`sent_at` is set from just before a send until Discord's answer is known."""

    key: Key
    happens_at: datetime
    due_at: datetime
    tries: int
    sent_at: datetime | None


def add(tx: Transaction, key: Key, happens_at: datetime) -> None:
    if find(tx, key) is None:
        tx.put(announcements, **_columns(key), happens_at=happens_at, due_at=happens_at, tries=0)


def find(tx: Transaction, key: Key) -> Announcement | None:
    found = select(*announcements.c[Announcement._fields[1:]]).filter_by(**_columns(key))
    row = tx.connection.execute(found).first()
    return Announcement(key, *row) if row else None


def of_guild(tx: Transaction, guild_id: int) -> list[Announcement]:
    found = select(*announcements.c[("kind", "subject", *Announcement._fields[1:])])
    rows = tx.connection.execute(found.filter_by(guild_id=guild_id))
    return [Announcement(Key(guild_id, Kind(kind), what), *rest) for kind, what, *rest in rows]


def due(tx: Transaction, shards: Shards, most: int) -> list[Key]:
    """In servers that the bot is in and can reach, longest overdue first."""
    rows = tx.connection.execute(_due(shards, most), {"by": tx.now})
    return [Key(guild_id, Kind(kind), subject) for guild_id, kind, subject in rows]


@per_shards
def _due(shards: Shards, most: int) -> Executable:
    is_reachable = exists().where(
        joined_guilds.c.guild_id == announcements.c.guild_id,
        joined_guilds.c.unavailable_since.is_(None),
    )
    found = select(*announcements.c[Key._fields]).where(
        announcements.c.due_at <= BY, is_on(shards, announcements.c.guild_id), is_reachable
    )
    return found.order_by(announcements.c.due_at).limit(most)


def note(tx: Transaction, key: Key, **changes: Any) -> None:
    tx.connection.execute(update(announcements).filter_by(**_columns(key)).values(changes))


def drop(tx: Transaction, key: Key) -> bool:
    """Returns whether it was still there."""
    return bool(tx.connection.execute(delete(announcements).filter_by(**_columns(key))).rowcount)


def _columns(key: Key) -> dict[str, object]:
    return key._asdict() | {"kind": key.kind.value}
