"""From a DATABASE_URL to an engine that is safe to use."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage import sqlite_driver

_LOCK_WAIT_SECONDS = 4
_CONNECT_WAIT_SECONDS = 10
# The driver's own transaction handling loses updates, so it is off, and BEGIN is sent by hand.
_SQLITE_ARGUMENTS: dict[str, Any] = {"isolation_level": None, "timeout": _LOCK_WAIT_SECONDS}

Purpose = Literal["read", "write", "migrate"]


class StorageError(Exception):
    """The database cannot be used, worded for the host. Nothing was written."""


def database_url(text: str) -> URL:
    """Accepts a bare file name, and `postgres://` or any driver suffix that hosts hand out."""
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise StorageError("DATABASE_URL is not a URL. See .env.example for its forms.") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise StorageError(f"DATABASE_URL names {backend}; only SQLite and PostgreSQL work.")
    if url.database in (None, "", ":memory:"):
        raise StorageError("DATABASE_URL must name a file, like sqlite:///battleship.db.")
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().absolute()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def failure(url: URL, error: DBAPIError) -> StorageError:
    where = url.database if is_sqlite(url) else url.set(drivername="postgresql", query={})
    cause = str(error.orig).strip().partition("\n")[0]
    return StorageError(f"Cannot use the database at {where} (DATABASE_URL): {cause}")


def open_async_engine(url: URL, purpose: Purpose) -> AsyncEngine:
    """For the running bot."""
    if is_sqlite(url):
        # Every transaction is ended by hand, and a rollback after each would cost a thread hop.
        engine = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"),
            connect_args=_SQLITE_ARGUMENTS | {"async_creator_fn": sqlite_driver.connect},
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        _prepare_sqlite(engine.sync_engine, purpose)
        return engine
    with _needing_psycopg():
        engine = create_async_engine(url, **_postgres_options(purpose))
    _prepare_postgres(engine.sync_engine, purpose)
    return engine


def open_engine(url: URL, purpose: Purpose) -> Engine:
    """For Alembic, and for commands that have no event loop."""
    if is_sqlite(url):
        engine = create_engine(url, connect_args=_SQLITE_ARGUMENTS, hide_parameters=True)
        _prepare_sqlite(engine, purpose)
        return engine
    with _needing_psycopg():
        engine = create_engine(url, **_postgres_options(purpose))
    _prepare_postgres(engine, purpose)
    return engine


def new_event_loop() -> asyncio.AbstractEventLoop:
    """One that psycopg accepts, which Windows' default is not."""
    return asyncio.SelectorEventLoop()


def _prepare_sqlite(engine: Engine, purpose: Purpose) -> None:
    pragmas = {
        "read": ["query_only = ON"],
        "write": ["synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"],
        # With foreign keys on, rebuilding a table would delete its children.
        "migrate": ["synchronous = FULL", "foreign_keys = OFF"],
    }[purpose]
    begin = "BEGIN" if purpose == "read" else "BEGIN IMMEDIATE"

    @event.listens_for(engine, "connect")
    def set_pragmas(driver_connection: Any, _record: object) -> None:
        for pragma in pragmas:
            driver_connection.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine, "begin")
    def begin_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(begin)


def _postgres_options(purpose: Purpose) -> dict[str, Any]:
    # Serializable writes behave like SQLite's single writer, so no query needs its own locks.
    isolation = {"read": "REPEATABLE READ", "write": "SERIALIZABLE", "migrate": "READ COMMITTED"}
    return {
        "isolation_level": isolation[purpose],
        "connect_args": {"connect_timeout": _CONNECT_WAIT_SECONDS},
        "pool_pre_ping": True,
        "hide_parameters": True,
    }


def _prepare_postgres(engine: Engine, purpose: Purpose) -> None:
    @event.listens_for(engine, "connect")
    def limit_lock_waits(driver_connection: Any, _record: object) -> None:
        if purpose != "migrate":
            driver_connection.execute(f"SET lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
            driver_connection.commit()


@contextmanager
def _needing_psycopg() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise StorageError(
            "PostgreSQL needs its driver. In the bot's folder, run: "
            'pip install -c constraints.txt ".[postgres]"'
        ) from None
