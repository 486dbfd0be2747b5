import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from bot.game import parse_position
from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at, position_after
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver import backtracking
from bot.solver.chances import NoFleetFits
from bot.solver.strategies import STRATEGIES, choose_shot
from tests.solver.strategies.games import random_positions, small_rules

ODD_RULES = [
    small_rules(1, (1,)),
    small_rules(3, (3, 3, 3)),
    small_rules(5, (3, 2, 1, 1)),
    small_rules(5, (3, 2, 2, 1), names_hits=False),
    small_rules(5, (2, 1, 1), touch=False),
    small_rules(10, (10, 7)),
]

# Each ship has room, but the Destroyer and the Submarine both need A3.
NO_FLEET = """rules: classic
A1 hit destroyer
B1 miss
A4 hit submarine
B4 miss
A5 hit submarine
A6 miss
"""


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_strategy_picks_an_open_cell_in_a_scattered_game(rules):
    for position in list(random_positions(rules, seed=1, every=17))[1:]:
        for strategy in STRATEGIES:
            assert choose_shot(position, strategy, 5) in position.open_cells


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_wins_under_unusual_rules(strategy):
    for rules in ODD_RULES:
        fleet, position = random_fleet(rules, Random(2)), Position(rules)
        history = [random_fleet(rules, Random(3)), fleet]
        while not position.is_finished:
            position = fire_at(fleet, position, choose_shot(position, strategy, 7, history))
        assert position.hits == fleet.ship_at.keys()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_shot_depends_only_on_the_arguments(strategy):
    text = "rules: classic\nE5 miss\nC3 hit carrier"
    seeds = (None, -3, 2**70)
    first = [choose_shot(parse_position(text), strategy, seed) for seed in seeds]
    choose_shot(Position(DEFAULT_RULES), strategy, 1)
    again = [choose_shot(parse_position(text), strategy, seed) for seed in reversed(seeds)]
    assert first == again[::-1]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_position_that_no_fleet_fits_is_refused(strategy):
    with pytest.raises(NoFleetFits):
        choose_shot(parse_position(NO_FLEET), strategy)


def test_the_solver_decides_when_the_plain_search_gives_up(monkeypatch):
    monkeypatch.setattr(backtracking, "_MOST_STEPS", 0)
    assert choose_shot(Position(DEFAULT_RULES), "random").is_on(10)
    with pytest.raises(NoFleetFits):
        choose_shot(parse_position(NO_FLEET), "random")


def test_other_bad_arguments_are_named():
    fleet = random_fleet(DEFAULT_RULES, Random(0))
    with pytest.raises(ValueError, match=r"“best” is not a strategy.*info-gain"):
        choose_shot(Position(DEFAULT_RULES), "best")
    with pytest.raises(ValueError, match="already sunk"):
        choose_shot(position_after(fleet, fleet.ship_at))
    with pytest.raises(ValueError, match="must all be fleets of Sea Battle"):
        choose_shot(Position(RULE_SETS["sea-battle"]), "adaptive", history=[fleet])


@pytest.mark.parametrize("strategy", ["expert", "adaptive"])
@pytest.mark.parametrize("name", ["classic", "sea-battle"])
def test_no_opening_can_be_learnt_and_dodged(strategy, name):
    rules, seeds = RULE_SETS[name], range(60)
    fleet = random_fleet(rules, Random(4))
    openings = []
    for seed in seeds:
        position = Position(rules)
        for _ in range(4):
            position = fire_at(fleet, position, STRATEGIES[strategy](position, seed, ()))
        openings.append(tuple(position.fired))
    first_shots = Counter(opening[0] for opening in openings)
    assert len(first_shots) >= 8
    assert max(first_shots.values()) <= len(seeds) / 3
    assert len(set(openings)) >= len(seeds) * 2 / 3


def test_the_low_levels_never_run_a_kernel():
    script = """
import gc
from numba.extending import is_jitted
from bot.game import Position
from bot.game.matches.match import fire_at
from bot.game.rules import RULE_SETS
from bot.solver.levels import LEVELS
from bot.solver.strategies import choose_shot
for level in (level for level in LEVELS.values() if not level.compiled):
    for rules in RULE_SETS.values():
        fleet, position = level.place_fleet(rules, 1), Position(rules)
        while not position.is_finished:
            position = fire_at(fleet, position, choose_shot(position, level.strategy))
    print(level.name, any(each.signatures for each in gc.get_objects() if is_jitted(each)))
choose_shot(Position(RULE_SETS["classic"]), "expert")
print("expert", any(each.signatures for each in gc.get_objects() if is_jitted(each)))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["cadet False", "captain False", "expert True"], run.stderr
