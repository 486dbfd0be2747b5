"""An independent answer: replay the shots against every legal fleet of a small board."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from bot.game.fleet import Fleet
from bot.game.matches.match import fire_at, position_after
from bot.game.placement import all_placements
from bot.game.position import Position
from bot.game.rules import RuleSet, Ship, Turn


def small_rules(size, lengths, *, touch, names_hit=False, names_sunk=None):
    ships = tuple(Ship(f"Ship {chr(65 + n)}", length) for n, length in enumerate(lengths))
    names_sunk = touch if names_sunk is None else names_sunk
    return RuleSet("small", "Small", size, ships, touch, Turn.ONE_SHOT, names_hit, names_sunk)


SMALL_RULES = {
    "named": small_rules(4, (3, 2, 2), touch=True, names_hit=True),
    "blind": small_rules(4, (3, 2, 2), touch=True),
    "blind with a boat": small_rules(3, (3, 2, 1, 1), touch=True),
    "apart": small_rules(5, (3, 2, 2), touch=False),
    "apart with boats": small_rules(4, (2, 1, 1, 1), touch=False),
    "apart, sunk named": small_rules(4, (2, 2, 1), touch=False, names_sunk=True),
    "apart, all named": small_rules(4, (2, 2, 1), touch=False, names_hit=True, names_sunk=True),
}


@cache
def every_fleet(rules):
    return [
        Fleet(rules, ways)
        for ways in product(*(all_placements(rules.size, length) for length in rules.lengths))
        if not any(
            way.mask & other.claim(rules.ships_may_touch)
            for ship, way in enumerate(ways)
            for other in ways[:ship]
        )
    ]


def fitting(position, fleets):
    cells = list(position.fired)
    return [
        fleet
        for fleet in fleets
        if fleet.ship_at.keys() & cells == position.hits
        and position_after(fleet, cells) == position
    ]


def chances(position, fleets):
    counts = np.zeros((position.rules.size,) * 2)
    for cell in position.open_cells:
        counts[cell] = sum(cell in fleet.ship_at for fleet in fleets)
    return counts / len(fleets)


def random_game(rules, seed):
    """Each position of one game, to the very end, with the fleets that fit it."""
    rng, fleets, position = Random(seed), every_fleet(rules), Position(rules)
    hidden = rng.choice(fleets)
    yield position, fleets
    while not position.is_finished:
        position = fire_at(hidden, position, rng.choice(position.open_cells))
        fleets = fitting(position, fleets)
        yield position, fleets
