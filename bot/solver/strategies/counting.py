"""`density` and `info-gain`: strategies that count each ship's placements alone."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from bot.game.cells import MAX_SIZE, Cell
from bot.game.fleet import Fleet
from bot.game.placement import all_placements
from bot.game.position import Position
from bot.solver.kernels import CELLS, Floats, index_of
from bot.solver.strategies.board import (
    AFLOAT,
    NO_FIT,
    OPEN,
    SLOTS,
    UNNAMED_HIT,
    Board,
    board_of,
    fitting,
    slot_of,
)
from bot.solver.strategies.simple import live_hits
from bot.solver.strategies.ties import top_cell

Grid = tuple[tuple[float, ...], ...]

# How many times more a placement counts for each unexplained hit that it covers.
_HIT_WEIGHT = 1000.0


def density_map(position: Position) -> Grid:
    """`[row][column]`: each ship's share of placements over the cell, summed; 0 if not open."""
    return _grid(position, _density(position))


def gain_map(position: Position) -> Grid:
    """`[row][column]`: the information-gain heuristic's score; 0 if not open."""
    return _grid(position, _gain(position))


def density_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    return top_cell(position, _density(position), seed)


def gain_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    return top_cell(position, _gain(position), seed)


def _density(position: Position) -> Floats:
    return board_density(board_of(position))


def board_density(board: Board) -> Floats:
    fits = fitting(*board) != NO_FIT
    unexplained = (board.marks == UNNAMED_HIT).astype(np.float64)
    has_hits = unexplained.any()
    is_afloat = board.sunk_at == AFLOAT
    for ship in np.flatnonzero(board.lengths * ~is_afloat):  # Sunk, but nobody knows where.
        unexplained *= 1 - fits[ship] @ _covers(board.lengths[ship]) / max(fits[ship].sum(), 1)
    density = np.zeros(CELLS)
    for ship in np.flatnonzero(board.lengths * is_afloat):
        covers = _covers(board.lengths[ship])
        weights = fits[ship].astype(np.float64)
        if has_hits:
            worth = np.where(board.marks == UNNAMED_HIT, _HIT_WEIGHT * unexplained + 1e-9, 1)
            weights *= np.exp(covers @ np.log(worth))
        density += weights @ covers / (weights.sum() or 1)
    return np.where(board.marks == OPEN, density, 0.0)


def _gain(position: Position) -> Floats:
    position = position.resolved
    board = board_of(position)
    fits = (fitting(*board) != NO_FIT).astype(np.float64)
    afloat = [(fits[ship], board.lengths[ship]) for ship in position.afloat]
    density = sum((ways @ _covers(length) for ways, length in afloat), np.zeros(CELLS))
    density *= board.marks == OPEN
    follow_up = _direction_scores(position, density)
    if follow_up.any():
        return follow_up
    scores = np.zeros(CELLS)
    for ways, length in afloat:
        gains = _covers(length, with_ring=not position.rules.ships_may_touch) @ density
        scores += (ways * gains) @ _covers(length)
    return np.where(board.marks == OPEN, scores, 0.0)


def _direction_scores(position: Position, density: Floats) -> Floats:
    """Score the next cell in each direction from a hit; along the axis alone once it shows."""
    live = live_hits(position)
    on_axis, any_way = np.zeros(CELLS), np.zeros(CELLS)
    for hit, ship in live.items():
        lengths = [
            position.rules.ships[other].length
            for other in (position.afloat if ship is None else (ship,))
        ]
        own = {cell for cell, owner in live.items() if owner == ship}
        for rows, columns in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            run = 1
            while Cell(hit.row - rows * run, hit.column - columns * run) in own:
                run += 1
            score = 0.0
            for step in range(1, position.rules.size):
                cell = Cell(hit.row + rows * step, hit.column + columns * step)
                if not cell.is_on(position.rules.size) or not density[index_of(cell)]:
                    break
                score += density[index_of(cell)] * sum(length >= run + step for length in lengths)
            if score:
                scores = on_axis if run > 1 else any_way
                scores[index_of(Cell(hit.row + rows, hit.column + columns))] += score
    return on_axis if on_axis.any() else any_way


@cache
def _covers(length: int, *, with_ring: bool = False) -> Floats:
    """`[slot, cell]`: 1 where a ship of this length lies."""
    covers = np.zeros((SLOTS, CELLS))
    for way in all_placements(MAX_SIZE, int(length)):
        for cell in way.cells + (way.ring(MAX_SIZE) if with_ring else ()):
            covers[slot_of(way), index_of(cell)] = 1
    return covers


def _grid(position: Position, scores: Floats) -> Grid:
    size = position.rules.size
    return tuple(map(tuple, scores.reshape(MAX_SIZE, MAX_SIZE)[:size, :size].tolist()))
