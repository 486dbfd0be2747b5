"""Whether a real process holds on to memory as matches are played, each by two new members."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path
from statistics import linear_regression

import psutil

from tests.process.member import Member, reply_to, resign, start_match, to_move
from tests.process.running import BotProcess
from tests.process.standin.server import StandIn
from tests.process.waiting import until

_COUNTED = (sys.executable, "-P", Path(__file__).with_name("counted_bot.py"))
_SHOTS_A_MATCH = 8
# A match makes nine requests that count towards Discord's 50 a second.
_MATCHES_A_SECOND = 4
_BATCH = 50
# Less than one board's buttons, or one picture.
_MOST_KILOBYTES_A_MATCH = 10
# discord.py keeps each DM channel's rate limit for five minutes, so until then more is held.
_MATCHES_TO_LEVEL_OFF = 330 * _MATCHES_A_SECOND


async def measure_memory(options, folder):
    async with StandIn(validate=False) as discord:
        guild = discord.add_guild()
        channels = [discord.add_channel(guild) for _ in range(_BATCH)]
        async with BotProcess(discord, folder, _COUNTED) as bot:
            await bot.logged("Connected")
            await bot.logged("The solver is ready.")
            played, kilobytes, alive = range(_BATCH, options.played + 1, _BATCH), [], []
            for _ in played:
                await asyncio.gather(
                    *(
                        _play(discord, channel, delay=number / _MATCHES_A_SECOND)
                        for number, channel in enumerate(channels)
                    )
                )
                kilobytes.append(psutil.Process(bot.pid).memory_info().rss / 1000)
                alive.append(await _allocations(bot))
            assert bot.errors == []
    # Bounded caches take some 400 matches to fill, so the first half is left out.
    half = len(played) // 2
    for index in (0, half, -1):
        megabytes = kilobytes[index] / 1000
        print(f"After {played[index]} matches: {megabytes:.1f} MB, {alive[index]:,} allocations")
    slope = linear_regression(played[half:], kilobytes[half:]).slope
    words = f"memory grows by under {_MOST_KILOBYTES_A_MATCH} kB a match played: {slope:.1f} kB"
    targets = [(words, slope < _MOST_KILOBYTES_A_MATCH)]
    if played[half] >= _MATCHES_TO_LEVEL_OFF:
        kept = linear_regression(played[half:], alive[half:]).slope
        targets.append((f"a match leaves under one allocation behind: {kept:.2f}", kept < 1))
    return targets


async def _allocations(bot):
    start = len(bot.log)
    os.kill(bot.pid, signal.SIGUSR1)
    found = await until(lambda: re.search(r"(\d+) allocations", bot.log[start:]), "the count")
    return int(found[1])


async def _play(discord, channel, delay):
    await asyncio.sleep(delay)
    members = [Member(discord), Member(discord)]
    board = await start_match(channel, *members)
    for _ in range(_SHOTS_A_MATCH):
        await reply_to(await to_move(board, members).press(board, "fire"))
    await resign(board, members[0])
