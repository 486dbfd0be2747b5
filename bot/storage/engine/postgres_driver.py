"""psycopg connections that give up on a silent server.

No setting does this. The server's own timeouts stop when it does, and TCP's are content so long
as its kernel, or a proxy in between, still answers.
"""

import time
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class Connection(psycopg.Connection[Any]):
    patience: float

    @classmethod
    def open(cls, patience: float, /, *arguments: Any, **options: Any) -> Self:
        connection = cls.connect(*arguments, **options)
        connection.patience = patience
        return connection

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(_until_silent(self, gen), *arguments, **options)


class AsyncConnection(psycopg.AsyncConnection[Any]):
    patience: float

    @classmethod
    async def open(cls, patience: float, /, *arguments: Any, **options: Any) -> Self:
        connection = await cls.connect(*arguments, **options)
        connection.patience = patience
        return connection

    async def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return await super().wait(_until_silent(self, gen), *arguments, **options)


def _until_silent(connection: Connection | AsyncConnection, exchange: PQGen[T]) -> PQGen[T]:
    """psycopg resumes an exchange ten times a second, and says whether its socket is ready."""
    heard_at = time.perf_counter()
    try:
        awaited = next(exchange)
        while True:
            if ready := (yield awaited):
                heard_at = time.perf_counter()
            elif time.perf_counter() - heard_at > connection.patience:
                connection.pgconn.finish()
                raise psycopg.OperationalError(f"no answer in {connection.patience:g} seconds")
            awaited = exchange.send(ready)
    except StopIteration as finished:
        result: T = finished.value
        return result
