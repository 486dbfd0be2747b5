import os
import signal

from tests.process.forked import ForkedBot
from tests.process.member import Member, reply_to
from tests.process.stored import Stored
from tests.process.waiting import until

_NEVER = 2**45


def is_of_a_match(message):
    return " vs " in message.text.partition("\n")[0]


async def test_a_match_has_one_message_though_the_sweep_finds_it_half_opened(discord, tmp_path):
    channel, organiser = discord.add_channel(discord.add_guild()), Member(discord)

    def kill(message):
        if is_of_a_match(message):
            discord.watchers.remove(kill)
            os.kill(doomed.pid, signal.SIGKILL)

    async with ForkedBot(discord, tmp_path) as doomed:
        await doomed.logged("Connected")
        message = await reply_to(await organiser.command(channel, "tournament", format="knockout"))
        for _ in range(4):
            await reply_to(await Member(discord).press(message, "tournament_join"))
        discord.watchers.append(kill)
        await organiser.press(message, "tournament_start")
        await doomed.exit_code()

    with Stored(tmp_path / "battleship.db") as stored:
        stored.change(
            "UPDATE matches SET catch_up_at = 0", f"UPDATE tournaments SET due_at = {_NEVER}"
        )
        async with ForkedBot(discord, tmp_path) as bot:
            unshown = "SELECT 1 FROM matches WHERE message_id IS NULL"
            await until(lambda: not stored.rows(unshown), "the sweep")
            stored.change("UPDATE tournaments SET due_at = 0")
            await until(lambda: not stored.rows("SELECT 1 FROM posts WHERE kind = 'call'"), "calls")
        match_ids = stored.rows("SELECT id FROM matches")
        displays = [stored.match(match_id).display for (match_id,) in match_ids]
    assert sum(map(is_of_a_match, channel.messages.values())) == len(displays) > 0
    for display in displays:
        assert discord.channels[display.channel_id].messages[display.message_id].controls("place")
    assert not bot.errors, bot.log
