import pytest

from bot.chat.ui.art import heat_art
from bot.game import Cell, parse_position
from bot.game.rules import RULE_SETS
from bot.render.text import text_grid, text_heat, text_legend, text_ships
from bot.words import ENGLISH
from tests.render.games import played, rough_chances

POSITION = parse_position("rules: sea-battle-8\nA1 hit\nA2 sunk\nC4 hit\nA8 miss")


def test_grid_legend_and_ships():
    assert text_grid(POSITION).splitlines()[:4] == [
        "   1 2 3 4 5 6 7 8",
        "A  # # ~ . . . .[o]",
        "B  ~ ~ ~ . . . . .",
        "C  . . . X . . . .",
    ]
    legend = [(symbols, str(meaning)) for symbols, meaning in text_legend(POSITION.first(1))]
    assert legend == [
        ("o", "miss"),
        ("X", "hit"),
        ("#", "sunk"),
        ("~", "known water"),
        ("[ ]", "last shots"),
    ]
    assert [*map(str, text_ships(POSITION))] == [
        "Afloat: Battleship.",
        "Afloat: 3 Cruisers.",
        "Afloat: 2 Destroyers.",
    ]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_boards_fit_a_phone_and_every_symbol_is_explained(rules):
    stages = played(rules)
    for match, selected in [(stages[0], 0), *((match, None) for match in stages[::15])]:
        position, view = match.positions[0], {"fleet": match.fleets[1], "selected": selected}
        board, heat = text_grid(position, **view), text_heat(position, rough_chances(position))
        assert (board + heat).isascii()
        assert max(map(len, [*board.splitlines(), *heat.splitlines()])) <= 26
        symbols = {symbol for line in board.splitlines()[1:] for symbol in line[1:]}
        explained = "".join(symbols for symbols, _ in text_legend(position, **view))
        assert symbols - set(" .") <= set(explained)


def test_certain_cells_do_not_run_together():
    lines = text_heat(POSITION, [[1.0] * 8] * 8).splitlines()
    assert lines[1] == "A   #  #  ~ !! !! !! !!  o"


def test_a_heat_grid_points_at_the_best_shot_and_has_its_key_and_the_ships():
    values = [[0.25] * 7 + [1.0]] * 8
    lines = str(heat_art(POSITION, values, [Cell(2, 2)]).text(ENGLISH)).splitlines()
    *grid, key = lines[:-3]
    assert grid[4] == "C  25 25>25  X 25 25 25 !!"
    assert key.replace("\N{NO-BREAK SPACE}", " ") == (
        "-# `0-99` chance of a ship, % · `!!` certain · `>` best shot"
        " · `o` miss · `X` hit · `#` sunk · `~` known water"
    )
    assert lines[-3:] == [*map(str, text_ships(POSITION))]


def test_a_mistakes_heat_grid_marks_the_cell_played():
    art = heat_art(POSITION, [[0.25] * 8] * 8, [Cell(2, 2)], played=Cell(2, 6))
    words = str(art.text(ENGLISH)).replace("\N{NO-BREAK SPACE}", " ")
    assert "C  25 25>25  X 25 25*25 25" in words
    assert "`*` shot played" in words


def test_every_shot_of_a_salvo_is_in_brackets():
    salvo = parse_position("rules: salvo\nB1 miss\nA1 miss\nA2 hit carrier\nA4 miss\nA10 miss")
    assert text_grid(salvo, latest=4).splitlines()[1:3] == [
        "A [o X].[o]. . . . .[o]",
        "B  o . . . . . . . . .",
    ]
    assert str(text_legend(salvo)[-1][1]) == "last shots"


def test_each_named_hit_is_listed_under_its_ship():
    position = parse_position(
        "rules: classic\nE6 hit carrier\nE5 hit carrier\nE8 hit carrier\nF5 hit submarine\n"
        "A10 hit patrol boat\nB10 sunk patrol boat"
    )
    assert [*map(str, text_ships(position))] == [
        "Hit: Carrier E5 E8.",
        "Afloat: Battleship.",
        "Afloat: Destroyer.",
        "Hit: Submarine F5.",
        "Sunk: Patrol Boat A10-B10.",
    ]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_no_ship_goes_by_a_letter_that_reads_as_a_result(rules):
    start = played(rules)[0]
    rows = text_grid(start.positions[0], fleet=start.fleets[0]).splitlines()[1:]
    assert not set("".join(row[1:] for row in rows).lower()) & set("shmox#~")


def test_a_wide_heatmap_comes_in_halves_that_hold_every_cell():
    values = [[(10 * row + column) / 100 for column in range(10)] for row in range(10)]
    left, right = text_heat(parse_position("rules: classic"), values).split("\n\n")
    assert left.splitlines()[::5] == ["    1  2  3  4  5", "E  40 41 42 43 44", "J  90 91 92 93 94"]
    assert right.splitlines()[::10] == ["    6  7  8  9 10", "J  95 96 97 98 99"]
