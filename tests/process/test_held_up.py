"""Discord's rate limits, on edits, pings and new threads."""

import asyncio
import time

import pytest

from bot.service.members.throttle import ACTIONS
from tests.process.member import Member, board_in, reply_to, shown_move, start_with_friend, to_move
from tests.process.seeding import seeding
from tests.process.standin.endpoints import EDIT, EDIT_ORIGINAL, FOLLOW_UP, OPEN_THREAD
from tests.process.standin.limits import RateLimited
from tests.process.stored import match_id_of
from tests.process.test_friends import friends_in, public, shoot
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(autouse=True)
def own_listeners(live):
    yield
    live.discord.listeners.clear()
    live.discord.watchers.clear()


def hold(discord, held_route, seconds):
    """The first request on that route has to wait. Returns a list of the times of them all."""
    asked = []

    def listen(route, _body):
        if route == held_route:
            asked.append(time.monotonic())
            if len(asked) == 1:
                raise RateLimited(seconds, {})

    discord.listeners.append(listen)
    return asked


async def accepted_with_threads_on(live):
    channel, members = await live.new_channel(), [Member(live.discord), Member(live.discord)]
    settings = await reply_to(await members[0].command(channel, "settings"))
    (switch,) = (each for each in settings.controls() if each.get("label") == "Turn threads on")
    await reply_to(await members[0].press(settings, switch))
    await reply_to(await members[0].command(channel, "challenge", opponent=members[1].id))
    board = await board_in(channel, "accept")
    await reply_to(await members[1].press(board, "accept"))
    return board, members


async def test_one_members_commands_leave_edits_for_the_channels_other_boards(live):
    channel, drawn = await live.new_channel(), []
    async with seeding(live.discord, live.stored.url) as seeder:
        pestered, other = [await seeder.match(channel, shots=4) for _ in range(2)]
    nuisance, shooter = pestered.members[0], to_move(other.board, other.members)
    live.discord.watchers.append(
        lambda message: message.channel is channel and drawn.append(message)
    )
    for _ in range(ACTIONS // 3):
        await reply_to(await nuisance.command(nuisance.dm, "board"))
        await asyncio.sleep(0.1)
    cell = other.board.controls("fire")[0]["label"]
    await reply_to(await shooter.command(shooter.dm, "fire", cell=cell))
    await until(lambda: shown_move(other.board) == 5, "the other pair's shot")
    assert drawn.index(other.board) < 5, "It had to wait for the channel's next five edits."

    # A change that came among the commands is not lost with them.
    shooter = to_move(pestered.board, pestered.members)
    cell = pestered.board.controls("fire")[0]["label"]
    await reply_to(await shooter.command(shooter.dm, "fire", cell=cell))
    await until(lambda: shown_move(pestered.board) == 5, "the pestered pair's shot")
    assert drawn.count(pestered.board) <= 5


async def test_an_edit_that_was_held_up_does_not_leave_an_older_board(live):
    match, drawn = await live.new_match(shots=4), []
    await until(lambda: live.stored.match(match.id).display.catch_up_at is None, "a settled board")
    shooter, asked = to_move(match.board, match.members), hold(live.discord, EDIT, 1)
    live.discord.watchers.append(lambda message: message is match.board and drawn.append(1))
    await reply_to(await shooter.command(shooter.dm, "board"))
    await until(lambda: asked, "the edit")
    await reply_to(await match.fire())
    await until(lambda: len(drawn) >= 3, "the shot, the late edit and one more")
    assert shown_move(match.board) == 5


async def settled_between_friends(live):
    channel, members = friends_in(live.discord)
    board = await start_with_friend(channel, *members)
    await until(lambda: not live.stored.match(match_id_of(board)).display.catch_up_at, "quiet")
    return board, members


async def test_between_friends_a_late_edit_is_mended_without_the_sweep(live):
    board, members = await settled_between_friends(live)
    shooter, drawn = to_move(board, members), []
    asked = hold(live.discord, EDIT_ORIGINAL, 2)
    await shooter.press(board, "hint")
    await until(lambda: asked, "the edit that counts the hint")
    live.discord.watchers.append(lambda message: message is board and drawn.append(1))
    await shoot(board.channel, members, live.stored, hit=False)
    live.stored.change(f"UPDATE matches SET catch_up_at = {2**45} WHERE id = {match_id_of(board)}")
    await until(lambda: len(drawn) >= 3, "the shot, the late edit and one more", 30)
    assert shown_move(board) == 1


async def test_between_friends_a_late_ping_does_not_take_the_place_of_the_next(live):
    board, members = await settled_between_friends(live)
    channel, first, sent = board.channel, to_move(board, members), []
    live.discord.watchers.append(lambda message: message.reply_to is board and sent.append(1))
    asked = hold(live.discord, FOLLOW_UP, 2)
    await shoot(channel, members, live.stored, hit=False)
    await until(lambda: asked, "the first ping")
    await shoot(channel, members, live.stored, hit=False)
    await until(lambda: len(sent) == 2 and len(public(channel)) <= 2, "one of the pings to go")
    assert [message.pinged for message in public(channel)[1:]] == [[first.id]]


async def test_a_challenge_plays_in_the_channel_and_the_late_thread_is_put_away(live):
    asked = hold(live.discord, OPEN_THREAD, 7)
    board, members = await accepted_with_threads_on(live)
    await until(lambda: all(member.dm.showing("ready") for member in members), "the panels")
    assert len(asked) == 1, "The panels waited for the thread."
    for member in members:
        await member.get_ready()
    assert await board_in(board.channel) is board

    thread = await until(lambda: live.discord.channels.get(board.id), "the late thread")
    await until(lambda: thread.is_archived, "its archiving")
    assert not thread.messages
    await reply_to(await to_move(board, members).press(board, "fire"))
    assert shown_move(board) == 1

    await reply_to(await Member(live.discord).command(board.channel, "solo"))
    await until(
        lambda: any(c.parent and c.showing("place") for c in board.channel.guild.channels),
        "the next match's thread",
    )


async def test_a_thread_that_uses_up_the_limit_is_played_in(live, monkeypatch):
    """discord.py sleeps until the limit is over before it returns even a success."""
    admit = live.discord.limits.admit
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "280"}
    monkeypatch.setattr(
        live.discord.limits,
        "admit",
        lambda route, path: admit(route, path) | (spent if route == OPEN_THREAD else {}),
    )
    signpost, members = await accepted_with_threads_on(live)
    await until(lambda: all(member.dm.showing("ready") for member in members), "the panels", 30)
    thread = live.discord.channels[signpost.id]
    assert thread.showing("place")
    assert not thread.is_archived


async def test_a_tournament_of_eight_calls_everyone_while_threads_are_held_up(live):
    channel, organiser = await live.new_channel(), Member(live.discord)
    members = [Member(live.discord) for _ in range(8)]
    message = await reply_to(await organiser.command(channel, "tournament", format="knockout"))
    for member in members:
        await reply_to(await member.press(message, "tournament_join"))
    asked = hold(live.discord, OPEN_THREAD, 280)
    await reply_to(await organiser.press(message, "tournament_start"))
    await until(lambda: len(channel.showing("board")) == 4, "the calls", 45)
    assert len(asked) == 1
    assert len(channel.showing("place")) == 4
    pinged = [user_id for each in channel.messages.values() for user_id in each.pinged]
    assert sorted(pinged) == sorted(member.id for member in members)
