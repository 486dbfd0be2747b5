import pytest

from bot.game.rules import RULE_SETS
from bot.solver.hard_fleets import packed_fleet
from bot.solver.simulator import play
from bot.solver.strategies.habits import habits_after
from bot.solver.strategies.trials import adaptive_trial, density_trial


@pytest.mark.parametrize("name", ["classic", "classic-apart", "sea-battle"])
@pytest.mark.parametrize("seed", range(4))
def test_a_trial_takes_the_shots_of_a_real_game(name, seed):
    rules = RULE_SETS[name]
    fleet = packed_fleet(rules, seed)
    assert len(density_trial(fleet, seed)) == play("density", fleet, seed).mean
    habits = habits_after(rules, ())
    assert len(adaptive_trial(fleet, seed, habits)) == play("adaptive", fleet, seed).mean
