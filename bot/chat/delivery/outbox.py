"""Messages that answer no interaction, sent by id so that any process can send them."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.delivery.audience import style_for
from bot.chat.delivery.display_names import names_in
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing, log_failure
from bot.chat.delivery.posts import Letter, Posted, post_once
from bot.chat.ui.screen import Screen, Style
from bot.game.posts import Key, Post
from bot.languages import code_for, language_of
from bot.service.matches.views import MatchView
from bot.service.members import languages
from bot.service.transactions import Database

log = logging.getLogger(__name__)

_NEEDS_A_NEW_MESSAGE = (Code.UNKNOWN_MESSAGE, Code.OLD_MESSAGE_EDIT_CAP, Code.THREAD_ARCHIVED)
# Discord names no time, and has quarantined bots that went on opening DMs.
_DM_PAUSE = timedelta(minutes=10)


def board_nonce(match: MatchView) -> tuple[object, ...]:
    """For a message that takes the place of the match's present one, if it has any."""
    return ("board", match.id, match.display.message_id, match.display.version)


class Outbox:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self.client, self._db = client, db
        self._dms_paused_at: datetime | None = None

    @property
    def are_dms_paused(self) -> bool:
        since = self._dms_paused_at
        # Either way, in case the host's clock is set back.
        return since is not None and abs(self._db.clock() - since) < _DM_PAUSE

    def message(
        self, channel_id: int, message_id: int, guild_id: int | None = None
    ) -> discord.PartialMessage:
        """Only with its server's id can a thread be started from it."""
        channel = self.client.get_partial_messageable(channel_id, guild_id=guild_id)
        return channel.get_partial_message(message_id)

    def style_of(self, match: MatchView) -> Style:
        return self._style(match.guild_id, match.display.channel_id, match.display.language)

    async def style_in(self, guild_id: int, channel_id: int) -> Style:
        """For a message of the server's that is not a match's own."""
        chosen = await languages.chosen_for_guild(self._db, guild_id)
        return self._style(guild_id, channel_id, chosen)

    async def style_to_ping(self, user_ids: Sequence[int], otherwise: Style) -> Style:
        """In the language of those who are pinged, if they share one."""
        codes = {(await languages.reader(self._db, user_id)).language for user_id in user_ids}
        return Style(language_of(codes.pop()) if len(codes) == 1 else otherwise.language)

    def _style(self, guild_id: int | None, channel_id: int, code: str | None) -> Style:
        if code is None and (guild := self.client.get_guild(guild_id or 0)):
            code = code_for(guild.preferred_locale.value)
        return Style(language_of(code), self._lacking_in(channel_id))

    def _lacking_in(self, channel_id: int) -> Sequence[str]:
        """By the cached permissions. Where there are none, pictures are worth a try."""
        channel = self.client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return ()
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return permissions.lacking(channel.permissions_for(channel.guild.me), channel)
        return ()

    def guild_name(self, match: MatchView) -> str | None:
        guild = self.client.get_guild(match.guild_id) if match.guild_id else None
        return guild.name if guild else None

    async def send(self, channel_id: int, screen: Screen, style: Style, *once: object) -> int:
        """For a few minutes Discord drops a repeat with the same `once`, even after a restart."""
        return await self._send(channel_id, await screen.to_send(style), once)

    async def letter(
        self, channel_id: int, screen: Screen, style: Style, below: int | None = None
    ) -> Letter:
        arguments = await screen.to_send(style)

        async def carry(post: Post) -> int:
            return await self._send(channel_id, arguments, (*post.key, post.happens_at))

        return Letter(channel_id, arguments, carry, below)

    async def post(
        self, key: Key, channel_id: int, screen: Screen, style: Style, below: int | None = None
    ) -> Posted | None:
        """One of the ledger's."""
        write = partial(self.letter, channel_id, screen, style, below)
        return await post_once(self.client, self._db, key, write)

    async def _send(self, channel_id: int, arguments: dict[str, Any], once: object) -> int:
        nonce = sha256(repr((channel_id, once)).encode()).hexdigest()[:25]
        channel = self.client.get_partial_messageable(channel_id)
        return (await channel.send(**arguments, nonce=nonce)).id

    async def edit(self, channel_id: int, message_id: int, screen: Screen, style: Style) -> bool:
        """False if the message is gone, or Discord will take only a new one in its place."""
        try:
            await self.message(channel_id, message_id).edit(**await screen.to_edit(style))
        except discord.HTTPException as error:
            if error.code not in _NEEDS_A_NEW_MESSAGE:
                raise
            return False
        return True

    async def touch(self, channel_id: int, message_id: int) -> None:
        """Raises if the message is out of reach. A fetch would need Read Message History."""
        await self.message(channel_id, message_id).edit()

    async def send_direct(
        self, user_id: int, screen: Screen, *once: object, key: Key | None = None
    ) -> bool:
        """False if the member's DMs are closed or out of reach, or all DMs are paused.

        With a `key` it is one of the ledger's, and a failure that will pass is raised instead.
        """
        known = await names_in(self._db, None, {each.user_id for each in screen.members})
        style = style_for(*await languages.reader(self._db, user_id))._replace(names=known)
        try:
            if self.are_dms_paused:
                raise ConnectionError("DMs are paused")
            channel = await self.client.create_dm(discord.Object(user_id))
            if key:
                await self.post(key, channel.id, screen, style)
            else:
                await self.send(channel.id, screen, style, *once)
        except UNDELIVERED as error:
            if code_of(error) != Code.OPENING_DMS_TOO_FAST:
                log_failure(log, logging.DEBUG, "A DM was not delivered", error)
            elif not self.are_dms_paused:
                self._dms_paused_at = self._db.clock()
                log.warning(
                    "Discord says that the bot opens DMs too fast (40003), so it sends none for "
                    "%d minutes. Players place their fleets from the board meanwhile.",
                    _DM_PAUSE // timedelta(minutes=1),
                )
            if key and (is_passing(error) or self.are_dms_paused):
                raise ConnectionError(f"a DM was not sent: {error}") from error
            return False
        return True

    async def delete(self, channel_id: int, message_id: int | None) -> None:
        if message_id is None:
            return
        try:
            await self.message(channel_id, message_id).delete()
        except UNDELIVERED as error:
            if code_of(error) not in (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
                log_failure(log, logging.INFO, f"An old message stays in {channel_id}", error)
