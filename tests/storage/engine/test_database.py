import asyncio

import aiosqlite
import psycopg
import pytest
from sqlalchemy import text

from bot.errors import StorageError

BEAT = text("INSERT INTO heartbeats VALUES (1, 0, 0, 0, false, NULL)")


async def test_reads_and_writes_go_through_an_asyncio_driver(table):
    for transact in (table.db.read, table.db.write):
        driver = await transact(lambda tx: tx.connection.connection.driver_connection)
        assert isinstance(driver, aiosqlite.Connection | psycopg.AsyncConnection)


async def test_a_write_whose_task_is_cancelled_is_finished_before_closing(table):
    def cancelled_midway(tx):
        asking.cancel()
        tx.connection.execute(BEAT)

    asking = asyncio.create_task(table.other_db.write(cancelled_midway))
    with pytest.raises(asyncio.CancelledError):
        await asking
    await table.other_db.close()
    assert await table.sql("SELECT count(*) FROM heartbeats") == [(1,)]


async def test_a_closed_database_does_not_reopen(table):
    await table.other_db.close()
    with pytest.raises(StorageError, match="closed"):
        await table.other_db.write(lambda tx: tx.connection.execute(BEAT))
    assert await table.sql("SELECT count(*) FROM heartbeats") == [(0,)]


async def test_a_failed_transaction_leaves_nothing_and_the_connection_usable(table):
    with pytest.raises(ZeroDivisionError):
        await table.db.write(lambda tx: tx.connection.execute(BEAT).rowcount / 0)
    assert await table.sql("SELECT count(*) FROM heartbeats") == [(0,)]


@pytest.mark.parametrize("rows", [0, 1, 99, 100, 101, 200, 250])
async def test_every_row_comes_once_however_it_is_fetched(table, rows):
    counting = text(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 300)"
        f" SELECT i FROM n WHERE i < {rows}"
    )
    whole, streamed = await table.db.read(
        lambda tx: (tx.connection.execute(counting).all(), list(tx.stream(counting)))
    )
    assert whole == streamed == [(number,) for number in range(rows)]


@pytest.mark.parametrize("parameters", [{}, [{"shard": 1}, {"shard": 2}]])
async def test_a_write_that_fails_takes_back_its_first_statement(table, parameters):
    def failing(tx):
        several = text("INSERT INTO heartbeats VALUES (3, :shard, 0, 0, false, NULL)")
        tx.connection.execute(several if parameters else BEAT, parameters)
        raise KeyError

    with pytest.raises(KeyError):
        await table.db.write(failing)
    assert await table.sql("SELECT count(*) FROM heartbeats") == [(0,)]
