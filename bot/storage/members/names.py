"""Members' display names, one for each server, so that no server sees another's nicknames."""

from collections.abc import Collection

from sqlalchemy import BigInteger, bindparam, case, exists, func, or_, select, update

from bot.game.members import Names
from bot.storage.engine.database import Transaction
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


def stored(tx: Transaction, guild_id: int | None, user_ids: Collection[int]) -> dict[int, Names]:
    found = select(*names.c["user_id", "name", "account_name"]).where(names.c.user_id.in_(user_ids))
    rows = tx.connection.execute(found.filter_by(guild_id=guild_id or NO_GUILD))
    return {user_id: Names(*both) for user_id, *both in rows}


def shown_in(tx: Transaction, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
    """The name that was given there, or else their account's."""
    here = func.max(case((names.c.guild_id == (guild_id or NO_GUILD), names.c.name)))
    found = select(names.c.user_id, func.coalesce(here, func.max(names.c.account_name)))
    rows = tx.connection.execute(found.where(names.c.user_id.in_(user_ids)).group_by("user_id"))
    return {user_id: name for user_id, name in rows if name}


def is_needed(tx: Transaction, guild_id: int | None, user_id: int) -> bool:
    """Whether anything is stored there that a screen would show beside their name."""
    return bool(tx.connection.scalar(_IS_NEEDED, {"user": user_id, "guild": guild_id or NO_GUILD}))


def save(tx: Transaction, guild_id: int | None, user_id: int, seen: Names) -> None:
    tx.put(names, user_id=user_id, guild_id=guild_id or NO_GUILD, name=seen.here)
    everywhere = update(names).filter_by(user_id=user_id)
    tx.connection.execute(everywhere.values(account_name=seen.account))
