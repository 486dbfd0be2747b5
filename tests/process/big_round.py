"""Starts a full tournament's first round on a real `battleship run`, and watches Discord's side.

python -m tests.process.big_round [--players 128]
"""

import argparse
import asyncio
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.solver.warmup import warm_up
from tests.process.member import Member, reply_to
from tests.process.running import BotProcess
from tests.process.standin.server import StandIn
from tests.process.stored import Stored
from tests.process.waiting import until

_PLACING_TIME = timedelta(minutes=2)
_UNTOLD = (
    "SELECT count(*) FROM tournaments WHERE round = 0 OR shown_version != version"
    " OR EXISTS (SELECT 1 FROM posts WHERE kind IN ('news', 'call'))"
    " OR EXISTS (SELECT 1 FROM pairings WHERE match_id IS NULL AND decision IS NULL)"
)


async def big_round(discord, folder, players, postgres_url=None, launch=BotProcess):
    """Prints its figures, and returns the problems. On PostgreSQL, two processes share the work."""
    guild = discord.add_guild(*((1, 2) if postgres_url else ()))
    channel, members = discord.add_channel(guild), [Member(discord) for _ in range(players)]
    settings = [{}]
    if postgres_url:
        shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
        settings = [shared | {"SHARD_IDS": shard} for shard in "01"]
    first_seen = {}
    discord.watchers.append(lambda message: first_seen.setdefault(message, datetime.now(UTC)))
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(launch(discord, folder, **s)) for s in settings]
        for bot in bots:
            await bot.logged("Connected")
        stored = stack.enter_context(Stored(postgres_url or folder / "battleship.db"))
        organiser = Member(discord)
        message = await reply_to(await organiser.command(channel, "tournament"))
        for member in members:
            await reply_to(await member.press(message, "tournament_join"))
        await until(lambda: f"{players} players" in message.text, "the entries")
        began, before = datetime.now(UTC), discord.requests.total()
        for press in [await organiser.press(message, "tournament_start") for _ in range(2)]:
            await reply_to(press)
        await until(lambda: stored.rows(_UNTOLD) == [(0,)], "every call", seconds=60 + players)
        requests = discord.requests.total() - before
        matches = [stored.match(each) for (each,) in stored.rows("SELECT id FROM matches")]
        for user_id in matches[0].members.values():
            member = Member(discord, user_id)
            panel = await reply_to(await member.press(_board_of(discord, matches[0]), "place"))
            await reply_to(await member.press(panel, "ready"))
        await until(lambda: any(c.showing("fire") for c in guild.channels), "the first board")
        problems = [error for bot in bots for error in bot.errors]

    spare = []
    for match in matches:
        board = _board_of(discord, match)
        if match.display.parent_id != channel.id:
            problems.append(f"match {match.id} lacks its thread")
        told_at = first_seen[board]
        spare.append(match.clock.deadline - told_at)
    # Deadlines are stored in whole milliseconds.
    if min(spare) < _PLACING_TIME - timedelta(milliseconds=1):
        problems.append(f"a player was told with only {min(spare)} left")
    if any(not message.channel.guild for message in first_seen):
        problems.append("a DM was sent")
    if len(matches) != players // 2:
        problems.append(f"{len(matches)} matches began")
    if discord.statuses[429]:
        problems.append(f"{discord.statuses[429]} requests were over a rate limit")
    print(
        f"{len(matches)} matches opened in {(told_at - began).total_seconds():.0f} s with "
        f"{requests} requests, {discord.statuses[429]} of them rate limited. The least time that "
        f"anyone had to place, once told, was {min(spare).total_seconds():.1f} s."
    )
    return problems + discord.take_violations()


def _board_of(discord, match):
    return discord.channels[match.display.channel_id].messages[match.display.message_id]


async def _on_its_own(folder, players):
    async with StandIn() as discord:
        return await big_round(discord, folder, players)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=128)
    players = parser.parse_args().players
    warm_up()
    with TemporaryDirectory() as folder:
        problems = asyncio.run(_on_its_own(Path(folder), players))
    for problem in problems:
        print("FAIL", problem)
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
