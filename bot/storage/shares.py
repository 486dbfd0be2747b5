"""Which daily results have been posted, so that each is posted once in a server."""

from datetime import date, datetime

from sqlalchemy import delete, or_, select

from bot.storage.engine.database import Transaction
from bot.storage.schema import attempt_shares

_IN_A_DM = 0


def is_taken(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> bool:
    until = attempt_shares.c.posting_until
    found = select(attempt_shares).filter_by(**_key(user_id, day, guild_id))
    held = found.where(or_(until.is_(None), until > tx.now))
    return tx.connection.execute(held).first() is not None


def lapsed_at(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> datetime | None:
    until = attempt_shares.c.posting_until
    found = select(until).filter_by(**_key(user_id, day, guild_id)).where(until <= tx.now)
    return tx.connection.scalars(found).first()


def take(tx: Transaction, user_id: int, day: date, guild_id: int | None, until: datetime) -> None:
    tx.put(attempt_shares, **_key(user_id, day, guild_id), posting_until=until)


def keep(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> None:
    """An update, so that a member who was erased meanwhile is not stored again."""
    taken = attempt_shares.update().filter_by(**_key(user_id, day, guild_id))
    tx.connection.execute(taken.values(posting_until=None))


def release(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> None:
    tx.connection.execute(delete(attempt_shares).filter_by(**_key(user_id, day, guild_id)))


def _key(user_id: int, day: date, guild_id: int | None) -> dict[str, object]:
    return {"user_id": user_id, "day": day, "guild_id": guild_id or _IN_A_DM}
