"""Languages that are kept up apart from the rows that hold them.

The one that a member's Discord was last seen in is kept beside their names, so that it lasts
only as long as something else is stored about them.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, exists, func, select, update

from bot.storage import matches as stored_matches
from bot.storage.database import Transaction
from bot.storage.members import Preferences
from bot.storage.schema import matches, members, names

_USER = bindparam("user", type_=names.c.user_id.type)
_SEEN = select(func.max(names.c.language).label("seen")).where(names.c.user_id == _USER).subquery()
_READER = select(_SEEN, members).select_from(_SEEN.outerjoin(members, members.c.user_id == _USER))


class Reader(NamedTuple):
    preferences: Preferences
    seen_language: str

    @property
    def language(self) -> str:
        return self.preferences.language or self.seen_language


def reader(tx: Transaction, user_id: int) -> Reader:
    row = tx.connection.execute(_READER, {"user": user_id}).one()._asdict()
    seen = row.pop("seen") or "en"
    return Reader(Preferences(**row) if row["user_id"] else Preferences(user_id), seen)


def was_seen_otherwise(tx: Transaction, user_id: int, language: str) -> bool:
    return bool(tx.connection.scalar(select(exists().where(_differs(user_id, language)))))


def note_seen(tx: Transaction, user_id: int, language: str) -> None:
    tx.connection.execute(
        update(names).where(_differs(user_id, language)).values(language=language)
    )


def change_unfinished_matches(tx: Transaction, guild_id: int, language: str) -> None:
    unfinished = matches.c.id.in_(stored_matches.unfinished_in_guild(tx, guild_id))
    tx.connection.execute(update(matches).where(unfinished).values(language=language))


def give_to_match(tx: Transaction, match_id: int, language: str) -> None:
    without = update(matches).filter_by(id=match_id, language=None)
    tx.connection.execute(without.values(language=language))


def _differs(user_id: int, language: str) -> ColumnElement[bool]:
    return (names.c.user_id == user_id) & (func.coalesce(names.c.language, "en") != language)
