import asyncio
import subprocess

import pytest

from bot.storage.backup import back_up
from bot.storage.engines import StorageError, database_url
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


def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(tmp_path):
    path = tmp_path / "live.db"
    url = database_url(str(path))
    with pytest.raises(StorageError, match="no database at"):
        back_up(url, tmp_path / "copy.db")
    path.write_text("not a database, but not to be overwritten either" * 10)
    for target, cause in [
        ("live.db", "already exists"),
        ("nowhere/copy.db", "No such file"),
        ("copy.db", "not a database"),
    ]:
        with pytest.raises(StorageError, match=cause):
            back_up(url, tmp_path / target)
    assert list(tmp_path.iterdir()) == [path]
