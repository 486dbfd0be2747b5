"""Who may use a bot that its host has limited to some servers."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.chat.bounded_dict import BoundedDict
from bot.chat.ui.control_ids import Control
from bot.service.errors import Refusal
from bot.words import _

# Whoever has played may always get their data and erase it.
_FOR_ANYONE = ("forget-me", Control.FORGET_ASK, Control.FORGET_CONFIRM, Control.DISMISS)
_PRIVATE = _("Sorry, this bot is private. It plays only for the servers that its host has chosen.")
_ASK_AGAIN_AFTER = timedelta(minutes=10)
_MOST_REMEMBERED = 5000


class Admission:
    def __init__(self, guild_ids: Collection[int] | None) -> None:
        """With None, every server is allowed."""
        self._guild_ids = guild_ids
        self._is_member: BoundedDict[int, tuple[bool, datetime]] = BoundedDict(_MOST_REMEMBERED)

    def allows(self, guild_id: int | None) -> bool:
        return self._guild_ids is None or guild_id is None or guild_id in self._guild_ids

    async def require(self, interaction: discord.Interaction) -> None:
        """Outside servers only a command is checked, as every button there began with one."""
        if self._guild_ids is None:
            return
        command = interaction.command
        name = command.name if command else (interaction.custom_id or "").partition(":")[0]
        if name in _FOR_ANYONE:
            return
        if not self.allows(interaction.guild_id):
            raise Refusal(_PRIVATE)
        if command and interaction.guild_id is None and not await self._belongs(interaction):
            raise Refusal(_PRIVATE)

    async def _belongs(self, interaction: discord.Interaction) -> bool:
        user_id, now = interaction.user.id, interaction.created_at
        known = self._is_member.get(user_id)
        if known is None or now - known[1] > _ASK_AGAIN_AFTER:
            self._is_member[user_id] = known = await self._ask(interaction.client, user_id), now
        return known[0]

    async def _ask(self, client: discord.Client, user_id: int) -> bool:
        for guild_id in self._guild_ids or ():
            with suppress(discord.NotFound, discord.Forbidden):
                # Another process may have that server's shard.
                guild = client.get_guild(guild_id) or await client.fetch_guild(guild_id)
                await guild.fetch_member(user_id)
                return True
        return False
