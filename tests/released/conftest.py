import pytest

from tests.chat.world import running_world
from tests.released.upgraded import Upgraded


@pytest.fixture
async def world(sqlite_file):
    async with running_world(sqlite_file) as world:
        yield world


@pytest.fixture
async def upgraded(world, tmp_path):
    upgraded = Upgraded(world)
    await upgraded.start(tmp_path / "released.db")
    return upgraded
