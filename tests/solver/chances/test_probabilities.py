import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bot.game import Position, parse_position
from bot.game.errors import RuleError
from bot.game.rules import RULE_SETS
from bot.solver.chances import NoFleetFits, heatmap, shares
from bot.solver.chances.constraints import Constraints
from bot.solver.chances.fleet_graph import FleetGraph, tally_by_graph
from tests.solver.chances.brute_force import SMALL_RULES, chances, random_game, small_rules

REFERENCE = [
    (parse_position(record["position"]), np.array(record["probabilities"]))
    for record in map(
        json.loads, Path(__file__).with_name("reference.jsonl").read_text().splitlines()
    )
]


def assert_close(found, exact, tolerance):
    found, exact = np.array(found), np.array(exact)
    assert np.abs(found - exact).max() <= tolerance
    assert np.array_equal(found == 0, exact == 0)
    assert np.array_equal(found == 1, exact == 1)


@pytest.mark.parametrize("by_graph", [False, True])
@pytest.mark.parametrize("rules", SMALL_RULES.values(), ids=SMALL_RULES)
def test_each_method_agrees_with_brute_force(rules, by_graph, monkeypatch):
    if by_graph:
        monkeypatch.setattr(shares, "_MOST_WORK", -1)
    for seed in range(4):
        for position, fleets in random_game(rules, seed):
            found = heatmap(position)
            assert found.exact
            assert_close(found.probabilities, chances(position, fleets), 1e-12)


@pytest.mark.parametrize(("position", "exact"), REFERENCE)
def test_reference_positions(position, exact):
    found = heatmap(position)
    assert found.exact
    assert_close(found.probabilities, exact, 1e-6)


@pytest.mark.parametrize(
    "hits", ["B2 B6 E5 G2", "A1 C5 E7 G3 F1", "E4 E5 E6 F4 F5 F6", "E4 E3 F6 F5 E6 F3 C3 C4"]
)
def test_both_methods_count_alike_among_unnamed_hits(hits):
    position = parse_position("rules: blind-salvo\n" + "".join(f"{c} hit\n" for c in hits.split()))
    assert heatmap(position).exact
    smaller = Constraints.of(replace(position, rules=replace(position.rules, size=7)))
    by_shares, by_graph = shares.tally_by_shares(smaller), tally_by_graph(smaller)
    assert np.allclose(by_shares.covering / by_shares.fleets, by_graph.covering / by_graph.fleets)


def test_the_empty_classic_board_is_counted():
    tally = shares.tally_by_shares(Constraints.of(Position(RULE_SETS["classic"])))
    # The two ships of three are told apart here.
    assert tally.fleets == 2 * 15_046_987_768
    assert (tally.covering[0], tally.covering[44]) == (2 * 1_203_741_932, 2 * 3_214_027_020)


def test_a_fleet_too_slow_to_count_is_estimated():
    rules = small_rules(10, (5, 4, 4, 3, 3, 2, 2), touch=True)
    found = heatmap(Position(rules))
    grid = np.array(found.probabilities)
    assert not found.exact
    assert grid.sum() == pytest.approx(sum(rules.lengths))
    assert np.abs(grid - np.rot90(grid)).max() < 0.01


def test_threads_get_the_same_answers():
    positions = [position for position, _ in REFERENCE]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(heatmap, positions)) == [heatmap(each) for each in positions]


@pytest.mark.parametrize(
    ("rules", "layouts"),
    [
        (replace(RULE_SETS["classic"], size=6), 3_343_568),
        (RULE_SETS["sea-battle"], 1_855_545_978_831_780),
        (RULE_SETS["sea-battle-9"], 213_723_152),
        (RULE_SETS["sea-battle-8"], 382_820_608),
    ],
)
def test_layout_counts(rules, layouts):
    tally = tally_by_graph(Constraints.of(Position(rules)))
    assert tally.fleets == layouts
    assert sum(map(int, tally.covering)) == layouts * sum(rules.lengths)


def test_a_full_board_is_counted_by_the_graph():
    dominoes = small_rules(6, (2,) * 18, touch=True)
    assert tally_by_graph(Constraints.of(Position(dominoes))).fleets == 6728
    assert heatmap(Position(dominoes)).probabilities == ((1.0,) * 6,) * 6


def test_a_graph_with_too_little_room_gives_up():
    constraints = Constraints.of(Position(RULE_SETS["sea-battle-8"]))
    assert FleetGraph.of(constraints, most_edges=100) is None


@pytest.mark.parametrize("touch", [True, False])
@pytest.mark.parametrize("lengths", [(3, 3, 3, 3), (4,)])
def test_a_fleet_that_cannot_fit_is_an_error(lengths, touch):
    with pytest.raises(NoFleetFits, match="No fleet fits"):
        heatmap(Position(small_rules(3, lengths, touch=touch)))


def test_a_fleet_beyond_both_methods_is_an_error():
    with pytest.raises(RuleError, match="too large"):
        heatmap(Position(small_rules(10, (5, 4, 3, 2) * 6, touch=True)))
