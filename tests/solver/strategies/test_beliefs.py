import math

import numpy as np
import pytest

from bot.game.notation.deduction import candidates
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.chances import heatmap, uniform_fleet
from bot.solver.strategies import STRATEGIES
from bot.solver.strategies.beliefs import believe, cases_of
from bot.solver.strategies.board import NO_FIT, board_of, fitting, slot_of
from bot.solver.strategies.expert import appraise
from bot.solver.strategies.habits import no_habit
from tests.solver.strategies.games import played_positions, random_positions, small_rules


def errors(position):
    size = position.rules.size
    believed = appraise(position, no_habit(position.rules)).chances.sum(axis=0).reshape(10, 10)
    return np.abs(believed[:size, :size] - heatmap(position).probabilities)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_kernel_allows_the_placements_that_the_rules_do(rules):
    for position in random_positions(rules, seed=3, every=3):
        claims = fitting(*board_of(position))
        wrecked = {cell for wreck in position.sunk.values() if wreck for cell in wreck.cells}
        for ship, ways in enumerate(candidates(position)):
            allowed = {slot_of(way) for way in ways if wrecked.isdisjoint(way.cells)}
            assert set(np.flatnonzero(claims[ship] != NO_FIT)) == allowed


@pytest.mark.parametrize(
    "rules",
    [
        small_rules(5, (3, 2)),
        small_rules(5, (3, 2), names_hits=False),
        small_rules(5, (3, 2), touch=False),
    ],
)
def test_beliefs_are_exact_for_two_ships(rules):
    for seed in range(4):
        for position in random_positions(rules, seed, every=2):
            assert errors(position).max() < 1e-5


@pytest.mark.parametrize(
    ("name", "mean_error"), [("classic", 0.001), ("blind-salvo", 0.001), ("sea-battle", 0.008)]
)
def test_beliefs_are_close_for_a_whole_fleet(name, mean_error):
    game = played_positions(STRATEGIES["density"], uniform_fleet(RULE_SETS[name], 1), 1)
    assert np.mean([errors(position) for position in list(game)[4::8]]) < mean_error


def test_the_evidence_estimates_the_number_of_fleets():
    board = board_of(Position(DEFAULT_RULES))
    claims = fitting(*board)
    cases = cases_of(board.lengths, board.marks, claims)
    weights = no_habit(DEFAULT_RULES).weights
    _, evidence = believe(0, board.lengths, board.marks, claims, cases, weights, np.zeros(1))
    assert math.exp(evidence[0]) == pytest.approx(2 * 15_046_987_768, rel=0.05)
