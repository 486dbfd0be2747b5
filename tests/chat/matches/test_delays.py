"""Nobody is charged for the bot's or Discord's delay, or misses a result because of it."""

import asyncio
from random import Random

import pytest

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.publisher import Publisher
from bot.chat.delivery.reply import Reply
from bot.service.matches import searches
from bot.service.upkeep import upkeep
from tests.chat.matches.test_firing_ahead import open_board, targets
from tests.chat.simulator import alter_interactions
from tests.chat.walk import Walk
from tests.chat.world import private, text


@pytest.fixture
def slow(world, monkeypatch):
    """Makes the next call of a method take 20 seconds, with the bot counting as up."""

    def make(owner, name):
        real = getattr(owner, name)

        async def slowly(*arguments, **options):
            monkeypatch.setattr(owner, name, real)
            result = await real(*arguments, **options)
            world.simulator.advance_clock(20)
            return result

        world.sql("UPDATE heartbeats SET expected_by = expected_by + 60000")
        monkeypatch.setattr(owner, name, slowly)

    return make


async def seconds_left(world):
    return ((await world.match()).clock.deadline - world.env.now()).total_seconds()


async def among_friends(world, monkeypatch, **options):
    walk = Walk(world, Random(0))
    alter_interactions(monkeypatch, walk.among_friends)
    return await world.started(walk.friends, **options)


@pytest.mark.parametrize("where", ["match", "private board"])
@pytest.mark.parametrize("tap", ["row", "cell"])
async def test_a_slow_answer_to_a_player_who_is_still_to_move(world, slow, where, tap):
    first, second = await world.started(pace="blitz")
    await searches.fire(world.db, (await world.match()).id, second.id, 0, "A1")
    board = await (world.board() if where == "match" else open_board(world, first))
    slow(Reply, "update" if where == "match" else "update_note")
    await world.click(first, board, "B" if tap == "row" else "A1")
    assert await seconds_left(world) > 295


async def test_a_slow_first_board(world, slow):
    await world.accepted(pace="blitz")
    await world.click(world.alice, world.dm(world.alice), "Ready")
    slow(Outbox, "edit")
    await world.click(world.bob, world.dm(world.bob), "Ready")
    assert await seconds_left(world) > 295


async def test_a_player_who_is_not_waiting_for_a_slow_redraw_gains_nothing(world, slow):
    first, second = await world.started(pace="blitz")
    await searches.fire(world.db, (await world.match()).id, second.id, 0, "A1")
    board = await open_board(world, first)
    slow(Outbox, "edit")
    await world.click(first, board, "A1")
    assert await seconds_left(world) < 281


async def test_between_friends_a_board_that_was_dropped_is_shown_again(world, monkeypatch):
    async def drop(*_arguments):
        monkeypatch.setattr(Reply, "update", update)
        raise ConnectionError

    first, _ = await among_friends(world, monkeypatch, pace="blitz")
    (cell, *_), update = await targets(world, first, hit=False), Reply.update
    await world.click(first, await world.board(), str(cell)[0])
    monkeypatch.setattr(Reply, "update", drop)
    await world.click(first, await world.board(), str(cell))
    await world.wait(16)
    assert f"{cell}: miss" in text(await world.board())
    assert await seconds_left(world) > 295


async def test_between_friends_a_press_carries_the_ping_that_the_sweep_cannot(world, monkeypatch):
    edit, redraw = Reply.edit, Publisher.redraw

    async def slow_edit(*arguments):
        for _ in range(20):  # The simulator never settles if a lock is held through a sleep.
            await world.match()
        await edit(*arguments)

    async def just_after_the_sweep(publisher, match, answered):
        reminder = await upkeep.claim_reminder(world.db, match.id)
        await asyncio.gather(publisher.remind(reminder), redraw(publisher, match, answered))

    first, second = await among_friends(world, monkeypatch, pace="slow")
    (board,) = (await world.click(first, await world.board(), "Fire ahead")).followups
    # The token of the match's own board is spent.
    monkeypatch.setattr(Reply, "can_follow_up", property(lambda r: not r.is_on_public_message))
    monkeypatch.setattr(Reply, "edit", slow_edit)
    monkeypatch.setattr(Publisher, "redraw", just_after_the_sweep)
    await world.click(first, board, "A1")
    await world.wait(15)
    latest = world.public_messages(world.guild.channels["friends"])[-1]
    assert f"<@{second.id}>, it's your turn" in text(latest)


async def test_between_friends_the_private_board_opens_only_beside_the_match(world, monkeypatch):
    _, second = await among_friends(world, monkeypatch, pace="slow")
    offer = (await second.user.slash("fire", cell="A1")).response
    assert "on the match itself" in private(await world.click(second, offer, "Fire ahead"))


async def test_a_result_by_dm_outlasts_a_dropped_request(world):
    first, second = await world.under_way()
    await searches.fire(world.db, (await world.match()).id, second.id, 1, "J10")
    dm = second.user.dm_channel
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50013, times=None)
    world.env.inject_error("POST", f"/channels/{dm.id}/messages", status=503, times=1)
    await world.resign(first)
    await world.wait(200)
    assert sum("is over" in text(message) for message in dm.history()) == 1
