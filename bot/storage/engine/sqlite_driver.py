"""aiosqlite with one thread hop for most statements, in place of four.

SQLAlchemy opens a cursor, executes, fetches and closes, and aiosqlite sends each to its thread.
Here the cursor and its first rows come with the statement, and it is closed only if rows are left.
A transaction's BEGIN goes with its first statement.
"""

import sqlite3
from typing import Any, Self

import aiosqlite

ROWS_AT_ONCE = 100


class _Cursor:
    def __init__(self, connection: Any) -> None:
        self._connection, self._in_its_thread = connection, connection._execute
        self._opened: Any = None
        self._rows: list[Any] = []
        self._has_more = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._opened, name)

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        def run() -> list[Any]:
            self._opened = self._begun().execute(statement, parameters)
            rows: list[Any] = self._opened.fetchmany(ROWS_AT_ONCE)
            return rows

        self._rows = await self._in_its_thread(run)
        self._has_more = len(self._rows) == ROWS_AT_ONCE

    async def executemany(self, statement: str, parameters: Any) -> None:
        def run() -> None:
            self._opened = self._begun().executemany(statement, parameters)

        await self._in_its_thread(run)

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int) -> list[Any]:
        if self._has_more and (wanted := size - len(self._rows)) > 0:
            more = await self._in_its_thread(self._opened.fetchmany, wanted)
            self._rows, self._has_more = self._rows + more, len(more) == wanted
        rows, self._rows = self._rows[:size], self._rows[size:]
        return rows

    async def fetchall(self) -> list[Any]:
        more = await self._in_its_thread(self._opened.fetchall) if self._has_more else []
        rows, self._rows, self._has_more = self._rows + more, [], False
        return rows

    async def close(self) -> None:
        if self._has_more:
            await self._in_its_thread(self._opened.close)

    def _begun(self) -> sqlite3.Connection:
        connection: sqlite3.Connection = self._connection._conn
        if self._connection.owed_begin:
            connection.execute(self._connection.owed_begin)
            self._connection.owed_begin = None
        return connection


def begin(connection: Any, statement: str) -> None:
    connection.owed_begin = statement


async def connect(*arguments: Any, **options: Any) -> aiosqlite.Connection:
    connection: Any = aiosqlite.connect(*arguments, **options)
    # As SQLAlchemy does, so that a connection left open cannot keep the process alive.
    connection._thread.daemon = True
    connection.owed_begin = None
    connection.cursor = lambda: _Cursor(connection)
    opened: aiosqlite.Connection = await connection
    return opened
