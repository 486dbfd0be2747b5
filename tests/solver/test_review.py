from dataclasses import replace
from statistics import fmean, stdev

import pytest

from bot.game import Cell, Position, parse_position
from bot.game.matches.match import fire_at
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.solver import choose_shot
from bot.solver.advice import advise
from bot.solver.chances import uniform_fleet
from bot.solver.review import Review, ShotReview, review

SMALL = replace(DEFAULT_RULES, size=7, ships=DEFAULT_RULES.ships[1:4])


def reviewed_game(strategy, seed):
    fleet, position = uniform_fleet(SMALL, seed), Position(SMALL)
    while not position.is_finished:
        position = fire_at(fleet, position, choose_shot(position, strategy, seed))
    return review(position)


def test_better_play_has_more_skill_and_luck_averages_zero():
    games = {
        strategy: [reviewed_game(strategy, 100 * number + seed) for seed in range(14)]
        for number, strategy in enumerate(["expert", "parity", "random", "hunt", "density"])
    }
    skills = (fmean(game.skill for game in each) for each in games.values())
    expert, parity, random, hunt, density = skills
    assert 100 >= expert > parity + 5 > hunt + 10 > random + 15
    assert expert > density > parity
    lucks = [game.luck for each in games.values() for game in each]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_each_shot_is_judged_by_what_was_known_before_it():
    text = "rules: sea-battle-9\nA1 hit\nB1 miss\nI9 miss\nA2 hit"
    first, _, wasted, certain = review(parse_position(text)).shots
    assert (first.hit, first.chance) == (True, pytest.approx(91_828_984 / 213_723_152))
    assert (wasted.hit, str(wasted.best), wasted.best_chance) == (False, "A2", 1)
    assert certain == ShotReview(Cell(0, 1), True, 1, Cell(0, 1), 1, 1)
    assert wasted.is_mistake


@pytest.mark.parametrize("name", RULE_SETS)
def test_taking_every_hint_is_perfect_play(name):
    rules = RULE_SETS[name]
    fleet, position = uniform_fleet(rules, 3), Position(rules)
    while not position.is_finished:
        position = fire_at(fleet, position, advise(position).shots[0])
    found = review(position)
    assert found.skill >= 99
    assert found.mistakes(3) == []


def test_only_a_shot_far_behind_the_hint_is_a_mistake():
    def grade(lines):
        text = "rules: classic\n" + lines.replace("; ", "\n")
        shot = review(parse_position(text)).shots[-1]
        return shot.grade, shot.is_mistake

    assert grade("E5 hit carrier; E6 hit carrier; D5 miss")[1]
    assert not any(grade(f"E5 hit carrier; {cell} miss")[1] for cell in ("E4", "E6", "D5", "F5"))
    assert grade("A2 miss; B1 miss; A1 miss") == (0, True)


def test_skill_is_the_mean_grade_and_the_worst_mistake_comes_first():
    grades = [1, 0.59, 0.6, 0.01]
    found = Review(tuple(ShotReview(Cell(0, 0), False, 0.1, Cell(1, 1), 0.9, g) for g in grades))
    assert (found.skill, found.mistakes(5)) == (pytest.approx(55), [3, 1])


def test_a_review_from_before_grades_keeps_its_figures():
    figures = [(True, 0.2, 0.4), (False, 0.39, 0.4), (False, 0.1, 1.0), (True, 0.2, 0.2)]
    found = Review(
        tuple(
            ShotReview(Cell(0, 0), hit, chance, Cell(1, 1), best) for hit, chance, best in figures
        )
    )
    assert found.skill == pytest.approx(44.5)
    assert found.luck == pytest.approx(1.11)
    assert (found.mistakes(5), found.mistakes(1)) == ([2, 0], [2])


def test_no_shots():
    found = review(Position(DEFAULT_RULES))
    assert (found.shots, found.skill, found.luck, found.mistakes(3)) == ((), 0, 0, [])
