"""An event loop whose clock runs while the process works, and jumps over every wait."""

import asyncio
import selectors
import time
from datetime import UTC, datetime

import discord

from bot.storage.engine.database import Database

_POLL_SECONDS = 0.005


class SkippingClock(selectors.DefaultSelector):
    """It counts CPU time, so a busy machine changes nothing. It replaces the process's clocks."""

    def __init__(self):
        super().__init__()
        self._skipped, self._in_threads = 0, 0
        epoch = time.time()
        time.monotonic = lambda: time.process_time() + self._skipped
        time.time = lambda: epoch + time.monotonic()
        discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
        Database.read, Database.write = map(self._as_work, (Database.read, Database.write))

    def new_loop(self):
        loop = asyncio.SelectorEventLoop(self)
        run_in_executor = loop.run_in_executor
        loop.run_in_executor = lambda *job: self._note_work(run_in_executor(*job))
        return loop

    def select(self, timeout=None):
        if timeout is None or (timeout and self._in_threads):
            return super().select(_POLL_SECONDS)
        if not (ready := super().select(0)):
            self._skipped += timeout
        return ready

    def _as_work(self, transact):
        async def run(*arguments, **options):
            self._in_threads += 1
            try:
                return await transact(*arguments, **options)
            finally:
                self._in_threads -= 1

        return run

    def _note_work(self, future):
        def done(_future):
            self._in_threads -= 1

        self._in_threads += 1
        future.add_done_callback(done)
        return future
