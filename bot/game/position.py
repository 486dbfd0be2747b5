"""What a shooter has been told. The solver and everything public see only this."""

from dataclasses import dataclass
from functools import cached_property

from bot.game.cells import Cell, board_cells
from bot.game.errors import RuleError
from bot.game.evidence import Evidence
from bot.game.placement import Placement, placement_over
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot
from bot.words import _


@dataclass(frozen=True)
class Position:
    """Trusts its shots. Results that a person typed go through `deduction.announce`.

    The first `unordered` shots were read off a board, so their order says nothing, and among
    them SUNK means part of a wreck. `listed_sunk` holds the ships which that board said were
    sunk, without saying where.
    """

    rules: RuleSet
    shots: tuple[Shot, ...] = ()
    unordered: int = 0
    listed_sunk: frozenset[int] = frozenset()

    def after(self, shot: Shot) -> "Position":
        return Position(self.rules, (*self.shots, shot), self.unordered, self.listed_sunk)

    def first(self, count: int) -> "Position":
        """The position as it stood after `count` shots, or else the board that they followed."""
        shots = self.shots[: max(count, self.unordered)]
        return Position(self.rules, shots, self.unordered, self.listed_sunk)

    @property
    def ordered(self) -> tuple[Shot, ...]:
        """The shots whose order is known."""
        return self.shots[self.unordered :]

    @cached_property
    def evidence(self) -> Evidence | None:
        """None if the results are just what a referee announces, which are quicker to follow."""
        rules, miss, hit = self.rules, Outcome.MISS, Outcome.HIT
        if not self.unordered and not self.listed_sunk:
            for _cell, outcome, ship in self.shots:
                if outcome is not miss and (ship is None) == (
                    rules.names_hit_ship if outcome is hit else rules.names_sunk_ship
                ):
                    break
            else:
                return None
        return Evidence(rules, self.shots, self.unordered, self.listed_sunk)

    @property
    def is_in_doubt(self) -> bool:
        """Whether `resolved` has to guess, or to leave something out."""
        if self.evidence is None:
            return False
        named = (s.ship for s in self.shots if s.outcome is Outcome.HIT and s.ship is not None)
        return len(self.evidence.readings) > 1 or not all(map(self.rules.is_one_of_a_kind, named))

    @property
    def resolved(self) -> "Position":
        """With every wreck's ship and cells settled, for the strategies that follow rules of thumb.

        Where that takes a guess, it is that the fewest ships have sunk, which is far the likeliest.
        """
        if self.evidence is None:
            return self
        wrecks = min(self.evidence.readings, key=len, default={})
        ship_at = {cell: ship for ship, wreck in wrecks.items() for cell in wreck.cells}

        def settled(shot: Shot) -> Shot:
            ship = ship_at.get(shot.cell, shot.ship)
            is_named = ship is not None and self.rules.is_one_of_a_kind(ship)
            outcome = Outcome.SUNK if shot.cell in ship_at else shot.outcome
            return Shot(shot.cell, outcome, ship if is_named else None)

        return Position(self.rules, tuple(map(settled, self.shots)), len(self.shots))

    @cached_property
    def fired(self) -> dict[Cell, Shot]:
        return {shot.cell: shot for shot in self.shots}

    @cached_property
    def hits(self) -> frozenset[Cell]:
        """Every cell where a ship was struck, sunk or not."""
        miss = Outcome.MISS
        return frozenset(shot.cell for shot in self.shots if shot.outcome is not miss)

    @cached_property
    def sunk(self) -> dict[int, Placement | None]:
        """The ships known to be sunk, each with its cells where the rules give them away.

        An unnamed wreck stands for the first ship of its length not yet sunk.
        """
        if self.evidence:
            return self.evidence.sunk
        sunk: dict[int, Placement | None] = {}
        sinking = Outcome.SUNK
        for shot in self.shots:
            if shot.outcome is sinking:
                wreck = self._wreck_of(shot)
                sunk[self._unnamed_ship(wreck, sunk) if shot.ship is None else shot.ship] = wreck
        return sunk

    @property
    def wrecks(self) -> dict[int, Placement | None]:
        """What to count and draw as sunk. A wreck counts even if it is unsure which ship it was."""
        return self.evidence.likeliest_wrecks if self.evidence else self.sunk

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
        self.require_unfired(cell)
        if cell in self.water:
            raise RuleError(_("{cell} is known water: it lies next to a sunk ship.", cell=cell))

    def require_unfired(self, cell: Cell) -> None:
        if cell in self.fired:
            if cell in self.hits:
                raise RuleError(_("{cell} was already fired at, and was a hit.", cell=cell))
            raise RuleError(_("{cell} was already fired at, and was a miss.", cell=cell))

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
