"""The bot joining and leaving servers, and their channels closing."""

from dataclasses import replace
from datetime import timedelta

from bot.game.stages import Ending
from bot.service.endings import finish_if_unfinished
from bot.service.transactions import Transaction, reads, writes
from bot.service.views import MatchView, public_view
from bot.storage import erasure, guilds, matches
from bot.storage.schedule import Shards

KEEP_REMOVED_GUILDS = timedelta(days=30)


@reads
def stored_guilds(tx: Transaction, shards: Shards) -> dict[int, bool]:
    """For every stored server on these shards, whether the bot is thought to be in it."""
    return guilds.presence(tx, shards)


@writes
def close_channel(
    tx: Transaction, guild_id: int, channel_id: int, ending: Ending
) -> list[MatchView]:
    settings = guilds.load(tx, guild_id)
    if channel_id in settings.channel_ids:
        # Or losing the only allowed channel would stop every match in the server.
        remaining = tuple(other for other in settings.channel_ids if other != channel_id)
        guilds.save(tx, replace(settings, channel_ids=remaining))
    return _finish_all(tx, matches.unfinished_in_guild(tx, guild_id, channel_id), ending)


def _finish_all(tx: Transaction, match_ids: list[int], ending: Ending) -> list[MatchView]:
    ended = (finish_if_unfinished(tx, match_id, ending) for match_id in match_ids)
    return [public_view(match) for match in ended if match]


@writes
def note_removed(tx: Transaction, guild_id: int) -> list[MatchView]:
    settings = guilds.find(tx, guild_id)
    if settings is None or settings.removed_at is not None:
        return []
    guilds.save(tx, replace(settings, removed_at=tx.now))
    return _finish_all(tx, matches.unfinished_in_guild(tx, guild_id), Ending.BOT_REMOVED)


@writes
def note_joined(tx: Transaction, guild_id: int) -> None:
    if settings := guilds.find(tx, guild_id):
        guilds.save(tx, replace(settings, removed_at=None))


@writes
def erase_if_still_removed(tx: Transaction, guild_id: int) -> None:
    removed_at = guilds.load(tx, guild_id).removed_at
    if removed_at is not None and removed_at + KEEP_REMOVED_GUILDS <= tx.now:
        erasure.erase_guild(tx, guild_id)
