"""The work in flight, so that stopping the bot can wait for it.

Nothing that makes a request is cancelled before the very end. Cancelled while it sits out a global
rate limit, discord.py never sends again. To stop waiting for it, use `asyncio.wait` on its task.
"""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import StorageError

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._dispensable: set[asyncio.Task[Any]] = set()
        self.is_draining = False

    def start(self, work: Awaitable[object], *, must_finish: bool = True) -> asyncio.Task[None]:
        """Run in the background. A failure is logged and stops nothing else."""
        task = asyncio.create_task(_logging_failure(work))
        kept = self._running if must_finish else self._dispensable
        kept.add(task)
        task.add_done_callback(kept.discard)
        return task

    @contextmanager
    def including_this_one(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    async def drain(self, seconds: float) -> None:
        self.is_draining = True
        try:
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running)
        except TimeoutError:
            log.warning("Stopping with %d tasks unfinished.", len(self._running))
        for task in self._running | self._dispensable:
            task.cancel()


async def _logging_failure(work: Awaitable[object]) -> None:
    try:
        await work
    except StorageError as error:
        log.error("%s", error)
    except Exception:
        log.exception("Background work failed.")
