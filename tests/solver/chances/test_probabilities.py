import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bot.game import Position, parse_position
from bot.game.errors import RuleError
from bot.game.rules import RULE_SETS
from bot.solver.chances import NoFleetFits, heatmap, probabilities, shares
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


@pytest.mark.parametrize("unused", ["tally_by_shares", "tally_by_graph"])
@pytest.mark.parametrize("rules", SMALL_RULES.values(), ids=SMALL_RULES)
def test_each_method_agrees_with_brute_force(rules, unused, monkeypatch):
    monkeypatch.setattr(probabilities, unused, lambda *_, **__: None)
    for seed in range(4):
        for position, fleets in random_game(rules, seed):
            found = heatmap(position)
            assert found.exact
            assert_close(found.probabilities, chances(position, fleets), 1e-12)


@pytest.mark.parametrize("kind", ["named", "blind", "apart"])
def test_even_a_tiny_sample_is_sure_only_of_what_is_certain(kind, monkeypatch):
    monkeypatch.setattr(probabilities, "tally_by_graph", lambda *_, **__: None)
    monkeypatch.setattr(shares, "_COUNTING_ADVANTAGE", 0)
    for seed in range(4):
        for position, fleets in random_game(SMALL_RULES[kind], seed):
            found = heatmap(position, sample=12)
            assert not found.exact
            assert_close(found.probabilities, chances(position, fleets), 0.7)


@pytest.mark.parametrize(("position", "exact"), REFERENCE)
def test_reference_positions(position, exact):
    found = heatmap(position)
    assert_close(found.probabilities, exact, 1e-6 if found.exact else 0.005)


@pytest.mark.parametrize(
    "hits", ["B2 B8 E5 H2", "A1 C5 E9 G3 J7", "E4 E5 E6 F4 F5 F6", "B2 B6 D4 F2 F6 H8 H9"]
)
def test_blind_hits_scattered_or_huddled(hits, monkeypatch):
    position = parse_position("rules: blind-salvo\n" + "".join(f"{c} hit\n" for c in hits.split()))
    found = heatmap(position)
    monkeypatch.setattr(shares, "_COUNTING_ADVANTAGE", 1e9)
    counted = heatmap(position)
    assert counted.exact
    assert_close(found.probabilities, counted.probabilities, 0.005)


def test_an_empty_sample_is_not_taken_for_an_impossible_position():
    position = parse_position("rules: classic\nJ9 miss\nE4 hit carrier\nG1 miss\nD10 miss")
    assert max(map(max, heatmap(position, sample=1).probabilities)) > 0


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


def test_a_full_board_is_swept_when_draws_always_collide():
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
