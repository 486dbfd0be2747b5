import discord

from bot.service.matches import challenges
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms
from tests.chat.world import labels, private, text


async def listing(world, member):
    return private(await world.slash(member, "matches"))


async def match_in(world, channel_id, parent_id=None, one=None, other=None):
    one, other = one or world.alice.id, other or world.bob.id
    place = Place(world.guild.id, channel_id, parent_id)
    match, *_ = await challenges.challenge(world.db, place, one, other, ChosenTerms())
    await challenges.accept(world.db, match.id, other)


def private_thread(world, *members, known_to_the_bot=True):
    return world.simulator.private_thread(
        world.guild, world.channel, members, announced=known_to_the_bot
    )


async def test_a_match_is_listed_while_it_runs(world):
    assert "No match is running" in await listing(world, world.carol)
    await world.under_way()
    shown = await listing(world, world.carol)
    assert f"alice vs 🟠 bob**\n{world.channel.mention} · Classic · 2 shots" in shown
    await world.resign(world.bob)
    assert "No match is running" in await listing(world, world.carol)


async def test_a_hidden_channel_and_its_threads_are_left_out(world):
    hidden = {world.carol: discord.PermissionOverwrite(view_channel=False)}
    staff = world.guild.create_text_channel("staff", overwrites=hidden)
    await world.accepted(staff)
    admin = world.join("admin", manage_guild=True)
    await world.click(admin, (await world.slash(admin, "settings")).response, "Turn threads on")
    await world.slash(admin, "solo", staff)
    await world.slash(admin, "tournament", staff)
    shown = await listing(world, world.bob)
    assert staff.mention in shown
    assert staff.threads[0].mention in shown
    assert "open to join" in shown
    shown = await listing(world, world.carol)
    assert "No match is running" in shown
    assert "Tournament" not in shown


async def test_a_private_thread_is_listed_for_its_members_and_for_moderators(world):
    moderator = world.join("moderator", manage_threads=True)
    threads = [private_thread(world, world.alice, world.bob) for _ in range(2)]
    for thread in threads:
        await match_in(world, thread.id, world.channel.id)
    await world.env.settle()
    archived = world.simulator.channel_payload(threads[1])
    archived["thread_metadata"]["archived"] = True
    await world.emit("THREAD_UPDATE", archived)
    assert world.env.bot.get_channel(threads[1].id) is None
    for member, sees in [(world.bob, True), (moderator, True), (world.carol, False)]:
        shown = await listing(world, member)
        assert [thread.mention in shown for thread in threads] == [sees, sees]


async def test_pages_reach_every_match_past_many_hidden_ones(world):
    channels = [world.guild.create_text_channel(f"table-{n}") for n in range(11)]
    for n, channel in enumerate(channels):
        await match_in(world, channel.id, None, 100 + n, 200 + n)
        for user_id in (100 + n, 200 + n):
            world.sql(
                "INSERT INTO names (user_id, guild_id, name) VALUES (?, ?, ?)",
                user_id,
                world.guild.id,
                "*" * 32,
            )
    for n in range(11):
        await match_in(world, private_thread(world).id, world.channel.id, 300 + n, 400 + n)
    page = (await world.slash(world.carol, "matches")).response
    pages = [text(page)]
    while "Older" in labels(page):
        await world.click(world.carol, page, "Older")
        pages.append(text(page))
    assert [each.count("<#") for each in pages] == [0, 8, 3]
    assert all(channel.mention in "".join(pages) for channel in channels)
