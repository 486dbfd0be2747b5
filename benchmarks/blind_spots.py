"""What the Admiral's fleets cost one who plays it ten times, and one who sees through them.

python benchmarks/blind_spots.py [HUNTER ...] [--series N] [--games N] [--rules RULES] [--seed N]
"""

import argparse
import time
from collections import Counter
from functools import cache, lru_cache
from random import Random

import numpy as np
from ai_fleets import figure

from bot.game.cells import MAX_SIZE, Cell
from bot.game.hunt import Hunt
from bot.game.placement import placement_over
from bot.game.rules import parse_rules
from bot.solver.chances import uniform_fleet
from bot.solver.kernels import CELLS, cell_at
from bot.solver.leanings import Traits
from bot.solver.levels import LEVELS
from bot.solver.strategies.board import slot_of
from bot.solver.strategies.habits import HabitMixture, habits_after, no_habit
from bot.solver.strategies.quick_density import NOT_FIRED
from bot.solver.strategies.stand_in import StandIn, slots_of
from bot.solver.strategies.trials import adaptive_trial, density_trial

MATCHES = 10
FOLDS = 10
INFORMED_GAMES = 4


@cache
def ways_of(rules):
    return Traits(rules).ways


def density(fleet, seed, hunts):
    return density_trial(fleet, seed)


def person(fleet, seed, hunts):
    """A model: fond of one colour, a diagonal and the top, and slow to try the border."""
    rows, columns = np.divmod(np.arange(CELLS), MAX_SIZE)
    border = (rows % (MAX_SIZE - 1) == 0) | (columns % (MAX_SIZE - 1) == 0)
    likings = 1.5 * ((rows + columns) % 2 == 0) + 1.5 * (rows == columns) - rows / 8 - 0.8 * border
    return hunt_by(StandIn(fleet.rules, 2.0, likings), fleet, seed)


def sweeper(fleet, seed, hunts):
    """Bait: one colour from the top down, the same each time, to draw the ships to the bottom."""
    rows, columns = np.divmod(np.arange(CELLS), MAX_SIZE)
    likings = 300.0 * ((rows + columns) % 2 == 0) - 3.0 * np.arange(CELLS)
    return hunt_by(StandIn(fleet.rules, 2.0, likings), fleet, seed)


def hunt_by(hunter, fleet, seed):
    (fired_at,) = hunter.hunt(slots_of(fleet)[None], np.random.default_rng(seed))
    return [cell_at(cell) for cell in fired_at.argsort() if fired_at[cell] != NOT_FIRED]


def adaptive(fleet, seed, hunts):
    return adaptive_trial(fleet, seed, habits_after(fleet.rules, tuple(its.fleet for its in hunts)))


def contrary(fleet, seed, hunts):
    """Expects ships where it has been looking late."""
    lateness = sum(map(reached_at, hunts), 0 * no_habit(fleet.rules).weights) / max(len(hunts), 1)
    return adaptive_trial(fleet, seed, HabitMixture(np.exp(0.03 * lateness), np.zeros(1)))


@lru_cache(MATCHES)
def reached_at(hunt):
    order = {cell: number for number, cell in enumerate(hunt.cells)}
    reached = 0 * no_habit(hunt.fleet.rules).weights
    for way in ways_of(hunt.fleet.rules):
        reached[0, way.length, slot_of(way)] = min(order.get(c, len(order)) for c in way.cells)
    return reached


HUNTERS = {hunter.__name__: hunter for hunter in (density, person, sweeper, adaptive, contrary)}


def mean_shots(hunter, fleet, hunts, games, rng):
    """Most of a game's length is luck, so a fleet is hunted several times. Also the last hunt."""
    played = [hunter(fleet, rng.getrandbits(62), hunts) for _ in range(games)]
    return np.mean(list(map(len, played))), Hunt(fleet, tuple(played[-1]))


def ten_matches(hunter, place, games, rng):
    shots, hunts = [], []
    for _ in range(MATCHES):
        mean, hunt = mean_shots(hunter, place(rng.getrandbits(62), hunts), hunts, games, rng)
        shots.append(mean)
        hunts.append(hunt)
    return shots, [hunt.fleet for hunt in hunts]


def habit_of(fleets):
    """Each placement's count with its mirror images, times how far its cells are favoured."""
    rules = fleets[0].rules
    used = Counter(way for fleet in fleets for way in fleet.placements)
    held = Counter((way.length, cell) for way in used.elements() for cell in way.cells)
    weights = no_habit(rules).weights.copy()
    for way in ways_of(rules):
        images = [way.cells]
        for turn in range(7):
            cells = (
                images[-1] if turn == 3 else [Cell(rules.size - 1 - r, c) for r, c in images[-1]]
            )
            images.append([Cell(column, row) for row, column in cells])
        over = [1 + sum(held[way.length, cell] for cell in cells) for cells in images]
        count = 1 + sum(used[placement_over(cells)] for cells in images)
        weights[0, way.length, slot_of(way)] = count * over[0] / np.mean(over)
    return HabitMixture(weights, np.zeros(1))


def informed(series, rng):
    """The shots of one who has counted where the other series' fleets lay, from the second on."""
    shots = []
    for fold in range(FOLDS):
        habit = habit_of([f for n, its in enumerate(series) if n % FOLDS != fold for f in its[1:]])
        for its in series[fold::FOLDS]:
            trials = (
                adaptive_trial(f, rng.getrandbits(62), habit) for f in its[1:] * INFORMED_GAMES
            )
            shots.append(np.mean(list(map(len, trials))))
    return shots


def measure(hunter, rules, count, games, rng):
    seconds = []

    def admirals(seed, hunts):
        start = time.thread_time()
        fleet = LEVELS["admiral"].place_fleet(rules, seed, hunts)
        seconds.append(time.thread_time() - start)
        return fleet

    def uniform(seed, hunts):
        return uniform_fleet(rules, seed)

    ten_matches(hunter, admirals, 1, rng)  # Loads the kernels.
    seconds.clear()
    plain = [ten_matches(hunter, uniform, 1, rng)[0] for _ in range(2 * count)]
    shots, fleets = zip(
        *(ten_matches(hunter, admirals, games, rng) for _ in range(count)), strict=True
    )
    return (
        figure(np.mean(plain, axis=1)),
        figure([its[0] for its in shots]),
        figure(np.mean(shots, axis=1)),
        figure(informed(fleets, rng)),
        f"{1000 * np.mean(seconds):.0f}, {1000 * np.percentile(seconds, 99):.0f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hunters", nargs="*", help=f"default: {', '.join(HUNTERS)}")
    parser.add_argument("--series", type=int, default=50, help="of ten matches, for each hunter")
    parser.add_argument("--games", type=int, default=4, help="against each fleet")
    parser.add_argument("--rules", type=parse_rules, default="classic")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    blind, rng = no_habit(options.rules), Random(options.seed)
    seeds = [rng.getrandbits(62) for _ in range(options.series * MATCHES * INFORMED_GAMES)]
    usual = [len(adaptive_trial(uniform_fleet(options.rules, seed), seed, blind)) for seed in seeds]
    print(f"The informed hunter, where it knows that fleets are uniform: {figure(usual)}")
    print("| Hunter | Uniform fleets | First match | Ten matches | Informed | ms: mean, p99 |")
    for name in options.hunters or HUNTERS:
        row = measure(
            HUNTERS[name],
            options.rules,
            options.series,
            options.games,
            Random(f"{name} {options.seed}"),
        )
        print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
