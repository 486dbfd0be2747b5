import os
from dataclasses import dataclass

import pytest
import pytest_asyncio

from tests.process.forked import ForkedBot
from tests.process.running import BATTLESHIP, BotProcess
from tests.process.seeding import seeding
from tests.process.standin.server import StandIn
from tests.process.stored import Stored


@pytest.fixture(scope="session", autouse=True)
def process_groups():
    if os.name != "posix":
        pytest.skip("The tests of a real process need signals and process groups")


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
        assert stand_in.take_violations() == []


@dataclass
class Live:
    discord: StandIn
    bot: BotProcess
    stored: Stored

    async def new_channel(self):
        channel = self.discord.add_channel(self.discord.add_guild())
        await self.discord.announce(channel.guild)
        return channel

    async def new_match(self, **details):
        channel = await self.new_channel()
        async with seeding(self.discord, self.stored.url) as seeder:
            return await seeder.match(channel, **details)


@pytest.fixture(scope="module")
def shared_command():
    return BATTLESHIP


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_process(tmp_path_factory, shared_command):
    folder = tmp_path_factory.mktemp("bot")
    launch = ForkedBot if shared_command is BATTLESHIP else BotProcess
    async with StandIn() as stand_in, launch(stand_in, folder, shared_command) as bot:
        await bot.logged("Connected")
        await bot.logged("The solver is ready.")
        with Stored(folder / "battleship.db") as stored:
            yield Live(stand_in, bot, stored)


@pytest.fixture
def live(shared_process):
    """A bot that the module's tests share. An error in its log or a violation fails the test."""
    shared_process.bot.log = ""
    yield shared_process
    assert shared_process.discord.take_violations() == []
    assert not shared_process.bot.errors, shared_process.bot.log
