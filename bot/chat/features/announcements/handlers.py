"""The chore that posts a server's news and moves its champion's role."""

import asyncio
import logging
from datetime import date

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.posts import Letter, post_once
from bot.chat.features.announcements import roles, screens
from bot.chat.routes import Routes
from bot.chat.sweep import SweepRound
from bot.chat.ui.screen import Screen
from bot.game.posts import ANNOUNCEMENTS, Key, Kind, Post
from bot.game.records import month_period, season_period
from bot.service import posts
from bot.service.errors import Channel
from bot.service.members import names
from bot.service.posts import Claimed
from bot.service.records import leaderboards
from bot.service.servers import admin, announcements, champions
from bot.service.transactions import Database
from bot.words import Text, _

log = logging.getLogger(__name__)
routes = Routes()

# Every server's puzzle ends at the same midnight, and matches must not wait behind that.
_MOST_A_ROUND = 20
# The history is how the bot finds out whether a post got through before a crash.
_TO_ANNOUNCE = ("view_channel", "send_messages", "read_message_history")


@routes.chore
async def announce(sweep: SweepRound) -> bool:
    due = await posts.due(sweep.db, sweep.shards, ANNOUNCEMENTS, _MOST_A_ROUND)
    outcomes = await asyncio.gather(*(_settle(sweep, post) for post in due), return_exceptions=True)
    for failure in filter(None, outcomes):
        raise failure
    return bool(due)


async def _settle(sweep: SweepRound, post: Post) -> None:
    """What is not concluded falls due again when its claim runs out."""
    key = post.key
    try:
        if announcements.is_old_news(post, sweep.db.clock()) or await _carry_out(sweep, key):
            await announcements.conclude(sweep.db, key)
    except Claimed:
        pass
    except UNDELIVERED as error:
        log.warning("An announcement in server %d will be tried again: %s", key.guild_id, error)


async def _carry_out(sweep: SweepRound, key: Key) -> bool:
    db, outbox = sweep.db, sweep.publisher.outbox
    guild = outbox.client.get_guild(key.guild_id)
    if guild is None or guild.unavailable or key.kind is Kind.ROLE:
        is_held = await posts.claim(db, key)
        return bool(
            is_held
            and guild
            and not guild.unavailable
            and await roles.move(outbox.client, db, guild)
        )

    async def write() -> Letter | None:
        channel_id = (await admin.settings_of(db, guild.id)).announcements_id
        if channel_id is None or (screen := await _news(db, key)) is None:
            return None
        if problem := why_not_in(guild, channel_id):
            raise ConnectionError(problem)
        known = await names.look_up(db, guild.id, [each.user_id for each in screen.members])
        style = (await outbox.style_in(guild.id, channel_id))._replace(names=known)
        return await outbox.letter(channel_id, screen, style)

    await post_once(outbox.client, db, key, write)
    return True


def why_not_in(guild: discord.Guild, channel_id: int) -> Text | None:
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return _("The channel for announcements no longer exists.")
    if needed := permissions.missing(channel.permissions_for(guild.me), _TO_ANNOUNCE):
        return _(
            "I need {needed} in {channel} to post announcements there.",
            needed=permissions.named(needed),
            channel=Channel(channel_id),
        )
    return None


async def _news(db: Database, key: Key) -> Screen | None:
    """Read at the last moment, so that it names nobody who has since been erased."""
    guild_id, kind, subject, _user_id = key
    if kind is Kind.CHAMPION:
        title = await champions.title_of(db, guild_id, int(subject))
        return screens.champion_screen(title) if title else None
    if kind is Kind.SEASON:
        period = season_period(int(subject))
        page = await leaderboards.page(db, guild_id, screens.NOBODY, period=period)
        return screens.season_screen(int(subject), page)
    day = date.fromisoformat(subject)
    if kind is Kind.MONTH:
        page = await leaderboards.page(db, guild_id, screens.NOBODY, period=month_period(day))
        return screens.month_screen(day, page)
    return screens.daily_screen(day, await announcements.daily_news(db, guild_id, day))
