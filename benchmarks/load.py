"""Fires shots at a real `battleship run` through the stand-in for Discord, beside a floor.

python -m benchmarks.load [--seconds 60] [--only shots|growth|nuisance|stalls|memory]

With `--postgres SERVER_URL`, the shots are played on a new database there, by `--processes` bots.
"""

import argparse
import asyncio
import gc
import sys
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load_growth import measure_growth
from benchmarks.load_memory import measure_memory
from benchmarks.load_nuisance import measure_nuisance
from benchmarks.load_players import Players, restart_clocks, seed_running
from benchmarks.load_stalls import measure_stalls
from bot.render.boards import match_picture
from bot.solver.warmup import fill_cache
from bot.storage.matches import matches
from tests.process.running import BotProcess
from tests.process.seeding import seeding
from tests.process.standin.server import StandIn
from tests.storage.postgres import new_database

_FLOOR = (sys.executable, Path(__file__).with_name("floor_bot.py"))
_WARM_UP_SECONDS = 3
_MEGABYTE = 10**6


class PeakMemory:
    """The most that some processes and their children held together, ten samples a second."""

    def __init__(self, bots):
        self.megabytes = 0
        self._processes = [psutil.Process(bot.pid) for bot in bots]
        self._sampling = asyncio.create_task(self._sample())

    def stop(self):
        self._sampling.cancel()
        return self.megabytes

    async def _sample(self):
        while True:
            with suppress(psutil.Error):
                family = [each for one in self._processes for each in (one, *one.children())]
                held = sum(process.memory_info().rss for process in family)
                self.megabytes = max(self.megabytes, held / _MEGABYTE)
            await asyncio.sleep(0.1)


async def measure_shots(options, folder):
    """Prints the figures, and returns each target with whether it was met."""
    rate, seconds = options.rate, options.seconds
    async with StandIn(validate=False) as discord, AsyncExitStack() as stack:
        url = str(folder / "battleship.db")
        if options.postgres:
            url = stack.enter_context(new_database(options.postgres))
        async with seeding(discord, url) as seeder:
            seeded = await seed_running(discord, seeder, options.matches, options.processes)
            picture = _picture_of_median_size(seeder.tx, seeded)
            restart_clocks(seeder.tx, seeded, datetime.now(UTC))
        (folder / "floor.png").write_bytes(picture)
        players = Players(discord, seeded)
        gc.freeze()  # A collection in this process would be counted as the bot's delay.

        async with AsyncExitStack() as processes:
            shared = {"DATABASE_URL": url, "SHARD_COUNT": str(options.processes)}
            bots = [
                await processes.enter_async_context(
                    BotProcess(discord, folder, SHARD_IDS=str(n), **shared)
                )
                for n in range(options.processes)
            ]
            memory = PeakMemory(bots)
            for bot in bots:
                await bot.logged("Connected")
                await bot.logged("The solver is ready.")
            await players.open_private_boards()
            await players.fire(bots, rate, _WARM_UP_SECONDS)
            mixed = await players.fire(bots, rate, seconds)
            members = await players.fire(bots, rate, seconds / 3, solo=False)
            peak, errors = memory.stop(), [error for bot in bots for error in bot.errors]
        running = sum(not match.board.controls("rematch") for match in seeded)

        async with BotProcess(discord, folder, _FLOOR, ["floor.png"]) as empty:
            memory = PeakMemory([empty])
            await empty.logged("Connected")
            await players.fire([empty], rate, _WARM_UP_SECONDS)
            floor = await players.fire([empty], rate, seconds / 3, solo=False)
            floor_peak = memory.stop()
        problems = errors + discord.take_violations()

    solo = sum(match.is_solo for match in seeded)
    print(f"{len(seeded):,} matches, {solo} against the AI; {running:,} still running at the end.")
    print(f"In {len(players.ahead)} of them, one player fires ahead on a private board.")
    print(f"The floor answers with one fixed PNG of {len(picture):,} bytes, and nothing else.")
    print(f"{'':14}shots  a second  p50 ms  p99 ms  max ms  CPU ms a shot  requests a shot")
    for name, phase in (("all matches", mixed), ("members only", members), ("floor", floor)):
        print(
            f"{name:13}{len(phase.waits):6}{phase.rate:10.1f}{phase.milliseconds(0.5):8.1f}"
            f"{phase.milliseconds(0.99):8.1f}{phase.milliseconds(1):8.1f}"
            f"{phase.cpu_ms_a_shot:15.2f}{phase.requests_a_shot:17.2f}"
        )
    print("Requests besides the answers:", dict(mixed.other_requests))
    print("The p99 of each ten seconds:", *(f"{ms:.0f}" for ms in mixed.p99_by_stretch))
    print(
        f"Peak memory: {peak:.0f} MB, and {floor_peak:.0f} MB for the floor.",
        *problems[:10],
        sep="\n",
    )
    p99, slowest = mixed.milliseconds(0.99), max(mixed.milliseconds(1), members.milliseconds(1))
    ratio = members.cpu_ms_a_shot / floor.cpu_ms_a_shot
    failures = mixed.failures + members.failures + floor.failures + len(problems)
    return [
        (f"{rate} shots a second were sent: {mixed.rate:.1f}", mixed.rate >= 0.98 * rate),
        (f"no shot failed, and nothing was logged or refused: {failures}", not failures),
        (f"p99 under 500 ms: {p99:.0f} ms", p99 < 500),
        (f"nothing past 3 s: {slowest:.0f} ms", slowest <= 3000),
        (f"memory under 400 MB a process: {peak:.0f} MB", peak < 400 * options.processes),
        (f"CPU a shot between members at most 4 times the floor: {ratio:.2f}", ratio <= 4),
    ]


def _picture_of_median_size(tx, seeded):
    games = [matches.load(tx, match.id).game for match in seeded[:51]]
    pictures = sorted((match_picture(game.positions, game.turn).data for game in games), key=len)
    return pictures[len(pictures) // 2]


def main():
    parts = {
        "shots": measure_shots,
        "growth": measure_growth,
        "nuisance": measure_nuisance,
        "stalls": measure_stalls,
        "memory": measure_memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--matches", type=int, default=1000, help="running matches")
    parser.add_argument("--rate", type=int, default=40, help="shots a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--postgres", metavar="SERVER_URL", help="in place of SQLite, for shots")
    parser.add_argument("--processes", type=int, default=1, help="one shard each; needs --postgres")
    parser.add_argument("--finished", type=int, default=100_000, help="stored, for growth")
    parser.add_argument("--played", type=int, default=1000, help="matches played, for memory")
    options = parser.parse_args()
    fill_cache()
    targets = []
    for name in [options.only] if options.only else parts:
        with TemporaryDirectory() as folder:
            targets += asyncio.run(parts[name](options, Path(folder)))
        print(flush=True)
    for target, was_met in targets:
        print("pass" if was_met else "FAIL", target)
    sys.exit(not all(was_met for _, was_met in targets))


if __name__ == "__main__":
    main()
