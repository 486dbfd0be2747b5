"""Daily puzzles, and members' attempts at them."""

from collections.abc import Iterable
from datetime import date, datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import and_, delete, func, select

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.rules import RULE_SETS
from bot.storage.codec import CELLS, decode_fleet, encode_fleet
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.schema import attempt_listings, attempts, puzzles, removed_attempts, spent_attempts

_IS_LISTED = and_(
    attempt_listings.c.user_id == attempts.c.user_id, attempt_listings.c.day == attempts.c.day
)


class Puzzle(NamedTuple):
    day: date
    fleet: Fleet
    par: int | None = None


def load(tx: Transaction, day: date) -> Puzzle | None:
    row = tx.connection.execute(select(puzzles).where(puzzles.c.day == day)).first()
    return Puzzle(day, decode_fleet(row.fleet, RULE_SETS[row.rules]), row.par) if row else None


def save(tx: Transaction, puzzle: Puzzle) -> None:
    day, fleet, par = puzzle
    tx.put(puzzles, day=day, rules=fleet.rules.name, fleet=encode_fleet(fleet), par=par)


def cells_fired(tx: Transaction, user_id: int, day: date) -> list[Cell] | None:
    """None if the member has not opened that day's puzzle."""
    found = select(attempts.c.cells).where(attempts.c.user_id == user_id, attempts.c.day == day)
    cells = tx.connection.scalars(found).first()
    return None if cells is None else [CELLS[name] for name in cells.split()]


def save_attempt(
    tx: Transaction, user_id: int, day: date, cells: Iterable[Cell], score: int | None
) -> None:
    fired, finished_at = " ".join(map(str, cells)), tx.now if score else None
    tx.put(attempts, user_id=user_id, day=day, cells=fired, score=score, finished_at=finished_at)


def scores_of(tx: Transaction, user_id: int) -> dict[date, int | None]:
    """Every day that the member has opened, with no score where they have yet to finish."""
    found = select(attempts.c.day, attempts.c.score).where(attempts.c.user_id == user_id)
    return {row.day: row.score for row in tx.stream(found)}


def finishes_after(tx: Transaction, user_id: int, day: date) -> dict[date, datetime | None]:
    found = select(attempts.c.day, attempts.c.finished_at).where(
        attempts.c.user_id == user_id, attempts.c.day > day, attempts.c.score.is_not(None)
    )
    return {row.day: row.finished_at for row in tx.stream(found)}


def days_left_midway(tx: Transaction, user_id: int) -> list[date]:
    found = select(attempts.c.day).where(
        attempts.c.user_id == user_id, attempts.c.score.is_(None), attempts.c.cells != ""
    )
    return list(tx.connection.scalars(found))


def give_up(tx: Transaction, user_id: int, day: date) -> None:
    """Only for a day that has passed, which cannot be opened again."""
    for table in (attempt_listings, attempts):
        tx.connection.execute(delete(table).filter_by(user_id=user_id, day=day))


def mark_removed(tx: Transaction, guild_id: int, user_id: int) -> None:
    """Every attempt that the member has begun stops counting in that server."""
    begun = select(func.max(attempts.c.day)).where(
        attempts.c.user_id == user_id, attempts.c.cells != ""
    )
    if last_day := tx.connection.scalar(begun):
        tx.put(removed_attempts, user_id=user_id, guild_id=guild_id, last_day=last_day)


def last_removed(tx: Transaction, guild_id: int | None, user_id: int) -> date:
    """Only the member's puzzles after this day count in that server."""
    if guild_id is None:
        return date.min
    found = select(removed_attempts.c.last_day).filter_by(user_id=user_id, guild_id=guild_id)
    return tx.connection.scalar(found) or date.min


def mark_spent(tx: Transaction, user_id: int, day: date) -> None:
    tx.put(spent_attempts, day=day, digest=digest_of(user_id, day))


def is_spent(tx: Transaction, user_id: int, day: date) -> bool:
    found = select(spent_attempts).filter_by(day=day, digest=digest_of(user_id, day))
    return tx.connection.execute(found).first() is not None


def drop_spent_before(tx: Transaction, day: date) -> None:
    tx.connection.execute(delete(spent_attempts).where(spent_attempts.c.day < day))


def digest_of(user_id: int, day: date) -> str:
    """Short enough that hundreds of Discord's accounts share each one."""
    return sha256(f"{day} {user_id}".encode()).hexdigest()[:5]


def list_attempt(tx: Transaction, guild_id: int, user_id: int, day: date) -> None:
    tx.put(attempt_listings, guild_id=guild_id, day=day, user_id=user_id)


def guilds_listing_since(tx: Transaction, user_id: int, day: date) -> list[int]:
    listings = attempt_listings.c
    found = select(listings.guild_id).where(listings.user_id == user_id, listings.day >= day)
    return list(tx.connection.scalars(found.distinct()))


def days_listed(tx: Transaction, guild_id: int, user_id: int) -> set[date]:
    listings = attempt_listings.c
    here = without_index(listings.guild_id) == guild_id
    return {
        day for (day,) in tx.stream(select(listings.day).where(listings.user_id == user_id, here))
    }


def scores_in(tx: Transaction, guild_id: int, day: date) -> list[tuple[int, int]]:
    """Finished attempts as (user id, score), best first."""
    listings = attempt_listings.c
    found = (
        select(attempts.c.user_id, attempts.c.score)
        .join(attempt_listings, _IS_LISTED)
        .where(listings.guild_id == guild_id, listings.day == day, attempts.c.score.is_not(None))
        .order_by(attempts.c.score, attempts.c.user_id)
    )
    return [(user_id, score) for user_id, score in tx.stream(found)]


def days_solved_in(tx: Transaction, guild_id: int) -> set[date]:
    """Asked day by day, so that a large server's many attempts are not all read."""
    listings = attempt_listings.c
    finished = (
        select(attempts.c.score)
        .join(attempt_listings, _IS_LISTED)
        .where(listings.guild_id == guild_id, listings.day == puzzles.c.day)
        .where(attempts.c.score.is_not(None))
    )
    return {day for (day,) in tx.stream(select(puzzles.c.day).where(finished.exists()))}
