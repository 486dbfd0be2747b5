import os
import signal

from bot.game.records import EVERY, Leaderboard, Standing
from bot.service.servers import admin
from bot.storage.records import standings
from tests.process.forked import ForkedBot
from tests.process.seeding import seeding
from tests.process.standin.history import HISTORY
from tests.process.stored import Stored
from tests.process.waiting import until


async def test_each_is_posted_once_though_one_of_two_processes_is_killed_as_it_posts(
    postgres_url, discord, tmp_path
):
    channels = [discord.add_channel(discord.add_guild(n % 2, 2)) for n in range(12)]
    async with seeding(discord, postgres_url) as seeder:
        for channel in channels:
            guild_id = channel.guild.id
            row = {(Leaderboard(guild_id, "season-1", EVERY), 5): Standing(5, rating=1100, wins=1)}
            standings.save_all(seeder.tx, row)
            await admin.announce_in(seeder, guild_id, channel.id)
            await admin.start_season(seeder, guild_id, 2)

    def process(shard_id):
        return ForkedBot(
            discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(shard_id)
        )

    def kill(message):
        if message.channel in channels[1::2]:
            discord.watchers.remove(kill)
            os.kill(doomed.pid, signal.SIGKILL)

    owed = "SELECT 1 FROM posts WHERE kind = 'season'"
    discord.watchers.append(kill)
    async with process(0) as survivor, process(1) as doomed:
        await doomed.exit_code()
        with Stored(postgres_url) as stored:
            await until(lambda: len(stored.rows(owed)) == 6, "the survivor's announcements")
            # As after a long stop: the claims have run out, and Discord has forgotten the nonces.
            stored.change("UPDATE posts SET due_at = 0 WHERE kind = 'season'")
            for channel in channels:
                channel.nonces.clear()
            async with process(1) as successor:
                await until(lambda: not stored.rows(owed), "the rest")
    assert [len(channel.messages) for channel in channels] == [1] * 12
    assert discord.requests[HISTORY]
    assert not survivor.errors + successor.errors
