"""Messages that answer no interaction, sent by id so that any process can send them."""

import logging
from hashlib import sha256

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of
from bot.chat.ui.screen import Screen, Style
from bot.service.views import MatchView

log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, client: discord.Client) -> None:
        self.client = client

    def message(self, match: MatchView, message_id: int) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(
            match.display.channel_id, guild_id=match.guild_id
        )
        return channel.get_partial_message(message_id)

    def style_in(self, channel_id: int) -> Style:
        """By the cached permissions. Where there are none, pictures are worth a try."""
        channel = self.client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return Style()
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return Style(permissions.lacking(channel.permissions_for(channel.guild.me), channel))
        return Style()

    def guild_name(self, match: MatchView) -> str | None:
        guild = self.client.get_guild(match.guild_id) if match.guild_id else None
        return guild.name if guild else None

    async def send(self, channel_id: int, screen: Screen, style: Style, *once: object) -> int:
        """Discord drops a repeat with the same `once`, even from after a restart."""
        nonce = sha256(repr((channel_id, *once)).encode()).hexdigest()[:25]
        channel = self.client.get_partial_messageable(channel_id)
        return (await channel.send(**await screen.to_send(style), nonce=nonce)).id

    async def send_direct(self, user_id: int, screen: Screen, style: Style, *once: object) -> bool:
        """False if the member's DMs are closed or out of reach."""
        try:
            channel = await self.client.create_dm(discord.Object(user_id))
            await self.send(channel.id, screen, style, *once)
        except UNDELIVERED as error:
            log.debug("A DM was not delivered: %s", error)
            return False
        return True

    async def delete(self, match: MatchView, message_id: int | None) -> None:
        if message_id is None:
            return
        try:
            await self.message(match, message_id).delete()
        except UNDELIVERED as error:
            if code_of(error) not in (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
                log.info("An old message of match %d was not deleted: %s", match.id, error)
