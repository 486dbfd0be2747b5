"""A whole fleet, legal by construction, and the ways to rearrange it."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.words import _

# Laying ships one after another favours layouts that are easier to hunt. Lifting and
# re-laying each ship a number of times wears that bias down.
_RELAYING_ROUNDS = 10


@dataclass(frozen=True)
class Fleet:
    """One placement for each of `rules.ships`. A `RuleError` says which is illegal and why."""

    rules: RuleSet
    placements: tuple[Placement, ...]

    def __post_init__(self) -> None:
        rules = self.rules
        if tuple(placement.length for placement in self.placements) != rules.lengths:
            raise RuleError(f"These are not the ships of {rules.title}.")
        for index, placement in enumerate(self.placements):
            ship = rules.ships[index]
            if not placement.is_on(rules.size):
                raise RuleError(_("{ship} would run off the board.", ship=ship.label))
            for other, earlier in zip(rules.ships, self.placements[:index], strict=False):
                if placement.mask & earlier.mask:
                    shared = min(set(placement.cells) & set(earlier.cells))
                    raise RuleError(
                        _(
                            "{ship} and {other} would overlap at {cell}.",
                            ship=ship.label,
                            other=other.label,
                            cell=shared,
                        )
                    )
                if placement.mask & earlier.claim(rules.ships_may_touch):
                    raise RuleError(
                        _(
                            "{ship} and {other} would touch. "
                            "In {rules} ships may not touch, even at a corner.",
                            ship=ship.label,
                            other=other.label,
                            rules=rules.label,
                        )
                    )

    @cached_property
    def ship_at(self) -> dict[Cell, int]:
        return {cell: ship for ship, lie in enumerate(self.placements) for cell in lie.cells}

    def moved(self, ship: int, rows: int, columns: int) -> "Fleet":
        """Slide a ship to the nearest legal place in one direction, past any ship in the way."""
        lie = self.placements[ship]
        starts = (
            Cell(lie.start.row + rows * step, lie.start.column + columns * step)
            for step in range(1, self.rules.size)
        )
        return self._first_legal(ship, [replace(lie, start=start) for start in starts])

    def rotated(self, ship: int) -> "Fleet":
        """Turn a ship a quarter, as near to where it lies as there is room."""
        lie = self.placements[ship]
        turned = [
            way
            for way in all_placements(self.rules.size, lie.length)
            if way.mask & lie.mask and (way.across != lie.across or lie.length == 1)
        ]
        turned.sort(
            key=lambda way: (
                abs(way.start.row - lie.start.row) + abs(way.start.column - lie.start.column)
            )
        )
        return self._first_legal(ship, turned)

    def _first_legal(self, ship: int, choices: list[Placement]) -> "Fleet":
        refusals = []
        for choice in choices:
            try:
                return Fleet(
                    self.rules, (*self.placements[:ship], choice, *self.placements[ship + 1 :])
                )
            except RuleError as refusal:
                refusals.append(refusal)
        raise refusals[0]


def random_fleet(rules: RuleSet, rng: Random) -> Fleet:
    """A legal fleet in about a millisecond; close to uniform, but not exactly."""
    laid: list[Placement] = []
    while len(laid) < len(rules.ships):
        room = _room_for(rules, rules.ships[len(laid)].length, laid)
        laid = [*laid, rng.choice(room)] if room else []
    for _round in range(_RELAYING_ROUNDS):
        for ship, length in enumerate(rules.lengths):
            laid[ship] = rng.choice(_room_for(rules, length, laid[:ship] + laid[ship + 1 :]))
    return Fleet(rules, tuple(laid))


def _room_for(rules: RuleSet, length: int, others: list[Placement]) -> list[Placement]:
    claimed = 0
    for other in others:
        claimed |= other.claim(rules.ships_may_touch)
    return [way for way in all_placements(rules.size, length) if not way.mask & claimed]
