import asyncio
import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.game.servers import Shards
from bot.service.upkeep import upkeep


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_it_follows_this_hosts_shards(table, database_url):
    async def reason(shard_ids=None):
        settings = {"DATABASE_URL": database_url, "SHARD_COUNT": "2", "SHARD_IDS": shard_ids}
        result = await asyncio.to_thread(CliRunner().invoke, app, ["health"], env=settings)
        assert result.exit_code == (1 if result.stderr else 0)
        return result.stderr

    async def sweep(**offset):
        table.now = datetime.now(UTC)
        table.wait(**offset)
        await table.sweep(Shards(2, (1,)))

    await sweep()
    assert await reason("1") == ""
    assert await reason() == "Shard 0 has never connected to Discord.\n"
    await upkeep.note_send_fault(table.db, Shards(2, (0, 1)), "Why.")
    assert await reason() == "Shard 0 cannot send. Why.\nShard 1 cannot send. Why.\n"
    await sweep()
    assert await reason() == "Shard 0 cannot send. Why.\n"
    await upkeep.note_disconnected(table.db, Shards(2, (1,)))
    assert "cut off from Discord" in await reason("1")
    await sweep(seconds=-50)
    assert await reason("1") == ""
    await sweep(minutes=-2)
    assert "has stopped sweeping" in await reason("1")
    await sweep(hours=1)
    assert "clock was set back" in await reason("1")


def test_it_makes_no_database_and_loads_nothing_heavy(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "bot", "health"],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, "There is no database" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []
    heavy = ("discord", "numpy", "numba", "PIL", "alembic")
    assert [name for name in (*heavy, "sqlalchemy") if f" {name}\n" in result.stderr] == [
        "sqlalchemy"
    ]
