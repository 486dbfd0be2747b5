"""What `adaptive` gains from an opponent's earlier fleets, and loses when they change their ways.

python benchmarks/learning.py [GAMES]
"""

import sys
from random import Random

import numpy as np
from train_expert import GROUP_COUNT, shots_less_luck, summarise

from bot.game.fleet import Fleet
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES as RULES
from bot.solver.chances import uniform_fleet
from bot.solver.kernels import index_of
from bot.solver.people_fleets import apart_fleet, edge_fleet, people_fleet
from bot.solver.simulator import play
from bot.solver.strategies import STRATEGIES
from bot.solver.strategies.beliefs import believe, cases_of
from bot.solver.strategies.board import board_of, fitting
from bot.solver.strategies.features import STRUCK, describe, group_lengths
from bot.solver.strategies.habits import no_habit

EARLIER = 5
UNIFORM = no_habit(RULES).weights, np.zeros(1)


def one_fleet(rng):
    return [people_fleet(RULES, rng.getrandbits(62))] * (EARLIER + 1)


def one_ship_moved(rng):
    fleets = [people_fleet(RULES, rng.getrandbits(62))]
    while len(fleets) <= EARLIER:
        laid, ship = list(fleets[-1].placements), rng.randrange(len(RULES.ships))
        laid[ship] = uniform_fleet(RULES, rng.getrandbits(62)).placements[ship]
        if len({cell for way in laid for cell in way.cells}) == sum(RULES.lengths):
            fleets.append(Fleet(RULES, tuple(laid)))
    return fleets


def edges(rng):
    return [edge_fleet(RULES, rng.getrandbits(62)) for _ in range(EARLIER + 1)]


def off_the_border(rng):
    fleets = []
    while len(fleets) <= EARLIER:
        fleet = uniform_fleet(RULES, rng.getrandbits(62))
        if all(min(cell) > 0 and max(cell) < RULES.size - 1 for cell in fleet.ship_at):
            fleets.append(fleet)
    return fleets


def apart(rng):
    return [apart_fleet(RULES, rng.getrandbits(62)) for _ in range(EARLIER + 1)]


def corners_at_most(rng):
    fleets = []
    while len(fleets) <= EARLIER:
        fleet = uniform_fleet(RULES, rng.getrandbits(62))
        owners = fleet.ship_at
        if all(
            owners.get(beside, ship) == ship
            for (row, column), ship in owners.items()
            for beside in ((row + 1, column), (row, column + 1))
        ):
            fleets.append(fleet)
    return fleets


OPPONENTS = {
    "Repeats one fleet": one_fleet,
    "Moves one ship each match": one_ship_moved,
    "Hugs the border": edges,
    "Avoids the border": off_the_border,
    "Never lets ships touch": apart,
    "Lets only corners touch": corners_at_most,
}


def against_uniform(histories):
    """Each game's shots less its luck, which has mean zero against uniform fleets."""
    rows, shots = [], []
    for game, history in enumerate(histories):
        fleet, position = uniform_fleet(RULES, game), Position(RULES)
        while not position.is_finished:
            board = board_of(position)
            claims = fitting(*board)
            cases = cases_of(board.lengths, board.marks, claims)
            expected, _ = believe(0, board.lengths, board.marks, claims, cases, *UNIFORM)
            _, chances, phase = describe(0, board.marks, expected)
            groups, _ = group_lengths(0, expected)
            summary = np.zeros((GROUP_COUNT, 4))
            summarise(chances, groups, expected, summary)
            cell = STRATEGIES["adaptive"](position, game, history)
            ship, surprise = fleet.ship_at.get(cell), -chances[:, index_of(cell)]
            if ship is not None:
                surprise[STRUCK if ship in board.marks else groups[RULES.lengths[ship]]] += 1
            rows.append((phase, 0, summary, surprise, float(ship is None)))
            position = fire_at(fleet, position, cell)
        shots.append(len(position.shots))
    return shots_less_luck(
        [np.array(column) for column in zip(*rows, strict=True)], np.array(shots)
    )


def figure(values):
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.2f}"


def main(games):
    stranger = against_uniform([()] * games)
    print(f"Uniform fleets, no history: {figure(stranger)}")
    print(f"| Opponent | No history | After {EARLIER} matches | Shots lost if they turn uniform |")
    for name, opponent in OPPONENTS.items():
        matches = [opponent(Random(f"{name} {game}")) for game in range(games)]
        fresh, known = (
            [play("adaptive", its[-1], game, its[:seen]).mean for game, its in enumerate(matches)]
            for seen in (0, EARLIER)
        )
        switched = against_uniform([its[:EARLIER] for its in matches])
        print(f"| {name} | {figure(fresh)} | {figure(known)} | {figure(switched - stranger)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
