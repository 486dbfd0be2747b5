"""Engines that are safe to use, and on which no wait is endless."""

import asyncio
import sqlite3
from functools import partial
from types import ModuleType
from typing import Any, Literal

from sqlalchemy import URL, AdaptedConnection, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import StorageError, how_to_install
from bot.storage.engine.urls import file_of, is_sqlite, shown

# To "scan" is to read the whole database, which may take minutes.
Purpose = Literal["read", "write", "scan", "migrate"]

_LOCK_WAIT_SECONDS = 4
_CONNECT_WAIT_SECONDS = 6
_SILENCE_SECONDS: dict[Purpose, float] = {"read": 6, "write": 6, "scan": 300, "migrate": 300}
# The driver's own transaction handling loses updates, so it is off, and BEGIN is sent by hand.
_SQLITE_ARGUMENTS: dict[str, Any] = {"isolation_level": None, "timeout": _LOCK_WAIT_SECONDS}
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
# A pg_dump that anyone runs through a pooler leaves a connection with no search path.
_RESTORE_SEARCH_PATH = (
    "CASE current_setting('search_path') WHEN '' THEN set_config('search_path', NULL, true) END"
)


def storage_error(url: URL, error: DBAPIError, name: str = "DATABASE_URL") -> StorageError:
    cause = str(error.orig).strip().partition("\n")[0]
    if getattr(error.orig, "sqlite_errorname", "").startswith(_DAMAGED):
        return damaged_error(url, cause, name)
    if is_sqlite(url) and not file_of(url).parent.exists():
        cause = "its folder does not exist"
    elif not is_sqlite(url) and cause.startswith(("connection", "failed to resolve")):
        cause = f"{cause.rstrip('.')}. Check that the server is up, and each part of the URL."
    return StorageError(f"Cannot use the database at {shown(url)} ({name}): {cause}")


def damaged_error(url: URL, cause: str, name: str = "DATABASE_URL") -> StorageError:
    return StorageError(
        f"The database at {shown(url)} ({name}) is damaged: {cause}. "
        "Keep the file, and restore a backup."
    )


def open_async_engine(url: URL, purpose: Purpose) -> AsyncEngine:
    """For the running bot."""
    if is_sqlite(url):
        # Every transaction is ended by hand, and a rollback after each would cost a thread hop.
        engine = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"),
            connect_args=_SQLITE_ARGUMENTS,
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        _prepare_sqlite(engine.sync_engine, purpose)
        return engine
    connect = partial(_postgres_timeouts().AsyncConnection.open, _SILENCE_SECONDS[purpose])
    engine = create_async_engine(url, **_postgres_options(purpose, async_creator_fn=connect))
    _prepare_postgres(engine.sync_engine, purpose)
    return engine


def open_engine(url: URL, purpose: Purpose) -> Engine:
    """For Alembic, and for commands that have no event loop."""
    if is_sqlite(url):
        engine = create_engine(url, connect_args=_SQLITE_ARGUMENTS, hide_parameters=True)
        _prepare_sqlite(engine, purpose)
        return engine
    connect = partial(_postgres_timeouts().Connection.open, _SILENCE_SECONDS[purpose])
    engine = create_engine(url, **_postgres_options(purpose))
    event.listen(engine, "do_connect", lambda _dialect, _record, args, kw: connect(*args, **kw))
    _prepare_postgres(engine, purpose)
    return engine


def new_event_loop() -> asyncio.AbstractEventLoop:
    """One that psycopg accepts, which Windows' default is not."""
    return asyncio.SelectorEventLoop()


def _prepare_sqlite(engine: Engine, purpose: Purpose) -> None:
    pragmas = {
        "read": ["query_only = ON"],
        "scan": ["query_only = ON"],
        "write": ["synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"],
        # With foreign keys on, rebuilding a table would delete its children.
        "migrate": ["synchronous = FULL", "foreign_keys = OFF"],
    }[purpose]
    begin = "BEGIN" if purpose in ("read", "scan") else "BEGIN IMMEDIATE"
    # SQLite 3.34 has no RETURNING. Doing without it everywhere means that every host runs the
    # statements that were tested.
    engine.dialect.insert_returning = False

    @event.listens_for(engine, "connect")
    def set_pragmas(driver_connection: Any, _record: object) -> None:
        for pragma in pragmas:
            driver_connection.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine, "begin")
    def begin_transaction(connection: Connection) -> None:
        driver = connection.connection.dbapi_connection
        if not isinstance(driver, AdaptedConnection):
            connection.exec_driver_sql(begin)
            return
        # One hop to aiosqlite's thread. SQLAlchemy would add two, to open a cursor and close it.
        try:
            driver.run_async(lambda aiosqlite: aiosqlite.execute_fetchall(begin))
        except sqlite3.Error as error:
            raise OperationalError(begin, None, error) from error


def _postgres_options(purpose: Purpose, **connect_args: Any) -> dict[str, Any]:
    # Serializable writes behave like SQLite's single writer, so no query needs its own locks.
    isolation = {"write": "SERIALIZABLE", "migrate": "READ COMMITTED"}
    return {
        "isolation_level": isolation.get(purpose, "REPEATABLE READ"),
        "connect_args": {
            "connect_timeout": _CONNECT_WAIT_SECONDS,
            # Behind a pooler, the next transaction may not find what this one has prepared.
            "prepare_threshold": None,
            **connect_args,
        },
        "pool_pre_ping": True,
        "hide_parameters": True,
    }


def _prepare_postgres(engine: Engine, purpose: Purpose) -> None:
    # The server must give up too, or a connection that the bot has left would keep its locks.
    timeout = 2 * _SILENCE_SECONDS[purpose]
    limits = {"idle_in_transaction_session_timeout": timeout, "statement_timeout": timeout}
    if purpose != "migrate":
        limits["lock_timeout"] = _LOCK_WAIT_SECONDS
    settings = [f"set_config('{limit}', '{seconds}s', true)" for limit, seconds in limits.items()]
    opening = "SELECT " + ", ".join([*settings, _RESTORE_SEARCH_PATH])

    # For each transaction: a pooler would lose a session's settings, or lend them to others.
    @event.listens_for(engine, "begin")
    def begin_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(opening)


def _postgres_timeouts() -> ModuleType:
    try:
        from bot.storage.engine import postgres_timeouts
    except ImportError:
        raise StorageError(f"PostgreSQL needs its driver. {how_to_install('postgres')}") from None
    return postgres_timeouts
