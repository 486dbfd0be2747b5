"""What the hardest typed texts cost: CPU time, and how long they hold the event loop.

Run `python -m benchmarks.readers`. It exits non-zero if any text takes 250 ms of CPU, or holds
the loop for 20 ms.
"""

import argparse
import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from random import Random
from time import process_time, thread_time
from typing import NamedTuple

from bot import languages
from bot.game.cells import read_cells
from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.notation.fleets import fleet_text, read_ships
from bot.game.notation.positions import position_text
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.service.errors import Refusal
from bot.service.solver_queue import compilation
from bot.service.start_times.reading import read_start
from bot.solver.chances import require_fit
from tests.game.notation import hostile
from tests.game.notation.boards import midgame

MOST_CPU_MS, MOST_HOLD_MS = 250, 20
# The slowest texts are timed again, and their best time counts: noise only ever adds.
TRIES = 3
GIL_TURN_SECONDS = 0.001


class Reader(NamedTuple):
    """Each job reads one text. `in_thread` is as the bot does it."""

    name: str
    ordinary: Callable[[], object]
    jobs: list[partial[object]]
    in_thread: bool = True


class Cost(NamedTuple):
    cpu: float
    hold: float


def readers(count: int) -> Iterator[Reader]:
    seeds = [(seed, rules) for seed in range(count) for rules in RULE_SETS.values()]
    game = partial(require_fit, position_text(midgame(DEFAULT_RULES, 0)[1]))
    for name, size in (("Position", hostile.FORM), ("Position file", hostile.FILE)):
        texts = [text for each in seeds for text in hostile.positions(*each, size)]
        texts += [f"rules: classic\n{text}"[:size] for text in hostile.repeats(size)]
        yield Reader(name, game, [partial(require_fit, text) for text in texts])

    fleets = [(text, rules) for seed, rules in seeds for text in hostile.fleets(seed, rules)]
    fleets += [(text, RULE_SETS["sea-battle"]) for text in hostile.repeats(hostile.FORM)]
    fleet = partial(read_ships, fleet_text(random_fleet(DEFAULT_RULES, Random(0))), DEFAULT_RULES)
    yield Reader("Fleet", fleet, [partial(read_ships, *each) for each in fleets])

    texts = [text for seed in range(len(seeds)) for text in hostile.options(seed)]
    texts += hostile.repeats(hostile.OPTION)
    cells = [partial(read_cells, text) for text in texts]
    yield Reader("Cells", partial(read_cells, "J1 J2 J3"), cells, in_thread=False)
    now = datetime(2027, 3, 3, 12, tzinfo=UTC)
    times = [partial(read_start, text, now) for text in texts]
    yield Reader("Start time", partial(read_start, "friday 8pm New York", now), times)


async def cost_of(job: Callable[[], object], in_thread: bool) -> Cost:
    """The hold is the most CPU that the process used between two turns of the loop.

    Unlike the wall clock, that leaves out what other programs take.
    """

    def read() -> float:
        began = thread_time()
        with suppress(RuleError, Refusal):
            job()
        return 1000 * (thread_time() - began)

    if not in_thread:
        return Cost(cpu := read(), cpu)
    last, hold = process_time(), 0.0
    reading = asyncio.get_running_loop().run_in_executor(None, read)
    while not reading.done():
        await asyncio.wait([reading], timeout=0.001)
        hold, last = max(hold, (now := process_time()) - last), now
    return Cost(reading.result(), 1000 * hold)


async def best_of(job: Callable[[], object], in_thread: bool) -> Cost:
    return Cost(*map(min, zip(*[await cost_of(job, in_thread) for _ in range(TRIES)], strict=True)))


async def measure(count: int, show_texts: bool) -> bool:
    print(f"{'ms':14}{'texts':>7}{'ordinary':>10}{'its hold':>10}{'most CPU':>10}{'most hold':>11}")
    passed = True
    for name, ordinary, jobs, in_thread in readers(count):
        usual = await best_of(ordinary, in_thread)
        costs = {job: await cost_of(job, in_thread) for job in jobs}
        worst = []
        retimed: set[partial[object]] = set()
        for measure in range(len(usual)):
            while (job := max(jobs, key=lambda each: costs[each][measure])) not in retimed:
                costs[job] = await best_of(job, in_thread)
                retimed.add(job)
            worst.append(job)
        cpu, hold = costs[worst[0]].cpu, costs[worst[1]].hold
        print(f"{name:14}{len(jobs):7}{usual.cpu:10.2f}{usual.hold:10.2f}{cpu:10.1f}{hold:11.1f}")
        for job in worst * show_texts:
            print(f"    {len(job.args[0])} characters: {job.args[0][:60]!r}…{job.args[0][-20:]!r}")
        passed &= cpu < MOST_CPU_MS and hold < MOST_HOLD_MS
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="for each rule set")
    parser.add_argument("--texts", action="store_true", help="show the worst texts")
    options = parser.parse_args()
    # As `battleship run` starts.
    compilation().result()
    languages.prepare()
    sys.setswitchinterval(GIL_TURN_SECONDS)
    gc.freeze()
    if not asyncio.run(measure(options.seeds, options.texts)):
        sys.exit(f"A text took {MOST_CPU_MS} ms of CPU, or held the loop for {MOST_HOLD_MS} ms.")


if __name__ == "__main__":
    main()
