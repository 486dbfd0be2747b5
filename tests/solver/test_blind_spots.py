from random import Random

import numpy as np
import pytest

from bot.game.cells import board_cells
from bot.game.fleet import Fleet
from bot.game.hunt import Hunt
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.blind_spots import shortlist
from bot.solver.chances import uniform_fleet
from bot.solver.hard_fleets import elusive_fleet
from bot.solver.leanings import Placer, Traits
from bot.solver.strategies.stand_in import slots_of
from tests.solver.strategies.test_stand_in import (
    BOTTOM_FIRST,
    TOP_FIRST,
    density_itself,
    densitys_hunt,
    hunt_by,
)

UNIFORM = Placer(Traits(DEFAULT_RULES), {})


def shots(hunter, fleets):
    return hunter.shots(
        np.array([slots_of(f) for f in fleets]), 40, np.random.default_rng(0)
    ).mean()


def hidden_from(hunts):
    return [fleet for seed in range(8) for fleet in shortlist(UNIFORM, hunts, 4, seed)]


def test_two_hunts_by_density_make_the_admirals_fleets_far_harder_for_it():
    hunts = [densitys_hunt(seed) for seed in range(2)]
    fleets = [elusive_fleet(DEFAULT_RULES, seed, hunts) for seed in range(8)]
    assert shots(density_itself(), fleets) > 52
    assert len(set(fleets)) == len(fleets)
    assert fleets[0] == elusive_fleet(DEFAULT_RULES, 0, hunts)


def test_each_hunter_gets_fleets_of_their_own_but_no_half_of_the_board_is_safe_to_skip():
    below, above = (
        hidden_from([hunt_by(hunter, seed) for seed in range(4)])
        for hunter in (TOP_FIRST, BOTTOM_FIRST)
    )
    assert shots(TOP_FIRST, below) > shots(TOP_FIRST, above) + 3
    assert shots(BOTTOM_FIRST, above) > shots(BOTTOM_FIRST, below) + 3
    assert 0.35 < np.mean([cell.row < 5 for fleet in below for cell in fleet.ship_at]) < 0.55


def test_a_lopsided_search_cannot_draw_the_fleets_to_a_few_places():
    hunts = [hunt_by(TOP_FIRST, seed) for seed in range(4)]
    for seed in range(4):
        first_drawn = {UNIFORM.traits.fleet(each) for each in UNIFORM.layouts(seed, 144)[:48]}
        assert shortlist(UNIFORM, hunts, 3, seed).keys() <= first_drawn


@pytest.mark.parametrize("name", ["blind-salvo", "sea-battle", "sea-battle-8"])
def test_hunts_cut_short_or_made_of_hits_alone_still_give_a_fleet(name):
    rules = RULE_SETS[name]
    fleet = uniform_fleet(rules, 0)
    misses = [cell for cell in board_cells(rules.size) if cell not in fleet.ship_at]
    hunts = [
        Hunt(fleet, cells) for cells in ((), tuple(fleet.ship_at), (Random(0).choice(misses),))
    ]
    assert elusive_fleet(rules, 0, hunts).rules == rules
    assert elusive_fleet(rules, 0, hunts[:1]) == elusive_fleet(rules, 0)


def test_a_rule_set_with_classics_board_is_hidden_in_as_classic_is():
    hunt, again = densitys_hunt(0), RULE_SETS["classic-again"]
    same_hunt = Hunt(Fleet(again, hunt.fleet.placements), hunt.cells)
    for hunts, same_hunts in (([], []), ([hunt], [same_hunt])):
        expected = elusive_fleet(DEFAULT_RULES, 0, hunts).placements
        assert elusive_fleet(again, 0, same_hunts).placements == expected
