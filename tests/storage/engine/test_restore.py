import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from alembic import command
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.engine.upgrade import alembic_config, migrating, upgrade
from bot.storage.engine.urls import database_url as read_url
from tests.released.record import E766009, restore
from tests.service.table import Table

everywhere = pytest.mark.parametrize(
    "database_url", ["sqlite", "postgres", "pgbouncer"], indirect=True
)


def db(url, *arguments):
    words = ["db", *map(str, arguments)]
    return CliRunner().invoke(app, words, env={"DATABASE_URL": str(url)}, catch_exceptions=False)


async def backed_up_and_played_on(url, backup):
    table = Table(str(url))
    match = await table.under_way()
    assert db(url, "backup", backup).exit_code == 0
    later = await table.shoot(match, hit=True)
    await table.close()
    return match, later


async def stored(url, match):
    table = Table(str(url))
    found = await table.load(match)
    await table.close()
    return found


def kept_by(result):
    assert result.exit_code == 0, result.output
    return Path(re.search(r"is in (\S+)\. To undo", result.stdout)[1])


@everywhere
async def test_a_backup_takes_the_databases_place_and_that_can_be_undone(database_url, tmp_path):
    match, later = await backed_up_and_played_on(database_url, tmp_path / "backup")
    kept = kept_by(db(database_url, "restore", tmp_path / "backup"))
    assert await stored(database_url, match) == match
    assert kept.stat().st_mode & 0o077 == 0
    assert db(database_url, "restore", kept.rename(tmp_path / "undo")).exit_code == 0
    assert await stored(database_url, match) == later


@everywhere
async def test_it_refuses_while_the_bot_runs(database_url, tmp_path):
    match, later = await backed_up_and_played_on(database_url, tmp_path / "backup")
    running = Table(database_url)
    soon = (datetime.now(UTC) + timedelta(seconds=5)).timestamp() * 1000
    await running.sql(f"INSERT INTO heartbeats VALUES (1, 0, 0, {soon:.0f}, true, NULL)")
    result = db(database_url, "restore", tmp_path / "backup")
    assert (result.exit_code, "Stop the bot" in result.stderr) == (1, True)
    assert await running.load(match) == later
    await running.close()


@everywhere
async def test_a_bad_backup_changes_nothing(database_url, tmp_path, sqlite_file):
    match, later = await backed_up_and_played_on(database_url, tmp_path / "backup")
    whole = (tmp_path / "backup").read_bytes()
    (tmp_path / "cut").write_bytes(whole[: len(whole) * 3 // 4])
    (tmp_path / "text").write_text("DISCORD_TOKEN=")
    for name, statement in {"other": "notes (words)", "newer": "matches (id)"}.items():
        with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as file:
            file.execute(f"CREATE TABLE {statement}")
            if name == "newer":
                file.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    for name, cause in {
        "cut": "damaged|could not",
        "text": "not a backup",
        "other": "not a backup",
        "newer": "newer version",
        "missing": "No such file",
    }.items():
        result = db(database_url, "restore", tmp_path / name)
        assert result.exit_code == 1
        assert re.search(cause, result.stderr), result.stderr
    assert await stored(database_url, match) == later
    assert not list(tmp_path.glob("*before-restore*"))


@pytest.mark.parametrize("is_damaged", [False, True])
async def test_the_log_that_a_kill_left_goes_with_the_old_file(tmp_path, is_damaged):
    running, killed = Table(str(tmp_path / "live.db")), tmp_path / "killed.db"
    match = await running.under_way()
    db(tmp_path / "live.db", "backup", tmp_path / "backup")
    later = await running.shoot(match, hit=True)
    for ending in ("", "-wal", "-shm"):
        shutil.copy(f"{tmp_path}/live.db{ending}", f"{killed}{ending}")
    await running.close()
    if is_damaged:
        killed.write_bytes(b"x" * 4096)

    kept = kept_by(db(killed, "restore", tmp_path / "backup"))
    assert await stored(killed, match) == match
    assert kept.exists() if is_damaged else await stored(kept, match) == later


@everywhere
async def test_a_released_file_restores_to_a_new_database_and_over_a_newer(database_url, tmp_path):
    old = tmp_path / "old.db"
    restore(old, E766009.dump)
    before = old.read_bytes()
    assert "replaced" not in db(database_url, "restore", old).stdout
    upgrade(read_url(database_url))
    kept_by(db(database_url, "restore", old))
    table = Table(database_url)
    assert await table.sql("SELECT count(*) FROM matches") == [(19,)]
    await table.close()
    assert old.read_bytes() == before


async def test_an_older_dump_leaves_no_newer_table_behind(postgres_url, tmp_path):
    with migrating(read_url(postgres_url)) as connection:
        command.upgrade(alembic_config(connection), "0011")
    assert db(postgres_url, "backup", tmp_path / "old.dump").exit_code == 0
    upgrade(read_url(postgres_url))
    kept_by(db(postgres_url, "restore", tmp_path / "old.dump"))
    assert db(postgres_url, "upgrade").exit_code == 0
    assert "is a PostgreSQL dump" in db(tmp_path / "a.db", "restore", tmp_path / "old.dump").stderr
