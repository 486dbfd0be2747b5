from statistics import fmean

import pytest

from bot.game import parse_position
from bot.game.cells import Cell
from bot.game.matches.match import position_after
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.chances import heatmap, uniform_fleet
from bot.solver.people_fleets import edge_fleet
from bot.solver.simulator import play
from bot.solver.strategies import choose_shot
from tests.game.notation.boards import parse_fleet


def mean_shots(strategy, fleets, history=()):
    return fmean(play(strategy, fleet, seed, history).mean for seed, fleet in enumerate(fleets))


def test_expert_takes_a_certain_hit():
    position = parse_position("rules: classic\nA1 miss\nA2 hit carrier\nA3 hit carrier")
    assert str(choose_shot(position)) in {"A4", "A5", "A6"}


def test_expert_uses_the_heatmap_among_too_many_unnamed_hits():
    rules = RULE_SETS["blind-salvo"]
    fleet = parse_fleet("C3 across; D3 across; E3 across; F3 across; G3 across", rules)
    position = position_after(
        fleet, [Cell(*at) for at in ((2, 2), (2, 4), (3, 3), (4, 2), (4, 4), (5, 3), (6, 2))]
    )
    chances = heatmap(position).probabilities
    for strategy in ("expert", "adaptive"):
        row, column = choose_shot(position, strategy)
        assert chances[row][column] == pytest.approx(max(map(max, chances)), abs=0.01)


def test_expert_beats_parity_and_adaptive_stays_near_it():
    fleets = [uniform_fleet(DEFAULT_RULES, seed) for seed in range(60)]
    parity = mean_shots("parity", fleets)
    assert mean_shots("expert", fleets) < parity - 3
    assert mean_shots("adaptive", fleets) < parity - 3


def test_adaptive_notices_edge_fleets_within_a_game_and_sooner_from_history():
    fleets = [edge_fleet(DEFAULT_RULES, seed) for seed in range(25)]
    stranger = mean_shots("adaptive", fleets[5:])
    assert stranger < 29 < 40 < mean_shots("expert", fleets[5:])
    assert mean_shots("adaptive", fleets[5:], history=fleets[:5]) < stranger - 1


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_adaptive_hardly_misses_a_repeated_fleet(rules):
    fleet = uniform_fleet(rules, 8)
    assert play("adaptive", fleet, 1, [fleet] * 3).mean <= sum(rules.lengths) + 2


@pytest.mark.parametrize("repeats", [3, 30])
def test_adaptive_drops_a_lesson_that_proves_wrong(repeats):
    history = [uniform_fleet(DEFAULT_RULES, 99)] * repeats
    fleets = [uniform_fleet(DEFAULT_RULES, seed) for seed in range(40)]
    assert mean_shots("adaptive", fleets, history) < mean_shots("parity", fleets) - 2


def test_sunk_ships_still_tell_of_the_habit():
    fleet = parse_fleet("A1 across; J1 across; C1 down; C10 down; J8 across", DEFAULT_RULES)
    position = position_after(fleet, [cell for way in fleet.placements[:4] for cell in way.cells])
    shots = [choose_shot(position, "adaptive", seed) for seed in range(10)]
    assert all({0, 9} & set(shot) for shot in shots)
