"""Discord refusing the whole bot: a global rate limit, a blocked address, a dead session.

The real bot runs in the test's own process, so that its waits can be shortened.
"""

import asyncio
import logging
import time
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from bot.app import serve
from bot.chat import discord_internals
from bot.cli import app
from bot.settings import Settings
from tests.process.member import Member, reply_to, resign, shown_move
from tests.process.standin.commands import LOGIN_LIMITS
from tests.process.standin.endpoints import EDIT, SYNC
from tests.process.stored import Stored
from tests.process.test_starting_and_stopping import seeded_match
from tests.process.waiting import until

LIST_COMMANDS = "GET /applications/{application_id}/commands"
APPLICATION = "GET /oauth2/applications/@me"
BLOCKED = "blocked this host's address until"
SHORTER_WAITS = {
    "bot.chat.gateway._SECONDS_BETWEEN_LOGINS": 0.3,
    "bot.chat.gateway._LONGEST_PAUSE_SECONDS": 0.2,
    "bot.chat.client._SYNC_SECONDS": 1,
    "bot.chat.commands._FIRST_RETRY_SECONDS": 0,
    "bot.chat.traffic._ASK_EVERY_SECONDS": 0.2,
    "bot.chat.traffic._PATIENCE_SECONDS": 1,
}


@pytest.fixture(autouse=True)
def host(discord, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    monkeypatch.setenv("DISCORD_API_URL", discord.api_url)
    monkeypatch.setenv("DISCORD_GATEWAY_URL", discord.gateway.url)
    for name, seconds in SHORTER_WAITS.items():
        monkeypatch.setattr(name, seconds)
    caplog.set_level(logging.INFO, "bot")
    before = discord_internals.addresses()
    yield
    discord_internals.use_addresses(*before)


@asynccontextmanager
async def running(discord):
    stop = asyncio.Event()
    bot = asyncio.create_task(serve(Settings(), discord.token, stop))
    try:
        yield
    finally:
        stop.set()
        await bot


async def battleship(command):
    return await asyncio.to_thread(CliRunner().invoke, app, [command])


async def health_says(words, seconds=30):
    give_up_at = time.monotonic() + seconds
    while words not in (result := await battleship("health")).output:
        assert time.monotonic() < give_up_at, result.output
        await asyncio.sleep(0.1)
    return result


async def healthy():
    assert (await health_says("Connected and sweeping")).exit_code == 0


async def logged_in(discord, times=1):
    await until(lambda: discord.gateway.counts["identify"] == times, "a new session", 30)


@pytest.mark.parametrize("last_before", [LIST_COMMANDS, SYNC])
async def test_a_global_limit_that_outlasts_a_wait_at_the_start_stops_nothing(
    discord, tmp_path, monkeypatch, last_before
):
    """It meets the sending of the commands, or the question of how many logins are left."""
    match = await seeded_match(discord, tmp_path, shots=4)
    if last_before == SYNC:  # However slow that is, the question must come after it.
        monkeypatch.setattr("bot.chat.client._SYNC_SECONDS", 600)

    def exhaust(route, _body):
        if route == last_before:
            discord.listeners.clear()
            discord.limits.exhaust_global(3)

    discord.listeners.append(exhaust)
    async with running(discord):
        await logged_in(discord)
        await until(lambda: discord.statuses[429] and "help" in discord.commands, "commands", 20)
        async with asyncio.timeout(20):
            await resign(match.board, match.members[0])
        assert discord.requests[EDIT]
        await healthy()


@pytest.mark.parametrize(
    ("trouble", "cause"), [("limit", "limiting this bot's requests"), ("outage", "error 503")]
)
async def test_health_fails_while_the_bot_cannot_send(discord, tmp_path, trouble, cause):
    match = await seeded_match(discord, tmp_path, shots=4)
    async with running(discord):
        await healthy()
        if trouble == "limit":
            discord.limits.exhaust_global(4)
        else:
            discord.fail(EDIT, 503)
            discord.fail(APPLICATION, *[503] * 15)
        resigning = asyncio.create_task(resign(match.board, match.members[0]))
        assert (await health_says(cause, 10)).exit_code == 1
        resigning.cancel()
        await healthy()


async def test_a_stop_does_not_wait_for_commands_that_are_held_up(discord, monkeypatch, caplog):
    monkeypatch.setattr("bot.chat.client._SYNC_SECONDS", 600)
    discord.listeners.append(
        lambda route, _: route == LIST_COMMANDS and discord.limits.exhaust_global(600)
    )
    async with running(discord):
        await until(lambda: discord.statuses[429], "the rate limit")
    await asyncio.sleep(0.5)
    assert "unfinished" not in caplog.text
    assert "offline" not in caplog.text
    assert not discord.gateway.counts


async def test_one_failed_request_is_no_fault(discord, tmp_path, caplog):
    discord.fail(LOGIN_LIMITS, 503)
    async with running(discord):
        await healthy()
    assert discord.requests[APPLICATION] == 2
    assert "cannot send" not in caplog.text


@pytest.mark.parametrize("code", [4007, 4009])
async def test_a_close_code_that_ends_the_session_brings_a_new_one(discord, caplog, code):
    async with running(discord):
        await logged_in(discord)
        await discord.gateway.end_sessions(code)
        await until(
            lambda: (
                discord.gateway.counts.keys() & {"refused resume"}
                or discord.gateway.counts["identify"] == 2
            ),
            "the bot to come back",
        )
        assert not discord.gateway.counts["refused resume"]
        await reply_to(await Member(discord).command(discord.dm_with(1), "help"))
    assert f"code {code}" in caplog.text


async def test_a_session_that_never_resumes_is_given_up_whatever_the_code(discord):
    async with running(discord):
        await logged_in(discord)
        await discord.gateway.end_sessions(4000)
        await logged_in(discord, times=2)
    assert discord.gateway.counts["refused resume"] == 3


@pytest.mark.parametrize("path", ["/users/@me", "/commands", "/gateway/bot", "^/gateway"])
async def test_a_start_from_a_blocked_address_knocks_once_and_waits(discord, caplog, path):
    discord.block.begin(3600, path)
    async with running(discord):
        await until(lambda: discord.block.knocks, "a request")
        made = discord.requests.total()
        await asyncio.sleep(1.5)
        assert (len(discord.block.knocks), discord.requests.total()) == (1, made)
        assert not discord.gateway.counts
        assert caplog.text.count(BLOCKED) == 1
        assert (await health_says(BLOCKED)).exit_code == 1
        assert BLOCKED in (await battleship("doctor")).output
    assert BLOCKED not in (await battleship("health")).output


async def test_a_start_goes_on_when_the_block_ends(discord):
    discord.block.begin(4)
    async with running(discord):
        await healthy()
    assert len(discord.block.knocks) == 1
    assert "help" in discord.commands


async def test_a_block_during_play_costs_no_move_and_no_time(discord, tmp_path):
    played, waiting = [await seeded_match(discord, tmp_path, shots=4) for _ in range(2)]
    with Stored(tmp_path / "battleship.db") as stored:
        async with running(discord):
            await healthy()
            deadline = stored.match(waiting.id).clock.deadline
            # Longer than a round of the sweep, and the lateness that it overlooks.
            discord.block.begin(9)
            unanswered = [await played.fire()]
            await until(lambda: discord.block.knocks, "the answer to be turned away")
            assert (await health_says(BLOCKED, 5)).exit_code == 1
            unanswered.append(await waiting.fire())
            await healthy()
            for press in unanswered:
                del discord.interactions[press.token]

            assert len(discord.block.knocks) == 1
            assert stored.match(waiting.id).move == 4
            later = deadline + timedelta(seconds=9)
            await until(lambda: stored.match(waiting.id).clock.deadline >= later, "time back", 15)
            await until(lambda: shown_move(played.board) == 5, "the shot to be shown")
            assert shown_move(await reply_to(await waiting.fire())) == 5
