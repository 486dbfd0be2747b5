import numpy as np
import pytest

from bot.game.hunt import Hunt
from bot.game.matches.match import position_after
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.chances import uniform_fleet
from bot.solver.kernels import CELLS, cell_at
from bot.solver.strategies import STRATEGIES, density_map
from bot.solver.strategies.quick_density import NOT_FIRED
from bot.solver.strategies.stand_in import StandIn, slots_of, stand_in_for
from bot.solver.strategies.trials import density_trial
from tests.solver.strategies.games import played_positions

ROWS, COLUMNS = np.divmod(np.arange(CELLS), 10)
TOP_FIRST = StandIn(DEFAULT_RULES, 2.0, -0.5 * ROWS)
BOTTOM_FIRST = StandIn(DEFAULT_RULES, 2.0, 0.5 * ROWS)


def density_itself(rules=DEFAULT_RULES):
    return StandIn(rules, 1e9, np.zeros(CELLS))


def hunt_by(stand_in, seed):
    fleet = uniform_fleet(stand_in.rules, seed)
    (fired_at,) = stand_in.hunt(slots_of(fleet)[None], np.random.default_rng(seed))
    return Hunt(fleet, tuple(cell_at(n) for n in fired_at.argsort() if fired_at[n] != NOT_FIRED))


def densitys_hunt(seed):
    fleet = uniform_fleet(DEFAULT_RULES, seed)
    return Hunt(fleet, tuple(density_trial(fleet, seed)))


@pytest.mark.parametrize("seed", range(3))
def test_with_all_sense_it_fires_where_density_is_highest(seed):
    fleet, cells = hunt_by(density_itself(), seed)
    for fired, (row, column) in enumerate(cells):
        density = density_map(position_after(fleet, cells[:fired]))
        assert density[row][column] == pytest.approx(np.max(density))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_it_fires_only_at_open_cells_until_the_fleet_is_sunk(rules):
    fleet, cells = hunt_by(StandIn(rules, 0.1, ROWS * 1.0), 0)
    for fired, cell in enumerate(cells):
        position_after(fleet, cells[:fired]).require_open(cell)
    assert position_after(fleet, cells).is_finished


def test_it_learns_a_hunters_sense_and_likings():
    learnt = stand_in_for([hunt_by(TOP_FIRST, seed) for seed in range(6)])
    assert 1.3 < learnt.sense < 3
    assert np.corrcoef(learnt.likings, TOP_FIRST.likings)[0, 1] > 0.8


def test_the_latest_hunts_count_for_most():
    top, bottom = ([hunt_by(its, seed) for seed in range(5)] for its in (TOP_FIRST, BOTTOM_FIRST))
    assert stand_in_for(top + bottom).likings @ (ROWS - 4.5) > 0
    assert stand_in_for(bottom + top).likings @ (ROWS - 4.5) < 0


def test_one_hunt_tells_density_from_random_shots():
    assert stand_in_for([densitys_hunt(0)]).sense > 200
    fleet = uniform_fleet(DEFAULT_RULES, 0)
    *_, last = played_positions(STRATEGIES["hunt"], fleet, 0)
    assert stand_in_for([Hunt(fleet, tuple(last.fired))]).sense < 1
