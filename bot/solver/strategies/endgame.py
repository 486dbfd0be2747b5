"""Once few fleets are left, the best few shots are played out against every one of them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.cells import MAX_SIZE
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES
from bot.solver.chances.bits import WORD_CELLS, first_cell
from bot.solver.kernels import CELLS, Floats, Integers, kernel
from bot.solver.strategies.board import (
    NO_FIT,
    OPEN,
    SLOTS,
    UNNAMED_HIT,
    Board,
    board_of,
    cell_of,
    clear_pinned_wrecks,
)

MOST_FLEETS = 10_000
# Few of the ways to take a placement for each ship cover the hits, but each must be looked at.
_TRIES_FOR_A_FLEET = 50
_SHORTLIST, _WITHIN = 8, 0.3
# What a point of the score counts for, in misses. It knows patterns that the playouts do not.
_TRUST_IN_THE_SCORE = 0.3
# A playout fires at the likeliest cell, with this much more regard for one colour of the board.
_PLAIN, _FAVOURED = 20, 23
_COLOURS = np.add(*np.divmod(np.arange(CELLS), MAX_SIZE)) % 2

_Worth = NDArray[np.int32]


class Endgame(NamedTuple):
    """`fleets[fleet, ship]` is two words of cells yet to be hit, and the last ship is them all."""

    fleets: Integers
    regard: Integers
    names_hits: bool

    def misses_after(self, cell: int) -> float:
        """To the end of the game, on average, if this is the next shot."""
        return _misses(self.fleets, self.regard, self.names_hits, cell) / len(self.fleets)

    def ends_sooner(self, cell: int, *, than: int) -> bool:
        return self.misses_after(cell) < self.misses_after(than)

    def best_of(self, scores: Floats) -> int:
        shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        cells = [int(cell) for cell in shortlist if scores[cell] >= scores.max() - _WITHIN]
        if len(cells) == 1:
            return cells[0]
        return min(cells, key=lambda c: self.misses_after(c) - _TRUST_IN_THE_SCORE * scores[c])


def endgame_of(board: Board, shortest: Floats, *, names_hits: bool) -> Endgame | None:
    """None while too many fleets fit. `shortest` has the chances of the shortest unfound ship."""
    claims, _pinned = clear_pinned_wrecks(*board)
    afloat = board.lengths > 0
    if (claims[afloat] != NO_FIT).sum(axis=1).prod(dtype=float) > _TRIES_FOR_A_FLEET * MOST_FLEETS:
        return None
    fleets = _fleets(board.lengths[afloat], board.marks, claims[afloat])
    colour = np.bincount(_COLOURS, shortest**2).argmax()
    # Only a ship of two cells is swept for on a chequerboard.
    is_favoured = (colour == _COLOURS) & (0 < shortest.sum() < 2.5)
    regard = np.where(is_favoured, _FAVOURED, _PLAIN)
    return Endgame(fleets, regard, names_hits) if len(fleets) else None


def warm_up() -> None:
    board = board_of(Position(DEFAULT_RULES))
    board.lengths[:-1] = 0
    endgame = endgame_of(board, np.zeros(CELLS), names_hits=True)
    assert endgame is not None
    endgame.misses_after(0)


@kernel()
def _fleets(lengths: Integers, marks: Integers, claims: Integers) -> Integers:
    """Every fleet that fits, or none if there are too many."""
    ships = len(lengths)
    ways, counts = np.zeros((ships, SLOTS, 2), np.int64), np.zeros(ships, np.int64)
    for ship in range(ships):
        for slot in range(SLOTS):
            if claims[ship, slot] != NO_FIT:
                for part in range(lengths[ship]):
                    cell = cell_of(slot, part)
                    ways[ship, counts[ship], cell // WORD_CELLS] |= 1 << cell % WORD_CELLS
                counts[ship] += 1
    hits, unfired = np.zeros(2, np.int64), np.zeros(2, np.int64)
    for cell in range(CELLS):
        hits[cell // WORD_CELLS] |= (marks[cell] == UNNAMED_HIT) << cell % WORD_CELLS
        unfired[cell // WORD_CELLS] |= (marks[cell] == OPEN) << cell % WORD_CELLS

    fleets, found = np.empty((MOST_FLEETS, ships + 1, 2), np.int64), 0
    chosen, taken = np.full(ships, -1), np.zeros((ships + 1, 2), np.int64)
    ship = 0
    while ship >= 0:
        chosen[ship] += 1
        if chosen[ship] == counts[ship]:
            chosen[ship] = -1
            ship -= 1
            continue
        top, bottom = ways[ship, chosen[ship], 0], ways[ship, chosen[ship], 1]
        if top & taken[ship, 0] or bottom & taken[ship, 1]:
            continue
        taken[ship + 1, 0], taken[ship + 1, 1] = taken[ship, 0] | top, taken[ship, 1] | bottom
        if ship + 1 < ships:
            ship += 1
        elif not (hits[0] & ~taken[ships, 0] or hits[1] & ~taken[ships, 1]):
            if found == MOST_FLEETS:
                return fleets[:0]
            for word in range(2):
                for each in range(ships):
                    fleets[found, each, word] = ways[each, chosen[each], word] & unfired[word]
                fleets[found, ships, word] = taken[ships, word] & unfired[word]
            found += 1
    return fleets[:found]


@kernel()
def _misses(fleets: Integers, regard: Integers, names_hits: bool, cell: int) -> int:
    """Summed over the fleets. Those that have given the same answers are played as one.

    Each group is a stretch of `order`. It is followed for as long as it misses, and the fleets
    that are hit leave it for new groups, one for each answer.
    """
    order, answers = np.arange(len(fleets)), np.zeros(len(fleets), np.int64)
    worth, misses = np.zeros(CELLS, np.int32), 0
    # Each is its stretch, and the two words of the cells that it has not fired at.
    groups, waiting = np.empty((len(fleets), 4), np.int64), 1
    groups[0, 0], groups[0, 1], groups[0, 2], groups[0, 3] = 0, len(fleets), -1, -1
    while waiting:
        waiting -= 1
        first, end = groups[waiting, 0], groups[waiting, 1]
        top, bottom = groups[waiting, 2], groups[waiting, 3]
        worth[:] = 0
        for at in range(first, end):
            _count(
                worth, regard, 1, fleets[order[at], -1, 0] & top, fleets[order[at], -1, 1] & bottom
            )
        if cell < 0:
            cell = _worthiest(worth)
        while cell >= 0:
            word, bit, hits_end = cell // WORD_CELLS, 1 << cell % WORD_CELLS, end
            next_top, next_bottom = (top, bottom & ~bit) if word else (top & ~bit, bottom)
            for at in range(end - 1, first - 1, -1):
                fleet = order[at]
                if fleets[fleet, -1, word] & bit:
                    end -= 1
                    order[at], order[end] = order[end], fleet
                    _count(
                        worth, regard, -1, fleets[fleet, -1, 0] & top, fleets[fleet, -1, 1] & bottom
                    )
                    ship = 0
                    while not fleets[fleet, ship, word] & bit:
                        ship += 1
                    unhit = fleets[fleet, ship, 0] & next_top | fleets[fleet, ship, 1] & next_bottom
                    answers[fleet] = ship * names_hits if unhit else ~ship
            misses, top, bottom = misses + end - first, next_top, next_bottom
            start = end
            while start < hits_end:
                stop = _gather_alike(order, answers, start, hits_end)
                if stop - start > 1:  # A fleet that is known costs no more misses.
                    groups[waiting, 0], groups[waiting, 1] = start, stop
                    groups[waiting, 2], groups[waiting, 3] = top, bottom
                    waiting += 1
                start = stop
            cell = _worthiest(worth) if end - first > 1 else -1
    return misses


@kernel()
def _count(worth: _Worth, regard: Integers, sign: int, top: int, bottom: int) -> None:
    while top | bottom:
        cell = first_cell(top, bottom)
        worth[cell] += sign * regard[cell]
        top, bottom = (top & top - 1, bottom) if top else (top, bottom & bottom - 1)


@kernel()
def _worthiest(worth: _Worth) -> int:
    """-1 if no cell is worth anything. With the cell in the low bits, the loop is vectorised."""
    best = np.int32(0)
    for cell in range(CELLS):
        best = max(best, np.int32(worth[cell] << 7 | cell))
    return int(best % 128) if best >= 128 else -1


@kernel()
def _gather_alike(order: Integers, answers: Integers, start: int, end: int) -> int:
    """Moves the fleets that answered as the first did up to it, and returns where they end."""
    stop = start + 1
    for at in range(stop, end):
        if answers[order[at]] == answers[order[start]]:
            order[stop], order[at] = order[at], order[stop]
            stop += 1
    return stop
