"""Runs each transaction as one plain function, on SQLAlchemy's asyncio engine.

Such a function cannot await anything, so no transaction stays open across a network call. Its
Python runs on the event loop, which it gives up at each call to the driver.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import StorageError
from bot.storage.engine.connections import open_async_engine, storage_error
from bot.storage.engine.upgrade import upgrade
from bot.storage.engine.urls import database_url

T = TypeVar("T")

_READERS = 2
_ROWS_AT_ONCE = 100
_ATTEMPTS = 12
# Behind a locked database, queued writes give up instead of landing minutes late.
_QUEUE_WAIT_SECONDS = 8
# For what no driver can time out, such as a disk that has stopped answering.
_ANSWER_WAIT_SECONDS = 30
# PostgreSQL's serialization failure, deadlock and unique violation: another process came first.
_LOST_A_RACE = ("40001", "40P01", "23505")


@dataclass(frozen=True)
class Transaction:
    """`loaded` holds each match as it was last read or written, so that only changes are saved."""

    connection: Connection
    now: datetime
    loaded: dict[int, Any] = field(default_factory=dict, repr=False)

    def put(self, table: Table, **row: Any) -> None:
        """Insert a row, or update the one with the same primary key."""
        self.put_all(table, [row])

    def put_all(self, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            upsert = _upsert(self.connection.dialect.name, table, tuple(rows[0]))
            self.connection.execute(upsert, rows)

    def stream(self, query: Executable) -> Iterator[Row[*tuple[Any, ...]]]:
        """For a query with no bound on its rows: the event loop gets a turn between batches."""
        options = {"yield_per": _ROWS_AT_ONCE}
        with self.connection.execute(query, execution_options=options) as rows:
            yield from rows


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    insert = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    keys = table.primary_key.columns.keys()
    changes = {name: insert.excluded[name] for name in columns if name not in keys}
    upsert: Executable = (
        insert.on_conflict_do_update(index_elements=keys, set_=changes)
        if changes
        else insert.on_conflict_do_nothing()
    )
    return upsert


async def _all_finish_in_time(tasks: Sequence[asyncio.Task[Any]]) -> bool:
    """Cancels nothing. Real time decides, because a simulator fires the loop's timers early."""
    give_up_at = time.perf_counter() + _ANSWER_WAIT_SECONDS
    while not all(task.done() for task in tasks):
        if (left := give_up_at - time.perf_counter()) <= 0:
            return False
        await asyncio.wait(tasks, timeout=left)
    return True


class Database:
    def __init__(self, url: str, clock: Callable[[], datetime]) -> None:
        self.url = database_url(url)
        self.clock = clock
        self._reading = open_async_engine(self.url, "read")
        self._writing = open_async_engine(self.url, "write")
        self._readers = asyncio.Semaphore(_READERS)
        self._writer = asyncio.Semaphore(1)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._is_migrated = self._is_closed = False

    async def prepare(self) -> None:
        """Bring the schema up to date, unless that has been done."""
        if not self._is_migrated:
            await asyncio.to_thread(upgrade, self.url)
            self._is_migrated = True

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._submit(self._readers, self._reading, work)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """`work` may run more than once, so it must change nothing but the database."""
        return await self._submit(self._writer, self._writing, work)

    async def wait_for_writes(self) -> None:
        """Those that have been asked for so far."""
        async with self._writer:
            pass

    async def close(self) -> None:
        """Finishes what was asked for, and takes nothing more: an engine would simply reopen."""
        self._is_closed = True
        if await _all_finish_in_time(tuple(self._in_flight)):
            await self._reading.dispose()
            await self._writing.dispose()

    async def _submit(
        self, slots: asyncio.Semaphore, engine: AsyncEngine, work: Callable[[Transaction], T]
    ) -> T:
        if self._is_closed:
            raise StorageError("The database is closed.")
        # In a task of its own, so that cancelling the caller does not cut a commit short.
        task = asyncio.create_task(self._transact_when_free(slots, engine, work, self.clock()))
        self._in_flight.add(task)
        task.add_done_callback(self._on_task_done)
        if not await _all_finish_in_time((task,)):
            raise StorageError(f"The database has not answered in {_ANSWER_WAIT_SECONDS} seconds.")
        return task.result()

    def _on_task_done(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.discard(task)
        if not task.cancelled():
            task.exception()  # Or asyncio would log it, if the caller has stopped waiting.

    async def _transact_when_free(
        self,
        slots: asyncio.Semaphore,
        engine: AsyncEngine,
        work: Callable[[Transaction], T],
        now: datetime,
    ) -> T:
        queued = time.perf_counter()
        async with slots:
            if time.perf_counter() - queued > _QUEUE_WAIT_SECONDS:
                raise StorageError("The database is too far behind to take more work.")
            return await self._transact(engine, work, now)

    async def _transact(
        self, engine: AsyncEngine, work: Callable[[Transaction], T], now: datetime
    ) -> T:
        def run(connection: Connection) -> T:
            with connection, connection.begin():
                return work(Transaction(connection, now))

        attempt = 1
        while True:
            try:
                return await (await engine.connect()).run_sync(run)
            except DBAPIError as error:
                code = getattr(error.orig, "sqlstate", None)
                if code in _LOST_A_RACE and attempt < _ATTEMPTS:
                    await asyncio.sleep(random.uniform(0, 0.01 * attempt))
                    attempt += 1
                elif isinstance(error, OperationalError) or error.connection_invalidated:
                    raise storage_error(self.url, error) from error
                else:
                    raise
