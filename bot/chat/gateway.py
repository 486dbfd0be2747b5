"""Keeps each shard connected through any outage.

discord.py's own loop ends the process if a connection closes before HELLO, retries some failures
without a pause, and can use up the day's logins, after which Discord resets the token.
"""

import asyncio
import logging
import random
import time
from collections import defaultdict
from contextlib import suppress

import discord

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.discord_internals import CONNECTION_LOST, Connection, report_disconnect
from bot.chat.tasks import Tasks
from bot.chat.traffic import AddressBlocked, Traffic

log = logging.getLogger(__name__)

# A bad token, shard, version or intent, which no retry will mend.
_FATAL_CLOSE_CODES = (4004, 4010, 4011, 4012, 4013, 4014)
# Not authenticated, a bad sequence number, and timed out: the session cannot be resumed.
_SESSION_ENDING_CLOSE_CODES = (4003, 4007, 4009)
_MOST_REFUSED_RESUMES = 3
_LONGEST_PAUSE_SECONDS = 60
_HANDSHAKE_SECONDS = 30
_TRIES_AT_THE_SESSIONS_ADDRESS = 3
# Discord allows 1,000 logins a day for all shards together, and one every five seconds.
_LOGINS_A_DAY = 720
_LOGINS_IN_A_BURST = 10
_SECONDS_BETWEEN_LOGINS = 5
_SPARE_LOGINS = 10
_ASK_AGAIN_SECONDS = 600


def pause_after(failures: int) -> float:
    """Doubles up to a minute, and varies so that bots do not all come back together."""
    return min(_LONGEST_PAUSE_SECONDS, 2.0 ** min(failures - 1, 10)) * random.uniform(0.5, 1)


class LoginBudget:
    """Gives each shard a few logins at once, and then its share of the day's, evenly spaced."""

    def __init__(self, shard_count: int) -> None:
        self._spacing = 86_400 / _LOGINS_A_DAY * shard_count
        self._paid_off_at: defaultdict[int, float] = defaultdict(float)

    def wait(self, shard_id: int, now: float) -> float:
        credit = (_LOGINS_IN_A_BURST - 1) * self._spacing
        return max(0, self._paid_off_at[shard_id] - credit - now)

    def spend(self, shard_id: int, now: float) -> None:
        self._paid_off_at[shard_id] = max(now, self._paid_off_at[shard_id]) + self._spacing


class Gateway:
    def __init__(self, client: discord.AutoShardedClient, traffic: Traffic, tasks: Tasks) -> None:
        self._client, self._traffic, self._tasks = client, traffic, tasks
        self._budget = LoginBudget(client.shard_count)
        self._logging_in = asyncio.Lock()
        self._next_login_at = 0.0
        self._asking: asyncio.Task[None] | None = None
        self._limits: discord.SessionStartLimits | None = None
        self._shards: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        """Until `stop`, or until Discord refuses the bot for good."""
        shard_ids = self._client.shard_ids or []
        self._shards = [asyncio.create_task(self._stay_connected(n)) for n in shard_ids]
        try:
            ended, _ = await asyncio.wait(self._shards, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.stop()
        for error in [shard.exception() for shard in ended if not shard.cancelled()]:
            if error:
                raise error

    def stop(self) -> None:
        for shard in self._shards:
            shard.cancel()

    async def _stay_connected(self, shard_id: int) -> None:
        lost: Connection | None = None
        # Both since the last event. A resume is refused if it connects and then hears nothing.
        failures = refused_resumes = 0
        while True:
            await self._traffic.unblocked()
            earliest_retry = time.monotonic() + 1
            socket = None
            try:
                socket = await (self._resume(lost, failures) if lost else self._log_in(shard_id))
                refused_resumes = refused_resumes + 1 if lost else 0
                while True:
                    if await socket.receive():
                        failures = refused_resumes = 0
            except Exception as error:
                if isinstance(error, discord.ConnectionClosed) and error.code in _FATAL_CLOSE_CODES:
                    raise
                report_disconnect(self._client, shard_id)
                code = socket.close_code if socket else None
                pause = pause_after(failures) if failures else earliest_retry - time.monotonic()
                _report(shard_id, error, code, failures, pause)
            if socket:
                is_over = (
                    not socket.has_session
                    or code in _SESSION_ENDING_CLOSE_CODES
                    or refused_resumes >= _MOST_REFUSED_RESUMES
                )
                lost = None if is_over else socket
                with suppress(*UNDELIVERED):
                    await socket.close()
            failures += 1
            await asyncio.sleep(pause)

    async def _resume(self, lost: Connection, failures: int) -> Connection:
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            return await lost.resume(at_sessions_address=failures <= _TRIES_AT_THE_SESSIONS_ADDRESS)

    async def _log_in(self, shard_id: int) -> Connection:
        if wait := self._budget.wait(shard_id, time.monotonic()):
            log.warning("Shard %d keeps losing its session. Next login in %d s.", shard_id, wait)
            await asyncio.sleep(wait)
        async with self._logging_in:
            await self._wait_for_spare_logins()
            await asyncio.sleep(self._next_login_at - time.monotonic())
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                socket = await Connection.log_in(self._client, shard_id)
            self._next_login_at = time.monotonic() + _SECONDS_BETWEEN_LOGINS
            self._budget.spend(shard_id, time.monotonic())
            return socket

    async def _wait_for_spare_logins(self) -> None:
        """Only Discord knows how many were used by other processes, or by a crash loop."""
        while (limits := await self._login_limits()) and limits.remaining <= _SPARE_LOGINS:
            seconds = limits.reset_after / 1000
            log.warning(
                "Only %d of today's logins are left, and Discord resets the token of a bot "
                "that runs out. Waiting %d s for more. Has the bot been restarting in a loop?",
                limits.remaining,
                seconds,
            )
            await asyncio.sleep(min(seconds + 1, _ASK_AGAIN_SECONDS))

    async def _login_limits(self) -> discord.SessionStartLimits | None:
        """None if Discord does not say in time. The request is then left to run its course."""
        if self._asking is None or self._asking.done():
            self._limits = None
            self._asking = self._tasks.start(self._ask_for_limits(), must_finish=False)
        await asyncio.wait([self._asking], timeout=_SECONDS_BETWEEN_LOGINS)
        return self._limits

    async def _ask_for_limits(self) -> None:
        with suppress(*UNDELIVERED, discord.GatewayNotFound):
            self._limits = await self._client.fetch_session_start_limits()


def _report(shard_id: int, error: Exception, code: int | None, failures: int, pause: float) -> None:
    if isinstance(error, AddressBlocked):
        log.info("Shard %d is offline until the block ends.", shard_id)
        return
    if isinstance(error, CONNECTION_LOST):
        cause = f"the connection was closed with code {code}" if code else "the connection was lost"
    elif isinstance(error, (*UNDELIVERED, OSError)):
        cause = str(error) or "no answer"
    else:
        log.error("Shard %d failed, and will reconnect.", shard_id, exc_info=error)
        return
    # Discord asks every shard to reconnect a few times a day.
    level = logging.WARNING if failures or code in _SESSION_ENDING_CLOSE_CODES else logging.INFO
    log.log(level, "Shard %d is offline (%s). Retrying in %.0f s.", shard_id, cause, max(0, pause))
