import re
from itertools import islice

import pytest

from bot.game import Position, parse_position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.solver import advice as advising
from bot.solver.advice import advise
from bot.solver.chances import probabilities, uniform_fleet
from bot.solver.review import _judge as judge
from bot.solver.strategies import STRATEGIES, choose_shot
from tests.solver.strategies.games import played_positions, random_positions


def could_share_a_ship(position, shot):
    """Whether a hit that is no part of a known wreck lies in line with the shot, and in reach."""
    wrecked = {cell for wreck in position.sunk.values() if wreck for cell in wreck.cells}
    longest = max(position.rules.lengths[ship] for ship in position.afloat)
    gaps = (
        sorted(abs(a - b) for a, b in zip(hit, shot, strict=True))
        for hit in position.hits - wrecked
    )
    return any(aside == 0 and along < longest for aside, along in gaps)


def assert_true_reason(position, advice):
    chances, reason, shot = advice.heatmap.probabilities, str(advice.reason), advice.shots[0]
    percent = {
        str(cell): round(100 * chances[cell.row][cell.column]) for cell in position.open_cells
    }
    afloat = [position.rules.lengths[ship] for ship in position.afloat]
    is_likeliest = percent[str(shot)] == max(percent.values())
    claims = {
        "certain hit": chances[shot.row][shot.column] == 1,
        "has the best chance": is_likeliest,
        "also looks for another": could_share_a_ship(position, shot) and len(afloat) > 1,
        "hitting the damaged ship": could_share_a_ship(position, shot),
        "one-cell boat": 1 in afloat,
        "shorter ships": len(set(afloat)) > 1,
        "diagonal pattern": max(afloat) > 1,
        "hiding places": max(afloat) > 1,
        "clear more": not position.rules.ships_may_touch,
        "every ending": position.rules.ships_may_touch,  # test_endgame.py plays them out.
        "is as good": True,
        "rest of the search": True,
    }
    assert [holds for words, holds in claims.items() if words in reason] == [True], reason
    assert re.fullmatch(rf"[^.]*\b{shot}\b[^.]*\.", reason)
    assert len(reason.split()) <= 16
    if not is_likeliest:
        rival = re.match(r"(\w+) is likelier, but ", reason)[1]
        assert percent[rival] > percent[str(shot)]
        assert percent[rival] >= max(percent[str(cell)] for cell in advice.shots)


@pytest.mark.parametrize("name", ["classic", "blind-salvo", "sea-battle", "sea-battle-8"])
def test_advice_is_the_experts_and_its_reason_is_true(name):
    game = played_positions(STRATEGIES["expert"], uniform_fleet(RULE_SETS[name], 2), 9)
    for position in list(game)[1::3]:
        advice = advise(position, 9)
        assert advice.shots[0] == choose_shot(position, "expert", 9)
        assert len(set(advice.shots)) == len(advice.shots) <= 3
        assert all(advice.heatmap.probabilities[row][column] > 0 for row, column in advice.shots)
        assert_true_reason(position, advice)


@pytest.mark.parametrize("name", RULE_SETS)
def test_after_wild_play_no_shot_that_a_hint_offers_is_a_mistake(name):
    for position in islice(random_positions(RULE_SETS[name], 4, every=13), 2, 6):
        advice = advise(position)
        assert_true_reason(position, advice)
        for cell in advice.shots:
            assert not judge(Shot(cell, Outcome.MISS), position).is_mistake


def test_a_hint_counts_the_heatmap_once_and_a_repeat_not_at_all(monkeypatch):
    counts, tally = [], probabilities._tally
    monkeypatch.setattr(probabilities, "_tally", lambda *a: counts.append(a) or tally(*a))
    advising._later_advice.cache_clear()
    text = "rules: sea-battle-8\nB2 miss\nC7 miss\nH3 miss"
    assert advise(parse_position(text)) == advise(parse_position(text))
    assert len(counts) == 1


def test_other_boards_never_push_out_the_empty_boards_advice():
    rules = RULE_SETS["sea-battle-8"]
    opening = advise(Position(rules))
    *_, late = played_positions(STRATEGIES["parity"], uniform_fleet(rules, 1), 1)
    first = advise(late)
    for seed in range(1, 130):
        advise(late, seed)
    assert advise(late) is not first
    assert advise(Position(rules)) is opening


def test_the_reason_names_the_search_pattern():
    game = played_positions(STRATEGIES["expert"], uniform_fleet(RULE_SETS["classic"], 5), 1)
    assert any("diagonal pattern" in str(advise(position, 1).reason) for position in game)


def test_a_shot_two_cells_from_the_hit_says_what_the_likelier_neighbour_lacks():
    advice = advise(parse_position("rules: sea-battle\nsunk: A1-A3, J10\nhit: E5\nmiss: B7 C2 E6"))
    assert [str(cell) for cell in advice.shots] == ["C5", "F5", "D5"]
    assert str(advice.reason) == (
        "D5 is likelier, but C5 tests the damaged ship and also looks for another."
    )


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
