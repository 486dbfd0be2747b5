"""CPU time for each picture, beside Pillow only saving the same pixels as a PNG.

Run `python benchmarks/pictures.py`. It exits non-zero if a match picture takes over 10 ms.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from random import Random
from statistics import fmean
from time import process_time

from PIL import Image

from bot.game.fleet import random_fleet
from bot.game.matches.match import Match
from bot.game.rules import DEFAULT_RULES, RULE_SETS, RuleSet
from bot.render.boards import final_picture, fleet_picture, match_picture, prepare
from bot.render.captions import ENEMY_FLEET, YOUR_FLEET, titles_by_name
from bot.render.heatmaps import heatmap_picture
from bot.render.picture import Picture
from bot.render.replay import replay_picture

LIMIT_MS = 10
ALPHABETS = ("abcdefghijklmnopqrstuvwxyzéłñ ", "абвгдеёжзийклмнопрстуфхцчшщыэюя ")
BASELINE_SAMPLES = 10
FASTEST_LEVEL, DEFAULT_LEVEL = 1, 6


def random_match(rules: RuleSet, rng: Random) -> list[Match]:
    """Every stage of a match of random shots, which makes for crowded boards."""
    stages = [Match.of((random_fleet(rules, rng), random_fleet(rules, rng)), first=0)]
    while (match := stages[-1]).winner is None:
        stages.append(match.fire(rng.choice(match.positions[match.turn].open_cells)))
    return stages


def new_name(rng: Random) -> str:
    return "".join(rng.choices(rng.choice(ALPHABETS), k=rng.randint(3, 32))).title()


def between_members(match: Match, names: tuple[str, str]) -> Picture:
    turns, titles = match.last_turns(2), titles_by_name(names)
    return match_picture(match.positions, match.turn, turns=turns, titles=titles)


def against_ai(match: Match) -> Picture:
    turns, titles = match.last_turns(2), (YOUR_FLEET, ENEMY_FLEET)
    return match_picture(match.positions, 0, turns=turns, titles=titles, own_fleet=match.fleets[0])


def cpu_ms(jobs: Sequence[Callable[[], object]]) -> float:
    start = process_time()
    for job in jobs:
        job()
    return (process_time() - start) * 1000 / len(jobs)


def pillow_ms(pictures: Sequence[Picture], level: int) -> float:
    """Each picture is saved in its own mode: on its palette, or RGB if it has none."""
    images = [Image.open(BytesIO(picture.data)).copy() for picture in pictures]
    return cpu_ms([partial(image.save, BytesIO(), "PNG", compress_level=level) for image in images])


def report(name: str, jobs: Sequence[Callable[[], Picture]]) -> float:
    """Each job is timed on its first run, so pieces not yet prepared are paid for."""
    cost = cpu_ms(jobs)
    pictures = [job() for job in jobs[:: max(1, len(jobs) // BASELINE_SAMPLES)]]
    fastest, default = (pillow_ms(pictures, level) for level in (FASTEST_LEVEL, DEFAULT_LEVEL))
    size = fmean(len(picture.data) for picture in pictures) / 1000
    print(f"{name:24}{cost:8.1f}{size:8.0f}{fastest:20.1f}{default:12.1f}")
    return cost


def main() -> int:
    rng = Random(1)
    print(f"prepare(): {cpu_ms([prepare]):.0f} ms")
    print(f"{'Mean for one':24}{'CPU ms':>8}{'kB':>8}{'Pillow ms, fastest':>20}{'default':>12}")
    costs = []
    for rules in RULE_SETS.values():
        stages = random_match(rules, rng)
        jobs = [partial(between_members, match, ("Alice", "Bob")) for match in stages]
        costs.append(report(f"match, {rules.name}", jobs))

    stages = random_match(DEFAULT_RULES, rng)
    jobs = [partial(between_members, match, (new_name(rng), new_name(rng))) for match in stages]
    costs.append(report("match, new names", jobs))
    costs.append(report("match, against the AI", [partial(against_ai, match) for match in stages]))
    some, end = stages[::10], stages[-1]
    chances = [[rng.random() for _ in range(10)] for _ in range(10)]
    report("final", [partial(final_picture, match) for match in some])
    report("fleet", [partial(fleet_picture, match.fleets[0], match.positions[1]) for match in some])
    report("heatmap", [partial(heatmap_picture, match.positions[0], chances) for match in some])
    report(f"replay, {end.move} shots", [partial(replay_picture, end)])
    return int(max(costs) > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
