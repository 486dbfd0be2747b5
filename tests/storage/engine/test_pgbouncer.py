"""Behind transaction pooling, what a session keeps is lost to the bot and left to others."""

import asyncio
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic import command
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import StorageError
from bot.storage.engine import connections, urls
from bot.storage.engine.upgrade import alembic_config, is_current, migrating, upgrade, upgrade_on
from tests.service.table import Table
from tests.storage.postgres import SERVER_CONNECTIONS, on_every_connection, pgbouncer

SETTINGS = "SELECT " + ", ".join(
    f"current_setting('{name}')"
    for name in (
        "transaction_isolation",
        "lock_timeout",
        "statement_timeout",
        "idle_in_transaction_session_timeout",
        "search_path",
    )
)
USUAL_PATH = '"$user", public'


@pytest.fixture
def database_url(pgbouncer_url):
    return pgbouncer_url


def db_command(url, *arguments):
    return CliRunner().invoke(app, ["db", *map(str, arguments)], env={"DATABASE_URL": str(url)})


async def test_twelve_matches_in_a_row(table):
    for _ in range(12):
        await table.won()
    assert await table.sql("SELECT count(*) FROM matches WHERE winner = 0") == [(12,)]


async def test_every_transaction_has_its_own_isolation_and_limits(table, database_url):
    def settings(tx):
        return tuple(tx.connection.execute(text(SETTINGS)).one())

    for _ in range(SERVER_CONNECTIONS):
        assert await table.db.write(settings) == ("serializable", "4s", "12s", "12s", USUAL_PATH)
        assert await table.db.read(settings) == ("repeatable read", "4s", "12s", "12s", USUAL_PATH)
    for _ in range(SERVER_CONNECTIONS):
        with migrating(table.db.url) as connection:
            found = tuple(connection.execute(text(SETTINGS)).one())
        assert found == ("read committed", "0", "10min", "10min", USUAL_PATH)
    untouched = ("read committed", "0", "0", "0", USUAL_PATH)
    assert set(on_every_connection(database_url, SETTINGS)) == {untouched}


async def test_a_lock_is_not_waited_for_without_end(database_url, monkeypatch):
    monkeypatch.setattr(connections, "_LOCK_WAIT_SECONDS", 0.1)
    table = Table(database_url)
    with migrating(table.db.url) as holder:
        holder.execute(text("LOCK TABLE matches"))
        for _ in range(SERVER_CONNECTIONS):
            with pytest.raises(StorageError, match="lock timeout"):
                await table.sql("DELETE FROM matches")
    await table.close()


def test_a_second_process_waits_for_the_first_to_migrate(database_url):
    url = urls.database_url(database_url)
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ThreadPoolExecutor() as other_process:
        with migrating(url) as first:
            second = other_process.submit(upgrade, url)
            while not first.scalar(text(waiting)):
                assert not second.done()
                time.sleep(0.01)
            upgrade_on(first)
        second.result()
    with migrating(url) as connection:
        assert is_current(connection)


@pytest.mark.parametrize("in_turn", [True, False])
async def test_backups_leave_the_pool_as_it_was_and_can_be_restored(
    postgres_url, tmp_path, in_turn
):
    with pgbouncer(postgres_url, in_turn=in_turn) as pooled_url:
        table = Table(pooled_url)
        match = await table.under_way()
        before = on_every_connection(pooled_url, SETTINGS)
        for name in ("first", "second"):
            result = db_command(pooled_url, "backup", tmp_path / f"{name}.db")
            assert result.exit_code == 0, result.output
        assert on_every_connection(pooled_url, SETTINGS) == before
        await table.shoot(match, hit=True)

        assert "db restore" in result.output
        await table.sql("DROP SCHEMA public CASCADE")
        await table.sql("CREATE SCHEMA public")
        assert db_command(tmp_path / "second.db", "copy", pooled_url).exit_code == 0
        assert await table.load(match) == match
        assert (await table.shoot(match, hit=False)).move == match.move + 1
        await table.close()


def test_an_older_schema_is_not_upgraded_to_be_backed_up(database_url, tmp_path):
    with migrating(urls.database_url(database_url)) as connection:
        command.upgrade(alembic_config(connection), "0002")
    result = db_command(database_url, "backup", tmp_path / "backups" / "old.db")
    assert result.exit_code == 1
    assert "own address" in " ".join(result.output.split())
    assert list((tmp_path / "backups").glob("*")) == []


def test_pooling_by_session_still_gets_a_dump(postgres_url, tmp_path):
    upgrade(urls.database_url(postgres_url))
    with pgbouncer(postgres_url, "session") as pooled_url:
        assert db_command(pooled_url, "backup", tmp_path / "copy.dump").exit_code == 0
    assert (tmp_path / "copy.dump").read_bytes().startswith(b"PGDMP")


async def test_a_hosts_own_pg_dump_does_not_stop_the_bot(table, database_url, tmp_path):
    """It empties the search path of a connection, which then goes back into the pool."""
    dump = ["pg_dump", f"--file={tmp_path / 'dump'}", database_url]
    await asyncio.to_thread(subprocess.run, dump, check=True)
    assert ("",) in on_every_connection(database_url, "SHOW search_path")
    assert (await table.won()).winner == 0
