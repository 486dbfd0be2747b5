"""Choosing among scored cells, differently from game to game."""

from functools import lru_cache
from random import Random

import numpy as np

from bot.game.cells import Cell
from bot.game.position import Position
from bot.solver.kernels import CELLS, Floats, cell_at, index_of

_ROUNDING = 1e-9


@lru_cache(maxsize=256)
def cell_noise(seed: int) -> Floats:
    """A number from 0 to 1 for each cell, the same all through one game."""
    # Any other text here would change every seeded game, and the AI's play in running matches.
    rng = Random(f"whims {seed}")
    return np.array([rng.random() for _ in range(CELLS)])


def with_ties_settled(scores: Floats, seed: int) -> Floats:
    return scores * (1 + _ROUNDING * cell_noise(seed))


def top_cell(position: Position, scores: Floats, seed: int) -> Cell:
    """The open cell with the highest score. The seed settles ties."""
    ranked = with_ties_settled(scores, seed)
    if ranked.max() > 0:
        return cell_at(int(ranked.argmax()))
    return max(position.open_cells, key=lambda cell: cell_noise(seed)[index_of(cell)])
