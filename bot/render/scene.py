"""What there is to show of one fleet's waters, for pictures, text boards and alt text alike."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.placement import Placement
from bot.game.position import Outcome, Position
from bot.game.rules import RuleSet, Ship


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
    """`damage` counts only the hits that the viewer knows to be this ship's."""

    ship: Ship
    condition: Condition
    damage: int


@dataclass(frozen=True)
class Scene:
    """`placements` holds the ships whose cells the viewer knows, by index into `vessels`."""

    rules: RuleSet
    vessels: tuple[Vessel, ...]
    placements: dict[int, Placement]
    marks: dict[Cell, Mark]
    last: Cell | None

    @property
    def afloat(self) -> int:
        return sum(vessel.condition is not Condition.SUNK for vessel in self.vessels)


_MARKS = {Outcome.MISS: Mark.MISS, Outcome.HIT: Mark.HIT, Outcome.SUNK: Mark.SUNK}


def scene_of(position: Position, fleet: Fleet | None = None, selected: int | None = None) -> Scene:
    """Without `fleet`, nothing here goes beyond what the shooter was told."""
    rules = position.rules
    if fleet is None:
        placements = {ship: wreck for ship, wreck in position.sunk.items() if wreck}
        damage = Counter(shot.ship for shot in position.shots if shot.ship is not None)
        sunk = set(position.sunk)
    else:
        if fleet.rules != rules:
            raise ValueError(f"A {fleet.rules.title} fleet cannot go on a {rules.title} board.")
        placements = dict(enumerate(fleet.placements))
        damage = Counter(fleet.ship_at[cell] for cell in position.hits)
        sunk = {ship for ship, hits in damage.items() if hits == rules.ships[ship].length}
    if selected is not None and selected not in range(len(rules.ships)):
        raise ValueError(f"{rules.title} has no ship number {selected}.")

    marks = dict.fromkeys(position.water, Mark.WATER)
    marks.update({shot.cell: _MARKS[shot.outcome] for shot in position.shots})
    for ship in sunk & placements.keys():
        marks.update(dict.fromkeys(placements[ship].cells, Mark.SUNK))

    def vessel(index: int, ship: Ship) -> Vessel:
        if index in sunk:
            return Vessel(ship, Condition.SUNK, ship.length)
        condition = Condition.SELECTED if index == selected else Condition.AFLOAT
        return Vessel(ship, condition, damage[index])

    vessels = tuple(vessel(index, ship) for index, ship in enumerate(rules.ships))
    last = position.shots[-1].cell if position.shots else None
    return Scene(rules, vessels, placements, marks, last)
