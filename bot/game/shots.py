"""One shot, and what was said about it."""

from enum import Enum
from typing import NamedTuple

from bot.game.cells import Cell


class Outcome(Enum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    """`ship` is set only where it was announced."""

    cell: Cell
    outcome: Outcome
    ship: int | None = None
