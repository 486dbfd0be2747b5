"""Whether skill ranks players as their shots do, luck averages zero, and reviews are quick.

python benchmarks/review.py [--games N] [RULES ...]
"""

import argparse
import itertools
import statistics
import time

from bot.game import Position
from bot.game.matches.match import fire_at
from bot.game.rules import RULE_SETS
from bot.solver.advice import advise
from bot.solver.chances import uniform_fleet
from bot.solver.review import review
from bot.solver.strategies import STRATEGIES
from bot.solver.warmup import warm_up

HINT_SECONDS = []


def take_the_hint(position, _seed, _history):
    """A hint counts the true chances and then does all that the Commodore's move does."""
    started = time.process_time()
    shot = advise(position).shots[0]
    HINT_SECONDS.append(time.process_time() - started)
    return shot


SLOW = {"hints": take_the_hint, "likeliest": STRATEGIES["likeliest"]}
QUICK = {name: STRATEGIES[name] for name in ("expert", "density", "parity", "hunt", "random")}
# Shots vary far more from game to game than skill does, and are cheaper to count.
GAMES_FOR_SHOTS = 100


def play(rules, shoot, seed):
    fleet, position = uniform_fleet(rules, seed), Position(rules)
    while not position.is_finished:
        position = fire_at(fleet, position, shoot(position, seed, ()))
    return position


def mean_and_error(values, digits=1):
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):5.{digits}f} ± {error:.{digits}f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", default=list(RULE_SETS))
    parser.add_argument("--games", type=int, default=6, help="for each rule set and player")
    options = parser.parse_args()
    warm_up()
    lucks, seeds = [], itertools.count(1)
    for rules in map(RULE_SETS.__getitem__, options.rules):
        seconds = []
        for name, shoot in (SLOW | QUICK).items():
            reviews = []
            for seed in itertools.islice(seeds, max(options.games, 2)):
                position = play(rules, shoot, seed)
                started = time.process_time()
                reviews.append(review(position))
                seconds.append(time.process_time() - started)
            lucks += [each.luck for each in reviews]
            mistakes = [sum(shot.is_mistake for shot in each.shots) for each in reviews]
            line = (
                f"{rules.name:<14}{name:<10}"
                f" skill {mean_and_error([each.skill for each in reviews])}"
                f" (lowest {min(each.skill for each in reviews):5.1f})"
                f"  mistakes {statistics.fmean(mistakes):4.1f}"
            )
            if name in QUICK:
                shots = [len(play(rules, shoot, seed).shots) for seed in range(GAMES_FOR_SHOTS)]
                line += f"  shots {mean_and_error(shots)}"
            print(line, flush=True)
        print(f"{rules.name}: the two slowest games took {sum(sorted(seconds)[-2:]):.1f} s")
    p99 = 1000 * statistics.quantiles(HINT_SECONDS, n=100)[-1]
    print(
        f"{len(HINT_SECONDS)} hints: p99 {p99:.0f} ms of CPU, most {1000 * max(HINT_SECONDS):.0f}"
    )
    print(f"Luck over {len(lucks)} games: {mean_and_error(lucks, 2)}")


if __name__ == "__main__":
    main()
