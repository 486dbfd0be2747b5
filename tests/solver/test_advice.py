import re

import pytest

from bot.game import parse_position
from bot.game.cells import parse_cell
from bot.game.rules import RULE_SETS
from bot.solver.advice import advise
from bot.solver.chances import uniform_fleet
from bot.solver.strategies import STRATEGIES, choose_shot
from tests.solver.strategies.games import played_positions


@pytest.mark.parametrize("name", ["classic", "blind-salvo", "sea-battle", "sea-battle-8"])
def test_advice_is_the_experts_and_its_reason_is_true(name):
    game = played_positions(STRATEGIES["expert"], uniform_fleet(RULE_SETS[name], 2), 9)
    for position in list(game)[1::3]:
        advice = advise(position, 9)
        chances, reason = advice.heatmap.probabilities, str(advice.reason)
        shot, best = advice.shots[0], max(map(max, chances))
        chance = chances[shot.row][shot.column]
        assert shot == choose_shot(position, "expert", 9)
        assert len(set(advice.shots)) == len(advice.shots) <= 3
        assert all(chances[row][column] > 0 for row, column in advice.shots)
        if chance == 1:
            assert reason == f"{shot} is a certain hit."
        elif f"{chance:.0%}" == f"{best:.0%}":
            assert reason == f"{shot} is as likely to hold a ship as any cell."
        else:
            said = re.fullmatch(rf"{shot} is less likely than (\w+), but [^.]+\.", reason)
            row, column = parse_cell(said[1], position.rules.size)
            assert chances[row][column] == best


def test_the_reason_names_the_search_pattern():
    game = played_positions(STRATEGIES["expert"], uniform_fleet(RULE_SETS["classic"], 5), 1)
    assert any("diagonal pattern" in str(advise(position, 1).reason) for position in game)


def test_an_open_board_has_two_runners_up():
    assert len(advise(parse_position("rules: classic")).shots) == 3


def test_runners_up_do_not_pass_over_much_likelier_cells_for_a_hair_of_score():
    advice = advise(
        parse_position(
            "rules: classic\nE5 hit submarine\nE6 miss\nE4 hit submarine\nE3 sunk submarine\n"
            "C7 miss\nG4 miss\nF8 hit battleship\nG8 hit battleship\nA1 miss\nB4 hit carrier"
        )
    )
    assert {str(cell) for cell in advice.shots} == {"B5", "B3", "B6"}
