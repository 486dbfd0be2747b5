"""aiosqlite with half the thread hops.

SQLAlchemy opens a cursor for each statement and closes it afterwards, and aiosqlite sends both
to its thread. Here the cursor comes with the statement, and is closed only if rows are left.
"""

from typing import Any, Self

import aiosqlite


class _Cursor:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._has_rows = False
        self._opened: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._opened, name)

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        self._opened = await self._connection.execute(statement, parameters)
        self._has_rows = self._opened.description is not None

    async def executemany(self, statement: str, parameters: Any) -> None:
        self._opened = await self._connection.executemany(statement, parameters)

    async def fetchall(self) -> Any:
        rows = await self._opened.fetchall()
        self._has_rows = False
        return rows

    async def close(self) -> None:
        if self._has_rows:
            await self._opened.close()


async def connect(*arguments: Any, **options: Any) -> aiosqlite.Connection:
    connection: Any = aiosqlite.connect(*arguments, **options)
    # As SQLAlchemy does, so that a connection left open cannot keep the process alive.
    connection._thread.daemon = True
    connection.cursor = lambda: _Cursor(connection)
    opened: aiosqlite.Connection = await connection
    return opened
