from functools import partial

import numpy as np
import pytest
from PIL import Image

from bot.game.cells import Cell, board_cells
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.render import palette as ink
from bot.render.boards import target_picture
from bot.render.heat import per_cent
from bot.render.heatmaps import habit_picture, heatmap_picture
from bot.render.sheets import SIDEBAR, large_grid
from tests.render.games import midway, opened, played, rough_chances
from tests.render.looking import colour_at, painted, pixels_of, place_of, places_of, within

SLOPE = [[(row * 10 + column) / 200 for column in range(10)] for row in range(10)]
# Viénot's and Brettel's projections of linear RGB, and plain luminance.
EYES = {
    "protanopia": [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
    "tritanopia": [[1, 0.145, -0.145], [0, 0.859, 0.141], [0, 0.859, 0.141]],
    "greys": [[0.2126, 0.7152, 0.0722]] * 3,
}


def in_cell(pixels, cell):
    return within(pixels, large_grid(10).box_of(cell))


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0"), (1e-9, "<1"), (0.005, "1"), (0.9999, "99"), (1, "100")]
)
def test_only_certainty_is_0_or_100(share, text):
    assert per_cent(share) == text


@pytest.mark.parametrize(
    "draw",
    [partial(heatmap_picture, Position(DEFAULT_RULES)), habit_picture],
    ids=["hint", "habit"],
)
def test_likelier_cells_are_lighter_without_colour(draw):
    grey = opened(draw(SLOPE)).convert("L")
    boxes = [large_grid(10).box_of(cell) for cell in board_cells(10)]
    shades = [grey.getpixel((box.left + 3, box.top + 3)) for box in boxes]
    assert shades == sorted(shades)
    assert shades[::10] == sorted(set(shades[::10]))


def test_each_cell_bears_its_figure_in_a_colour_that_stands_out():
    pixels = pixels_of(heatmap_picture(Position(DEFAULT_RULES), SLOPE))
    assert places_of(in_cell(pixels, Cell(0, 0)), "0", 24, ink.MUTED)
    assert places_of(in_cell(pixels, Cell(2, 4)), "12", 24, ink.WHITE)
    assert places_of(in_cell(pixels, Cell(8, 2)), "41", 24, ink.NIGHT)


def test_the_key_runs_from_the_coldest_cell_to_the_hottest():
    pixels = pixels_of(heatmap_picture(Position(DEFAULT_RULES), SLOPE))
    key = SIDEBAR.bottom - 40
    assert colour_at(pixels, SIDEBAR.left, key) == colour_at(in_cell(pixels, Cell(0, 0)), 3, 3)
    assert colour_at(pixels, SIDEBAR.right - 1, key) == colour_at(in_cell(pixels, Cell(9, 9)), 3, 3)
    assert place_of(pixels, "50%", 21, ink.PALE)[1] > key


def test_cells_fired_at_keep_their_marks_and_take_no_heat():
    position = midway(DEFAULT_RULES).positions[0]
    heated, plain = pixels_of(heatmap_picture(position, SLOPE)), pixels_of(target_picture(position))
    alike = {c for c in board_cells(10) if (in_cell(heated, c) == in_cell(plain, c)).all()}
    # Only the plain picture has sights on the last shot.
    assert alike == set(position.fired) - {position.shots[-1].cell}


def test_picks_are_marked_on_their_cells_and_listed_beside():
    best, second, chosen = Cell(8, 2), Cell(2, 4), Cell(4, 8)
    picture = heatmap_picture(Position(DEFAULT_RULES), SLOPE, picks=[best, second], played=chosen)
    pixels = pixels_of(picture)
    for cell, colour, figure in (
        (best, ink.WHITE, "41%"),
        (second, ink.PALE, "12%"),
        (chosen, ink.BLUE, "24%"),
    ):
        box = large_grid(10).box_of(cell)
        for x in (box.left, box.right - 1):
            assert painted(pixels[box.top + box.height // 2, x - 3 : x + 4], colour).any()
        listed = place_of(pixels, str(cell), 30, colour)[1]
        assert place_of(pixels, figure, 28, ink.WHITE)[1] == pytest.approx(listed, abs=2)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_picks_are_named_and_a_finished_board_is_drawn(rules):
    position = midway(rules).positions[0]
    *picks, chosen = position.open_cells[:5]
    alt = heatmap_picture(position, rough_chances(position), picks=picks, played=chosen).alt
    assert f"Best shot: {picks[0]} " in alt
    assert f"Played: {chosen} " in alt
    end = played(rules)[-1]
    won = end.positions[end.winner]
    assert "Afloat" not in heatmap_picture(won, rough_chances(won), percentages=False).alt


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("best", [Cell(0, 0), Cell(4, 4), Cell(9, 9)], ids=str)
def test_the_best_shot_stands_out_at_phone_size_to_any_eye(eye, best):
    """On the darkest cell, a middling one and the lightest."""

    def seen(picks):
        picture = heatmap_picture(Position(DEFAULT_RULES), SLOPE, picks=picks)
        light = (np.asarray(opened(picture).resize((300, 225), Image.LANCZOS)) / 255) ** 2.2
        return (light @ np.array(EYES[eye]).T).clip(0, 1) ** (1 / 2.2)

    runners_up = [Cell(7, 2), Cell(2, 7)]
    stark = abs(seen([best, *runners_up]) - seen([])).mean(axis=-1) > 0.4

    def stark_pixels(cell):
        x, y = (round((edge + 22) * 300 / 720) for edge in large_grid(10).box_of(cell)[:2])
        return stark[y - 18 : y + 19, x - 18 : x + 19].sum()

    most_of_a_cell = 0.75 * (44 * 300 / 720) ** 2
    assert stark_pixels(best) > max(
        most_of_a_cell, *(2 * stark_pixels(cell) for cell in runners_up)
    )


def test_rails_lead_to_the_best_shot_from_every_edge():
    pixels = pixels_of(heatmap_picture(Position(DEFAULT_RULES), SLOPE, picks=[Cell(4, 6)]))
    board = large_grid(10)
    box = board.box_of(Cell(4, 6))
    for along in (5, 435):
        assert colour_at(pixels, board.left + along, box.top) == ink.WHITE
        assert colour_at(pixels, box.left, board.top + along) == ink.WHITE
    assert places_of(in_cell(pixels, Cell(4, 6))[10:-10, 4:-4], "23", 27, ink.WHITE)


def test_scores_are_relative_to_the_top_one():
    picture = heatmap_picture(Position(DEFAULT_RULES), SLOPE, percentages=False)
    assert "Highest: J10 100, J9 99" in picture.alt
    assert places_of(in_cell(pixels_of(picture), Cell(7, 0)), "71", 24, ink.NIGHT)


def test_a_table_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="10 rows by 10 columns"):
        heatmap_picture(Position(DEFAULT_RULES), SLOPE[:9])


def test_habits_name_the_favourite_cell():
    picture = habit_picture(SLOPE)
    assert "Most used: J10 50%" in picture.alt
    sidebar = within(pixels_of(picture), SIDEBAR)
    heights = [place_of(sidebar, cell, 30, ink.GOLD)[1] for cell in ("J10", "J9", "J8", "J7")]
    assert heights == sorted(heights)
    # The rim is 36 cells of 100, and on an even slope it holds its share.
    assert places_of(sidebar, "36%", 48, ink.WHITE)
