"""What a server's admins can do."""

from collections.abc import Callable
from dataclasses import replace

from bot.game.matches.stages import Ending, Stage
from bot.game.posts import Kind
from bot.game.servers import GuildSettings
from bot.service.errors import Refusal
from bot.service.matches.access import require_match
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView, public_view
from bot.service.members import erasing
from bot.service.servers import announcements, champions
from bot.service.tournaments import entries
from bot.service.transactions import Database, reads, writes
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import erasure
from bot.storage.members.erasure import Erasure
from bot.storage.records import past_tournaments
from bot.storage.servers import guilds
from bot.words import _

_NOT_RUNNING = _("That match is not running here any more.")


@reads
def settings_of(tx: Transaction, guild_id: int) -> GuildSettings:
    return guilds.load(tx, guild_id)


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
        raise Refusal(_("Season {season} has already begun.", season=settings.season))
    guilds.save(tx, replace(settings, season=season, season_began_at=tx.now))
    past_tournaments.close_season(tx, guild_id, settings.season)
    announcements.queue(tx, guild_id, Kind.SEASON, settings.season)


@writes
def announce_in(tx: Transaction, guild_id: int, channel_id: int | None) -> None:
    settings = guilds.load(tx, guild_id)
    guilds.save(tx, replace(settings, announcements_id=channel_id))
    announcements.follow_channel(tx, guild_id, settings.announcements_id, channel_id)


@reads
def unfinished(tx: Transaction, guild_id: int, user_id: int | None, most: int) -> list[MatchView]:
    """The latest ones in the server, or of one member there."""
    ids = set(matches.unfinished_in_guild(tx, guild_id))
    if user_id is not None:
        ids &= {each.match_id for each in matches.engagements(tx, user_id)}
    return [public_view(match) for match in matches.load_all(tx, sorted(ids, reverse=True)[:most])]


@reads
def unfinished_match(tx: Transaction, guild_id: int, match_id: int) -> MatchView:
    match = require_match(tx, match_id)
    if match.guild_id != guild_id or match.stage is Stage.OVER:
        raise Refusal(_NOT_RUNNING)
    return public_view(match)


@writes
def call_off(
    tx: Transaction, guild_id: int, match_id: int, admin_id: int | None = None
) -> MatchView:
    if match_id in matches.unfinished_in_guild(tx, guild_id) and (
        ended := finish_if_unfinished(tx, match_id, Ending.STOPPED_BY_ADMIN, admin_id)
    ):
        return ended
    raise Refusal(_NOT_RUNNING)


async def remove_results(db: Database, guild_id: int, user_id: int) -> None:
    await erasing.carry_out(db, await _begin_removal(db, guild_id, user_id))
    await writes(champions.review_role)(db, guild_id)


@writes
def _begin_removal(tx: Transaction, guild_id: int, user_id: int) -> Erasure:
    guilds.enrol(tx, guild_id)
    puzzles.mark_removed(tx, guild_id, user_id)
    entries.forget(tx, user_id, guild_id)
    return erasure.begin(tx, Erasure(user_id, guild_id))
