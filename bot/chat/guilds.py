"""Keeps the database's list of servers in step with what the gateway has said."""

import asyncio
from collections.abc import Callable

import discord

from bot.chat import discord_internals
from bot.chat.admission import Admission
from bot.chat.delivery.publisher import Publisher
from bot.chat.tasks import Tasks
from bot.game.servers import Shards
from bot.service.servers import presence
from bot.service.transactions import Database


class GuildSync:
    """Compares whole lists, not events, so that a missed event or a failed write is made good."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        db: Database,
        publisher: Publisher,
        tasks: Tasks,
        wake_sweep: Callable[[], None],
        admission: Admission,
    ) -> None:
        self._client, self._db, self._publisher, self._tasks = client, db, publisher, tasks
        self._wake_sweep, self._admission = wake_sweep, admission
        self._from_last_session: dict[int, list[discord.Guild]] = {}
        self._listed: set[int] = set()
        self._changed: set[int] = set()
        self._storing: dict[int, asyncio.Task[None]] = {}

    def session_requested(self, shard_id: int) -> None:
        self._from_last_session[shard_id] = self._guilds_on(shard_id)

    def session_began(self, shard_id: int) -> None:
        """discord.py replaces each server that READY lists, but keeps those that it omits."""
        self._listed.discard(shard_id)
        for guild in self._from_last_session.pop(shard_id, ()):
            if self._client.get_guild(guild.id) is guild:
                discord_internals.forget_guild(self._client, guild)

    def all_listed(self, shard_id: int) -> None:
        self._listed.add(shard_id)
        self.changed(shard_id)

    def changed(self, shard_id: int) -> None:
        self._changed.add(shard_id)
        self.store_changes()

    def store_changes(self) -> None:
        for shard_id in self._changed & self._listed:
            if shard_id not in self._storing or self._storing[shard_id].done():
                self._storing[shard_id] = self._tasks.start(self._store(shard_id))

    async def _store(self, shard_id: int) -> None:
        while shard_id in self._changed & self._listed and not self._tasks.is_draining:
            self._changed.remove(shard_id)
            shard = Shards(self._client.shard_count, (shard_id,))
            available = {guild.id: not guild.unavailable for guild in self._guilds_on(shard_id)}
            barred = {guild_id for guild_id in available if not self._admission.allows(guild_id)}
            try:
                for match in await presence.reconcile(self._db, shard, available, barred):
                    await self._publisher.redraw(match)
            except Exception:
                self._changed.add(shard_id)
                raise
            self._wake_sweep()

    def _guilds_on(self, shard_id: int) -> list[discord.Guild]:
        return [guild for guild in self._client.guilds if guild.shard_id == shard_id]
