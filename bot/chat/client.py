"""The Discord client: gateway events in, and an orderly start and stop."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.chat import permissions
from bot.chat.boundary import Boundary
from bot.chat.commands import Tree
from bot.chat.delivery.publisher import Publisher
from bot.chat.routes import RETIRED_CONTROL, Request, Routes
from bot.chat.sweep import Sweep
from bot.chat.tasks import Tasks
from bot.game.stages import Ending
from bot.render import boards
from bot.service import messages, presence, registration
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues, compilation
from bot.service.transactions import Database, StorageError
from bot.service.upkeep import Shards
from bot.service.views import MatchView

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 20
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class BattleshipBot(discord.AutoShardedClient):
    def __init__(
        self,
        db: Database,
        features: Sequence[Routes],
        shard_count: int,
        shard_ids: list[int] | None,
        confirmed_application_id: int | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids or list(range(shard_count)),
        )
        self._db = db
        self._confirmed_application_id = confirmed_application_id
        self._queues = SolverQueues()
        self._tasks = Tasks()
        self._publisher: Publisher = Publisher(self, db, self._queues, lambda: self._sweep.wake())
        self._sweep = Sweep(db, self._publisher, self._tasks, shard_count)
        self._boundary = Boundary(db, self._queues, self._publisher, self._tasks)
        self._controls = {name: run for f in features for name, run in f.controls.items()}
        self._stopping: asyncio.Task[None] | None = None
        self.tree = Tree(self, self._boundary, [c for f in features for c in f.commands])

    async def login(self, token: str) -> None:
        # Before Discord, so that a crash loop over the database uses up no logins.
        await self._db.prepare()
        await super().login(token)

    async def setup_hook(self) -> None:
        await self._db.prepare()
        assert self.application_id is not None
        await registration.claim_database(
            self._db, self.application_id, self._confirmed_application_id
        )
        compilation()
        await asyncio.to_thread(boards.prepare)
        if 0 in (self.shard_ids or ()):
            await self.tree.sync_if_changed(self._db)

    async def close(self) -> None:
        """Finish what is in flight, then disconnect."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await self._stopping

    async def _stop(self) -> None:
        self._sweep.stop()
        await self._tasks.drain(_SECONDS_TO_FINISH)
        if shown := self._publisher.take_shown():
            with suppress(StorageError):
                await messages.confirm_shown(self._db, shown)
        self._queues.close()
        await self._db.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self._boundary.run(interaction, self._route_press)

    async def _route_press(self, request: Request) -> None:
        name, *arguments = (request.interaction.custom_id or "").split(":")
        if name not in self._controls:
            raise Refusal(RETIRED_CONTROL)
        await self._controls[name](request, *arguments)

    async def on_ready(self) -> None:
        assert self.application_id is not None
        invite = discord.utils.oauth_url(
            self.application_id, permissions=permissions.TO_INVITE, scopes=["bot"]
        )
        log.info("Connected as %s. Invite the bot with %s", self.user, invite)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._tasks.start(self._reconcile_guilds(shard_id))
        self._sweep.shard_connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._sweep.shard_connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._sweep.shard_disconnected(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await presence.note_joined(self._db, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Not called for an outage, which discord.py reports as the server being unavailable."""
        await self._announce(await presence.note_removed(self._db, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.guild.id, channel.id, Ending.CHANNEL_DELETED)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.guild_id, event.thread_id, Ending.CHANNEL_DELETED)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close_channel(event.guild_id, event.thread_id, Ending.THREAD_LOCKED)

    async def _reconcile_guilds(self, shard_id: int) -> None:
        """Catch up with removals and invitations that happened while the bot was away."""
        stored = await presence.stored_guilds(self._db, Shards(self.shard_count, (shard_id,)))
        for guild_id, was_in in stored.items():
            is_in = self.get_guild(guild_id) is not None
            if is_in and not was_in:
                await presence.note_joined(self._db, guild_id)
            elif was_in and not is_in:
                await self._announce(await presence.note_removed(self._db, guild_id))

    async def _close_channel(self, guild_id: int, channel_id: int, ending: Ending) -> None:
        await self._announce(await presence.close_channel(self._db, guild_id, channel_id, ending))

    async def _announce(self, ended: list[MatchView]) -> None:
        for match in ended:
            await self._publisher.redraw(match)
