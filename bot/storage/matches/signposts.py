"""The messages that point to matches' threads, and have yet to show a result."""

from sqlalchemy import Executable, delete, func, select

from bot.game.matches.display import Signpost
from bot.game.matches.stages import Stage
from bot.game.servers import Shards
from bot.storage.engine.database import Transaction
from bot.storage.schema import matches, signposts
from bot.storage.upkeep.schedule import is_available, is_on, per_shards


def add(tx: Transaction, signpost: Signpost) -> None:
    tx.put(signposts, **signpost._asdict())


def outdated(tx: Transaction, shards: Shards, most: int) -> list[Signpost]:
    """Those whose match is over, or has been erased."""
    return [Signpost(*row) for row in tx.connection.execute(_outdated(shards, most))]


@per_shards
def _outdated(shards: Shards, most: int) -> Executable:
    stage = select(matches.c.stage).where(matches.c.id == signposts.c.match_id).scalar_subquery()
    found = select(*signposts.c[Signpost._fields]).where(
        func.coalesce(stage, Stage.OVER.value) == Stage.OVER.value,
        is_on(shards, signposts.c.guild_id),
        is_available(signposts.c.guild_id),
    )
    # At random, so that a few that keep failing cannot hold up the rest.
    return found.order_by(func.random()).limit(most)


def drop(tx: Transaction, match_id: int) -> None:
    tx.connection.execute(delete(signposts).filter_by(match_id=match_id))
