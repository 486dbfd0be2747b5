"""Where one ship lies."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from bot.game.cells import MAX_SIZE, Cell, board_cells, mask_of
from bot.game.errors import RuleError
from bot.words import Text, _


@dataclass(frozen=True)
class Placement:
    """`start` is the top or left end. A ship of one cell always counts as lying across."""

    start: Cell
    length: int
    across: bool

    def __post_init__(self) -> None:
        if self.length == 1:
            object.__setattr__(self, "across", True)

    def __str__(self) -> str:
        """Notation, which is stored and hashed: it must not follow a rewording of `label`."""
        if self.length == 1:
            return str(self.start)
        return f"{self.start} {'across' if self.across else 'down'}"

    @property
    def label(self) -> Text:
        if self.length == 1:
            return str(self.start)
        if self.across:
            return _("{cell} across", cell=self.start)
        return _("{cell} down", cell=self.start)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        row, column = self.start
        if self.across:
            return tuple(Cell(row, column + step) for step in range(self.length))
        return tuple(Cell(row + step, column) for step in range(self.length))

    @cached_property
    def mask(self) -> int:
        return mask_of(self.cells)

    @cached_property
    def ring_mask(self) -> int:
        return mask_of(self.ring(MAX_SIZE))

    def ring(self, size: int) -> tuple[Cell, ...]:
        """The cells on the board that touch the ship, corners included."""
        return _ring(self, size)

    def is_on(self, size: int) -> bool:
        return self.start.is_on(size) and self.cells[-1].is_on(size)

    def claim(self, ships_may_touch: bool) -> int:
        """The mask of the cells where no other ship may lie."""
        return self.mask if ships_may_touch else self.mask | self.ring_mask


@cache
def _ring(placement: Placement, size: int) -> tuple[Cell, ...]:
    first, last = placement.start, placement.cells[-1]
    return tuple(
        cell
        for cell in board_cells(size)
        if first.row - 1 <= cell.row <= last.row + 1
        and first.column - 1 <= cell.column <= last.column + 1
        and cell not in placement.cells
    )


@cache
def all_placements(size: int, length: int) -> tuple[Placement, ...]:
    """Every way to lay a ship on an empty board, each once, in a fixed order."""
    ways = (Placement(cell, length, way) for way in (True, False) for cell in board_cells(size))
    return tuple(dict.fromkeys(way for way in ways if way.is_on(size)))


def cells_between(one: Cell, other: Cell, size: int) -> tuple[Cell, ...]:
    """A range such as A1-A3, from its top or left end."""
    start, end = sorted((one, other))
    if not other.is_on(size):
        raise RuleError(_("The range from {cell} runs off the board.", cell=one))
    if start.row != end.row and start.column != end.column:
        raise RuleError(_("{start} to {end} is not a straight line.", start=one, end=other))
    length = end.row - start.row + end.column - start.column + 1
    return Placement(start, length, across=start.row == end.row).cells


def placement_over(cells: Collection[Cell]) -> Placement | None:
    """The placement that covers exactly these cells, if they make one unbroken line."""
    if len(cells) > MAX_SIZE:
        return None
    start = min(cells)
    placement = Placement(start, len(cells), across=max(cells).row == start.row)
    return placement if set(placement.cells) == set(cells) else None
