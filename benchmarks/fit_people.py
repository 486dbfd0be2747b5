"""Fits PEOPLE_CELL_WEIGHTS in bot/solver/placing.py to how people place a classic fleet.

The shares are those of 56,837 boards placed by visitors to C. Liam Brown's site
(github.com/cliambrown/battleship-data, MIT).
"""

import numpy as np

from bot.game.cells import board_cells
from bot.game.placement import Placement, all_placements
from bot.game.rules import DEFAULT_RULES as RULES
from bot.solver.people_fleets import zones_of

CORNER, BORDER, INNER_RINGS = 0.178, 0.188, (0.168, 0.154, 0.152, 0.156)
SHARES = np.array([CORNER, (36 * BORDER - 4 * CORNER) / 32, *INNER_RINGS])
DRAWS = 2_000_000


def cells_by_zone(way):
    return np.bincount(zones_of(way, RULES.size), minlength=len(SHARES))


def main():
    rng = np.random.default_rng(0)
    cells = np.zeros((DRAWS, len(SHARES)), np.int8)
    taken, legal = np.zeros((DRAWS, 2), np.uint64), np.ones(DRAWS, bool)
    for length in RULES.lengths:
        ways = all_placements(RULES.size, length)
        picks = rng.integers(len(ways), size=DRAWS)
        masks = np.array([divmod(way.mask, 1 << 64) for way in ways], np.uint64)[picks]
        legal &= ~(taken & masks).any(axis=1)
        taken |= masks
        cells += np.array([cells_by_zone(way) for way in ways], np.int8)[picks]
    kinds, counts = np.unique(cells[legal], axis=0, return_counts=True)

    sizes = sum(cells_by_zone(Placement(cell, 1, True)) for cell in board_cells(RULES.size))
    weights = np.ones(len(SHARES))
    for _ in range(500):
        odds = counts * np.exp(kinds @ np.log(weights))
        shares = odds @ kinds / odds.sum() / sizes
        weights *= (SHARES / shares) ** 0.2
        weights /= weights[-1]
    print("weights", weights.round(3), "\nshares ", shares.round(4), "\nwanted ", SHARES.round(4))


if __name__ == "__main__":
    main()
