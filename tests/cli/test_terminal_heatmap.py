from io import StringIO

from rich.console import Console

from bot.cli.terminal_heatmap import print_heatmap
from bot.game import Cell, parse_position

POSITION = parse_position("rules: sea-battle\nA1 sunk\nA4 miss\nA6 hit")


def printed(values, picks, *, percentages):
    console = Console(file=StringIO(), width=60, color_system=None)
    print_heatmap(console, POSITION, values, picks, percentages=percentages)
    return console.file.getvalue().splitlines()


def test_everything_can_be_read_without_colour_in_60_columns():
    values = [[0, 0, 0.001, 0, 1, 0, 0.999, 0.25, 0, 1]] * 10
    lines = printed(values, [Cell(0, 4), Cell(0, 9)], percentages=True)
    assert " ".join(lines[2].split()) == "A # ~ <1 o [100] X 99 25 0 (100)"
    assert {len(line) for line in lines[1:12]} == {52}
    assert lines[12:] == ["[ ] best  ( ) next  o miss  X hit  # sunk  ~ water"]


def test_scores_are_shown_against_the_best():
    lines = printed([[400] * 9 + [800]] * 10, [], percentages=False)
    assert lines[0] == "Score, best = 100"
    assert lines[11].split() == ["J", *["50"] * 9, "100"]
