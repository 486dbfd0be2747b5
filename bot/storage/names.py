"""Members' display names, one for each server, so that no server sees another's nicknames."""

from collections.abc import Collection

from sqlalchemy import BigInteger, ColumnElement, bindparam, exists, func, or_, select

from bot.storage.database import Transaction
from bot.storage.schema import matches, names, players, tables_with

# The key for a name that is used outside any server.
NO_GUILD = 0

# For a row of `players` beside its match.
NAME_OF_A_SEAT = (
    select(names.c.name)
    .where(names.c.user_id == players.c.user_id)
    .where(names.c.guild_id == func.coalesce(matches.c.guild_id, NO_GUILD))
    .scalar_subquery()
)

_USER, _GUILD = bindparam("user", type_=BigInteger), bindparam("guild", type_=BigInteger)
_IS_SEATED = (
    select(players.c.seat)
    .join(matches)
    .where(players.c.user_id == _USER, func.coalesce(matches.c.guild_id, NO_GUILD) == _GUILD)
    .exists()
)
_IS_LISTED = [
    exists().where(table.c.user_id == _USER, table.c.guild_id == _GUILD)
    for table in tables_with("user_id", "guild_id")
]
_IS_NEEDED = select(or_(_IS_SEATED, *_IS_LISTED))


def in_guild(tx: Transaction, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
    return _where(tx, user_ids, names.c.guild_id == (guild_id or NO_GUILD))


def known_to(tx: Transaction, reader_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """From wherever the reader has played too."""
    readers = names.alias()
    shared = select(readers.c.guild_id).where(readers.c.user_id == reader_id)
    return _where(tx, user_ids, names.c.guild_id.in_(shared))


def is_needed(tx: Transaction, guild_id: int | None, user_id: int) -> bool:
    """Whether anything is stored there that a screen would show beside their name."""
    return bool(tx.connection.scalar(_IS_NEEDED, {"user": user_id, "guild": guild_id or NO_GUILD}))


def save(tx: Transaction, guild_id: int | None, user_id: int, name: str) -> None:
    tx.put(names, user_id=user_id, guild_id=guild_id or NO_GUILD, name=name)


def _where(tx: Transaction, user_ids: Collection[int], here: ColumnElement[bool]) -> dict[int, str]:
    found = select(names.c.user_id, names.c.name).where(names.c.user_id.in_(user_ids), here)
    return dict(tx.connection.execute(found.order_by(names.c.guild_id)).all())
