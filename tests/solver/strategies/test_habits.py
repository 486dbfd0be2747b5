from statistics import fmean

import numpy as np
import pytest

from bot.game.cells import Cell
from bot.game.matches.match import position_after
from bot.game.placement import Placement
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.chances import uniform_fleet
from bot.solver.hard_fleets import packed_fleet
from bot.solver.kernels import index_of
from bot.solver.leanings import Traits
from bot.solver.people_fleets import apart_fleet
from bot.solver.strategies.board import slot_of
from bot.solver.strategies.expert import appraise
from bot.solver.strategies.habits import habits_after, habits_of_strangers
from bot.solver.strategies.paired_habit import PairedHabit
from tests.game.notation.boards import parse_fleet
from tests.solver.strategies.games import small_rules

SEA_BATTLE = RULE_SETS["sea-battle"]
BUNCHING = {"longer and shortest: touching": 2.0}
WRECK = Placement(Cell(0, 0), 5, across=True)
BESIDE, FAR = (Placement(Cell(row, 1), 2, across=True) for row in (1, 7))


def test_a_wreck_draws_its_neighbours_closer_without_adding_to_their_odds():
    traits = Traits(DEFAULT_RULES)
    habit = PairedHabit(traits, traits.odds_alone(BUNCHING), traits.odds_paired(BUNCHING))
    pulls = habit.beside([WRECK])[2]
    assert pulls[slot_of(BESIDE)] > 4 > 1 > pulls[slot_of(FAR)]
    room = [way for way in traits.ways if way.length == 2 and not way.mask & WRECK.mask]
    assert fmean(pulls[slot_of(way)] for way in room) == pytest.approx(1, abs=0.02)


def test_wrecks_side_by_side_tell_of_bunching_in_any_order():
    habits = habits_of_strangers(DEFAULT_RULES, BUNCHING)

    def lead(*wrecks):
        uniform, *_, bunching = habits.given(wrecks).log_priors
        return bunching - uniform

    assert lead(WRECK, BESIDE) == pytest.approx(lead(BESIDE, WRECK))
    assert lead(WRECK, BESIDE) - lead(WRECK, FAR) > 1.5


def foresight(habits):
    """The chance given to the cells of the destroyers of packed fleets, once the rest are sunk."""
    chances = []
    for seed in range(40):
        fleet = packed_fleet(SEA_BATTLE, seed)
        position = position_after(fleet, [c for way in fleet.placements[:3] for c in way.cells])
        believed = appraise(position, habits).chances.sum(axis=0)
        chances += [believed[index_of(c)] for way in fleet.placements[3:6] for c in way.cells]
    return np.mean(chances)


def test_adaptive_expects_packing_and_more_so_from_someone_who_packs():
    packer, other = (
        tuple(place(SEA_BATTLE, -seed) for seed in range(1, 6))
        for place in (packed_fleet, uniform_fleet)
    )
    untaught = foresight(habits_of_strangers(SEA_BATTLE, None))
    assert untaught + 0.02 < foresight(habits_after(SEA_BATTLE, other))
    assert foresight(habits_after(SEA_BATTLE, other)) < foresight(habits_after(SEA_BATTLE, packer))


def chance_beside_a_wreck(rules, history, cell):
    fleet = parse_fleet("E3 across; A1 across; A7 across; J1 across; J9 across", rules)
    position = position_after(fleet, fleet.placements[0].cells)
    believed = appraise(position, habits_after(rules, tuple(history))).chances.sum(axis=0)
    return believed[index_of(cell)]


@pytest.mark.parametrize("name", ["classic", "classic-again", "blind-salvo"])
def test_keeping_ships_apart_is_learnt_and_unlearnt(name):
    rules = RULE_SETS[name]
    side, corner = Cell(3, 4), Cell(3, 1)
    apart = [apart_fleet(rules, seed) for seed in range(6)]
    touching = parse_fleet("C2 across; D4 across; H3 down; F9 down; A8 across", rules)
    cornered = parse_fleet("C2 across; D7 across; H3 down; F9 down; A8 across", rules)
    usual = {cell: chance_beside_a_wreck(rules, [], cell) for cell in (side, corner)}

    def share(history, cell):
        return chance_beside_a_wreck(rules, history, cell) / usual[cell]

    assert max(share(apart, side), share(apart, corner)) < 0.5
    assert share([*apart, cornered], side) < 0.5 < share([*apart, cornered], corner)
    assert 0.6 < share([*apart, touching], side) < 0.9 < share([*apart, *[touching] * 2], side)


def test_ships_found_touching_end_the_trust_within_the_game():
    history = tuple(apart_fleet(DEFAULT_RULES, seed) for seed in range(6))
    habits = habits_after(DEFAULT_RULES, history)

    def trust(*wrecks):
        odds = np.exp(habits.given(wrecks).log_priors)
        return odds[6:8].sum() / odds[0]

    assert trust(WRECK, BESIDE) < trust(WRECK, FAR) / 20


def test_a_placement_that_leaves_no_room_for_a_ship_spoils_no_odds():
    traits = Traits(small_rules(3, (3, 2), touch=False))
    habit = PairedHabit(traits, traits.odds_alone({}), traits.odds_paired({}))
    assert np.isfinite(habit.beside(traits.ways[:1])).all()
