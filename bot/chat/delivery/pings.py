"""Telling a player that a match is waiting for them, and tidying that away afterwards."""

import logging

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import MEMBER_IS_GONE, UNDELIVERED, Code, code_of, log_failure
from bot.chat.delivery.match_screens import MatchScreens
from bot.chat.delivery.outbox import Outbox
from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import way_to
from bot.game.matches.stages import Ending, Occasion
from bot.service.errors import Channel
from bot.service.matches import endings, messages
from bot.service.matches.views import MatchView
from bot.service.transactions import Database
from bot.service.upkeep.upkeep import Reminder
from bot.words import Text, _, joined

log = logging.getLogger(__name__)


class Pings:
    def __init__(self, outbox: Outbox, db: Database, screens: MatchScreens) -> None:
        self._outbox, self._db, self._screens = outbox, db, screens

    async def send(self, reminder: Reminder) -> MatchView | None:
        """Returns the match if it ended instead, because the player has left the server."""
        match, is_news = reminder.match, reminder.occasion is Occasion.FIRING_BEGINS
        for user_id in () if is_news else reminder.to_tell:
            if await self._has_left(match, user_id):
                return await endings.end_match(self._db, match.id, Ending.LEFT_SERVER, user_id)
        if reminder.to_ping or is_news:
            await self._ping(reminder)
        return None

    async def remove_outdated(self, match: MatchView) -> None:
        display = match.display
        if display.ping_message_id is not None and display.ping_version != display.version:
            outdated = await messages.take_outdated_ping(self._db, match.id)
            await self._outbox.delete(display.channel_id, outdated)

    async def _ping(self, reminder: Reminder) -> None:
        match, user_ids, screen = reminder.match, reminder.to_ping, self._screens.ping(reminder)
        once = ("ping", match.id, match.display.version, reminder.next_at)
        style = await self._outbox.style_to_ping(user_ids, self._outbox.style_of(match))
        try:
            sent = await self._outbox.send(match.display.channel_id, screen, style, *once)
        except UNDELIVERED as error:
            log_failure(log, logging.INFO, f"The ping for match {match.id:d} goes by DM", error)
            words = joined(" ", (screen.heading, *way_to(match)))
            if isinstance(error, discord.Forbidden):
                words = joined("\n", (words, small(self._why_not_in_channel(match, error))))
            for user_id in user_ids:
                await self._outbox.send_direct(user_id, Screen(words, rows=screen.rows), *once)
        else:
            spare = await messages.note_ping(self._db, match.id, sent, match.display.version)
            await self._outbox.delete(match.display.channel_id, spare)

    def _why_not_in_channel(self, match: MatchView, error: discord.Forbidden) -> Text:
        guess = "view_channel" if error.code == Code.MISSING_ACCESS else "send_messages"
        lacking = self._outbox.style_of(match).lacking or [guess]
        return _(
            "I don't have {needed} in {channel}. `/board` still works there.",
            needed=permissions.named(lacking),
            channel=Channel(match.display.channel_id),
        )

    async def _has_left(self, match: MatchView, user_id: int) -> bool:
        """Asked, because Discord announces departures only to bots with a privileged intent."""
        guild = self._outbox.client.get_guild(match.guild_id or 0)
        try:
            if guild:
                await guild.fetch_member(user_id)
        except UNDELIVERED as error:
            return code_of(error) in MEMBER_IS_GONE
        return False
