"""The Discord client: gateway events in, and an orderly start and stop."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Protocol

import discord

from bot import languages
from bot.chat import discord_internals, permissions
from bot.chat.admission import Admission
from bot.chat.boundary import Boundary
from bot.chat.checkup import user_install_advice
from bot.chat.commands import Tree
from bot.chat.delivery.audience import LanguageCache
from bot.chat.delivery.failures import is_passing
from bot.chat.delivery.match_screens import MatchScreens
from bot.chat.delivery.publisher import Publisher
from bot.chat.gateway import Gateway, pause_after
from bot.chat.guilds import GuildSync
from bot.chat.request import Request
from bot.chat.routes import RETIRED_CONTROL, Routes
from bot.chat.sweep import Sweep, SweepRound
from bot.chat.tasks import Tasks
from bot.chat.traffic import AddressBlocked, Traffic
from bot.errors import StorageError
from bot.game.matches.stages import Ending
from bot.game.servers import Shards
from bot.render import boards
from bot.service.errors import Refusal
from bot.service.matches import messages
from bot.service.servers import presence
from bot.service.solver_queue import SolverQueues, compilation
from bot.service.transactions import Database
from bot.service.upkeep import registration

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 20
# The start waits no longer for the commands to be sent: the daily limit on new ones lasts hours.
_SYNC_SECONDS = 30
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class TournamentRunner(Protocol):
    """Each call returns at once."""

    def attend(self, tournament_id: int) -> None: ...

    def match_ended(self, guild_id: int) -> None: ...

    def redraw_in(self, guild_id: int) -> None: ...


class BattleshipBot(discord.AutoShardedClient):
    def __init__(
        self,
        db: Database,
        features: Sequence[Routes],
        screens: MatchScreens,
        tournament_runner: Callable[
            [Database, Publisher, Tasks, Callable[[], None]], TournamentRunner
        ],
        shard_count: int,
        shard_ids: list[int] | None,
        confirmed_application_id: int | None = None,
        allowed_guild_ids: Collection[int] | None = None,
        proxy: str | None = None,
    ) -> None:
        shard_ids = shard_ids or list(range(shard_count))
        self._traffic: Traffic = Traffic(lambda: self._sweep.sending_changed())
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,
            http_trace=self._traffic.trace,
            proxy=proxy,
        )
        self._db = db
        self._confirmed_application_id = confirmed_application_id
        self._queues = SolverQueues()
        self._tasks = Tasks()
        self._language_cache = LanguageCache(db)
        self._publisher: Publisher = Publisher(
            self,
            db,
            self._queues,
            screens,
            self._tasks,
            on_change=lambda: self._sweep.wake(),
            on_match_over=lambda guild_id: self.tournaments.match_ended(guild_id),
        )
        chores = [self._store_languages, *(chore for each in features for chore in each.chores)]
        shards = Shards(shard_count, tuple(shard_ids))
        self._sweep = Sweep(
            db, self._publisher, self._tasks, self._traffic, shards, self._retry_failures, chores
        )
        admission = Admission(allowed_guild_ids)
        self._guild_sync = GuildSync(
            self, db, self._publisher, self._tasks, self._sweep.wake, admission
        )
        self.tournaments = tournament_runner(db, self._publisher, self._tasks, self._sweep.wake)
        self._gateway = Gateway(self, self._traffic, self._tasks)
        self._online: set[int] = set()
        self._boundary = Boundary(
            db, self._queues, self._publisher, self._language_cache, self._tasks, admission
        )
        self._controls = {name: run for f in features for name, run in f.controls.items()}
        self._stopping: asyncio.Task[None] | None = None
        self.tree = Tree(self, self._boundary, self._traffic, features)

    async def login(self, token: str) -> None:
        # Before Discord, so that a crash loop over the database uses up no logins.
        await self._db.prepare()
        self._sweep.sending_changed()  # A killed process may have left its fault behind.
        for failures in itertools.count(1):
            try:
                await super().login(token)
                break
            except AddressBlocked:
                pause = 0.0
            except discord.HTTPException as error:
                # No answer at all is more likely the host's own mistake, and ends the start.
                if not is_passing(error):
                    raise
                pause = pause_after(failures)
                log.warning("Discord is failing (%d). Retrying in %.0f s.", error.status, pause)
            await discord_internals.undo_failed_login(self)
            await asyncio.sleep(pause)
            await self._traffic.unblocked()

    async def connect(self, *, reconnect: bool = True) -> None:
        if self._stopping:  # While it was still logging in.
            return
        self._tasks.start(self._traffic.watch(self.application_info), must_finish=False)
        try:
            await (self._gateway.run() if reconnect else super().connect(reconnect=False))
        finally:
            await self.close()

    async def setup_hook(self) -> None:
        await self._db.prepare()
        assert self.application_id is not None
        await registration.claim_database(
            self._db, self.application_id, self._confirmed_application_id
        )
        compilation()
        await asyncio.to_thread(boards.prepare)
        await asyncio.to_thread(languages.prepare)
        if self._takes_user_installs:
            self.tree.allow_user_installs()
        if 0 in (self.shard_ids or ()):
            await asyncio.wait([self._sync_commands()], timeout=_SYNC_SECONDS)

    def _sync_commands(self) -> asyncio.Task[None]:
        return self._tasks.start(self.tree.sync_if_changed(self._db), must_finish=False)

    async def close(self) -> None:
        """Finish what is in flight, then disconnect."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await self._stopping

    async def _stop(self) -> None:
        self._sweep.stop()
        await self._tasks.drain(_SECONDS_TO_FINISH)
        with suppress(StorageError):
            if shown := self._publisher.take_shown():
                await messages.confirm_shown(self._db, shown)
            await self._language_cache.store_seen()
        self._queues.close()
        await self._db.close()
        self._gateway.stop()
        await super().close()

    async def _store_languages(self, _sweep: SweepRound) -> bool:
        await self._language_cache.store_seen()
        return False

    def _retry_failures(self) -> None:
        self._guild_sync.store_changes()
        if self.tree.is_due_a_retry:
            self._sync_commands()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        guild_id = interaction.guild_id
        if guild_id and interaction.is_guild_integration() and not self.get_guild(guild_id):
            self._tasks.start(presence.note_commands_used(self._db, guild_id))
        if interaction.type in _PRESSES and await self.tree.interaction_check(interaction):
            await self._boundary.run(interaction, self._route_press)

    async def _route_press(self, request: Request) -> None:
        name, *arguments = (request.interaction.custom_id or "").split(":")
        if name not in self._controls:
            raise Refusal(RETIRED_CONTROL)
        await self._controls[name](request, *arguments)

    async def on_ready(self) -> None:
        assert self.application_id is not None
        invite = permissions.invite_url(self.application_id)
        log.info("Connected as %s. Invite the bot with %s", self.user, invite)
        log.info("%s", user_install_advice(self.application_id, self._takes_user_installs))

    @property
    def _takes_user_installs(self) -> bool:
        return bool(self.application and self.application.user_integration_config)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._guild_sync.session_requested(shard_id or 0)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._online.add(shard_id)
        self._guild_sync.session_began(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Comes two seconds after the last server, even if the connection has dropped since."""
        self._guild_sync.all_listed(shard_id)
        if shard_id in self._online:
            self._sweep.shard_connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._online.add(shard_id)
        self._sweep.shard_connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._online.discard(shard_id)
        self._sweep.shard_disconnected(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._guild_sync.changed(guild.shard_id)

    on_guild_remove = on_guild_available = on_guild_unavailable = on_guild_join

    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            self.tournaments.redraw_in(after.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.guild.id, channel.id, Ending.CHANNEL_DELETED)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.guild_id, event.thread_id, Ending.CHANNEL_DELETED)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close_channel(event.guild_id, event.thread_id, Ending.THREAD_LOCKED)

    async def _close_channel(self, guild_id: int, channel_id: int, ending: Ending) -> None:
        for match in await presence.close_channel(self._db, guild_id, channel_id, ending):
            await self._publisher.redraw(match)
