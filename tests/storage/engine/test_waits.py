"""No wait on a database is endless."""

import asyncio
import inspect
import threading
from datetime import UTC, datetime

import psycopg
import pytest
from sqlalchemy import text

from bot.errors import StorageError
from bot.storage.engine import connections, database, urls
from bot.storage.engine.database import Database
from bot.storage.engine.upgrade import migrating
from tests.storage.engine.freezer import Freezer

COUNT_UP = text("UPDATE counter SET n = n + 1 RETURNING n")


def count_up(tx):
    return tx.connection.scalar(COUNT_UP)


@pytest.fixture
async def frozen(postgres_url, monkeypatch):
    """A database behind a freezer, with short patience."""
    monkeypatch.setitem(connections._SILENCE_SECONDS, "write", 1)
    monkeypatch.setattr(connections, "_CONNECT_WAIT_SECONDS", 2)
    async with Freezer(postgres_url) as freezer:
        db = Database(freezer.url, lambda: datetime.now(UTC))
        await db.write(lambda tx: tx.connection.execute(text("CREATE TABLE counter AS SELECT 0 n")))
        yield freezer, db
        await db.close()


@pytest.mark.parametrize("kind", [psycopg.Connection, psycopg.AsyncConnection])
def test_psycopg_still_has_the_method_that_the_timeouts_override(kind):
    """It needs no server. Without `wait`, an override would silently do nothing."""
    parameters = inspect.signature(kind.wait).parameters
    assert list(parameters)[:3] == ["self", "gen", "interval"]
    assert 0 < parameters["interval"].default <= 1


async def test_a_frozen_server_is_an_error_and_the_bot_goes_on_after_it(frozen):
    freezer, db = frozen
    freezer.freeze(new_ones_too=True)
    with pytest.raises(StorageError, match="Cannot use the database"):
        await db.write(count_up)
    freezer.thaw()
    assert await db.write(count_up) == 1


async def test_a_connection_that_froze_while_idle_is_replaced(frozen):
    freezer, db = frozen
    freezer.freeze(new_ones_too=False)
    assert await db.write(count_up) == 1


async def test_a_transaction_that_froze_midway_is_undone_and_keeps_no_lock(frozen):
    freezer, db = frozen

    def freeze_before_commit(tx):
        count_up(tx)
        freezer.freeze(new_ones_too=False)

    with pytest.raises(StorageError, match="no answer in 1 seconds"):
        await db.write(freeze_before_commit)
    await asyncio.sleep(0.7)  # The server is twice as patient as the bot.
    assert await db.write(count_up) == 1


async def test_a_command_gives_up_on_a_frozen_server_too(postgres_url, monkeypatch):
    monkeypatch.setitem(connections._SILENCE_SECONDS, "migrate", 1)

    def migrate():
        with migrating(urls.database_url(freezer.url)) as connection:
            freezer.freeze(new_ones_too=True)
            connection.execute(text("SELECT 1"))

    async with Freezer(postgres_url) as freezer, asyncio.timeout(25):
        with pytest.raises(StorageError, match="no answer"):
            await asyncio.to_thread(migrate)


async def test_a_stuck_disk_holds_neither_callers_nor_closing(sqlite_file, monkeypatch):
    db, unstuck = Database(str(sqlite_file), lambda: datetime.now(UTC)), threading.Event()
    await db.write(lambda tx: tx.connection.connection.create_function("stick", 0, unstuck.wait))
    monkeypatch.setattr(database, "_ANSWER_WAIT_SECONDS", 0.2)
    try:
        async with asyncio.timeout(25):
            for query in ("SELECT stick()", "SELECT 'queued behind it'"):
                with pytest.raises(StorageError, match="has not answered"):
                    await db.write(lambda tx, query=query: tx.connection.scalar(text(query)))
            await db.close()
    finally:
        unstuck.set()
        monkeypatch.undo()
        await db.close()
