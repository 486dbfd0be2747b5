"""Where each match's replay has been posted, so that it is posted once."""

from sqlalchemy import ColumnElement, and_, delete, select

from bot.game.posts import Post, Showing
from bot.storage.engine.database import Transaction
from bot.storage.schema import matches, replays

_THE_GUILD = 0


def load(tx: Transaction, showing: Showing) -> Post | None:
    row = tx.connection.execute(select(*replays.c[Post._fields]).where(_is(showing))).first()
    return Post._make(row) if row else None


def save(tx: Transaction, showing: Showing, post: Post) -> None:
    match_id, user_id = showing.match_id, showing.dm_of or _THE_GUILD
    # The match may have been erased while its replay was being drawn.
    if tx.connection.scalars(select(matches.c.id).where(matches.c.id == match_id)).first():
        tx.put(replays, match_id=match_id, user_id=user_id, **post._asdict())


def remove(tx: Transaction, showing: Showing) -> None:
    tx.connection.execute(delete(replays).where(_is(showing)))


def _is(showing: Showing) -> ColumnElement[bool]:
    return and_(
        replays.c.match_id == showing.match_id, replays.c.user_id == (showing.dm_of or _THE_GUILD)
    )
