from datetime import timedelta

import pytest

from tests.chat.world import running_world


@pytest.fixture
async def world(sqlite_file, monkeypatch):
    # The simulator has no rate limit to keep under; tests/process has.
    monkeypatch.setattr("bot.chat.delivery.redraw_queue._WINDOW", timedelta())
    async with running_world(sqlite_file) as world:
        yield world
