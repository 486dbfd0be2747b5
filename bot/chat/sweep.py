"""The background round that ends overdue matches, pings, and makes up for crashes."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from discord.ext import tasks as timers

from bot.chat.delivery.publisher import Publisher
from bot.chat.tasks import Tasks
from bot.chat.traffic import Traffic
from bot.errors import StorageError, UnreadableMatch
from bot.game.servers import Shards
from bot.service.matches import access
from bot.service.members import erasing
from bot.service.servers import presence
from bot.service.transactions import Database
from bot.service.upkeep import upkeep

log = logging.getLogger(__name__)

# At up to three requests each, that keeps a backlog inside Discord's 50 requests a second. Those
# are for the whole bot, so processes share it by their shards.
_CHORES_A_ROUND = 50
_MOST_UNFINISHED_CHORES = 200
# All but a few are spread over the round. Begun together, they held shots up for half a second.
_AT_ONCE = 4


class SweepRound(NamedTuple):
    """`shards` are those that this process is connected to: a chore keeps to their servers."""

    db: Database
    publisher: Publisher
    shards: Shards


# A feature's own periodic work, declared with `@routes.chore`. Started in each round, unless it is
# still busy from an earlier one. It returns whether it has more to do soon, which brings the next
# round within five seconds instead of a minute.
Chore = Callable[[SweepRound], Awaitable[bool]]
MatchChore = Callable[[int], Awaitable[None]]


class Sweep:
    """A round touches only the database. Its chores run beside it, so Discord cannot stall it."""

    def __init__(
        self,
        db: Database,
        publisher: Publisher,
        tasks: Tasks,
        traffic: Traffic,
        shards: Shards,
        each_round: Callable[[], None],
        feature_chores: Sequence[Chore],
    ) -> None:
        self._db, self._publisher, self._tasks = db, publisher, tasks
        self._traffic, self._own_shards = traffic, shards
        self._share = math.ceil(_CHORES_A_ROUND * len(shards.ids) / shards.total)
        self._storing_fault = asyncio.Lock()
        self._connected: set[int] = set()
        self._busy_with: set[int] = set()
        self._waiting: deque[tuple[int, MatchChore]] = deque()
        self._starting: asyncio.Task[None] | None = None
        self._was_woken = False
        self._each_round = each_round
        self._feature_chores: dict[Chore, asyncio.Task[None] | None] = dict.fromkeys(feature_chores)
        # Timed by the monotonic clock: a repeating `tasks.loop` stalls if the other is set back.
        self._last_round_at = -math.inf
        self._timer: asyncio.Task[None] | None = None
        self._is_resting = self._is_stopped = False
        self._erasing: asyncio.Task[None] | None = None

    def shard_connected(self, shard_id: int) -> None:
        if not self._is_stopped:
            self._connected.add(shard_id)
            self._timer = self._timer or asyncio.create_task(self._run())
            self.wake()

    def shard_disconnected(self, shard_id: int) -> None:
        """Its heartbeat stops, and the first round after it is back gives the time back."""
        if shard_id in self._connected:
            self._connected.remove(shard_id)
            self._tasks.start(upkeep.note_disconnected(self._db, self._shards(shard_id)))

    def sending_changed(self) -> None:
        """While the bot cannot send there are no rounds, so clocks get that time back too."""
        if not self._is_stopped:
            self._tasks.start(self._store_send_fault())
            self.wake()

    def wake(self) -> None:
        """Something changed, so a long wait must be cut short."""
        self._was_woken = True
        if self._timer and self._is_resting and not self._is_stopped:
            self._is_resting = False
            self._timer.cancel()
            self._timer = asyncio.create_task(self._run())

    def stop(self) -> None:
        """An erasure, and chores yet to begin, are left for the next start."""
        self._is_stopped = True
        for task in (self._timer, self._erasing, self._starting):
            if task:
                task.cancel()
        for shard_id in list(self._connected):
            self.shard_disconnected(shard_id)
        if self._traffic.fault:
            self._tasks.start(self._store_send_fault())

    async def _store_send_fault(self) -> None:
        async with self._storing_fault:
            fault = None if self._is_stopped else self._traffic.fault
            await upkeep.note_send_fault(self._db, self._own_shards, fault)

    def _shards(self, *ids: int) -> Shards:
        return Shards(self._own_shards.total, tuple(sorted(ids)))

    async def _run(self) -> None:
        while True:
            await self._until(upkeep.BUSY_INTERVAL)
            self._last_round_at = time.monotonic()
            interval = await self._round()
            if interval > upkeep.BUSY_INTERVAL and not self._was_woken:
                self._is_resting = True
                await self._until(interval)
                self._is_resting = False

    async def _until(self, after_last_round: timedelta) -> None:
        seconds = self._last_round_at + after_last_round.seconds - time.monotonic()
        if seconds > 0:
            # One turn of a discord.py timer: a sleep that the simulator knows to be idle.
            await timers.loop(seconds=seconds, count=1)(_nothing).start()

    async def _round(self) -> timedelta:
        """Returns the time to the next."""
        if not self._connected:
            return upkeep.BUSY_INTERVAL
        if self._traffic.fault:
            # Again, in case that write failed or the round before overtook it.
            self.sending_changed()
            return upkeep.BUSY_INTERVAL
        self._each_round()
        self._was_woken = False
        shards = self._shards(*self._connected)
        limit = self._share if len(self._busy_with) < _MOST_UNFINISHED_CHORES else 0
        try:
            chores = await upkeep.find_chores(self._db, shards, self._publisher.take_shown(), limit)
        except Exception as error:
            log.error("The sweep failed: %s", error, exc_info=not isinstance(error, StorageError))
            return upkeep.BUSY_INTERVAL
        new: list[tuple[int, MatchChore]] = []
        for chore, match_ids in (
            (self._expire, chores.expired),
            (self._catch_up, chores.to_catch_up),
            (self._remind, chores.to_remind),
        ):
            new += [(each, chore) for each in match_ids if each not in self._busy_with]
            self._busy_with.update(match_ids)
        for job in new[:_AT_ONCE]:
            self._tasks.start(self._do(*job))
        self._waiting += new[_AT_ONCE:]
        if self._waiting and (self._starting is None or self._starting.done()):
            self._starting = self._tasks.start(self._start_in_turn())
        if self._erasing is None or self._erasing.done():
            if chores.abandoned_erasure:
                erasure = erasing.carry_out(self._db, chores.abandoned_erasure)
                self._erasing = self._tasks.start(erasure)
            elif chores.guild_to_erase is not None:
                self._erasing = self._tasks.start(self._erase(chores.guild_to_erase))
        for each, task in self._feature_chores.items():
            if task is None or task.done():
                self._feature_chores[each] = self._tasks.start(self._do_for_feature(each, shards))
        return chores.interval

    async def _do_for_feature(self, chore: Chore, shards: Shards) -> None:
        if await chore(SweepRound(self._db, self._publisher, shards)):
            self.wake()

    async def _start_in_turn(self) -> None:
        """The longer that presses queue for the writer, the fewer chores begin."""
        while self._waiting:
            await asyncio.sleep(upkeep.BUSY_INTERVAL.seconds / self._share)
            await self._db.wait_for_writes()
            self._tasks.start(self._do(*self._waiting.popleft()))

    async def _do(self, match_id: int, chore: MatchChore) -> None:
        try:
            await chore(match_id)
        except UnreadableMatch:
            log.exception("Calling off match %d.", match_id)
            await self._publisher.write_off(match_id)
        finally:
            self._busy_with.discard(match_id)

    async def _expire(self, match_id: int) -> None:
        if ended := await upkeep.settle_overdue(self._db, match_id, self._publisher.check_board):
            await self._publisher.redraw(ended)

    async def _remind(self, match_id: int) -> None:
        if reminder := await upkeep.due_reminder(self._db, match_id, self._publisher.check_board):
            await self._publisher.remind(reminder)

    async def _catch_up(self, match_id: int) -> None:
        if match := await access.find_match(self._db, match_id):
            await self._publisher.play_on(match)

    async def _erase(self, guild_id: int) -> None:
        await presence.erase_if_still_removed(self._db, guild_id)
        log.info("Erased the data of server %d, which removed the bot.", guild_id)


async def _nothing() -> None:
    pass
