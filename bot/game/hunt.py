from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.fleet import Fleet


class Hunt(NamedTuple):
    """One side of a finished match: a fleet, and the cells fired at it in order."""

    fleet: Fleet
    cells: tuple[Cell, ...]
