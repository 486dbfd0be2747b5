import pytest

from bot.game import parse_position
from bot.solver.strategies import choose_shot


def shots(strategy, lines, rules="classic"):
    position = parse_position(f"rules: {rules}\n" + lines.replace("; ", "\n"))
    return {str(choose_shot(position, strategy, seed)) for seed in range(30)}


def test_hunt_tries_every_neighbour_of_the_hits():
    assert shots("hunt", "A1 hit carrier; A2 hit carrier") == {"B1", "B2", "A3"}


def test_hunt_leaves_a_wreck_alone_even_if_its_cells_are_not_announced():
    lines = "A1 hit; A2 sunk patrol boat; J10 hit"
    assert shots("hunt", lines, "blind-salvo") == {"I10", "J9"}


def test_hunt_keeps_to_the_line_where_ships_may_not_touch():
    assert shots("hunt", "F4 hit; G4 hit", "sea-battle") == {"E4", "H4"}


@pytest.mark.parametrize("strategy", ["hunt", "parity"])
def test_no_shot_would_make_two_wounded_ships_touch(strategy):
    assert shots(strategy, "A1 hit; B3 hit", "sea-battle") <= {"B1", "A3", "C3", "B4"}
    assert shots(strategy, "A2 hit; A3 hit; A5 hit; A6 hit", "sea-battle") == {"A1", "A7"}


def test_parity_follows_the_line():
    assert shots("parity", "E5 hit carrier; E6 hit carrier") == {"E4", "E7"}


def test_parity_uses_the_length_of_the_named_ship():
    assert shots("parity", "E3 miss; E7 miss; E5 hit carrier") == {"D5", "F5"}
    assert shots("parity", "E3 miss; E7 miss; E5 hit submarine") == {"D5", "F5", "E4", "E6"}


def test_parity_searches_one_colour():
    position = parse_position("rules: classic")
    lines = []
    for _ in range(12):
        lines.append(f"{choose_shot(position, 'parity', 3)} miss")
        position = parse_position("\n".join(["rules: classic", *lines]))
    assert len({sum(cell) % 2 for cell in position.fired}) == 1
