"""`/wait`, which only the demo has: it moves the simulated clock on.

As in page.py, a jump takes simcord's `backend`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import discord
from discord import app_commands
from simcord import Env, Preview, SetupError

from bot.cli.demo import page
from bot.game.posts import SWEPT
from bot.game.servers import Shards
from bot.service.transactions import writes
from bot.service.upkeep.upkeep import BUSY_INTERVAL, IDLE_INTERVAL
from bot.storage import posts, tournaments
from bot.storage.engine.database import Database, Transaction
from bot.storage.upkeep import schedule

_SHARDS = Shards(1, (0,))


class Clock:
    """The simulator lets no handler run its timers, so the command leaves that to `run`."""

    def __init__(self) -> None:
        self._wanted: asyncio.Queue[datetime] = asyncio.Queue()

    def command(self) -> app_commands.Command[Any, ..., None]:
        @app_commands.command(description="Demo only: move the clock on, by default one minute")
        async def wait(
            interaction: discord.Interaction,
            minutes: app_commands.Range[int, 0, 600] = 0,
            hours: app_commands.Range[int, 0, 240] = 0,
            days: app_commands.Range[int, 0, 31] = 0,
        ) -> None:
            span = timedelta(days=days, hours=hours, minutes=minutes) or timedelta(minutes=1)
            until = discord.utils.utcnow() + span
            when = discord.utils.format_dt(until, "F")
            await interaction.response.send_message(f"⏩ {when}", ephemeral=True)
            self._wanted.put_nowait(until)

        return wait

    async def run(self, preview: Preview, db: Database) -> None:
        env, guild = preview.env, preview.channel.guild
        assert guild is not None
        while True:
            until = await self._wanted.get()
            while env.now() < until:
                stop = await _next_stop(db, guild.id, until)
                await _between_actions(partial(_jump, env, stop))
            await _between_actions(partial(page.refresh, preview))


@writes
def _next_stop(tx: Transaction, guild_id: int, until: datetime) -> datetime:
    """When something next falls due. The bot counts as up till then, or it would give time back."""
    due = [
        *schedule.soonest(tx, _SHARDS, until).values(),
        *(due_at for _id, due_at in tournaments.due(tx, _SHARDS, until)),
        *(post.due_at for post in posts.of_guild(tx, guild_id, SWEPT) if post.due_at),
    ]
    stop = min(until, max(min(due, default=until), tx.now + BUSY_INTERVAL))
    schedule.beat(tx, _SHARDS, expected_by=stop + IDLE_INTERVAL)
    return stop


async def _jump(env: Env, stop: datetime) -> None:
    """`advance_time` alone would sit through every round of the sweep on the way."""
    await env.settle()
    env.backend.advance_clock(max(0, (stop - env.now()).total_seconds()))
    await env.settle()


async def _between_actions(operation: Callable[[], Awaitable[None]]) -> None:
    """The simulator refuses one operation during another, such as the command that asked."""
    while True:
        try:
            return await operation()
        except SetupError:
            await asyncio.sleep(0.05)
