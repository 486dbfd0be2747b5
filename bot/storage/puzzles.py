"""Daily puzzles, and members' attempts at them."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import and_, delete, select

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.rules import RULE_SETS
from bot.storage.codec import CELLS, decode_fleet, encode_fleet
from bot.storage.database import Transaction
from bot.storage.schema import attempt_listings, attempts, puzzles, spent_attempts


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
    tx.put(attempts, user_id=user_id, day=day, cells=" ".join(map(str, cells)), score=score)


def scores_of(tx: Transaction, user_id: int) -> dict[date, int | None]:
    """Every day that the member has opened, with no score where they have yet to finish."""
    found = select(attempts.c.day, attempts.c.score).where(attempts.c.user_id == user_id)
    return {row.day: row.score for row in tx.stream(found)}


def mark_spent(tx: Transaction, user_id: int, day: date) -> None:
    tx.put(spent_attempts, day=day, digest=_digest(user_id, day))


def is_spent(tx: Transaction, user_id: int, day: date) -> bool:
    found = select(spent_attempts).filter_by(day=day, digest=_digest(user_id, day))
    return tx.connection.execute(found).first() is not None


def drop_spent_before(tx: Transaction, day: date) -> None:
    tx.connection.execute(delete(spent_attempts).where(spent_attempts.c.day < day))


def _digest(user_id: int, day: date) -> str:
    """Short enough that hundreds of Discord's accounts share each one."""
    return sha256(f"{day} {user_id}".encode()).hexdigest()[:5]


def list_attempt(tx: Transaction, guild_id: int, user_id: int, day: date) -> None:
    tx.put(attempt_listings, guild_id=guild_id, day=day, user_id=user_id)


def guilds_listing(tx: Transaction, user_id: int, day: date) -> list[int]:
    listings = attempt_listings.c
    found = select(listings.guild_id).where(listings.user_id == user_id, listings.day == day)
    return list(tx.connection.scalars(found))


def scores_in(tx: Transaction, guild_id: int, day: date) -> list[tuple[int, int]]:
    """Finished attempts as (user id, score), best first."""
    listings = attempt_listings.c
    listed = and_(listings.user_id == attempts.c.user_id, listings.day == attempts.c.day)
    found = (
        select(attempts.c.user_id, attempts.c.score)
        .join(attempt_listings, listed)
        .where(listings.guild_id == guild_id, listings.day == day, attempts.c.score.is_not(None))
        .order_by(attempts.c.score, attempts.c.user_id)
    )
    return [(user_id, score) for user_id, score in tx.stream(found)]
