"""Erasing what is stored about a member or a server."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, select, tuple_, update

from bot.game.matches.stages import Stage
from bot.game.occupants import Forgotten
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.matches.rows import OCCUPANTS
from bot.storage.records import repeat_wins
from bot.storage.schema import (
    champion_roles,
    erasures,
    given_roles,
    guilds,
    matches,
    players,
    removed_attempts,
    tables_with,
)

# A match takes a hundred or more shots with it.
MATCHES_AT_ONCE = 100
_ROWS_AT_ONCE = 500
# Until then, whoever asked for an erasure is taken to be carrying it out.
_ABANDONED_AFTER = timedelta(seconds=10)

_NOT_RESULTS = (removed_attempts, champion_roles, given_roles)


class Erasure(NamedTuple):
    """Of a member's results in one server, or with no server, of all that is theirs."""

    user_id: int
    guild_id: int | None = None


class FileScrub(NamedTuple):
    """A member's rows have gone, and only the files' bytes are left to clear.

    It must not name them, so it is stored as member 0, with a random `number` for the server.
    """

    number: int


def begin(tx: Transaction, job: Erasure) -> Erasure:
    tx.put(erasures, of_user=job.user_id, in_guild=job.guild_id or 0, asked_at=tx.now)
    return job


def first_abandoned(tx: Transaction) -> Erasure | FileScrub | None:
    is_fresh = erasures.c.asked_at.between(tx.now - _ABANDONED_AFTER, tx.now)
    found = select(erasures).where(~is_fresh).order_by(erasures.c.of_user.desc()).limit(1)
    row = tx.connection.execute(found).first()
    if row is None:
        return None
    return Erasure(row.of_user, row.in_guild or None) if row.of_user else FileScrub(row.in_guild)


def any_under_way(tx: Transaction) -> bool:
    return tx.connection.execute(select(erasures).limit(1)).first() is not None


def conclude(tx: Transaction, job: Erasure) -> FileScrub | None:
    """Returns the scrub that is now owed, if the member was erased everywhere."""
    done = delete(erasures).filter_by(of_user=job.user_id, in_guild=job.guild_id or 0)
    tx.connection.execute(done)
    if job.guild_id:
        return None
    scrub = FileScrub(1 + secrets.randbits(62))
    tx.put(erasures, of_user=0, in_guild=scrub.number, asked_at=tx.now)
    return scrub


def owed_scrubs(tx: Transaction) -> list[FileScrub]:
    found = select(erasures.c.in_guild).filter_by(of_user=0)
    return [FileScrub(number) for number in tx.connection.scalars(found)]


def note_scrubbed(tx: Transaction, scrubs: list[FileScrub]) -> None:
    for scrub in scrubs:
        tx.connection.execute(delete(erasures).filter_by(of_user=0, in_guild=scrub.number))


def finished_matches(tx: Transaction, job: Erasure) -> list[int]:
    found = select(matches.c.id, matches.c.guild_id).join(players)
    found = found.where(players.c.user_id == job.user_id, matches.c.stage == Stage.OVER.value)
    return sorted(row.id for row in tx.stream(found) if job.guild_id in (None, row.guild_id))


def erase_from_matches(tx: Transaction, job: Erasure, match_ids: list[int]) -> None:
    """Opponents keep their matches, against nobody."""
    repeat_wins.mark_seats(tx, job.user_id, match_ids)
    against_the_ai = matches.c.id.in_(match_ids), matches.c.level.is_not(None)
    tx.connection.execute(delete(matches).where(*against_the_ai))
    tx.connection.execute(
        update(players)
        .where(players.c.match_id.in_(match_ids), without_index(players.c.user_id) == job.user_id)
        .values(occupant=OCCUPANTS[Forgotten], user_id=None, rating_before=None, rating_after=None)
    )


def erase_some_rows(tx: Transaction, job: Erasure) -> bool:
    """Returns whether there may be more. A match that they have begun since is left alone."""
    ids = {"user_id": job.user_id} | ({"guild_id": job.guild_id} if job.guild_id else {})
    kept = (players, *_NOT_RESULTS) if job.guild_id else (players,)
    tables = [table for table in tables_with(*ids) if table not in kept]
    return _delete_some(tx, tables, ids)


def erase_some_of_guild(tx: Transaction, guild_id: int) -> bool:
    """Returns whether there may be more."""
    tables = [table for table in tables_with("guild_id") if table is not guilds]
    return _delete_some(tx, [guilds, *tables], {"guild_id": guild_id})


def _delete_some(tx: Transaction, tables: list[Table], ids: dict[str, int]) -> bool:
    """From the last table to the first, stopping at one that fills a batch."""
    for table in reversed(tables):
        most = MATCHES_AT_ONCE if table is matches else _ROWS_AT_ONCE
        some = select(*table.primary_key).filter_by(**ids).limit(most)
        chosen: ColumnElement[bool] = tuple_(*table.primary_key).in_(some)
        if tx.connection.execute(delete(table).where(chosen)).rowcount == most:
            return True
    return False
