"""ALLOWED_GUILD_IDS."""

import discord

from bot.settings import Settings
from tests.chat.members.test_privacy import tables_holding
from tests.chat.world import labels, private, text


def test_the_setting_takes_ids_as_people_list_them(monkeypatch):
    monkeypatch.setenv("ALLOWED_GUILD_IDS", '"12, 34;56"  # ours')
    assert Settings().allowed_guild_ids == [12, 34, 56]


async def test_another_server_is_refused_and_leaves_no_trace(world):
    await world.restart(allowed_guild_ids=[world.guild.id])
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    stranger = elsewhere.add_member(world.env.create_user("stranger"))
    await world.wait(6)
    for command in ("challenge", "solo", "daily", "assistant", "help"):
        assert "private" in private(await stranger.slash(channel, command))
    assert "private" in text((await stranger.user.slash("solo")).response)
    await world.wait(66)
    assert not any(tables_holding(world, each.id) for each in (elsewhere, channel, stranger))

    await world.carol.user.slash("solo")
    assert tables_holding(world, world.carol.id)
    await world.under_way()
    assert (await world.match()).game


async def test_narrowing_the_list_holds_a_servers_matches_and_erases_nothing(world):
    await world.under_way()
    before = await world.match()
    await world.restart(allowed_guild_ids=[1])
    assert "private" in private(await world.slash(world.alice, "board"))
    assert "Erase my data" in labels((await world.slash(world.alice, "forget-me")).response)
    for _ in range(2):
        await world.skip(days=31)
    await world.restart()
    await world.wait(6)
    after = await world.match()
    assert (after.ending, after.game) == (None, before.game)
    with world.env.time_context():
        assert after.clock.deadline > discord.utils.utcnow()
