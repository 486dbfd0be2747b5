"""What the match picture tells of the last turns."""

import numpy as np
import pytest

from bot.game.cells import ROW_LETTERS, parse_cell
from bot.game.matches.match import Match
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.render import palette as ink
from bot.render.boards import final_picture, match_picture, target_picture
from bot.render.canvas import Box
from bot.render.grid import Grid
from bot.render.sheets import HOME_GRID, HOME_LAST_TURN, TARGET_GRID, TARGET_LAST_TURN, large_grid
from bot.render.text import text_grid
from tests.game.notation.boards import parse_fleet
from tests.render.games import played
from tests.render.looking import cells_with, colour_at, pixels_of, place_of, places_of, within

LAYOUT = "A1 across; C1 across; E1 across; G1 across; I1 across"
TARGET, HOME = Grid.within(TARGET_GRID, 10), Grid.within(HOME_GRID, 10)


def cells(names):
    return [parse_cell(name, 10) for name in names.split()]


def after(rules, shots):
    match = Match.of((parse_fleet(LAYOUT, RULE_SETS[rules]),) * 2, first=0)
    for cell in cells(shots):
        match = match.fire(cell)
    return match


def drawn(match):
    return match_picture(match.positions, match.turn, turns=match.last_turns(2))


@pytest.mark.parametrize(
    ("shots", "words"), [("J7", "Miss"), ("A2", "Hit · Carrier"), ("I1 J1 I2", "Sunk")]
)
def test_a_shot_that_passes_the_turn_is_framed_lit_and_told_in_large_words(shots, words):
    picture, cell = drawn(after("classic", shots)), cells(shots)[-1]
    pixels, box = pixels_of(picture), HOME.box_of(cell)
    assert colour_at(pixels, box.left - 3, box.top + 12) == ink.GOLD
    letters, numbers = Box(450, box.top, 22, 24), Box(box.left, 222, 24, 24)
    assert places_of(within(pixels, letters), ROW_LETTERS[cell.row], 18, ink.NIGHT)
    assert places_of(within(pixels, numbers), str(cell.column + 1), 18, ink.NIGHT)
    strip = within(pixels, HOME_LAST_TURN)
    assert colour_at(strip, 1, 1) == ink.GOLD != colour_at(within(pixels, TARGET_LAST_TURN), 1, 1)
    assert places_of(strip, str(cell), 30, ink.NIGHT)
    assert any(places_of(strip, words, size, ink.NIGHT) for size in range(24, 31))
    assert picture.alt.startswith(f"Orange’s fleet. Last shot: {cell}, {words[:3].lower()}")


def test_a_shot_that_keeps_the_turn_is_told_under_the_large_grid():
    picture = drawn(after("salvo", "J1 J2 J3 J4 J5 B7"))
    pixels = pixels_of(picture)
    assert places_of(within(pixels, TARGET_LAST_TURN), "B7", 30, ink.NIGHT)
    assert places_of(within(pixels, HOME_LAST_TURN), "J5", 30, ink.PALE)
    assert picture.alt.startswith("Blue’s fleet. Last shot: B7, miss. Orange’s fleet. Last shots:")


def test_the_small_grid_has_its_coordinates():
    pixels = pixels_of(drawn(after("classic", "")))
    for index, letter in enumerate("ABCDEFGH"):
        x, y = place_of(pixels, letter, 18, ink.PALE)
        assert (x < HOME.left, (y - HOME.top) // HOME.cell) == (True, index)
    x, y = place_of(pixels, "10", 18, ink.PALE)
    assert ((x - HOME.left) // HOME.cell, y < HOME.top) == (9, True)


def test_every_shot_of_the_last_salvos_is_marked_and_no_earlier_one():
    old, theirs, mine = "B1 B3 B5 B7 B9", "D1 D3 D5 D7 D9", "J2 J4 J6"
    match = after("salvo", f"{old} {theirs} {mine}")
    picture, final = drawn(match), pixels_of(final_picture(match))
    inside = TARGET.box_of(cells("J6")[0])
    pixels = pixels_of(picture).copy()
    # The frame round the very last shot lies on its neighbours.
    pixels[inside.top - 4 : inside.bottom + 4, inside.left - 4 : inside.right + 4] = 0
    assert cells_with(pixels, TARGET, ink.GOLD) == set(cells("J2 J4"))
    assert cells_with(pixels, HOME, ink.GOLD) == set(cells(theirs))
    for left, shots in ((31, theirs), (391, mine)):
        assert cells_with(final, Grid(left, 82, 32, 10), ink.GOLD) == set(cells(shots))
    assert "Last shots: J2, miss; J4, miss; J6, miss." in picture.alt


def test_the_strip_shows_each_mark_of_a_salvo_in_order():
    strip = within(pixels_of(drawn(after("salvo", "J1 A1 J2 C1"))), TARGET_LAST_TURN)
    assert cells_with(strip, Grid(5, 4, 41, 4), ink.FIRE) == set(cells("A2 A4"))


def test_a_named_hit_bears_its_ships_letter_on_the_grid_and_in_the_list():
    picture = drawn(after("salvo", "A1 C1 E1 G1 I1 J1 J2 J3 J4 J5"))
    pixels = pixels_of(picture)
    for cell, letter in zip(cells("A1 C1 E1 G1 I1"), "CBDSP", strict=True):
        assert places_of(within(pixels, TARGET.box_of(cell))[10:-10, 8:-8], letter, 22, ink.NIGHT)
    assert "Last shots: A1, hit, Carrier; C1, hit, Battleship;" in picture.alt
    assert "Submarine (hit at G1)" in picture.alt


def test_an_unnamed_hit_looks_the_same_whichever_ship_it_struck():
    picture = drawn(after("blind-salvo", "A1 C1 J1 J2 J9"))
    one, other = (within(pixels_of(picture), HOME.box_of(cell)) for cell in cells("A1 C1"))
    assert np.array_equal(one, other)
    assert "Hits: A1, C1." in picture.alt


@pytest.mark.parametrize("name", ["classic", "classic-apart"])
def test_a_board_with_no_order_has_no_last_shot(name):
    results = {"A1": Outcome.SUNK, "A2": Outcome.SUNK, "E5": Outcome.HIT, "J9": Outcome.MISS}
    shots = tuple(Shot(*cells(cell), outcome) for cell, outcome in results.items())
    board = Position(RULE_SETS[name], shots, unordered=len(shots))
    picture = target_picture(board)
    pixels = pixels_of(picture)
    assert cells_with(pixels, large_grid(10), ink.GOLD) == set(cells("E5"))
    assert cells_with(pixels, large_grid(10), ink.EMBER) >= set(cells("A1 A2"))
    assert "shots. Hits: E5. Afloat:" in picture.alt
    assert "Sunk: Patrol Boat" in picture.alt
    assert "[" not in text_grid(board)
    assert "[o]" in text_grid(board.after(Shot(*cells("H2"), Outcome.MISS)))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_alt_text_is_never_cut(rules):
    for match in played(rules)[::4]:
        assert drawn(match).alt.endswith(".")
