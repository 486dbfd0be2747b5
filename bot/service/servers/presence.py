"""The bot joining and leaving servers, their outages, and their channels closing."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import timedelta

from bot.game.matches.stages import Ending
from bot.game.servers import Shards
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView
from bot.service.tournaments import tournaments
from bot.service.transactions import Database, reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import erasure
from bot.storage.servers import guilds
from bot.storage.upkeep import schedule

KEEP_REMOVED_GUILDS = timedelta(days=30)
# To a transaction, so that other servers' moves get their turn in between.
_AT_ONCE = 20


async def reconcile(
    db: Database, shard: Shards, available: Mapping[int, bool], barred: Collection[int] = ()
) -> list[MatchView]:
    """`available` has every server that the bot is in on a shard, with False for an outage.

    One that the host has `barred` is not stored or, if it was before, is held as in an outage.
    Returns the matches that ended because the bot was removed.
    """
    stored, playing = await _stored(db, shard)
    known = stored.keys() | playing
    available = {
        guild_id: is_available and guild_id not in barred
        for guild_id, is_available in available.items()
        if guild_id in known or guild_id not in barred
    }
    changes = [change for change in available.items() if stored.get(change[0]) != change[1]]
    for start in range(0, len(changes), _AT_ONCE):
        await _note_present(db, shard, changes[start : start + _AT_ONCE])
    ended = []
    # A server that added only the commands is in neither, so it is never taken for removed.
    for guild_id in known - available.keys():
        ended += await note_removed(db, guild_id)
    return ended


@reads
def _stored(tx: Transaction, shard: Shards) -> tuple[dict[int, bool], set[int]]:
    return guilds.joined(tx, shard), guilds.with_matches_running(tx, shard)


@writes
def _note_present(tx: Transaction, shard: Shards, changes: list[tuple[int, bool]]) -> None:
    # An outage may have begun at any time since the sweep last ran, even while the bot was off.
    heartbeat = schedule.last_heartbeat(tx, shard.total).get(shard.ids[0])
    last_well = heartbeat.seen_at if heartbeat else tx.now
    for guild_id, is_available in changes:
        since = guilds.unavailable_since(tx, guild_id)
        if is_available and since:
            schedule.give_time_back_in(tx, guild_id, since)
        guilds.note_joined(tx, guild_id, None if is_available else since or last_well)


async def note_removed(db: Database, guild_id: int) -> list[MatchView]:
    ended = await _finish_all(db, guild_id, None, Ending.BOT_REMOVED)
    await _note_left(db, guild_id)
    return ended


@writes
def _note_left(tx: Transaction, guild_id: int) -> None:
    guilds.note_left(tx, guild_id)


async def note_commands_used(db: Database, guild_id: int) -> None:
    """A server that removed the bot, and has added its commands alone, keeps its data."""
    if await _is_removed(db, guild_id):
        await _keep(db, guild_id)


@reads
def _is_removed(tx: Transaction, guild_id: int) -> bool:
    return guilds.load(tx, guild_id).removed_at is not None


@writes
def _keep(tx: Transaction, guild_id: int) -> None:
    guilds.keep(tx, guild_id)


async def close_channel(
    db: Database, guild_id: int, channel_id: int, ending: Ending
) -> list[MatchView]:
    await _disallow(db, guild_id, channel_id)
    return await _finish_all(db, guild_id, channel_id, ending)


@writes
def _disallow(tx: Transaction, guild_id: int, channel_id: int) -> None:
    settings = guilds.load(tx, guild_id)
    if channel_id in settings.channel_ids:
        # Or losing the only allowed channel would stop every match in the server.
        remaining = tuple(other for other in settings.channel_ids if other != channel_id)
        guilds.save(tx, replace(settings, channel_ids=remaining))


async def _finish_all(
    db: Database, guild_id: int, channel_id: int | None, ending: Ending
) -> list[MatchView]:
    await tournaments.lose_channel(db, guild_id, channel_id)
    ended: list[MatchView] = []
    while some := await _finish_some(db, guild_id, channel_id, ending):
        ended += some
    return ended


@writes
def _finish_some(
    tx: Transaction, guild_id: int, channel_id: int | None, ending: Ending
) -> list[MatchView]:
    match_ids = matches.unfinished_in_guild(tx, guild_id, channel_id)[:_AT_ONCE]
    ended = (finish_if_unfinished(tx, match_id, ending) for match_id in match_ids)
    return [match for match in ended if match]


async def erase_if_still_removed(db: Database, guild_id: int) -> None:
    """The server's own row goes last, so the sweep takes this up again after a crash."""
    while await _erase_some(db, guild_id):
        pass


@writes
def _erase_some(tx: Transaction, guild_id: int) -> bool:
    removed_at = guilds.load(tx, guild_id).removed_at
    is_due = removed_at is not None and removed_at + KEEP_REMOVED_GUILDS <= tx.now
    return is_due and erasure.erase_some_of_guild(tx, guild_id)
