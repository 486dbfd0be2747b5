import asyncio
import shutil
import socket
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.game.servers import Shards
from bot.storage.upkeep import schedule
from tests.process.forked import ForkedBot
from tests.process.member import Member, reply_to, shown_move
from tests.process.running import BotProcess
from tests.process.seeding import seeding
from tests.process.standin.endpoints import EDIT, SYNC
from tests.process.stored import Stored
from tests.process.waiting import until

CONNECTED = "SELECT connected FROM heartbeats"


async def seeded_match(discord, folder, **details):
    async with seeding(discord, folder / "battleship.db") as seeder:
        return await seeder.match(discord.add_channel(discord.add_guild()), **details)


async def test_a_first_start_an_orderly_stop_and_a_second_start(discord, tmp_path):
    match = await seeded_match(discord, tmp_path, shots=4)
    with Stored(tmp_path / "battleship.db") as stored:
        async with BotProcess(discord, tmp_path, LOG_LEVEL="DEBUG") as bot:
            await bot.logged("permissions=52224")
            assert discord.requests[SYNC] == 1
            assert discord.gateway.counts["heartbeat"] >= 1

            await until(lambda: stored.rows(CONNECTED) == [(True,)], "a heartbeat")

            with stored.locked():
                in_flight = await match.fire()
                await until(lambda: in_flight.was_deferred, "the shot to be in flight")
                bot.terminate()
                assert "restarting" in await first_reply_about_restarting(discord, match)
            assert await bot.exit_code() == 0
        assert shown_move(match.board) == stored.match(match.id).move == 5
        assert stored.rows(CONNECTED) == [(False,)]
        assert not bot.errors, bot.log
        assert discord.token not in bot.log
        assert in_flight.token not in bot.log

    async with ForkedBot(discord, tmp_path) as bot:
        await bot.connected()
        await reply_to(await match.fire())
    assert shown_move(match.board) == 6
    assert discord.requests[SYNC] == 1


async def test_the_redraws_of_a_restart_give_way_to_a_press_that_waits_to_write(discord, tmp_path):
    # Seeded first: beside a running bot, so many writes would keep it from the lock for too long.
    backlog = [await seeded_match(discord, tmp_path, shots=4) for _ in range(48)]
    async with seeding(discord, tmp_path / "battleship.db") as seeder:
        stopped_at = seeder.tx.now - timedelta(minutes=5)
        schedule.beat(replace(seeder.tx, now=stopped_at), Shards(1, (0,)), expected_by=stopped_at)
    with Stored(tmp_path / "battleship.db") as stored:
        async with ForkedBot(discord, tmp_path) as bot:
            await until(lambda: discord.requests[EDIT], "the first redraw", 45)
            with stored.locked():
                shot = await backlog[0].fire()
                await until(lambda: shot.was_deferred, "the shot to be in flight")
                drawn = discord.requests[EDIT]
                await asyncio.sleep(0.5)
                assert discord.requests[EDIT] == drawn < len(backlog)
            await reply_to(shot)
            await until(lambda: discord.requests[EDIT] >= len(backlog), "the other redraws")
    assert shown_move(backlog[0].board) == 5
    assert not bot.errors, bot.log


async def first_reply_about_restarting(discord, match):
    """A command may overtake the signal, so it is repeated."""
    for _ in range(20):
        reply = await reply_to(await Member(discord).command(match.board.channel, "help"))
        if "restarting" in reply.text:
            break
    return reply.text


async def test_a_backup_taken_during_play_goes_on_with_the_match(discord, tmp_path):
    match = await seeded_match(discord, tmp_path, shots=4)
    restored = tmp_path / "restored"
    restored.mkdir()
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.connected()
        await reply_to(await match.fire())
        async with ForkedBot(discord, tmp_path, arguments=("db", "backup", "copy.db")) as backup:
            for _ in range(20):
                await reply_to(await match.fire())
                if await backup.exits_within(0.2):
                    break
            assert await backup.exit_code() == 0
        with Stored(tmp_path / "battleship.db") as stored:
            played = stored.match(match.id).game.shots_since(0)

    shutil.copy(tmp_path / "copy.db", restored / "battleship.db")
    with Stored(restored / "battleship.db") as stored:
        saved = stored.match(match.id)
        assert saved.move >= 5
        assert saved.game.shots_since(0) == played[: saved.move]
        async with ForkedBot(discord, restored) as bot:
            await bot.connected()
            match.board = await reply_to(
                await match.members[0].command(match.board.channel, "board")
            )
            await reply_to(await match.fire())
        assert shown_move(match.board) == stored.match(match.id).move == saved.move + 1


@pytest.mark.parametrize("fault", ["token at login", "token at the gateway", "no Discord"])
async def test_a_failed_start_is_one_clear_message(discord, tmp_path, fault):
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        settings, expected = {}, "Discord rejected DISCORD_TOKEN"
        if fault == "token at login":
            settings["DISCORD_TOKEN"] = "an-old-token"
        elif fault == "token at the gateway":
            discord.gateway.token = "a-newer-token"
        else:
            settings["DISCORD_API_URL"] = f"http://127.0.0.1:{never_listens.getsockname()[1]}"
            expected = "Cannot reach Discord"
        async with BotProcess(discord, tmp_path, **settings) as bot:
            assert await bot.exit_code() == 1
    said = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert len(said) == 1, bot.log
    assert said[0].startswith(expected)
