"""Daily puzzles that a member has fired at and not finished."""

from datetime import date

from sqlalchemy import delete, select

from bot.storage.database import Transaction
from bot.storage.schema import attempt_listings, attempts


def days(tx: Transaction, user_id: int) -> list[date]:
    found = select(attempts.c.day).where(
        attempts.c.user_id == user_id, attempts.c.score.is_(None), attempts.c.cells != ""
    )
    return list(tx.connection.scalars(found))


def give_up(tx: Transaction, user_id: int, day: date) -> None:
    """Only for a day that has passed, which cannot be opened again."""
    for table in (attempt_listings, attempts):
        tx.connection.execute(delete(table).filter_by(user_id=user_id, day=day))
