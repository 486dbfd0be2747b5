import pytest

from tests.chat.world import text


@pytest.fixture
async def leaver(world):
    first, _ = await world.under_way()
    world.guild.remove_member(first)
    await world.wait(130)
    assert await marked(world) == [first.name]
    return first


async def marked(world):
    table = text((await world.slash(world.carol, "leaderboard")).response)
    return [line.split()[1] for line in table.splitlines() if "left the server" in line]


async def test_being_named_from_outside_does_not_bring_them_back(world, leaver):
    await world.slash(world.carol, "challenge", opponent=leaver.user)
    assert await marked(world) == [leaver.name]


@pytest.mark.parametrize("command", ["leaderboard", "solo"])
async def test_the_mark_goes_when_they_are_seen_again(world, leaver, command):
    back = world.guild.add_member(leaver.user)
    assert "left the server" not in text((await world.slash(back, command)).response)
    assert await marked(world) == []
