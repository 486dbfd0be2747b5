"""What members are called. A name is kept only beside something that it is shown with."""

from collections.abc import Collection, Mapping

from bot.game.members import Names
from bot.service.transactions import Database, reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.members import names
from bot.storage.servers import departures

look_up = reads(names.shown_in)


async def save_if_changed(
    db: Database, guild_id: int | None, seen: Mapping[int, Names], in_guild: Collection[int] = ()
) -> None:
    """`in_guild` are those of them who are in the server, so have come back if they had left."""
    # Read first, because a name seldom changes and there is only one writer.
    if await _any_is_new(db, guild_id, seen, in_guild):
        await _save(db, guild_id, seen, in_guild)


@reads
def _any_is_new(
    tx: Transaction, guild_id: int | None, seen: Mapping[int, Names], in_guild: Collection[int]
) -> bool:
    return bool(_new(tx, guild_id, seen) or departures.among(tx, guild_id, in_guild))


@writes
def _save(
    tx: Transaction, guild_id: int | None, seen: Mapping[int, Names], in_guild: Collection[int]
) -> None:
    for user_id in _new(tx, guild_id, seen):
        names.save(tx, guild_id, user_id, seen[user_id])
    departures.clear(tx, guild_id, in_guild)


def _new(tx: Transaction, guild_id: int | None, seen: Mapping[int, Names]) -> list[int]:
    stored = names.stored(tx, guild_id, list(seen))
    changed = (user_id for user_id, name in seen.items() if stored.get(user_id) != name)
    return [user_id for user_id in changed if names.is_needed(tx, guild_id, user_id)]
