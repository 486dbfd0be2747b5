"""How hard the top levels' fleets are to hunt, and how hard to guess.

python benchmarks/ai_fleets.py [RULES ...] [--count N] [--games N] [--fleets uniform]
"""

import argparse
import time
from collections import Counter

import numpy as np

from bot.game.rules import RULE_SETS, parse_rules
from bot.solver.leanings import trained_leanings
from bot.solver.simulator import FLEET_MODELS, play
from bot.solver.strategies.habits import habits_after
from bot.solver.strategies.trials import adaptive_trial, density_trial

REMEMBERED = 20


def figure(values):
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.2f}"


def bits_a_ship(fleets):
    """The entropy of a ship's placement, as far as this many fleets can show it."""
    lengths, bits = fleets[0].rules.lengths, []
    for length in lengths:
        ways = Counter(way for fleet in fleets for way in fleet.placements if way.length == length)
        shares = np.array(list(ways.values())) / ways.total()
        bits.append(-shares @ np.log2(shares))
    return np.mean(bits)


def share_guessed(fleet, earlier):
    """How much of it lies on the cells that the earlier fleets used most, as many as it has."""
    used = Counter(cell for other in earlier for cell in other.ship_at)
    return np.mean([cell in fleet.ship_at for cell, _ in used.most_common(len(fleet.ship_at))])


def shots(strategy, fleet, seed, history=()):
    """A trial takes the shots of a real game in half the time, where the rules allow one."""
    rules = fleet.rules
    if trained_leanings(rules).hunter is None or rules.names_hit_ship != rules.ships_may_touch:
        return play(strategy, fleet, seed, history).mean
    if strategy == "density":
        return len(density_trial(fleet, seed))
    return len(adaptive_trial(fleet, seed, habits_after(rules, tuple(history))))


def measure(rules, place, count, games_each):
    place(rules, -1)
    start = time.process_time()
    fleets = [place(rules, seed) for seed in range(count)]
    milliseconds = 1000 * (time.process_time() - start) / count
    remembered = min(REMEMBERED, count - 1)  # Or a fleet would be in its own history.
    earlier = [[fleets[game - n] for n in range(remembered, 0, -1)] for game in range(count)]
    games = range(count)
    seeds = [range(game, count * games_each, count) for game in games]
    held = Counter(cell for fleet in fleets for cell in fleet.ship_at)
    return (
        figure([shots("density", fleets[game], game) for game in games]),
        figure([np.mean([shots("adaptive", fleets[n], seed) for seed in seeds[n]]) for n in games]),
        figure([shots("adaptive", fleets[game], game, earlier[game]) for game in games]),
        f"{np.mean(list(map(share_guessed, fleets, earlier))):.0%}",
        f"{max(held.values()) / count:.0%}",
        f"{bits_a_ship(fleets):.2f}",
        f"{milliseconds:.0f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", type=parse_rules, help="default: all")
    parser.add_argument("--count", type=int, default=200, help="fleets in each rule set")
    parser.add_argument("--games", type=int, default=1, help="by `adaptive` against each fleet")
    parser.add_argument("--fleets", choices=FLEET_MODELS, default="elusive")
    options = parser.parse_args()
    print("| Rules | Fleets | density | adaptive | After 20 | Guessed | Top cell | Bits | ms |")
    for rules in options.rules or RULE_SETS.values():
        row = measure(rules, FLEET_MODELS[options.fleets], options.count, options.games)
        print(f"| {rules.name} | {options.fleets} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
