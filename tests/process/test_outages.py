"""The gateway failing, servers going away, and another application's token."""

import pytest

from tests.process.forked import ForkedBot
from tests.process.member import Member, reply_to, shown_move
from tests.process.running import BotProcess
from tests.process.standin.commands import LOGIN_LIMITS, switch_on_activities
from tests.process.standin.endpoints import SYNC
from tests.process.standin.state import APPLICATION_ID
from tests.process.stored import Stored
from tests.process.test_starting_and_stopping import CONNECTED, seeded_match
from tests.process.waiting import until


@pytest.fixture
def stored(tmp_path):
    with Stored(tmp_path / "battleship.db") as stored:
        yield stored


async def test_the_bot_outlives_a_failing_gateway_but_not_a_reset_token(discord, tmp_path, stored):
    match, gateway = await seeded_match(discord, tmp_path), discord.gateway
    async with BotProcess(discord, tmp_path) as bot:
        await bot.logged("Connected")
        await until(lambda: stored.rows(CONNECTED) == [(True,)], "a heartbeat")
        gateway.faults.extend([503, 1001])
        await gateway.close()
        await until(lambda: stored.rows(CONNECTED) == [(False,)], "the outage to be noted")
        await until(lambda: gateway.counts["resume"] or not bot.is_running, "the bot to be back")
        assert bot.is_running
        assert shown_move(await reply_to(await match.fire())) == 1
        assert gateway.counts["identify"] == 1

        gateway.token = "a-newer-token"
        await gateway.close()
        assert await bot.exit_code() == 1
    assert bot.log.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")
    assert not bot.errors, bot.log


async def test_a_start_waits_out_an_outage_and_never_uses_the_last_logins(discord, tmp_path):
    gateway = discord.gateway
    switch_on_activities(discord)
    entry_point = discord.commands["launch"]
    discord.fail("GET /users/@me", 503)
    gateway.faults.append(4000)
    gateway.logins_left = 3
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.logged("logins are left")
        await until(lambda: discord.requests[LOGIN_LIMITS] > 1, "a second look")
        assert not gateway.counts["identify"]
        gateway.logins_left = 1000
        await bot.connected()
        await reply_to(await Member(discord).command(discord.dm_with(1), "help"))
    assert discord.commands["launch"] == entry_point
    assert not bot.errors, bot.log


async def test_what_befell_servers_during_a_lost_session(discord, tmp_path, stored):
    removed, held = [await seeded_match(discord, tmp_path, shots=4) for _ in range(2)]
    discord.fail(SYNC, 400)
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.logged("could not be sent")
        await bot.logged("Connected")
        await until(lambda: stored.rows(CONNECTED) == [(True,)], "a heartbeat")
        await discord.gateway.drop(can_resume=False)
        await discord.remove_bot(removed.board.channel.guild)
        await discord.begin_outage(held.board.channel.guild)
        await discord.gateway.restore()
        await until(lambda: stored.match(removed.id).ending, "the removal to be noticed", 30)
        assert stored.rows("SELECT guild_id FROM joined_guilds WHERE unavailable_since > 0") == [
            (held.board.channel.guild.id,)
        ]

        deadline = stored.match(held.id).clock.deadline
        await discord.end_outage(held.board.channel.guild)
        await until(lambda: stored.match(held.id).clock.deadline > deadline, "the time back")
        assert shown_move(await reply_to(await held.fire())) == 5
    assert not bot.errors, bot.log


async def test_another_applications_token_changes_nothing(discord, tmp_path, stored):
    match = await seeded_match(discord, tmp_path)
    stored.change("INSERT INTO synced_commands VALUES (77, 'as the release left it')")
    discord.guilds.clear()
    async with ForkedBot(discord, tmp_path) as bot:
        await until(lambda: discord.requests[SYNC] or not bot.is_running, "the bot to decide")
        assert not discord.requests[SYNC]
        assert await bot.exit_code() == 1
    assert f"set DISCORD_APPLICATION_ID={APPLICATION_ID}" in bot.log
    assert not bot.errors, bot.log
    assert stored.match(match.id).ending is None

    async with ForkedBot(discord, tmp_path, DISCORD_APPLICATION_ID=str(APPLICATION_ID)) as bot:
        await bot.connected()
    assert stored.rows("SELECT application_id FROM synced_commands") == [(APPLICATION_ID,)]
