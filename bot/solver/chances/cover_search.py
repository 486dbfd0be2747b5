"""Depth-first search for one option a ship, with none in another's way and every hit covered."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.solver.chances.bits import cell_flags, first_cell, words
from bot.solver.kernels import CELLS, Flags, Integers, kernel

_GAVE_UP = -1


class CoverSearch(NamedTuple):
    """A need is a cell to cover or, from `CELLS` up, a ship to lay.

    The options that meet one are `meeting[first[need] : first[need + 1]]`. `reach[cell]` is
    the board of all that an option on that cell can cover.
    """

    masks: Integers
    claims: Integers
    ship: Integers
    first: Integers
    meeting: Integers
    reach: Integers

    @classmethod
    def of(cls, masks: Integers, claims: Integers, counts: Sequence[int]) -> "CoverSearch":
        """`counts` says how many of the rows belong to each ship in turn."""
        ships = np.arange(len(counts), dtype=np.int64)
        ship = np.repeat(ships, np.array(counts, np.int64))
        needs, meeting = np.nonzero(np.vstack([cell_flags(masks).T, ships[:, None] == ship]))
        first = np.searchsorted(needs, np.arange(CELLS + len(counts) + 1))
        reach = np.zeros((CELLS, 2), np.int64)
        on_cells = slice(first[CELLS])
        np.bitwise_or.at(reach, needs[on_cells], masks[meeting[on_cells]])
        return cls(masks, claims, ship, first.astype(np.int64), meeting.astype(np.int64), reach)

    def solutions(self, hits: int, *, most: int, patience: int) -> Integers | None:
        """Up to `most` rows of one option for each ship; None after `patience` options tried."""
        ships = len(self.first) - 1 - CELLS
        found = np.empty((most, ships), np.int64)
        if not ships:
            return found[: 0 if hits else 1]
        count = _search(self, words(hits), found, patience)
        return None if count == _GAVE_UP else found[:count]


@kernel()
def _search(search: CoverSearch, hits: tuple[int, int], found: Integers, patience: int) -> int:
    masks, claims, ship_of, first, meeting, reach = search
    ships = found.shape[1]
    chosen = np.empty(ships, np.int64)
    laid: Flags = np.empty(ships, np.bool_)
    for ship in range(ships):
        laid[ship] = False
    # For each depth: the cells barred and the hits uncovered on arrival, and the options left.
    barred = np.empty((ships, 2), np.int64)
    uncovered = np.empty((ships, 2), np.int64)
    cursor = np.empty(ships, np.int64)
    end = np.empty(ships, np.int64)
    barred[0, 0] = barred[0, 1] = 0
    uncovered[0, 0], uncovered[0, 1] = hits
    need = first_cell(hits[0], hits[1])
    cursor[0], end[0] = first[need], first[need + 1]

    count = depth = 0
    for _ in range(patience):
        if cursor[depth] == end[depth]:
            depth -= 1
            if depth < 0:
                return count
            laid[ship_of[meeting[cursor[depth] - 1]]] = False
            continue
        option = meeting[cursor[depth]]
        cursor[depth] += 1
        ship = ship_of[option]
        clash = (masks[option, 0] & barred[depth, 0]) | (masks[option, 1] & barred[depth, 1])
        if clash or laid[ship]:
            continue

        top = uncovered[depth, 0] & ~masks[option, 0]
        bottom = uncovered[depth, 1] & ~masks[option, 1]
        # Hits out of one another's reach need a ship each.
        apart_top, apart_bottom, spare = top, bottom, ships - depth - 1
        while apart_top | apart_bottom and spare >= 0:
            cell = first_cell(apart_top, apart_bottom)
            apart_top &= ~reach[cell, 0]
            apart_bottom &= ~reach[cell, 1]
            spare -= 1
        if spare < 0:
            continue

        chosen[ship] = option
        if depth == ships - 1:
            for each in range(ships):
                found[count, each] = chosen[each]
            count += 1
            if count == len(found):
                return count
            continue
        laid[ship] = True
        depth += 1
        barred[depth, 0] = barred[depth - 1, 0] | claims[option, 0]
        barred[depth, 1] = barred[depth - 1, 1] | claims[option, 1]
        uncovered[depth, 0], uncovered[depth, 1] = top, bottom
        need = first_cell(top, bottom)
        while need >= CELLS and laid[need - CELLS]:
            need += 1
        cursor[depth], end[depth] = first[need], first[need + 1]
    return _GAVE_UP
