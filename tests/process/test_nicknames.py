"""A server's nickname, and a group DM in which the same two members play."""

import pytest

from tests.process.member import Member, reply_to, resign, start_with_friend
from tests.process.seeding import seeding
from tests.process.test_friends import shoot


@pytest.mark.asyncio(loop_scope="module")
async def test_stats_in_a_group_do_not_show_a_servers_nickname(live):
    members = installer, friend = Member(live.discord), Member(live.discord)
    async with seeding(live.discord, live.stored.url) as seeder:
        await seeder.match(await live.new_channel(), members=members)
    live.stored.change(f"UPDATE names SET name = 'Skipper' WHERE user_id = {friend.id}")

    group = live.discord.add_conversation(installer, "group")
    await start_with_friend(group, installer, friend)
    for _ in range(2):
        board = await shoot(group, members, live.stored, hit=False)
    await resign(board, friend)
    stats = await reply_to(await installer.command(group, "stats"))
    assert f"**Against member{friend.id}:** 1 won" in stats.text
    assert not any("Skipper" in message.text for message in group.messages.values())
