"""Firing ahead where the bot can only answer. A channel route or a 6th follow-up is a violation."""

import asyncio
import os
import signal

import pytest

from bot.game.matches.stages import Ending
from tests.process.forked import ForkedBot
from tests.process.member import (
    Member,
    accepted,
    only_board,
    place_by_buttons,
    reply_to,
    start_with_friend,
    to_move,
)
from tests.process.private_board import fire_privately, open_private_board, targets
from tests.process.seeding import seeding
from tests.process.standin.endpoints import EDIT_ORIGINAL
from tests.process.standin.state import Refused
from tests.process.stored import Stored, match_id_of
from tests.process.test_friends import (
    assert_no_orphans,
    expire_every_token,
    friends_in,
    public,
    shoot,
)
from tests.process.waiting import until

shared = pytest.mark.asyncio(loop_scope="module")


async def started(discord, kind="dm", **options):
    """Returns the board, the player to move and the other."""
    channel, members = friends_in(discord, kind)
    board = await start_with_friend(channel, *members, **options)
    first = to_move(board, members)
    return board, first, next(each for each in members if each is not first)


async def fired_earlier(discord, stored, board, member, cells):
    """Spares a test the taps that it is not about."""
    async with seeding(discord, stored.url) as seeder:
        await seeder.fire_ahead(match_id_of(board), member, cells)


def results(channel):
    return [message for message in public(channel) if "your match is over" in message.text]


async def assert_told_once(stored, channel, member):
    (ping,) = await until(lambda: results(channel), "the result's ping", seconds=15)
    assert ping.pinged == [member.id]
    owed = "SELECT 1 FROM posts WHERE kind = 'result' AND user_id = :id"
    await until(lambda: not stored.rows(owed, id=member.id), "the ledger to be cleared")
    assert results(channel) == [ping]
    return ping


async def test_two_visits_each_finish_a_match_through_restarts(discord, tmp_path):
    async def first_to_come(board, early, _late):
        private = await open_private_board(board, early)
        await fire_privately(private, early, targets(stored, board, early)[0])
        assert "nothing more to do" in private.text

    async def second_to_come(board, early, late, is_private):
        channel, water = board.channel, targets(stored, board, late)[1]
        earlier = public(channel)  # No token is left that could remove a ping among them.
        if is_private:
            await fire_privately(await open_private_board(board, late), late, water[:16])
        else:
            for _ in range(16):
                await shoot(channel, [early, late], stored, hit=False, shots=2)
                await asyncio.sleep(0.2)  # To keep within the limit on actions.
        ping = await assert_told_once(stored, channel, early)
        await until(lambda: public(channel) == [*earlier, ping], "no other new message", 15)
        await until(lambda: f"member{early.id} **wins!**" in board.text, "the result")
        assert_no_orphans(channel)
        await reply_to(await early.press(ping, "replay"))
        await until(lambda: "Replay: " in public(channel)[-1].text, "the replay")

    bots = [ForkedBot(discord, tmp_path) for _ in range(3)]
    async with bots[0]:
        await bots[0].connected()
        matches = [await started(discord, kind) for kind in ("dm", "group", "server")]
    with Stored(tmp_path / "battleship.db") as stored:
        expire_every_token(discord)
        async with bots[1]:
            await bots[1].connected()
            await asyncio.gather(*(first_to_come(*match) for match in matches))
        expire_every_token(discord)
        async with bots[2]:
            await bots[2].connected()
            ways = zip(matches, (True, False, True), strict=True)
            await asyncio.gather(*(second_to_come(*match, way) for match, way in ways))
    assert not [error for bot in bots for error in bot.errors]


@shared
async def test_the_result_reaches_whoever_pressed_the_board_last(live):
    board, first, ahead = await started(live.discord)
    private = await open_private_board(board, first)
    await open_private_board(board, ahead)
    ships, water = targets(live.stored, board, first)[0], targets(live.stored, board, ahead)[1]
    await fired_earlier(live.discord, live.stored, board, ahead, water[:20])
    await fired_earlier(live.discord, live.stored, board, first, ships[:-1])
    await reply_to(await first.press(private, "ahead_row"))
    await fire_privately(private, first, ships[-1:])
    await assert_told_once(live.stored, board.channel, ahead)


@shared
async def test_a_last_shot_by_command_brings_the_result_too(live):
    channel, (installer, friend) = friends_in(live.discord)
    board = await start_with_friend(channel, installer, friend)
    ships, water = targets(live.stored, board, installer)[0], targets(live.stored, board, friend)[1]
    await fired_earlier(live.discord, live.stored, board, friend, water[:20])
    await fired_earlier(live.discord, live.stored, board, installer, ships[:-1])
    await reply_to(await installer.command(channel, "fire", cell=ships[-1]))
    await assert_told_once(live.stored, channel, friend)


@shared
async def test_fire_ahead_on_a_panel_does_not_move_the_match_into_the_bots_dm(live):
    channel, (installer, friend) = friends_in(live.discord)
    await accepted(channel, installer, friend)
    await place_by_buttons(channel, friend)
    panel = await installer.get_ready()
    board = await only_board(channel, "row")
    assert not panel.controls("ahead")
    await reply_to(await installer.press(panel, board.controls("ahead")[0]))
    assert channel.showing("row") == [board]
    assert not installer.dm.showing("row")
    assert live.stored.match(match_id_of(board)).display.message_id == board.id


@shared
async def test_pings_and_the_result_outlast_the_follow_ups_of_the_boards_token(live):
    board, one, other = await started(live.discord)
    channel, members = board.channel, (one, other)
    private = {member: await open_private_board(board, member) for member in members}
    ships, water = targets(live.stored, board, one)[0], targets(live.stored, board, other)[1]
    for move in range(6):
        shooter, waiting = members[move % 2], members[1 - move % 2]
        await fire_privately(private[shooter], shooter, [(ships, water)[move % 2][move // 2]])
        await only_board(channel, "row", move + 1)
        await until(
            lambda w=waiting: [m.pinged for m in public(channel)[1:]] == [[w.id]],
            f"one ping after move {move}",
            seconds=15,
        )
    await fired_earlier(live.discord, live.stored, board, one, ships[3:])
    await fired_earlier(live.discord, live.stored, board, other, water[3:15])
    await reply_to(await other.press(private[other], "ahead_row"))
    await fire_privately(private[other], other, water[15:16])
    await assert_told_once(live.stored, channel, one)


@shared
async def test_both_firing_at_once_keep_one_board_that_only_moves_forward(live):
    board, one, other = await started(live.discord, pace="blitz")
    private = {member: await open_private_board(board, member) for member in (one, other)}
    ships, water = targets(live.stored, board, one)[0], targets(live.stored, board, other)[1]
    before = live.discord.requests[EDIT_ORIGINAL]

    async def look_again_and_again():
        for _ in range(8):
            await reply_to(await Member(live.discord).press(board, "refresh"))

    await asyncio.gather(
        fire_privately(private[one], one, ships[:8]),
        fire_privately(private[other], other, water[:8]),
        look_again_and_again(),
    )
    assert await only_board(board.channel, "row", 16) is board
    await until(lambda: not live.stored.match(match_id_of(board)).display.catch_up_at, "quiet")
    assert await only_board(board.channel, "row", 16) is board
    assert_no_orphans(board.channel)
    assert live.discord.requests[EDIT_ORIGINAL] - before < 8


@shared
async def test_a_sitting_on_the_private_board_makes_few_redraws(live):
    board, first, ahead = await started(live.discord)
    water = {member: targets(live.stored, board, member)[1] for member in (first, ahead)}
    await fired_earlier(live.discord, live.stored, board, ahead, water[ahead][:12])
    private, drawn = await open_private_board(board, first), []
    live.discord.watchers.append(lambda message: message is board and drawn.append(message.text))
    await fire_privately(private, first, water[first][:12])
    await only_board(board.channel, "row", 24)
    live.discord.watchers.pop()
    assert len(drawn) < 10


@shared
async def test_blitz_ends_by_itself_shows_it_and_tells_whoever_was_ahead(live):
    board, _staller, ahead = await started(live.discord, pace="blitz")
    private = await open_private_board(board, ahead)
    await fire_privately(private, ahead, targets(live.stored, board, ahead)[0][:2])
    match_id = match_id_of(board)
    assert not board.controls("claim")
    live.stored.change(f"UPDATE matches SET deadline = 0 WHERE id = {match_id}")
    await until(lambda: board.controls("rematch"), "the end of the match")
    assert live.stored.match(match_id).ending is Ending.OUT_OF_TIME
    await assert_told_once(live.stored, board.channel, ahead)


async def test_a_result_that_a_kill_left_in_doubt_is_not_sought_in_the_channel(discord, tmp_path):
    def kill(_route, body):
        if "your match is over" in str(body):
            discord.listeners.remove(kill)
            os.kill(doomed.pid, signal.SIGKILL)
            raise Refused(503, 0, "Unavailable")

    with Stored(tmp_path / "battleship.db") as stored:
        async with ForkedBot(discord, tmp_path) as doomed:
            await doomed.connected()
            board, first, ahead = await started(discord)
            ships = targets(stored, board, first)[0]
            await fired_earlier(discord, stored, board, ahead, targets(stored, board, ahead)[1])
            await fired_earlier(discord, stored, board, first, ships[:-1])
            discord.listeners.append(kill)
            await fire_privately(await open_private_board(board, first), first, ships[-1:])
            await doomed.exit_code()
        stored.change("UPDATE posts SET due_at = 0")
        async with ForkedBot(discord, tmp_path) as bot:
            await bot.connected()
            arguments = board.controls("rematch")[0]["custom_id"].split(":")[1]
            await reply_to(
                await first.press(board, {"type": 2, "custom_id": f"refresh:{arguments}"})
            )
            await until(lambda: not stored.rows("SELECT 1 FROM posts"), "the ledger to be cleared")
            await assert_told_once(stored, board.channel, ahead)
