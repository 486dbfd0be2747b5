"""What there is to show of one fleet's waters, for pictures, text boards and alt text alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.placement import Placement
from bot.game.position import Position
from bot.game.rules import RuleSet, Ship
from bot.game.shots import Outcome, Shot


class Mark(IntEnum):
    MISS = auto()
    HIT = auto()
    SUNK = auto()
    WATER = auto()


class Condition(IntEnum):
    AFLOAT = auto()
    SELECTED = auto()
    SUNK = auto()


class Vessel(NamedTuple):
    """`struck` holds only the hits that the viewer knows to be this ship's."""

    ship: Ship
    condition: Condition
    struck: tuple[Cell, ...]


@dataclass(frozen=True)
class Scene:
    """`placements` holds the ships whose cells the viewer knows, by index into `vessels`.

    `latest` holds the shots to pick out, in the order that they were fired.
    """

    rules: RuleSet
    vessels: tuple[Vessel, ...]
    placements: dict[int, Placement]
    marks: dict[Cell, Mark]
    latest: dict[Cell, Shot]

    @property
    def last(self) -> Cell | None:
        return next(reversed(self.latest), None)

    @property
    def afloat(self) -> int:
        return sum(vessel.condition is not Condition.SUNK for vessel in self.vessels)


MARKS = {Outcome.MISS: Mark.MISS, Outcome.HIT: Mark.HIT, Outcome.SUNK: Mark.SUNK}


# The latest turns, oldest first, each as the seat that fired and its shots.
Turns = Sequence[tuple[int, Sequence[Shot]]]


def shots_in_last_turn(turns: Turns, seat: int) -> int:
    return next((len(shots) for shooter, shots in reversed(turns) if shooter == seat), 1)


def scene_of(
    position: Position, fleet: Fleet | None = None, selected: int | None = None, latest: int = 1
) -> Scene:
    """Without `fleet`, nothing here goes beyond what the shooter was told.

    `latest` is how many of the last shots to pick out.
    """
    rules = position.rules
    struck: list[list[Cell]] = [[] for _ship in rules.ships]
    if fleet is None:
        placements = {ship: wreck for ship, wreck in position.wrecks.items() if wreck}
        for cell, _outcome, named in position.shots:
            if named is not None:
                struck[named].append(cell)
        sunk = set(position.wrecks)
    else:
        if fleet.rules != rules:
            raise ValueError(f"A {fleet.rules.title} fleet cannot go on a {rules.title} board.")
        placements = dict(enumerate(fleet.placements))
        for cell in position.hits:
            struck[fleet.ship_at[cell]].append(cell)
        sunk = {ship for ship, length in enumerate(rules.lengths) if len(struck[ship]) == length}
    if selected is not None and selected not in range(len(rules.ships)):
        raise ValueError(f"{rules.title} has no ship number {selected}.")

    marks = dict.fromkeys(position.water, Mark.WATER)
    # Hashing an enum is slow, and most shots miss.
    miss, splash = Outcome.MISS, Mark.MISS
    for cell, outcome, _ship in position.shots:
        marks[cell] = splash if outcome is miss else MARKS[outcome]
    for ship in sunk & placements.keys():
        marks.update(dict.fromkeys(placements[ship].cells, Mark.SUNK))

    def vessel(index: int, ship: Ship) -> Vessel:
        condition = Condition.SELECTED if index == selected else Condition.AFLOAT
        cells = tuple(sorted(struck[index]))
        if index in sunk:
            # Only where ships may touch can one wreck be taken for part of another.
            return Vessel(ship, Condition.SUNK, cells if rules.ships_may_touch else ())
        return Vessel(ship, condition, cells)

    vessels = tuple(vessel(index, ship) for index, ship in enumerate(rules.ships))
    picked_out = {shot.cell: shot for shot in position.ordered[-latest:]}
    return Scene(rules, vessels, placements, marks, picked_out)
