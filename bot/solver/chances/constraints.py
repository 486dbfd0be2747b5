"""The one formulation: candidate placements for each ship, and hits that must be covered."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.cells import mask_of
from bot.game.notation.deduction import candidates
from bot.game.placement import Placement
from bot.game.position import Position
from bot.solver.chances.bits import boards
from bot.solver.kernels import Floats, Integers


class Tally(NamedTuple):
    """How many fleets were counted, and how many of them cover each cell."""

    fleets: float
    covering: Floats
    exact: bool


@dataclass(frozen=True)
class Constraints:
    """Ships with only one candidate are `settled`; `ships` and `hits` hold what is left."""

    ships: tuple[tuple[Placement, ...], ...]
    hits: int
    settled: int
    ships_may_touch: bool

    @classmethod
    def of(cls, position: Position) -> "Constraints":
        ships_may_touch = position.rules.ships_may_touch
        ships = list(candidates(position))
        settled = 0
        while only := next((ways for ways in ships if len(ways) == 1), None):
            ships.remove(only)
            settled |= only[0].mask
            claim = only[0].claim(ships_may_touch)
            ships = [tuple(way for way in ways if not way.mask & claim) for ways in ships]
        return cls(tuple(ships), mask_of(position.hits) & ~settled, settled, ships_may_touch)

    def masks_and_claims(self, ways: Iterable[Placement]) -> tuple[Integers, Integers]:
        """Where each placement lies, and where it keeps other ships out."""
        ways = tuple(ways)
        masks = boards(way.mask for way in ways)
        if self.ships_may_touch:
            return masks, masks
        return masks, masks | boards(way.ring_mask for way in ways)
