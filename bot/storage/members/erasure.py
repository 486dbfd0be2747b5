"""Erasing what is stored about a member or a server."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, select, tuple_, update

from bot.game.matches.stages import Stage
from bot.game.occupants import Forgotten
from bot.storage.engine.database import Transaction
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
    """Of a member's results in one server, or with no server, of all that is theirs.

    With no member, the rows have gone and only the files' bytes are left to clear. `guild_id` is
    then a random number, to tell one such from another.
    """

    user_id: int | None
    guild_id: int | None = None


def begin(tx: Transaction, job: Erasure) -> Erasure:
    tx.put(erasures, **_key(job), asked_at=tx.now)
    return job


def first_abandoned(tx: Transaction) -> Erasure | None:
    is_fresh = erasures.c.asked_at.between(tx.now - _ABANDONED_AFTER, tx.now)
    found = select(erasures).where(~is_fresh).order_by(erasures.c.of_user.desc()).limit(1)
    row = tx.connection.execute(found).first()
    return Erasure(row.of_user or None, row.in_guild or None) if row else None


def any_under_way(tx: Transaction) -> bool:
    return tx.connection.execute(select(erasures).limit(1)).first() is not None


def owed_clearings(tx: Transaction) -> list[Erasure]:
    found = select(erasures.c.in_guild).filter_by(of_user=0)
    return [Erasure(None, number) for number in tx.connection.scalars(found)]


def conclude(tx: Transaction, job: Erasure) -> Erasure | None:
    """Returns the clearing that is now owed, if the member was erased everywhere."""
    strike_off(tx, [job])
    return None if job.guild_id else begin(tx, Erasure(None, 1 + secrets.randbits(62)))


def strike_off(tx: Transaction, jobs: list[Erasure]) -> None:
    for job in jobs:
        tx.connection.execute(delete(erasures).filter_by(**_key(job)))


def _key(job: Erasure) -> dict[str, int]:
    return {"of_user": job.user_id or 0, "in_guild": job.guild_id or 0}


def finished_matches(tx: Transaction, job: Erasure) -> list[int]:
    found = select(matches.c.id, matches.c.guild_id).join(players)
    found = found.where(players.c.user_id == job.user_id, matches.c.stage == Stage.OVER.value)
    return sorted(row.id for row in tx.stream(found) if job.guild_id in (None, row.guild_id))


def erase_from_matches(tx: Transaction, job: Erasure, match_ids: list[int]) -> None:
    """Opponents keep their matches, against nobody."""
    assert job.user_id is not None
    repeat_wins.mark_seats(tx, job.user_id, match_ids)
    against_the_ai = matches.c.id.in_(match_ids), matches.c.level.is_not(None)
    tx.connection.execute(delete(matches).where(*against_the_ai))
    tx.connection.execute(
        update(players)
        # The id is hidden from the planner, which would rather walk the member's whole history.
        .where(players.c.match_id.in_(match_ids), players.c.user_id + 0 == job.user_id)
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


def _delete_some(tx: Transaction, tables: list[Table], ids: dict[str, int | None]) -> bool:
    """From the last table to the first, stopping at one that fills a batch."""
    for table in reversed(tables):
        most = MATCHES_AT_ONCE if table is matches else _ROWS_AT_ONCE
        some = select(*table.primary_key).filter_by(**ids).limit(most)
        chosen: ColumnElement[bool] = tuple_(*table.primary_key).in_(some)
        if tx.connection.execute(delete(table).where(chosen)).rowcount == most:
            return True
    return False
