"""Whole games of `density` in 20 microseconds, by keeping its counts from shot to shot.

Every hit names its ship here. A fleet is a row of slots, one for each ship.
"""

from typing import NamedTuple

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.kernels import CELLS, Flags, Floats, Integers, kernel
from bot.solver.strategies.board import (
    NO_FIT,
    OPEN,
    SLOTS,
    board_of,
    cell_of,
    corners_of,
    fitting,
)

NOT_FIRED = -1
_LEAST_DENSITY = 0.003  # People do fire where no ship fits.


class Counts(NamedTuple):
    gap: int
    lengths: Integers
    unhit: Integers  # [ship]: its cells not yet hit.
    fits: Flags  # [ship, slot]
    ways: Floats  # [ship]: how many slots fit.
    over: Floats  # [ship, cell]: how many of those cover the cell.
    is_open: Floats  # [cell]: 1 or 0.


def counts_at_start(rules: RuleSet) -> Counts:
    board = board_of(Position(rules))
    fits = fitting(*board) != NO_FIT
    over = np.zeros((len(fits), CELLS))
    for ship, length in enumerate(rules.lengths):
        slots = np.flatnonzero(fits[ship])
        for part in range(length):
            np.add.at(over[ship], slots % CELLS + part * np.where(slots < CELLS, 1, MAX_SIZE), 1)
    ways, is_open = fits.sum(axis=1).astype(float), (board.marks == OPEN).astype(float)
    return Counts(board.gap, board.lengths, board.lengths.copy(), fits, ways, over, is_open)


@kernel()
def play_out(start: Counts, fleets: Integers, tastes: Floats) -> Integers:
    """`[game, cell]`: when it was fired at, from 0, or NOT_FIRED.

    With no ship wounded, the hunter multiplies each cell's density by `tastes[game, cell]`.
    """
    fired_at, density = np.empty((len(fleets), CELLS), np.int64), np.empty(CELLS)
    fired_at.fill(NOT_FIRED)
    for game in range(len(fleets)):
        counts, fired = _copy(start), 0
        while _ships_left(counts, wounded=False):
            _fill_density(counts, density)
            is_searching = not _ships_left(counts, wounded=True)
            choice, best = 0, 0.0
            for cell in range(CELLS):
                worth = density[cell] * tastes[game, cell] if is_searching else density[cell]
                if worth > best or (worth == best and tastes[game, cell] > tastes[game, choice]):
                    choice, best = cell, worth
            _fire(counts, fleets[game], choice)
            fired_at[game, choice] = fired
            fired += 1
    return fired_at


@kernel()
def replay(start: Counts, fleet: Integers, cells: Integers) -> Floats:
    """`[shot, cell]`: the density before each of these shots, or none while a ship lay wounded."""
    counts, densities = _copy(start), np.zeros((len(cells), CELLS))
    for shot in range(len(cells)):
        if not _ships_left(counts, wounded=True):
            _fill_density(counts, densities[shot])
        _fire(counts, fleet, cells[shot])
    return densities


@kernel()
def _copy(counts: Counts) -> Counts:
    gap, lengths, unhit, fits, ways, over, is_open = counts
    return Counts(gap, lengths, unhit.copy(), fits.copy(), ways.copy(), over.copy(), is_open.copy())


@kernel(inline="always")
def _ships_left(counts: Counts, wounded: bool) -> int:
    ships = 0
    for ship in range(len(counts.lengths)):
        ships += 0 < counts.unhit[ship] <= counts.lengths[ship] - wounded
    return ships


@kernel(error_model="numpy")
def _fill_density(counts: Counts, density: Floats) -> None:
    density.fill(_LEAST_DENSITY)
    for ship in range(len(counts.lengths)):
        if counts.unhit[ship]:
            share = 1 / counts.ways[ship]
            for cell in range(CELLS):
                density[cell] += share * counts.over[ship, cell]
    for cell in range(CELLS):
        density[cell] *= counts.is_open[cell]


@kernel()
def _fire(counts: Counts, fleet: Integers, cell: int) -> None:
    struck = -1
    for ship in range(len(fleet)):
        if _covers(fleet[ship], counts.lengths[ship], cell):
            struck = ship
    _close(counts, cell, struck)
    if struck < 0:
        return
    length = counts.lengths[struck]
    counts.unhit[struck] -= 1
    for slot in range(SLOTS):
        if counts.fits[struck, slot] and not _covers(slot, length, cell):
            counts.fits[struck, slot] = False
            counts.ways[struck] -= 1
            for part in range(length):
                counts.over[struck, cell_of(slot, part)] -= 1
    if counts.gap and not counts.unhit[struck]:
        top, left, bottom, right = corners_of(fleet[struck], length)
        for row in range(max(top - 1, 0), min(bottom + 2, MAX_SIZE)):
            for column in range(max(left - 1, 0), min(right + 2, MAX_SIZE)):
                _close(counts, row * MAX_SIZE + column, struck)


@kernel()
def _close(counts: Counts, cell: int, owner: int) -> None:
    """No ship but `owner` lies here."""
    counts.is_open[cell] = 0
    fits, ways, over = counts.fits, counts.ways, counts.over
    for ship in range(len(counts.lengths)):
        length = counts.lengths[ship]
        for back in range(length if ship != owner and counts.unhit[ship] else 0):
            for first_slot, step in ((0, 1), (CELLS, MAX_SIZE)):
                first = cell - back * step
                if first >= 0 and fits[ship, first_slot + first]:
                    fits[ship, first_slot + first] = False
                    ways[ship] -= 1
                    for part in range(length):
                        over[ship, first + part * step] -= 1


@kernel()
def _covers(slot: int, length: int, cell: int) -> bool:
    top, left, bottom, right = corners_of(slot, length)
    return top <= cell // MAX_SIZE <= bottom and left <= cell % MAX_SIZE <= right
