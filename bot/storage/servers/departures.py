"""Members who are known to have left a server."""

from collections.abc import Collection

from sqlalchemy import delete, select

from bot.storage.engine.database import Transaction
from bot.storage.members import names
from bot.storage.schema import departures


def note(tx: Transaction, guild_id: int, user_id: int) -> None:
    """Not of someone who has been erased there."""
    if names.is_needed(tx, guild_id, user_id):
        tx.put(departures, user_id=user_id, guild_id=guild_id)


def among(tx: Transaction, guild_id: int | None, user_ids: Collection[int]) -> frozenset[int]:
    if guild_id is None or not user_ids:
        return frozenset()
    found = select(departures.c.user_id).filter_by(guild_id=guild_id)
    return frozenset(tx.connection.scalars(found.where(departures.c.user_id.in_(user_ids))))


def clear(tx: Transaction, guild_id: int | None, user_ids: Collection[int]) -> None:
    theirs = departures.c.user_id.in_(user_ids)
    tx.connection.execute(delete(departures).filter_by(guild_id=guild_id).where(theirs))
