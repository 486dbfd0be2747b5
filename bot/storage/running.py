"""Where a server's running matches are, without loading them."""

from typing import NamedTuple

from sqlalchemy import exists, select

from bot.game.stages import Stage
from bot.storage.database import Transaction
from bot.storage.schema import matches, signposts


class Whereabouts(NamedTuple):
    """`has_own_thread` is for a thread that the bot opened, which is always a public one."""

    match_id: int
    channel_id: int
    parent_id: int | None
    has_own_thread: bool


def in_guild(tx: Transaction, guild_id: int) -> list[Whereabouts]:
    stages = [stage.value for stage in Stage if stage.is_running]
    has_own_thread = exists().where(signposts.c.match_id == matches.c.id)
    found = select(*matches.c["id", "channel_id", "parent_id"], has_own_thread).where(
        matches.c.guild_id == guild_id, matches.c.stage.in_(stages)
    )
    return sorted((Whereabouts(*row) for row in tx.stream(found)), reverse=True)
