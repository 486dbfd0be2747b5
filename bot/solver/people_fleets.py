"""Models of how people place ships."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import prod
from random import Random

from bot.game.errors import RuleError
from bot.game.fleet import Fleet, random_fleet
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.solver.backtracking import SearchTooLong, find_layout
from bot.solver.chances import uniform_fleet

# A placement weighs the product of these over its cells: a corner, the rest of the border, then
# ring by ring inwards. benchmarks/fit_people.py fits them to the shares of 56,837 classic boards
# in C. Liam Brown's github.com/cliambrown/battleship-data (MIT).
PEOPLE_CELL_WEIGHTS = (2.476, 1.209, 1.152, 1.031, 0.992, 1.0)

# Ships that keep apart are pushed to the border already. A guess: the data is all classic.
_LEAN_WHEN_APART = 0.25

_RELAYING_ROUNDS = 6

_Weighted = dict[int, list[tuple[Placement, int, float]]]


def rings_of(way: Placement, size: int) -> list[int]:
    """How far each of its cells is from the border."""
    return [min(*cell, size - 1 - cell.row, size - 1 - cell.column) for cell in way.cells]


def zones_of(way: Placement, size: int) -> list[int]:
    """For each of its cells: 0 in a corner, else one more than its ring."""
    corners = [set(cell) <= {0, size - 1} for cell in way.cells]
    rings = rings_of(way, size)
    return [0 if corner else ring + 1 for corner, ring in zip(corners, rings, strict=True)]


def people_weight(way: Placement, rules: RuleSet) -> float:
    weight = prod(PEOPLE_CELL_WEIGHTS[zone] for zone in zones_of(way, rules.size))
    return weight if rules.ships_may_touch else float(weight**_LEAN_WHEN_APART)


def people_fleet(rules: RuleSet, seed: int) -> Fleet:
    """A fleet that leans to the border as much as people's do."""
    rng = Random(f"people {seed}")
    return _relaid(random_fleet(rules, rng), _weighted(rules, people_weight), rng)


def edge_fleet(rules: RuleSet, seed: int) -> Fleet:
    """A fleet wholly on the border. A `RuleError` says so where there is none."""
    rng = Random(f"edges {seed}")
    weighted = _weighted(rules, _edge_weight)
    try:
        laid = find_layout(
            rules, [[way for way, *_ in weighted[n]] for n in rules.lengths], rng=rng
        )
    except SearchTooLong:
        laid = None
    if laid is None:
        raise RuleError(f"The fleet of {rules.title} does not fit on the border.")
    return _relaid(Fleet(rules, laid), weighted, rng)


def apart_fleet(rules: RuleSet, seed: int) -> Fleet:
    """Any fleet in which no two ships touch, even at a corner, each as likely as another."""
    spaced = replace(rules, ships_may_touch=False)
    return Fleet(rules, uniform_fleet(spaced, seed).placements)


def _edge_weight(way: Placement, rules: RuleSet) -> float:
    return float(max(rings_of(way, rules.size)) == 0)


@cache
def _weighted(rules: RuleSet, weight_of: Callable[[Placement, RuleSet], float]) -> _Weighted:
    return {
        length: [
            (way, way.mask, weight)
            for way in all_placements(rules.size, length)
            if (weight := weight_of(way, rules))
        ]
        for length in set(rules.lengths)
    }


def _relaid(fleet: Fleet, weighted: _Weighted, rng: Random) -> Fleet:
    """Lift each ship in turn and lay it again by weight, which tends to the weights' product."""
    rules, laid = fleet.rules, list(fleet.placements)
    for _ in range(_RELAYING_ROUNDS):
        for ship, length in enumerate(rules.lengths):
            claimed = 0
            for other in laid[:ship] + laid[ship + 1 :]:
                claimed |= other.claim(rules.ships_may_touch)
            room = [entry for entry in weighted[length] if not entry[1] & claimed]
            laid[ship] = rng.choices(room, [entry[2] for entry in room])[0][0]
    return Fleet(rules, tuple(laid))
