"""Fails when discord.py drops a private name that the bot uses, even one that it only sets."""

import asyncio
from operator import attrgetter

import discord as library
import pytest

from bot.chat import discord_internals
from bot.chat.discord_internals import CONNECTION_LOST, Connection


@pytest.fixture
async def client(discord):
    before = discord_internals.addresses()
    discord_internals.use_addresses(discord.api_url, discord.gateway.url)
    intents = library.Intents(guilds=True)
    async with library.AutoShardedClient(intents=intents, shard_count=1, shard_ids=[0]) as client:
        attrgetter("http.connector", "_connection.shard_count", "_connection.shard_ids")(client)
        await client.login(discord.token)
        yield client
    discord_internals.use_addresses(*before)


async def test_a_connection_feeds_the_client_and_resumes(discord, client):
    guild = discord.add_guild()
    connection = await Connection.log_in(client, 0)
    while not client.get_guild(guild.id):
        await connection.receive()
    assert list(client.shards) == [0] and connection.has_session

    await discord.gateway.close(4000)
    with pytest.raises(CONNECTION_LOST):
        while True:
            await connection.receive()
    assert connection.close_code == 4000
    await connection.close()
    told = asyncio.ensure_future(client.wait_for("shard_disconnect", timeout=30))
    discord_internals.report_disconnect(client, 0)
    assert await told == 0

    connection = await connection.resume(at_sessions_address=True)
    while not await connection.receive():
        pass
    assert (discord.gateway.counts["identify"], discord.gateway.counts["resume"]) == (1, 1)
    discord_internals.forget_guild(client, client.get_guild(guild.id))
    assert not client.guilds


async def test_commands_go_and_come_back_after_a_second_login(discord, client):
    await discord_internals.undo_failed_login(client)
    await client.login(discord.token)
    tree = library.app_commands.CommandTree(client)

    @tree.command(description="Fire")
    async def fire(interaction):
        pass

    class Untranslated(library.app_commands.Translator):
        async def translate(self, string, locale, context):
            return None

    ours = await discord_internals.command_payloads(tree, Untranslated())
    await discord_internals.replace_commands(client, ours)
    assert [each["name"] for each in await discord_internals.fetch_commands(client)] == ["fire"]
