import discord

from tests.chat.tournaments.cup import Cup
from tests.chat.world import private, text


async def titles_board(world, member):
    board = (await world.slash(member, "leaderboard")).response
    await world.choose(member, board, "Rank by", "titles")
    return board


async def test_a_champion_is_ranked_and_the_final_table_opens_for_those_who_could_watch(world):
    board = await titles_board(world, world.bob)
    assert "Win a tournament here" in text(board)
    assert "No tournament" in private(await world.click(world.bob, board, "Past tournaments"))
    cup = Cup(world)
    await cup.start()
    ended = await cup.play_out()

    outsider = world.join("dora")
    board = await titles_board(world, outsider)
    assert f"🥇 {world.shown(world.alice)} **1 title**" in text(board)
    listed = await world.click(outsider, board, "Past tournaments")
    assert f"3 players · 🏆 {world.shown(world.alice)}" in private(listed)

    async def final_table(member, listed):
        return private(await world.choose(member, listed.response, "Open a final", str(ended.id)))

    table = await final_table(outsider, listed)
    assert "is the champion!" in table
    assert all(f"`{place}.`" in table for place in (1, 2, 3))

    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = world.guild.create_text_channel("staff", overwrites=hidden)
    world.sql("UPDATE tournaments SET channel_id = ?", staff.id)
    assert "you can't see" in await final_table(outsider, listed)
    theirs = await world.click(world.carol, board, "Past tournaments")
    assert "is the champion!" in await final_table(world.carol, theirs)
    world.simulator.delete_channel(staff.id)
    assert await final_table(outsider, listed) == table
