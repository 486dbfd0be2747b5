"""Solver work waits here, in bounded queues that no shot between members passes through."""

import asyncio
import logging
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.service.errors import Refusal
from bot.solver import warmup
from bot.words import _

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

log = logging.getLogger(__name__)

# The member whom the current task works for. The sweep works for nobody.
asker: ContextVar[int | None] = ContextVar("asker", default=None)
# One running, and enough behind it for a member's honest double taps.
_JOBS_A_MEMBER = 3


class SolverBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The solver is busy. Nothing was spent, so try again in a few seconds."))


@cache
def compilation() -> Future[None]:
    """Starts compiling the solver, once in a process, and resolves when it can be used."""
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()

    def compile_solver() -> None:
        try:
            if not warmup.is_cached():
                # In a child process, because compiling here would hold the GIL.
                subprocess.run([sys.executable, "-P", "-m", warmup.__name__], capture_output=True)
            warmup.warm_up()
            log.info("The solver is ready.")
        except Exception:
            log.exception("The solver could not be compiled.")
        done.set_result(None)

    threading.Thread(target=compile_solver, name="solver-compile", daemon=True).start()
    return done


class SolverQueue:
    """Holds one job of each member's at a time, so members are served in turn."""

    def __init__(self, name: str, capacity: int) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=f"solver-{name}")
        self._room = capacity
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}
        self._jobs_of: Counter[int] = Counter()
        self._turn_of: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, work: Callable[[*Arguments], T], *arguments: *Arguments, compiled: bool = True
    ) -> T:
        """`compiled=False` marks work that need not wait for the solver to be compiled."""
        async with self._askers_turn(), self._place():
            if compiled and not compilation().done():
                await asyncio.wrap_future(compilation())
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def run_shared(
        self, key: Hashable, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """As `run`, but those who ask with the same key while it runs share the one result."""
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(self.run(work, *arguments))
            self._shared[key].add_done_callback(lambda _task: self._shared.pop(key))
        result: T = await asyncio.shield(self._shared[key])
        return result

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    @asynccontextmanager
    async def _askers_turn(self) -> AsyncIterator[None]:
        user_id = asker.get()
        if user_id is None:
            yield
            return
        if self._jobs_of[user_id] >= _JOBS_A_MEMBER:
            raise SolverBusy
        self._jobs_of[user_id] += 1
        try:
            async with self._turn_of.setdefault(user_id, asyncio.Lock()):
                yield
        finally:
            self._jobs_of -= Counter([user_id])

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        if not self._room:
            raise SolverBusy
        self._room -= 1
        try:
            yield
        finally:
            self._room += 1


class SolverQueues:
    """A thread for each kind of work, so that a long review never holds up the AI's reply."""

    def __init__(self) -> None:
        self.moves = SolverQueue("moves", capacity=100)
        self.advice = SolverQueue("advice", capacity=20)
        self.studies = SolverQueue("studies", capacity=8)
        self.typed_fleets = SolverQueue("typed-fleets", capacity=100)

    def close(self) -> None:
        for queue in (self.moves, self.advice, self.studies, self.typed_fleets):
            queue.close()
