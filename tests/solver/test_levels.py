from collections import Counter
from statistics import fmean

import pytest

from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver.levels import DEFAULT_LEVEL, LEVELS
from bot.solver.strategies.trials import density_trial


def test_the_levels_and_their_strategies():
    assert {name: level.strategy for name, level in LEVELS.items()} == {
        "cadet": "hunt",
        "captain": "parity",
        "commodore": "expert",
        "admiral": "adaptive",
    }
    assert DEFAULT_LEVEL.name == "captain"
    assert [name for name, level in LEVELS.items() if level.learns] == ["admiral"]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("name", ["cadet", "admiral"])
def test_a_fleet_follows_from_its_seed(name, rules):
    place = LEVELS[name].place_fleet
    assert place(rules, 1) == place(rules, 1) != place(rules, 2)


def test_a_top_levels_fleets_are_harder_to_hunt_yet_spread_out():
    easy, hard = (
        [LEVELS[name].place_fleet(DEFAULT_RULES, seed) for seed in range(count)]
        for name, count in (("captain", 1200), ("commodore", 70))
    )

    def shots(fleets, games):
        return fmean(
            len(density_trial(f, 4 * n + g)) for n, f in enumerate(fleets) for g in range(games)
        )

    assert shots(hard, games=2) > shots(easy, games=1) + 3
    held = Counter(cell for fleet in hard for cell in fleet.ship_at)
    assert len(held) > 85
    assert max(held.values()) < len(hard) * 0.6
