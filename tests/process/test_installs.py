"""Servers and channels that are not as the invite link would have made them."""

import pytest

from tests.process.member import Member, reply_to, to_move

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_server_with_only_the_commands_is_given_the_invite_link(live):
    guild = live.discord.add_guild()
    live.discord.guilds.remove(guild)
    guild.has_bot = False
    channel, member = live.discord.add_channel(guild), Member(live.discord)
    for command in ("challenge", "solo", "settings"):
        told = (await reply_to(await member.command(channel, command))).text
        assert "scope=bot&permissions=52224" in told
        assert "View Channel" not in told
    assert (await reply_to(await member.command(channel, "daily"))).attachments


async def test_a_voice_channels_chat_needs_connect(live):
    channel = live.discord.add_channel(live.discord.add_guild(), is_voice=True)
    await live.discord.announce(channel.guild)
    assert (
        "**Connect**" in (await reply_to(await Member(live.discord).command(channel, "solo"))).text
    )


async def test_nobody_is_challenged_where_they_cannot_see_it(live):
    channel, absent = await live.new_channel(), Member(live.discord)
    channel.hidden_from.add(absent.id)
    asked = await Member(live.discord).command(channel, "challenge", opponent=absent.id)
    assert "can't see this channel" in (await reply_to(asked)).text


async def test_a_row_tap_keeps_the_picture(live):
    match = await live.new_match()
    await reply_to(await match.fire())
    row = match.board.controls("row")[5]
    await reply_to(await to_move(match.board, match.members).press(match.board, row))
    assert match.board.controls("fire")[0]["label"] == "F1"
    assert match.board.attachments
