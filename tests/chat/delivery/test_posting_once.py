"""A crash either side of a post, and a long stop: the simulator remembers no nonce either."""

from contextlib import contextmanager

import pytest

from bot.chat.delivery.reply import Reply
from bot.errors import StorageError
from bot.service import posts
from bot.service.tournaments import receipts
from tests.chat.servers.test_announcements import solve
from tests.chat.servers.test_settings import allow_threads
from tests.chat.tournaments.cup import Cup
from tests.chat.world import private, text


@pytest.fixture
def crashing(monkeypatch, logged_errors):
    async def crash(*_arguments, **_options):
        raise StorageError("Killed.")

    @contextmanager
    def at(*steps):
        with monkeypatch.context() as patch:
            for owner, name in steps:
                patch.setattr(owner, name, crash)
            yield
        assert any("Killed." in error for error in logged_errors)
        logged_errors[:] = [error for error in logged_errors if "Killed." not in error]

    return at


async def test_a_shared_result(world, crashing):
    async def share(member, channel=None):
        panel = (await world.slash(member, "daily", channel)).response
        return await world.click(member, panel, "Share")

    for member in (world.alice, world.bob):
        await solve(world, member)
    world.sql("UPDATE puzzles SET par = 40")
    with crashing((posts, "note_sent")):
        await share(world.alice)
    with crashing((posts, "release"), (Reply, "_answer_publicly")):
        await share(world.bob)
    await world.skip(minutes=20)
    assert "already shared" in private(
        await share(world.alice, world.guild.create_text_channel("other"))
    )
    await share(world.bob)
    alices, bobs = world.public_messages()
    assert "alice" in text(alices)
    assert "bob" in text(bobs)


async def test_a_replay(world, crashing):
    async def play():
        await world.under_way(rules="sea-battle-8")
        await world.resign(world.alice)
        return await world.ref()

    async def replay(match):
        return await world.press_id(world.alice, await world.board(), f"replay:{match}")

    posted, lost = await play(), await play()
    with crashing((posts, "note_sent")):
        film = (await replay(posted)).response
    with crashing((posts, "release"), (Reply, "_answer_publicly")):
        await replay(lost)
    await world.skip(minutes=20)
    assert f"/{film.id})" in private(await replay(posted))
    assert (await replay(lost)).response.attachments


@pytest.mark.parametrize("is_noted_as_sent", [False, True])
async def test_a_tournaments_notices(world, crashing, is_noted_as_sent):
    def at(receipt):
        return crashing((receipts, receipt) if is_noted_as_sent else (posts, "note_sent"))

    def told(words):
        places = (world.channel, *world.channel.threads)
        messages = [message for place in places for message in world.public_messages(place)]
        return sum(words in each.content for each in messages if each.id != overview.id)

    async def come_back():
        await world.restart(down_for=3600)
        await world.wait(6)

    await allow_threads(world, False)  # In a thread, the board is the call.
    cup = Cup(world)
    await cup.open()
    overview = await cup.message()
    with at("note_told"):
        await cup.press(cup.organiser, "Start")
    with at("note_opened"):
        await come_back()
    await come_back()
    panel = (await cup.press(cup.organiser, "Manage")).response
    with at("note_end_told"):
        for label in ("Cancel tournament", "Yes, cancel it"):
            await world.click(cup.organiser, panel, label)
    await come_back()
    await come_back()
    assert world.sql("SELECT * FROM posts") == []
    assert [*map(told, ("has a bye", "place your fleets", "cancelled the"))] == [1, 1, 1]


@pytest.mark.parametrize("step", [(posts, "note_sent"), (receipts, "note_shown")])
async def test_a_tournaments_own_message(world, crashing, step):
    cup = Cup(world)
    with crashing(step):
        await cup.open(players=0)
    await world.wait(70)
    (message,) = world.public_messages()
    assert (await cup.message()).id == message.id
