"""The bot joining and leaving servers, and what their admins can do."""

from collections.abc import Callable
from dataclasses import replace

from bot.service.access import require_match
from bot.service.endings import finish, finish_if_unfinished
from bot.service.errors import Refusal
from bot.service.transactions import Transaction, reads, writes
from bot.service.upkeep import KEEP_REMOVED_GUILDS
from bot.storage import erasure, guilds, matches
from bot.storage.guilds import GuildSettings
from bot.storage.records import Ending, MatchRecord, Stage

settings_of = reads(guilds.load)
presence = reads(guilds.presence)


@writes
def change_settings(
    tx: Transaction, guild_id: int, change: Callable[[GuildSettings], GuildSettings]
) -> GuildSettings:
    guilds.save(tx, settings := change(guilds.load(tx, guild_id)))
    return settings


@writes
def start_season(tx: Transaction, guild_id: int, season: int) -> None:
    settings = guilds.load(tx, guild_id)
    if season != settings.season + 1:
        raise Refusal(f"Season {settings.season} has already begun.")
    guilds.save(tx, replace(settings, season=season))


@reads
def unfinished(tx: Transaction, guild_id: int, user_id: int | None, most: int) -> list[MatchRecord]:
    """The latest ones in the server, or of one member there."""
    ids = set(matches.unfinished_in_guild(tx, guild_id))
    if user_id is not None:
        ids &= set(matches.unfinished_of_member(tx, user_id))
    return matches.load_all(tx, sorted(ids, reverse=True)[:most])


def _unfinished_match(tx: Transaction, guild_id: int, match_id: int) -> MatchRecord:
    match = require_match(tx, match_id)
    if match.guild_id != guild_id or match.stage is Stage.OVER:
        raise Refusal("That match is not running here any more.")
    return match


unfinished_match = reads(_unfinished_match)


@writes
def call_off(tx: Transaction, guild_id: int, match_id: int) -> MatchRecord:
    match = _unfinished_match(tx, guild_id, match_id)
    finish(tx, match, Ending.STOPPED_BY_ADMIN)
    return match


@writes
def remove_results(tx: Transaction, guild_id: int, user_id: int) -> None:
    erasure.erase_results(tx, user_id, guild_id)


@writes
def close_channel(
    tx: Transaction, guild_id: int, channel_id: int, ending: Ending
) -> list[MatchRecord]:
    settings = guilds.load(tx, guild_id)
    if channel_id in settings.channel_ids:
        # Or losing the only allowed channel would stop every match in the server.
        remaining = tuple(other for other in settings.channel_ids if other != channel_id)
        guilds.save(tx, replace(settings, channel_ids=remaining))
    return _finish_all(tx, matches.unfinished_in_guild(tx, guild_id, channel_id), ending)


def _finish_all(tx: Transaction, match_ids: list[int], ending: Ending) -> list[MatchRecord]:
    ended = (finish_if_unfinished(tx, match_id, ending) for match_id in match_ids)
    return [match for match in ended if match]


@writes
def note_removed(tx: Transaction, guild_id: int) -> list[MatchRecord]:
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
