"""The background round that ends overdue matches, pings, and makes up for crashes."""

import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks as timers

from bot.chat.delivery.publisher import Publisher
from bot.chat.tasks import Tasks
from bot.game.stages import Ending
from bot.service import access, endings, presence, upkeep
from bot.service.errors import UnreadableMatch
from bot.service.transactions import Database, StorageError
from bot.service.upkeep import Shards

log = logging.getLogger(__name__)

# Of each kind in a round, which keeps a backlog inside Discord's 50 requests a second.
_CHORES_A_ROUND = 40
_MOST_UNFINISHED_CHORES = 200


class Sweep:
    """A round touches only the database. Its chores run beside it, so Discord cannot stall it."""

    def __init__(
        self,
        db: Database,
        publisher: Publisher,
        tasks: Tasks,
        shard_count: int,
    ) -> None:
        self._db, self._publisher, self._tasks = db, publisher, tasks
        self._shard_count = shard_count
        self._connected: set[int] = set()
        self._busy_with: set[int] = set()
        self._was_woken = False
        self._lateness = 0.0
        self._timer = timers.loop(seconds=upkeep.BUSY_INTERVAL.seconds)(self._round)

    def shard_connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if self._timer.is_running():
            self.wake()
        elif not self._tasks.is_draining:
            self._timer.start()

    def shard_disconnected(self, shard_id: int) -> None:
        """Its heartbeat stops, and the first round after it is back gives the time back."""
        if shard_id in self._connected:
            self._connected.remove(shard_id)
            self._tasks.start(upkeep.note_disconnected(self._db, self._shards(shard_id)))

    def wake(self) -> None:
        """Something changed, so a long wait must be cut short."""
        self._was_woken = True
        self._set_interval(upkeep.BUSY_INTERVAL.seconds)

    def stop(self) -> None:
        self._timer.cancel()
        for shard_id in list(self._connected):
            self.shard_disconnected(shard_id)

    def _shards(self, *ids: int) -> Shards:
        return Shards(self._shard_count, tuple(sorted(ids)))

    async def _round(self) -> None:
        self._note_lateness()
        if not self._connected:
            return
        self._was_woken = False
        shards = self._shards(*self._connected)
        limit = _CHORES_A_ROUND if len(self._busy_with) < _MOST_UNFINISHED_CHORES else 0
        try:
            chores = await upkeep.find_chores(self._db, shards, self._publisher.take_shown(), limit)
        except Exception as error:
            log.error("The sweep failed: %s", error, exc_info=not isinstance(error, StorageError))
            return
        for chore, match_ids in (
            (self._expire, chores.expired),
            (self._catch_up, chores.to_catch_up),
            (self._remind, chores.to_remind),
        ):
            for match_id in match_ids:
                if match_id not in self._busy_with:
                    self._busy_with.add(match_id)
                    self._tasks.start(self._do(chore, match_id))
        if chores.guild_to_erase is not None:
            self._tasks.start(self._erase(chores.guild_to_erase))
        self._set_interval((upkeep.BUSY_INTERVAL if self._was_woken else chores.interval).seconds)

    def _note_lateness(self) -> None:
        """The timer counts from when a round was due, so after the host has slept it would
        run every missed round in a burst. Adding the lateness makes it count from now."""
        next_round, interval = self._timer.next_iteration, self._timer.seconds
        assert next_round is not None and interval is not None
        self._lateness = max(0, (self._db.clock() - next_round).total_seconds() + interval)
        self._set_interval(upkeep.BUSY_INTERVAL.seconds)

    def _set_interval(self, seconds: int) -> None:
        if self._timer.seconds != self._lateness + seconds:
            self._timer.change_interval(seconds=self._lateness + seconds)

    async def _do(self, chore: Callable[[int], Awaitable[None]], match_id: int) -> None:
        try:
            await chore(match_id)
        except UnreadableMatch:
            log.exception("Calling off match %d.", match_id)
            if match := await endings.end_match(self._db, match_id, Ending.UNREADABLE):
                await self._publisher.redraw(match)
        finally:
            self._busy_with.discard(match_id)

    async def _expire(self, match_id: int) -> None:
        if ended := await upkeep.settle_overdue(self._db, match_id, self._publisher.redraw):
            await self._publisher.redraw(ended)

    async def _remind(self, match_id: int) -> None:
        if reminder := await upkeep.due_reminder(self._db, match_id, self._publisher.redraw):
            await self._publisher.remind(reminder)

    async def _catch_up(self, match_id: int) -> None:
        if match := await access.find_match(self._db, match_id):
            await self._publisher.play_on(match)

    async def _erase(self, guild_id: int) -> None:
        await presence.erase_if_still_removed(self._db, guild_id)
        log.info("Erased the data of server %d, which removed the bot.", guild_id)
