"""How long a pair waits for its board while someone in the channel sends `/board` from a DM.

python -m benchmarks.shared_channel
"""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.solver.warmup import warm_up
from tests.process.member import reply_to, shown_move, to_move
from tests.process.running import BotProcess
from tests.process.seeding import seeding
from tests.process.standin.endpoints import EDIT
from tests.process.standin.server import StandIn
from tests.process.waiting import until

_SECONDS, _COMMANDS, _SHOTS = 20, 56, 4


async def _pester(member, commands):
    for _ in range(commands):
        await member.command(member.dm, "board")
        await asyncio.sleep(_SECONDS / commands)


async def _shoot_from_dms(match):
    """The seconds that each shot took to reach the channel."""
    waits = []
    for _ in range(_SHOTS):
        await asyncio.sleep(_SECONDS / (_SHOTS + 1))
        shooter, move = to_move(match.board, match.members), shown_move(match.board)
        cell, started = match.board.controls("fire")[0]["label"], time.monotonic()
        await reply_to(await shooter.command(shooter.dm, "fire", cell=cell))
        await until(lambda last=move: shown_move(match.board) > last, "the shot")
        waits.append(time.monotonic() - started)
    return waits


async def _measure(folder):
    async with StandIn(validate=False) as discord:
        guild, phases = discord.add_guild(), {}
        async with seeding(discord, folder / "battleship.db") as seeder:
            for commands in (0, _COMMANDS):
                channel = discord.add_channel(guild)
                phases[commands] = [await seeder.match(channel) for _ in range(2)]
        async with BotProcess(discord, folder) as bot:
            await bot.logged("Connected")
            await bot.logged("The solver is ready.")
            print("/board sent  edits  longest wait")
            for commands, (pestered, other) in phases.items():
                before = discord.requests[EDIT]
                _, waits = await asyncio.gather(
                    _pester(pestered.members[0], commands), _shoot_from_dms(other)
                )
                print(f"{commands:11}{discord.requests[EDIT] - before:7}{max(waits):12.2f} s")


if __name__ == "__main__":
    warm_up()
    with TemporaryDirectory() as folder:
        asyncio.run(_measure(Path(folder)))
