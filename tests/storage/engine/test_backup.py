import asyncio
import subprocess

import pytest
from sqlalchemy import URL

from bot.errors import StorageError
from bot.storage.engine.backup import back_up
from bot.storage.engine.upgrade import upgrade
from bot.storage.engine.urls import database_url
from tests.service.table import Table


async def test_a_sqlite_backup_restores_a_match_in_progress(tmp_path):
    live = Table(str(tmp_path / "live.db"))
    match = await live.under_way()
    back_up(live.db.url, tmp_path / "copy.db")
    await live.shoot(match, hit=True)
    await live.close()

    restored = Table(str(tmp_path / "copy.db"))
    assert await restored.load(match) == match
    assert (await restored.shoot(match, hit=False)).move == 3
    await restored.close()


async def test_a_postgres_backup_restores_a_match_in_progress(postgres_url, tmp_path):
    table = Table(postgres_url)
    match = await table.under_way()
    back_up(table.db.url, tmp_path / "copy.dump")
    await table.shoot(match, hit=True)
    restore = ["pg_restore", "--clean", "-d", postgres_url, tmp_path / "copy.dump"]
    await asyncio.to_thread(subprocess.run, restore, check=True)
    assert await table.load(match) == match
    await table.close()


@pytest.mark.parametrize(
    "options",
    [
        "options=-c%20search_path%3Dpublic",
        "options=-c+search_path%3Dpublic",
        "application_name=Sea Battle",
        "application_name=a%2Bb%26c%20%27d%27%5C",
    ],
)
def test_a_postgres_url_with_options_is_backed_up(postgres_url, tmp_path, options):
    url = database_url(f"{postgres_url}?{options}")
    upgrade(url)
    back_up(url, tmp_path / "copy.dump")
    assert (tmp_path / "copy.dump").read_bytes().startswith(b"PGDMP")


def test_a_postgres_url_with_several_hosts_is_backed_up(postgres_url, tmp_path):
    direct = database_url(postgres_url)
    hosts = {"host": [f"{direct.host}:{direct.port or 5432}"] * 2}
    url = URL.create(direct.drivername, direct.username, direct.password, database=direct.database)
    upgrade(url.set(query=hosts))
    back_up(url.set(query=hosts), tmp_path / "copy.dump")
    assert (tmp_path / "copy.dump").read_bytes().startswith(b"PGDMP")


def test_a_backup_makes_its_folder_and_is_private(sqlite_file, tmp_path):
    target = tmp_path / "backups" / "2026" / "copy.db"
    back_up(database_url(str(sqlite_file)), target)
    assert list(target.parent.iterdir()) == [target]
    assert target.stat().st_mode & 0o077 == 0


def test_a_target_that_cannot_be_written_is_blamed(sqlite_file):
    for target, cause in [(sqlite_file, "already exists"), (sqlite_file / "x.db", "Cannot write")]:
        with pytest.raises(StorageError, match=cause):
            back_up(database_url(str(sqlite_file)), target)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _data: None, "no database at"),
        (lambda _data: b"", "is empty"),
        (lambda _data: b"some other kind of file" * 10, "is damaged"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:20480] + b"\xff" * 8192 + data[28672:], "is damaged"),
    ],
)
def test_a_source_not_worth_keeping_is_blamed_and_leaves_nothing(sqlite_file, spoil, cause):
    data = spoil(sqlite_file.read_bytes())
    sqlite_file.unlink() if data is None else sqlite_file.write_bytes(data)
    with pytest.raises(StorageError, match=cause) as refusal:
        back_up(database_url(str(sqlite_file)), sqlite_file.parent / "backups" / "copy.db")
    assert str(sqlite_file) in str(refusal.value)
    assert set(sqlite_file.parent.iterdir()) <= {sqlite_file}


def test_an_empty_postgres_database_is_not_backed_up(postgres_url, tmp_path):
    with pytest.raises(StorageError, match="is empty"):
        back_up(database_url(postgres_url), tmp_path / "copy.dump")
