from collections import Counter
from dataclasses import replace
from itertools import product
from math import exp
from statistics import fmean

import pytest

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.placement import all_placements, placement_over
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.chances import uniform_fleet
from bot.solver.hard_fleets import elusive_fleet, packed_fleet
from bot.solver.leanings import Placer, Traits, trained_leanings
from bot.solver.simulator import play
from tests.game.notation.boards import parse_fleet
from tests.solver.strategies.games import small_rules

SEA_BATTLE = RULE_SETS["sea-battle"]
TRAINED = Placer(Traits(SEA_BATTLE), trained_leanings(SEA_BATTLE).hider)


def open_water(fleet):
    """The cells that the longer ships leave for the boats."""
    longer = [way for way in fleet.placements if way.length > 1]
    return 100 - len({cell for way in longer for cell in way.cells + way.ring(10)})


def test_a_fleets_traits_are_counted():
    fleet = parse_fleet("A1 across; B1 across; E9 down; H5 down; J6 across", DEFAULT_RULES)
    assert {name: count for name, count in Traits(DEFAULT_RULES).of(fleet).items() if count} == {
        "length 5: in a corner": 1,
        "length 5: side on the border": 1,
        "length 5: end on the border": 1,
        "length 4: side 1 off": 1,
        "length 4: end on the border": 1,
        "length 3: side 1 off": 1,
        "length 3: end on the border": 1,
        "length 2: side on the border": 1,
        "longer ships: shared water": 1,
        "longer ships: touching": 1,
        "longer and shortest: shared water": 1,
        "longer and shortest: touching": 1,
    }


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_no_trait_tells_one_side_of_the_board_from_another(rules):
    traits, fleet = Traits(rules), uniform_fleet(rules, 3)
    counted = traits.of(fleet)
    for _ in range(3):
        turned = (
            placement_over([Cell(column, rules.size - 1 - row) for row, column in way.cells])
            for way in fleet.placements
        )
        fleet = Fleet(rules, tuple(turned))
        assert traits.of(fleet) == counted


def test_fleets_are_drawn_by_the_odds_of_their_traits():
    rules = small_rules(4, (3, 2), touch=True, names_hits=True)
    traits = Traits(rules)
    leaning = {"length 3: side on the border": 1.5, "longer and shortest: touching": -1.5}

    def kind(fleet):
        counts = traits.of(fleet)
        return tuple(counts[name] for name in leaning)

    odds = Counter()
    for laid in product(all_placements(4, 3), all_placements(4, 2)):
        try:
            border, touching = kind(Fleet(rules, laid))
        except RuleError:
            continue
        odds[border, touching] += exp(1.5 * border - 1.5 * touching)
    placer, draws = Placer(traits, leaning), 600
    drawn = Counter(kind(placer.fleet(seed)) for seed in range(draws))
    for its in odds:
        assert drawn[its] / draws == pytest.approx(odds[its] / odds.total(), abs=0.05)


@pytest.mark.parametrize("name", ["classic", "classic-apart", "sea-battle"])
def test_what_was_learnt_names_todays_traits(name):
    traits, learnt = Traits(RULE_SETS[name]), trained_leanings(RULE_SETS[name])
    for leaning in (learnt.hider, learnt.hunter):
        assert set(leaning) == {*traits.alone, *traits.paired}


def test_a_rule_set_that_was_never_trained_on_is_hidden_and_hunted():
    rules = replace(DEFAULT_RULES, name="small", size=7)
    fleet = elusive_fleet(rules, 0)
    assert fleet != elusive_fleet(rules, 1)
    assert play("adaptive", fleet, 0, [fleet] * 2).mean < 20


def trained_fleet(rules, seed):
    return TRAINED.fleet(seed)


@pytest.mark.parametrize("place", [packed_fleet, trained_fleet])
def test_sea_battle_fleets_leave_the_boats_more_room_and_never_repeat(place):
    fleets = [place(SEA_BATTLE, seed) for seed in range(100)]
    usual = fmean(open_water(uniform_fleet(SEA_BATTLE, seed)) for seed in range(100))
    assert fmean(map(open_water, fleets)) > usual + 12
    assert len({frozenset(fleet.placements) for fleet in fleets}) == len(fleets)
    assert len({frozenset(fleet.placements[:6]) for fleet in fleets}) > 95
    assert len({cell for fleet in fleets for cell in fleet.ship_at}) > 95


def test_the_admiral_packs_its_sea_battle_fleets():
    assert fmean(open_water(elusive_fleet(SEA_BATTLE, seed)) for seed in range(8)) > 52
