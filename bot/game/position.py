"""What a shooter has been told. The solver and everything public see only this."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from bot.game.cells import Cell, board_cells
from bot.game.errors import RuleError
from bot.game.placement import Placement, placement_over
from bot.game.rules import RuleSet
from bot.words import _


class Outcome(Enum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    """`ship` is set only where the rule set announces it."""

    cell: Cell
    outcome: Outcome
    ship: int | None = None


@dataclass(frozen=True)
class Position:
    """Trusts its shots. Results that a person typed go through `deduction.announce`."""

    rules: RuleSet
    shots: tuple[Shot, ...] = ()

    def after(self, shot: Shot) -> "Position":
        return Position(self.rules, (*self.shots, shot))

    def first(self, count: int) -> "Position":
        """The position as it stood after `count` shots."""
        return Position(self.rules, self.shots[:count])

    @cached_property
    def fired(self) -> dict[Cell, Shot]:
        return {shot.cell: shot for shot in self.shots}

    @cached_property
    def hits(self) -> frozenset[Cell]:
        """Every cell where a ship was struck, sunk or not."""
        return frozenset(shot.cell for shot in self.shots if shot.outcome is not Outcome.MISS)

    @cached_property
    def sunk(self) -> dict[int, Placement | None]:
        """The sunk ships in order, each with its cells where the rules give them away.

        An unnamed wreck stands for the first ship of its length not yet sunk.
        """
        sunk: dict[int, Placement | None] = {}
        for shot in self.shots:
            if shot.outcome is Outcome.SUNK:
                wreck = self._wreck_of(shot)
                sunk[self._unnamed_ship(wreck, sunk) if shot.ship is None else shot.ship] = wreck
        return sunk

    @property
    def afloat(self) -> tuple[int, ...]:
        return tuple(ship for ship in range(len(self.rules.ships)) if ship not in self.sunk)

    @property
    def is_finished(self) -> bool:
        return len(self.sunk) == len(self.rules.ships)

    @cached_property
    def water(self) -> frozenset[Cell]:
        """Cells never fired at that the rules mark as empty: the rings around wrecks."""
        if self.rules.ships_may_touch:
            return frozenset()
        rings = (wreck.ring(self.rules.size) for wreck in self.sunk.values() if wreck)
        return frozenset(cell for ring in rings for cell in ring if cell not in self.fired)

    @cached_property
    def open_cells(self) -> tuple[Cell, ...]:
        """The cells that may still be fired at, in reading order."""
        fired, water = self.fired, self.water
        return tuple(c for c in board_cells(self.rules.size) if c not in fired and c not in water)

    def require_open(self, cell: Cell) -> None:
        if self.is_finished:
            raise RuleError(_("Every ship is already sunk."))
        if not cell.is_on(self.rules.size):
            raise RuleError(_("That cell is off the board."))
        if cell in self.fired:
            if cell in self.hits:
                raise RuleError(_("{cell} was already fired at, and was a hit.", cell=cell))
            raise RuleError(_("{cell} was already fired at, and was a miss.", cell=cell))
        if cell in self.water:
            raise RuleError(_("{cell} is known water: it lies next to a sunk ship.", cell=cell))

    def hits_joined_to(self, cell: Cell) -> set[Cell]:
        """`cell` and the hits that run on from it without a gap, across or down."""
        joined = {cell}
        for rows, columns in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            step = Cell(cell.row + rows, cell.column + columns)
            while step in self.hits:
                joined.add(step)
                step = Cell(step.row + rows, step.column + columns)
        return joined

    def _wreck_of(self, sinking: Shot) -> Placement | None:
        if self.rules.names_hit_ship:
            return placement_over([shot.cell for shot in self.shots if shot.ship == sinking.ship])
        if not self.rules.ships_may_touch:
            return placement_over(self.hits_joined_to(sinking.cell))
        return None

    def _unnamed_ship(self, wreck: Placement | None, sunk: dict[int, Placement | None]) -> int:
        if wreck is None:
            raise RuleError(_("The hits on the sunk ship do not lie in one straight line."))
        for ship, length in enumerate(self.rules.lengths):
            if length == wreck.length and ship not in sunk:
                return ship
        raise RuleError(
            _("That would sink a ship of length {length}, and none is afloat.", length=wreck.length)
        )
