from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.cells import Cell, board_cells, parse_cell
from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.matches.match import Match
from bot.game.notation.deduction import announce, candidates
from bot.game.position import Position
from bot.game.rules import RULE_SETS, Turn
from bot.game.shots import Outcome
from tests.game.notation.boards import parse_fleet

rule_sets = st.sampled_from(list(RULE_SETS.values()))
seeds = st.integers(0, 2**32)


def random_match(rules, seed):
    """Every state of a match played at random to its end."""
    rng = Random(seed)
    match = Match.of((random_fleet(rules, rng), random_fleet(rules, rng)), rng.randrange(2))
    states = [match]
    while match.winner is None:
        match = match.fire(rng.choice(match.positions[match.turn].open_cells))
        states.append(match)
    return states


@given(rule_sets, seeds)
def test_a_match_ends_at_the_shot_that_sinks_the_last_ship(rules, seed):
    end = random_match(rules, seed)[-1]
    winner, loser = end.winner, 1 - end.winner
    assert end.positions[winner].hits == set(end.fleets[loser].ship_at)
    assert end.positions[winner].shots[-1].outcome is Outcome.SUNK
    assert end.positions[loser].hits < set(end.fleets[winner].ship_at)
    with pytest.raises(RuleError, match="over"):
        end.fire(Cell(0, 0))


@given(rule_sets, seeds)
def test_turns_last_as_long_as_the_rule_set_says(rules, seed):
    end = random_match(rules, seed)[-1]
    turns = end.last_turns(end.move)
    afloat = [len(rules.ships)] * 2
    assert turns[0][0] == end.first
    for seat, shots in turns[:-1]:
        misses = [shot.outcome is Outcome.MISS for shot in shots]
        if rules.turn is Turn.UNTIL_MISS:
            assert misses == [False] * (len(shots) - 1) + [True]
        else:
            assert len(shots) == (afloat[seat] if rules.turn is Turn.SALVO else 1)
        afloat[1 - seat] -= sum(shot.outcome is Outcome.SUNK for shot in shots)


@given(rule_sets, seeds)
def test_a_match_resumed_from_its_shots_is_the_same_match(rules, seed):
    match = Random(seed).choice(random_match(rules, seed))
    shots = [(seat, shot.cell) for seat, shot in match.shots_since(0)]
    assert Match.of(match.fleets, match.first, shots) == match


@given(rule_sets, seeds)
def test_the_truth_always_fits_what_was_announced(rules, seed):
    match = Random(seed).choice(random_match(rules, seed))
    fleet, position = match.fleets[1], match.positions[0]
    fitting = {way for ways in candidates(position) for way in ways}
    assert set(fleet.placements) <= fitting
    assert not position.water & set(fleet.ship_at)
    assert {wreck for wreck in position.sunk.values() if wreck} <= set(fleet.placements)
    if position.shots:
        assert announce(position.first(len(position.shots) - 1), position.shots[-1]) == position


@given(rule_sets, seeds)
def test_ships_are_named_only_where_the_rules_say(rules, seed):
    for shot in random_match(rules, seed)[-1].positions[0].shots:
        named = {Outcome.HIT: rules.names_hit_ship, Outcome.SUNK: rules.names_sunk_ship}
        assert (shot.ship is not None) == named.get(shot.outcome, False)


def test_sinking_marks_the_ring_as_water_where_ships_may_not_touch():
    rules = RULE_SETS["sea-battle-8"]
    fleet = parse_fleet("A1 h; C1 h; E1 h; G1 h; A7 h; C7 h; E7 h", rules)
    match = Match.of((fleet, fleet), 0).fire(Cell(0, 6)).fire(Cell(0, 7))
    assert sorted(map(str, match.positions[0].water)) == ["A6", "B6", "B7", "B8"]
    with pytest.raises(RuleError, match="B7 is known water"):
        match.fire(parse_cell("B7", 8))


def test_an_empty_position_has_every_cell_open():
    assert Position(RULE_SETS["sea-battle-9"]).open_cells == board_cells(9)
