"""The demo's simulated server, and the page that shows it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord import Env, GuildHandle, MemberActor, Preview

from bot.app import create_bot
from bot.chat.client import BattleshipBot
from bot.cli.demo import page
from bot.cli.demo.clock import Clock
from bot.settings import Settings
from bot.storage.engine.database import Database

# The first hint may have to wait for the solver to compile.
_PATIENCE_SECONDS = 300
_CANNOT_MESSAGE_USER = 50007
_OTHER_MEMBERS = ("Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi")


@asynccontextmanager
async def demo_server(port: int | None = None, locale: str = "en-US") -> AsyncIterator[Preview]:
    async with AsyncExitStack() as stack:
        path = str(Path(stack.enter_context(TemporaryDirectory()), "demo.db"))
        # Built without reading the environment, so the host's real database is never touched.
        bot = create_bot(Settings.model_construct(database_url=path))
        assert isinstance(bot, BattleshipBot)
        stack.push_async_callback(bot.close)
        clock = Clock()
        bot.tree.add_command(clock.command())
        env = await stack.enter_async_context(simcord.run(bot, settle_timeout=_PATIENCE_SECONDS))

        guild = env.create_guild("Harbour", preferred_locale=locale)
        members = _add_members(env, guild)
        # The page shows one channel, so threads are forbidden and DMs count as closed.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel(
            "battleship", overwrites={guild.default_role: no_threads}
        )
        env.inject_error(
            "POST", "/users/@me/channels", status=403, code=_CANNOT_MESSAGE_USER, times=None
        )
        page.forward_posts(env, guild.create_text_channel("news"), channel)
        assert bot.user is not None
        await bot.user.edit(username="Battleship")
        await env.settle()

        preview = env.preview(channel, viewers=members, layout="channel", locale=locale, port=port)
        page.watch_interactions(preview, locale)
        page.mend_messages(env)
        db = Database(path, env.now)
        stack.push_async_callback(db.close)
        # An empty context keeps these on real time. On the simulator's, ten minutes of waiting
        # would count as the browser's silence, and close its page.
        await asyncio.create_task(stack.enter_async_context(preview), context=Context())
        stack.callback(asyncio.create_task(clock.run(preview, db), context=Context()).cancel)
        yield preview


def _add_members(env: Env, guild: GuildHandle) -> list[MemberActor]:
    """Each new role goes below the last, so both Alice and the bot can give the champion's."""
    admin = guild.create_role(
        "Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
    )
    guild.create_role("Champion", color=discord.Colour.gold().value)
    alice = guild.add_member(env.create_user("Alice"), roles=[admin])
    return [alice, *(guild.add_member(env.create_user(name)) for name in _OTHER_MEMBERS)]
