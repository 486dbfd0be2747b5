from tests.chat.world import text


async def marked(world, reader):
    table = text((await world.slash(reader, "leaderboard")).response)
    return [line.split()[1] for line in table.splitlines() if "left the server" in line]


async def test_a_member_who_has_left_is_marked_until_they_are_seen_there_again(world):
    leaver, _ = await world.under_way()
    world.guild.remove_member(leaver)
    await world.wait(130)
    await world.slash(world.carol, "challenge", opponent=leaver.user)
    assert await marked(world, world.carol) == [leaver.name]
    back = world.guild.add_member(leaver.user)
    await world.slash(back, "solo")
    assert await marked(world, world.carol) == []

    world.sql("INSERT INTO departures VALUES (?, ?)", leaver.id, world.guild.id)
    assert await marked(world, back) == []
    assert await marked(world, world.carol) == []
