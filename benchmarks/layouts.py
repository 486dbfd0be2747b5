"""Counts every layout of each rule set, against published figures, and times uniform fleets.

python benchmarks/layouts.py
"""

import sys
import time
from dataclasses import replace
from random import Random

from bot.game import Position
from bot.game.fleet import random_fleet
from bot.game.rules import RULE_SETS
from bot.solver.chances import uniform_fleet, warm_up
from bot.solver.chances.constraints import Constraints
from bot.solver.chances.fleet_graph import FleetGraph

# All layouts, those on the corner A1, and those on E5. Ships of equal length are interchangeable.
KNOWN = [
    (RULE_SETS["classic"], (15_046_987_768, 1_203_741_932, 3_214_027_020)),
    (replace(RULE_SETS["classic"], name="classic on 6×6", size=6), (3_343_568,)),
    (RULE_SETS["sea-battle"], (1_855_545_978_831_780, 438_487_728_189_216, 338_709_200_686_772)),
    (RULE_SETS["sea-battle-9"], (213_723_152, 91_828_984, 83_039_340)),
    (RULE_SETS["sea-battle-8"], (382_820_608,)),
]
FLEETS = 1000


def milliseconds_each(draw, rules):
    draw(rules, 0)
    started = time.process_time()
    for seed in range(FLEETS):
        draw(rules, seed)
    return 1000 * (time.process_time() - started) / FLEETS


def main():
    warm_up()
    all_agree = True
    for rules, known in KNOWN:
        started = time.process_time()
        graph = FleetGraph.of(Constraints.of(Position(rules)), most_edges=10_000_000)
        tally = graph.count().tally()
        seconds = time.process_time() - started
        counted = (int(tally.fleets), int(tally.covering[0]), int(tally.covering[44]))
        agrees = counted[: len(known)] == known
        all_agree &= agrees
        verdict = "agrees" if agrees else f"DIFFERS: {counted} is not {known}"
        print(f"{rules.name:<15}{counted[0]:>22,} layouts in {seconds:.2f} s, {verdict}")
    for rules, _ in KNOWN:
        uniform = milliseconds_each(uniform_fleet, rules)
        rough = milliseconds_each(lambda rules, seed: random_fleet(rules, Random(seed)), rules)
        print(f"{rules.name:<15} a uniform fleet {uniform:.2f} ms, a nearly uniform {rough:.2f} ms")
    sys.exit(not all_agree)


if __name__ == "__main__":
    main()
