"""The ledger's rows."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Executable, Row, delete, exists, select, update

from bot.game.posts import OF_A_MATCH, Key, Kind, Post
from bot.game.servers import Shards
from bot.storage.engine.database import Transaction
from bot.storage.schema import joined_guilds, matches, posts
from bot.storage.upkeep.schedule import BY, is_on, per_shards

_POSTS = select(*posts.c[(*Key._fields, *Post._fields[1:])])


def add(tx: Transaction, post: Post) -> None:
    """Unless it is there already, or its match has been erased."""
    match_id = int(post.key.subject) if post.key.kind in OF_A_MATCH else None
    if match_id and not tx.connection.scalar(select(matches.c.id).filter_by(id=match_id)):
        return
    if find(tx, post.key) is None:
        times = {"happens_at": post.happens_at, "due_at": post.due_at}
        tx.put(posts, **_columns(post.key), **times, tries=0, match_id=match_id)


def find(tx: Transaction, key: Key) -> Post | None:
    row = tx.connection.execute(_POSTS.filter_by(**_columns(key))).first()
    return _post(row) if row else None


def of_guild(tx: Transaction, guild_id: int, kinds: Collection[Kind]) -> list[Post]:
    """Oldest first."""
    found = _POSTS.filter_by(guild_id=guild_id).where(posts.c.kind.in_(list(map(str, kinds))))
    return [_post(row) for row in tx.connection.execute(found.order_by("happens_at", "subject"))]


def due(tx: Transaction, /, shards: Shards, kinds: tuple[Kind, ...], most: int) -> list[Post]:
    """In servers that the bot is in and can reach, longest overdue first."""
    return [_post(row) for row in tx.connection.execute(_due(shards, kinds, most), {"by": tx.now})]


@per_shards
def _due(shards: Shards, kinds: tuple[Kind, ...], most: int) -> Executable:
    is_reachable = exists().where(
        joined_guilds.c.guild_id == posts.c.guild_id, joined_guilds.c.unavailable_since.is_(None)
    )
    found = _POSTS.where(posts.c.due_at <= BY, posts.c.kind.in_(list(map(str, kinds))))
    return found.where(is_on(shards, posts.c.guild_id), is_reachable).order_by("due_at").limit(most)


def note(tx: Transaction, key: Key, /, **changes: Any) -> None:
    tx.connection.execute(update(posts).filter_by(**_columns(key)).values(changes))


def drop(tx: Transaction, /, key: Key) -> bool:
    """Returns whether it was still there."""
    return bool(tx.connection.execute(delete(posts).filter_by(**_columns(key))).rowcount)


def _columns(key: Key) -> dict[str, object]:
    return key._asdict() | {"kind": key.kind.value}


def _post(row: Row[*tuple[Any, ...]]) -> Post:
    guild_id, kind, subject, user_id, *rest = row
    return Post(Key(guild_id, Kind(kind), subject, user_id), *rest)
