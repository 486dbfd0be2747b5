"""Where a server's running matches are, without loading them."""

from sqlalchemy import exists, select

from bot.game.display import Whereabouts
from bot.game.stages import Stage
from bot.storage.database import Transaction
from bot.storage.schema import matches, signposts


def in_guild(tx: Transaction, guild_id: int) -> list[Whereabouts]:
    stages = [stage.value for stage in Stage if stage.is_running]
    has_own_thread = exists().where(signposts.c.match_id == matches.c.id)
    found = select(*matches.c["id", "channel_id", "parent_id"], has_own_thread).where(
        matches.c.guild_id == guild_id, matches.c.stage.in_(stages)
    )
    return sorted((Whereabouts(*row) for row in tx.stream(found)), reverse=True)
