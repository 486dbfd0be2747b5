"""Languages that are kept up apart from the rows that hold them.

The one that a member's Discord was last seen in is kept beside their names, so that it lasts
only as long as something else is stored about them.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from bot.game.members import Preferences, Reader
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches as stored_matches
from bot.storage.schema import matches, members, names

_USER = bindparam("user", type_=names.c.user_id.type)
_SEEN = select(func.max(names.c.language).label("seen")).where(names.c.user_id == _USER).subquery()
_READER = select(_SEEN, members).select_from(_SEEN.outerjoin(members, members.c.user_id == _USER))


class StoredLanguages(NamedTuple):
    user_id: int
    seen: str
    chosen: str | None


def reader(tx: Transaction, user_id: int) -> Reader:
    row = tx.connection.execute(_READER, {"user": user_id}).one()._asdict()
    seen = row.pop("seen") or "en"
    return Reader(Preferences(**row) if row["user_id"] else Preferences(user_id), seen)


def stored_for(tx: Transaction, user_ids: Collection[int]) -> list[StoredLanguages]:
    """A row for each name that is kept for them."""
    found = select(names.c.user_id, func.coalesce(names.c.language, "en"), members.c.language)
    found = found.outerjoin(members, members.c.user_id == names.c.user_id)
    rows = tx.connection.execute(found.where(names.c.user_id.in_(user_ids)))
    return [StoredLanguages(*row) for row in rows]


def note_seen(tx: Transaction, seen: Mapping[int, str]) -> None:
    for language in set(seen.values()):
        readers = names.c.user_id.in_([each for each in seen if seen[each] == language])
        tx.connection.execute(update(names).where(readers).values(language=language))


def change_unfinished_matches(tx: Transaction, guild_id: int, language: str) -> None:
    unfinished = matches.c.id.in_(stored_matches.unfinished_in_guild(tx, guild_id))
    tx.connection.execute(update(matches).where(unfinished).values(language=language))


def give_to_match(tx: Transaction, match_id: int, language: str) -> None:
    without = update(matches).filter_by(id=match_id, language=None)
    tx.connection.execute(without.values(language=language))
