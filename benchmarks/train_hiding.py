"""Trains the Admiral's fleets and `adaptive` against each other, into bot/solver/leanings.json.

    python benchmarks/train_hiding.py [RULES ...] [--check]

Each round the hider draws fleets, the hunter is taught the habit that fits them and then plays
them, and the hider leans further towards the traits that cost shots. The hunter has the last
lesson. It builds on no earlier run and every seed is fixed, so it gives the shipped file again.
"""

import argparse
import json
import sys

import numpy as np

from bot.game.position import Position
from bot.game.rules import RULE_SETS, parse_rules
from bot.solver.leanings import (
    LEANINGS_FILE,
    Placer,
    TrainedLeanings,
    Traits,
    board_name,
    has_boats,
    packing,
)
from bot.solver.strategies import expert
from bot.solver.strategies.beliefs import UNFOUND, believe, cases_of
from bot.solver.strategies.board import SLOTS, board_of, fitting, slot_of
from bot.solver.strategies.habits import habits_of_strangers
from bot.solver.strategies.trials import adaptive_trial

FIRST_SEED = 1 << 63  # The simulator's and the benchmarks' fleets all have lower seeds.
# Games a round, and each round's step: how far a trait's weight moves for each shot that it costs.
# A hunter gains so much from knowing where boats lie that long steps overshoot.
PLAN = (2000, (0.6, 0.6, 0.5, 0.4, 0.3, 0.3))
PLAN_WHEN_APART = (800, (0.2, 0.2, 0.15, 0.15))
LIKELY_COST = 0.5  # In shots. A trait that seems to cost much more than this is partly luck.


def count_traits(traits, fleets, names):
    return np.array([[its[name] for name in names] for its in map(traits.of, fleets)], float)


def habit_of(traits, leaning, fleets):
    """The leaning's pairs, and the odds for ships alone at which the beliefs expect `fleets`."""
    counts = count_traits(traits, fleets, traits.alone)
    spread = np.cov(counts.T) + 0.03 * np.eye(len(traits.alone))
    holds, slots = np.array(list(traits.alone.values())), [slot_of(way) for way in traits.ways]
    board = board_of(Position(traits.rules))
    claims = fitting(*board)
    cases = cases_of(board.lengths, board.marks, claims)
    weights, table = np.zeros(len(holds)), np.zeros((1, traits.lengths.max() + 1, SLOTS))
    for _ in range(200):  # Newton's method, damped.
        table[0, traits.lengths, slots] = np.exp(weights @ holds)
        ships, _ = believe(board.gap, board.lengths, board.marks, claims, cases, table, np.zeros(1))
        shortfall = counts.mean(axis=0) - holds @ ships[UNFOUND, traits.lengths, slots]
        weights += 0.15 * np.linalg.solve(spread, shortfall - 0.002 * weights)
    pairs = rounded(traits.paired, [leaning.get(name, 0) for name in traits.paired])
    return rounded(traits.alone, weights) | pairs


def trait_costs(counts, shots):
    """By ridge regression. For odds like a leaning's, this is the natural gradient."""
    counts = counts - counts.mean(axis=0)
    ridge = shots.var() / LIKELY_COST**2 * np.eye(counts.shape[1])
    return np.linalg.solve(counts.T @ counts + ridge, counts.T @ (shots - shots.mean()))


def rounded(names, weights):
    """Rounding keeps the last bits of one machine's arithmetic out of the next round."""
    return {name: round(float(weight), 2) + 0 for name, weight in zip(names, weights, strict=True)}


def train(rules):
    traits = Traits(rules)
    games, steps = PLAN if rules.ships_may_touch else PLAN_WHEN_APART
    names = [*traits.alone, *traits.paired]
    start = packing(rules) if has_boats(rules) else {}
    leaning = rounded(names, [start.get(name, 0) for name in names])

    for done, step in enumerate((*steps, None)):
        placer, first = Placer(traits, leaning), FIRST_SEED + done * games
        fleets = {seed: placer.fleet(seed) for seed in range(first, first + games)}
        lesson = habit_of(traits, leaning, fleets.values())
        if step is None:
            break
        habits = habits_of_strangers(rules, lesson)
        shots = np.array([len(adaptive_trial(f, seed, habits)) for seed, f in fleets.items()])
        counts = count_traits(traits, fleets.values(), names)
        error = shots.std() / len(shots) ** 0.5
        print(f"{rules.name} {done + 1}: {shots.mean():.2f} ± {error:.2f} shots", flush=True)
        leaning = rounded(names, list(leaning.values()) + step * trait_costs(counts, shots))
    return TrainedLeanings(leaning, lesson)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", type=parse_rules, help="default: all")
    parser.add_argument("--check", action="store_true", help="compare with the file; don't write")
    options = parser.parse_args()
    # Of the rule sets that share a board, the first is the one that is played.
    played = {board_name(rules): rules for rules in reversed(RULE_SETS.values())}
    for board in dict.fromkeys(map(board_name, options.rules or RULE_SETS.values())):
        if expert.is_crowded(played[board]):
            print(f"{played[board].name} is too crowded for the beliefs to fit a habit by.")
            continue
        learnt = train(played[board])._asdict()
        boards = json.loads(LEANINGS_FILE.read_text(encoding="utf-8"))
        if not options.check:
            text = json.dumps(dict(sorted((boards | {board: learnt}).items())), indent=1)
            LEANINGS_FILE.write_text(text + "\n", encoding="utf-8")
        elif learnt != boards.get(board):
            sys.exit(f"{played[board].name}: this is not what {LEANINGS_FILE.name} holds.")


if __name__ == "__main__":
    main()
