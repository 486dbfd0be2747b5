"""Wires the parts together."""

import asyncio
import logging

import discord
import yarl

from bot.chat import discord_internals
from bot.chat.client import BattleshipBot
from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.match_screens import MatchScreens
from bot.chat.features.ahead import handlers as ahead
from bot.chat.features.ahead.screens import not_your_turn_screen, result_screen
from bot.chat.features.announcements import handlers as announcements
from bot.chat.features.assistant import handlers as assistant
from bot.chat.features.challenges import handlers as challenges
from bot.chat.features.challenges.screens import signpost_screen
from bot.chat.features.daily import handlers as daily
from bot.chat.features.help import handlers as help
from bot.chat.features.hints import handlers as hints
from bot.chat.features.history import handlers as history
from bot.chat.features.leaderboards import handlers as leaderboards
from bot.chat.features.match import handlers as match
from bot.chat.features.match.ending import news_screen
from bot.chat.features.match.reminders import ping_screen
from bot.chat.features.match.screens import match_screen
from bot.chat.features.placing import handlers as placing
from bot.chat.features.placing.screens import placing_screen
from bot.chat.features.preferences import handlers as preferences
from bot.chat.features.privacy import handlers as privacy
from bot.chat.features.reviews import handlers as reviews
from bot.chat.features.running import handlers as running_matches
from bot.chat.features.settings import handlers as guild_settings
from bot.chat.features.start_picker import handlers as start_picker
from bot.chat.features.stats import handlers as stats
from bot.chat.features.tournaments import handlers as tournaments
from bot.chat.features.tournaments import organising
from bot.chat.features.tournaments.director import Director
from bot.chat.traffic import describe_no_answer
from bot.environment import SettingError
from bot.errors import StorageError
from bot.proxy import proxy_for
from bot.service.upkeep.registration import OtherApplication
from bot.settings import Settings
from bot.storage.engine.database import Database

__all__ = ["create_bot"]

_FEATURES = (
    challenges,
    placing,
    match,
    ahead,
    hints,
    reviews,
    tournaments,
    organising,
    start_picker,
    daily,
    assistant,
    leaderboards,
    stats,
    history,
    running_matches,
    announcements,
    guild_settings,
    preferences,
    privacy,
    help,
)
_SCREENS = MatchScreens(
    board=match_screen,
    ping=ping_screen,
    result_ping=result_screen,
    not_your_turn=not_your_turn_screen,
    signpost=signpost_screen,
    placing_panel=placing_screen,
    result=news_screen,
)
_BAD_TOKEN = 4004
_CLOSE_CODES = {
    _BAD_TOKEN: (
        "Discord rejected DISCORD_TOKEN. Choose Reset Token on your application's Bot page at "
        "https://discord.com/developers/applications, and use the new one."
    ),
    4010: "Discord rejected SHARD_COUNT or SHARD_IDS.",
    4011: "The bot is in too many servers for SHARD_COUNT. Allow one shard for each 2,000.",
}


class StartError(Exception):
    """Why the bot cannot run, worded for the host."""


def create_bot(settings: Settings) -> discord.Client:
    """A client that is ready to start. It migrates the database as it starts."""
    discord_internals.use_addresses(settings.discord_api_url, settings.discord_gateway_url)
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)
    return BattleshipBot(
        Database(settings.database_url, clock=discord.utils.utcnow),
        [feature.routes for feature in _FEATURES],
        _SCREENS,
        Director,
        settings.shard_count,
        settings.shard_ids,
        settings.discord_application_id,
        settings.allowed_guild_ids,
        proxy_for(settings),
    )


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    """discord.py warns of its missing voice libraries, which would only worry a host."""
    return "voice will NOT be supported" not in record.getMessage()


async def serve(settings: Settings, token: str, stop: asyncio.Event) -> None:
    """Run the bot until `stop` is set, and then finish what is in flight."""
    try:
        async with create_bot(settings) as bot:
            running = asyncio.create_task(bot.start(token))
            stopped = asyncio.create_task(stop.wait())
            await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            elif not bot.application:
                running.cancel()  # It is still waiting to log in, so nothing else is sending.
    except (StorageError, OtherApplication, SettingError) as error:
        raise StartError(error) from error
    except discord.LoginFailure as error:
        raise StartError(_CLOSE_CODES[_BAD_TOKEN]) from error
    except discord.ConnectionClosed as error:
        raise StartError(_CLOSE_CODES.get(error.code, str(error))) from error
    except UNDELIVERED as error:
        if proxy_for(settings):  # The error's own words may hold the proxy's password.
            cause = describe_no_answer(error)
            raise StartError(f"Cannot reach Discord through HTTPS_PROXY: {cause}") from None
        address = yarl.URL(discord_internals.addresses()[0]).with_user(None)
        raise StartError(f"Cannot reach Discord at {address}: {error}") from error
