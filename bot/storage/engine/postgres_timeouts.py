"""psycopg connections that give up on a silent server.

No setting does this. The server's own timeouts stop when it does, and TCP's are content so long
as its kernel, or a proxy in between, still answers. So this overrides `wait`, which psycopg does
not document: pyproject.toml caps its version, and a test fails if the method goes.
"""

import time
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class Connection(psycopg.Connection[Any]):
    silence_limit: float

    @classmethod
    def open(cls, silence_limit: float, /, *arguments: Any, **options: Any) -> Self:
        connection = cls.connect(*arguments, **options)
        connection.silence_limit = silence_limit
        return connection

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(_until_silent(self, gen), *arguments, **options)


class AsyncConnection(psycopg.AsyncConnection[Any]):
    silence_limit: float

    @classmethod
    async def open(cls, silence_limit: float, /, *arguments: Any, **options: Any) -> Self:
        connection = await cls.connect(*arguments, **options)
        connection.silence_limit = silence_limit
        return connection

    async def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return await super().wait(_until_silent(self, gen), *arguments, **options)


def _until_silent(connection: Connection | AsyncConnection, exchange: PQGen[T]) -> PQGen[T]:
    """psycopg resumes an exchange ten times a second, and says whether its socket is ready."""
    limit, heard_at = connection.silence_limit, time.perf_counter()
    try:
        awaited = next(exchange)
        while True:
            if ready := (yield awaited):
                heard_at = time.perf_counter()
            elif time.perf_counter() - heard_at > limit:
                connection.pgconn.finish()
                raise psycopg.OperationalError(f"no answer in {limit:g} seconds")
            awaited = exchange.send(ready)
    except StopIteration as finished:
        result: T = finished.value
        return result
