import pytest
import simcord

from tests.chat.world import running_world
from tests.released.record import D34AB9D
from tests.released.upgraded import Upgraded


@pytest.fixture
async def world(sqlite_file):
    async with running_world(sqlite_file) as world:
        yield world


@pytest.fixture
def release():
    return D34AB9D


@pytest.fixture
async def upgraded(world, release, tmp_path, monkeypatch):
    upgraded = Upgraded(world, release)
    base_payload = upgraded.among_friends(simcord.interactions.base_payload)
    monkeypatch.setattr(simcord.interactions, "base_payload", base_payload)
    await upgraded.start(tmp_path / "released.db")
    return upgraded
