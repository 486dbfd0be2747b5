"""A position as arrays, and where each ship could lie on it.

A cell is `row * MAX_SIZE + column`. A placement is a slot: its first cell if it lies across,
and `CELLS` more if it lies down.
"""

from typing import NamedTuple

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.placement import Placement
from bot.game.position import Position
from bot.game.shots import Outcome
from bot.solver.kernels import CELLS, Integers, cell_at, index_of, kernel

SLOTS = 2 * CELLS

# A cell's mark. From zero up it is the ship that is known to lie there.
OPEN = -3
EMPTY = -2
UNNAMED_HIT = -1

AFLOAT = CELLS
NO_FIT = -1
_LAST_BIT = 62

# Each slot's first row and column: quicker to look up than to divide for.
TOP = (np.arange(SLOTS) % CELLS // MAX_SIZE).astype(np.int8)
LEFT = (np.arange(SLOTS) % MAX_SIZE).astype(np.int8)


class Board(NamedTuple):
    """Wrecks whose cells are known count as empty water, and their ships have length 0."""

    gap: int  # Cells of water that must part two ships: 0 or 1.
    lengths: Integers
    marks: Integers
    struck_at: Integers  # The number of the shot that hit each cell.
    sunk_at: Integers  # The number of the shot that sank each ship, or AFLOAT.


def slot_of(placement: Placement) -> int:
    return index_of(placement.start) + (0 if placement.across else CELLS)


def placement_at(slot: int, length: int) -> Placement:
    return Placement(cell_at(slot % CELLS), length, bool(slot < CELLS))


def board_of(position: Position) -> Board:
    position = position.resolved
    rules = position.rules
    marks = np.full(CELLS, EMPTY, np.int64)
    marks.reshape(MAX_SIZE, MAX_SIZE)[: rules.size, : rules.size] = OPEN
    struck_at = np.zeros(CELLS, np.int64)
    lengths = np.array(rules.lengths, np.int64)
    sunk_at = np.full(len(lengths), AFLOAT, np.int64)
    for number, ((row, column), outcome, ship) in enumerate(position.shots):
        cell = row * MAX_SIZE + column
        if outcome is Outcome.MISS:
            marks[cell] = EMPTY
            continue
        marks[cell] = UNNAMED_HIT if ship is None else ship
        struck_at[cell] = number
        if outcome is Outcome.SUNK and ship is not None:
            sunk_at[ship] = number
    gap = 0 if rules.ships_may_touch else 1
    for ship, wreck in position.sunk.items():
        if wreck:
            lengths[ship] = 0
            (top, left), (bottom, right) = wreck.cells[0], wreck.cells[-1]
            marks.reshape(MAX_SIZE, MAX_SIZE)[
                max(top - gap, 0) : bottom + gap + 1, max(left - gap, 0) : right + gap + 1
            ] = EMPTY
    return Board(gap, lengths, marks, struck_at, sunk_at)


@kernel()
def cell_of(slot: int, part: int) -> int:
    return slot + part if slot < CELLS else slot - CELLS + part * MAX_SIZE


@kernel()
def corners_of(slot: int, length: int) -> tuple[int, int, int, int]:
    """Top row, left column, bottom row and right column."""
    top, left = int(TOP[slot]), int(LEFT[slot])
    if slot < CELLS:
        return top, left, top, left + length - 1
    return top, left, top + length - 1, left


@kernel()
def fitting(
    gap: int, lengths: Integers, marks: Integers, struck_at: Integers, sunk_at: Integers
) -> Integers:
    """`[ship, slot]`: NO_FIT, or one bit for each unnamed hit that the placement covers.

    The same placements as `deduction.candidates`, which costs several times a whole move here.
    """
    claims = np.empty((len(lengths), SLOTS), np.int64)
    named_hits = np.zeros(len(lengths), np.int64)
    bits = np.zeros(CELLS, np.int64)
    hits = np.zeros(CELLS, np.int64)
    hit_count = unnamed_count = 0
    for cell in range(CELLS):
        if marks[cell] >= 0:
            named_hits[marks[cell]] += 1
        elif marks[cell] == UNNAMED_HIT:
            bits[cell] = 1 << min(unnamed_count, _LAST_BIT)
            unnamed_count += 1
        if marks[cell] >= UNNAMED_HIT:
            hits[hit_count] = cell
            hit_count += 1

    for ship in range(len(lengths)):
        length = lengths[ship]
        for slot in range(SLOTS):
            claims[ship, slot] = NO_FIT
        for slot in range(min(length, 2) * CELLS):
            top, left, bottom, right = corners_of(slot, length)
            fits = bottom < MAX_SIZE and right < MAX_SIZE
            claim = own = unfired = covered = 0
            while fits and covered < length:
                cell = cell_of(slot, covered)
                mark = marks[cell]
                if mark == OPEN:
                    unfired += 1
                elif mark == ship:
                    own += 1
                elif mark == UNNAMED_HIT and struck_at[cell] <= sunk_at[ship]:
                    claim |= bits[cell]
                else:
                    fits = False
                covered += 1
            if not fits or own != named_hits[ship] or (unfired > 0) != (sunk_at[ship] == AFLOAT):
                continue
            hits_near = 0
            for hit in range(hit_count * gap):
                row, column = TOP[hits[hit]], LEFT[hits[hit]]
                hits_near += top - 1 <= row <= bottom + 1 and left - 1 <= column <= right + 1
            if hits_near <= length - unfired:
                claims[ship, slot] = claim
    return claims


@kernel()
def clear_pinned_wrecks(
    gap: int, lengths: Integers, marks: Integers, struck_at: Integers, sunk_at: Integers
) -> tuple[Integers, Integers]:
    """A wreck that was never shown, but fits in just one way, leaves the board as a shown one does.

    Returns what `fitting` then gives, and each ship's slot if it was cleared, or else NO_FIT.
    """
    pinned, has_changed = np.full(len(lengths), NO_FIT), True
    while has_changed:
        claims, has_changed = fitting(gap, lengths, marks, struck_at, sunk_at), False
        for ship in range(len(lengths)):
            if lengths[ship] and sunk_at[ship] != AFLOAT and (claims[ship] != NO_FIT).sum() == 1:
                pinned[ship], has_changed = claims[ship].argmax(), True
                for part in range(lengths[ship]):
                    marks[cell_of(pinned[ship], part)] = EMPTY
                lengths[ship] = 0
    return claims, pinned
