import pytest

from bot.chat.delivery import opening
from bot.game.matches.stages import Ending
from tests.chat.world import labels, text


@pytest.fixture(autouse=True)
async def threads_on(world):
    admin = world.join("admin", manage_guild=True)
    await world.click(admin, (await world.slash(admin, "settings")).response, "Turn threads on")


def signpost(world):
    return text(world.public_messages()[0])


async def test_the_result_is_shown_even_after_a_crash_and_an_outage(world):
    await world.under_way()
    (thread,) = world.channel.threads
    await world.wait(6)
    assert "has its own thread" in signpost(world)
    path = f"/channels/{world.channel.id}/messages/*"
    world.env.inject_error("PATCH", path, status=503, times=None)
    await world.resign(world.bob)
    await world.wait(12)
    assert "wins" not in signpost(world)
    world.simulator.clear_faults()
    await world.restart(down_for=3600)
    await world.wait(6)
    assert "alice **wins!** bob resigned." in signpost(world)
    assert thread.mention in signpost(world)
    assert world.sql("SELECT * FROM signposts") == []


async def test_a_deleted_thread_is_not_linked_to(world):
    await world.accepted()
    (thread,) = world.channel.threads
    await world.emit(
        "THREAD_DELETE",
        {"id": str(thread.id), "guild_id": str(world.guild.id), "type": 11}
        | {"parent_id": str(world.channel.id)},
    )
    await world.wait(6)
    assert (await world.match()).ending is Ending.CHANNEL_DELETED
    assert "Called off" in signpost(world)
    assert thread.mention not in signpost(world)


async def test_a_rematch_in_the_thread_leaves_the_first_result(world):
    await world.under_way()
    await world.resign(world.bob)
    offer = await world.click(world.bob, await world.board(), "Rematch")
    await world.click(world.alice, offer.response, "Accept")
    await world.wait(6)
    assert world.sql("SELECT * FROM signposts") == []
    assert "alice **wins!**" in signpost(world)


async def test_an_erased_match_is_over(world):
    await world.started_solo()
    assert world.channel.threads[0].name.startswith("alice vs ")
    message = (await world.slash(world.alice, "forget-me")).response
    for _ in range(2):
        message = (await world.click(world.alice, message, labels(message)[0])).response
    await world.wait(6)
    assert signpost(world) == "This match is over."


async def test_a_name_that_automod_blocks_is_left_out(world):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=200001)
    await world.accepted()
    assert world.channel.threads[0].name == "Match 1: Classic"


async def test_opening_twice_makes_one_thread_and_one_board(world):
    await world.accepted()
    with world.env.time_context():
        await opening.open_thread(world.env.bot._publisher, world.db, (await world.match()).id)
    (thread,) = world.channel.threads
    assert len(thread.history()) == 1
