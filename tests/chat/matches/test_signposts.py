import pytest

from bot.chat.delivery import opening
from bot.game.matches.stages import Ending
from bot.service.matches import messages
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


@pytest.mark.parametrize("request_name", ["edit", "send"])
async def test_a_redraw_that_the_move_overtakes_leaves_the_board_and_the_signpost(
    world, monkeypatch, request_name
):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013)
    await world.accepted()
    await world.wait(6)
    assert not world.channel.threads
    publisher, match = world.env.bot._publisher, await world.match()
    request = getattr(publisher.outbox, request_name)

    async def held_up(*arguments):
        monkeypatch.undo()
        await opening.open_thread(publisher, world.db, match.id)
        return await request(*arguments)

    if request_name == "send":
        world.sql("UPDATE matches SET message_id = NULL")
        with world.env.time_context():
            await publisher.outbox.delete(world.channel.id, match.display.message_id)
    monkeypatch.setattr(publisher.outbox, request_name, held_up)
    world.sql("UPDATE matches SET catch_up_at = 0")
    await world.wait(6)
    (thread,) = world.channel.threads
    (left,) = (each for each in world.public_messages() if not each.is_system())
    assert "has its own thread" in text(left)
    assert not labels(left)
    assert [each.id for each in thread.history()] == [(await world.match()).display.message_id]


async def test_a_board_that_a_late_answer_left_on_the_signpost_goes_at_the_next_press(world):
    await world.under_way()
    left = world.public_messages()[0]
    publisher, view = world.env.bot._publisher, await world.view()
    with world.env.time_context():
        style = publisher.outbox.style_of(view)
        await publisher.outbox.edit(world.channel.id, left.id, publisher.screens.board(view), style)
    shooter = world.member(view.seats[view.battle.turn].occupant.user_id)
    await world.click(shooter, world.public_messages()[0], "A")
    assert "has its own thread" in signpost(world)
    assert not labels(world.public_messages()[0])


async def test_the_signpost_is_no_spare_copy_of_the_board(world):
    """A late redraw gets its id from Discord, as both were sent with one nonce."""
    await world.accepted()
    match, left = await world.match(), world.public_messages()[0]
    assert await messages.adopt_board(world.db, match.id, world.channel.id, left.id) is None
    assert (await world.match()).display.message_id == match.display.message_id
