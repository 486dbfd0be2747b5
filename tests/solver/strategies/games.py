"""Positions for the strategies' tests."""

from random import Random

from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import RuleSet, Ship, Turn


def small_rules(size, lengths, *, touch=True, names_hits=True):
    ships = tuple(Ship(f"Ship {'ABCDEFGHIJ'[index]}", n) for index, n in enumerate(lengths))
    return RuleSet("small", "Small", size, ships, touch, Turn.ONE_SHOT, touch and names_hits, touch)


def random_positions(rules, seed, every=1):
    """A game of random shots, which leaves many ships wounded at once."""
    rng = Random(seed)
    fleet, position = random_fleet(rules, rng), Position(rules)
    while not position.is_finished:
        if len(position.shots) % every == 0:
            yield position
        position = fire_at(fleet, position, rng.choice(position.open_cells))


def played_positions(shoot, fleet, seed):
    position = Position(fleet.rules)
    while not position.is_finished:
        yield position
        position = fire_at(fleet, position, shoot(position, seed, ()))
