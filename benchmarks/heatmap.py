"""The heatmap's error, CPU time and memory, beside counting each ship alone.

    python benchmarks/heatmap.py POSITIONS.jsonl [--generated N]

Each line of the file holds a `position` text and its exact `probabilities`.
"""

import argparse
import json
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from bot.game import Cell, Position, parse_position
from bot.game.cells import MAX_SIZE
from bot.game.fleet import Fleet
from bot.game.matches.match import fire_at
from bot.game.notation.deduction import candidates
from bot.game.rules import RULE_SETS
from bot.solver.chances import heatmap, uniform_fleet, warm_up
from bot.solver.chances.constraints import Constraints
from bot.solver.chances.fleet_graph import FleetGraph

ROOM_FOR_ANY_POSITION = 40_000_000


def true_heatmap(position):
    return heatmap(position).probabilities


def each_ship_alone(position):
    chances = np.zeros((position.rules.size,) * 2)
    for ways in candidates(position):
        for way in ways:
            for cell in way.cells:
                chances[cell] += 1 / len(ways)
    for cell in position.hits:
        chances[cell] = 0
    return chances.clip(max=1)


def report(title, method, cases):
    errors, milliseconds, wrongly_sure = [], [], 0
    for position, exact in cases:
        started = time.process_time()
        answer = method(position)
        milliseconds.append(1000 * (time.process_time() - started))
        found, exact = np.array(answer), np.array(exact)
        errors.append(100 * np.abs(found - exact).max())
        wrongly_sure += (((found == 0) != (exact == 0)) | ((found == 1) != (exact == 1))).sum()
    print(
        f"{title:<28} worst error {max(errors):6.2f} points, {wrongly_sure:4} cells wrong about 0"
        f" or 1, CPU median {np.median(milliseconds):5.1f} ms, worst {max(milliseconds):5.1f} ms",
        flush=True,
    )


def awkward_position(rules, seed):
    """Scattered hits on several ships and few misses; where ships may touch, often in a huddle."""
    rng = Random(seed)
    side = rng.choice([6, 7, rules.size, rules.size]) if rules.ships_may_touch else rules.size
    down, along = (rng.randint(0, rules.size - side) for _ in range(2))
    ships = [
        replace(ship, start=Cell(ship.start.row + down, ship.start.column + along))
        for ship in uniform_fleet(replace(rules, size=side), seed).placements
    ]
    fleet, position, damage = Fleet(rules, tuple(ships)), Position(rules), 0.6 * rng.random()
    water = [cell for cell in position.open_cells if cell not in fleet.ship_at]
    cells = [cell for cell in fleet.ship_at if rng.random() < damage]
    cells += rng.sample(water, rng.choice([0, 2, 5, 10, 20, 30]))
    rng.shuffle(cells)
    for cell in cells:
        if cell in position.open_cells and not position.is_finished:
            position = fire_at(fleet, position, cell)
    return position


def counted_exactly(position):
    """A fleet graph of any size. Where ships may touch, `heatmap` counts another way."""
    constraints = Constraints.of(position)
    tally = FleetGraph.of(constraints, ROOM_FOR_ANY_POSITION).count().tally()
    covering = tally.covering.reshape(MAX_SIZE, MAX_SIZE)
    chances = np.zeros((position.rules.size,) * 2)
    for cell in position.open_cells:
        chances[cell] = 1 if cell.bit & constraints.settled else covering[cell] / tally.fleets
    return chances


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("positions", type=Path)
    parser.add_argument("--generated", type=int, default=0, help="awkward positions a rule set")
    arguments = parser.parse_args()
    records = map(json.loads, arguments.positions.read_text().splitlines())
    cases = [(parse_position(record["position"]), record["probabilities"]) for record in records]

    started = time.process_time()
    warm_up()
    print(f"Compiling or loading the kernels: {time.process_time() - started:.1f} s")
    report("heatmap", true_heatmap, cases)
    report("each ship alone", each_ship_alone, cases)
    print(f"Exact in {sum(heatmap(position).exact for position, _ in cases)} of {len(cases)}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / 2 ** (20 if sys.platform == 'darwin' else 10):.0f} MB")

    for rules in RULE_SETS.values() if arguments.generated else ():
        positions = (awkward_position(rules, seed) for seed in range(arguments.generated))
        report(
            f"generated {rules.name}", true_heatmap, ((p, counted_exactly(p)) for p in positions)
        )


if __name__ == "__main__":
    main()
