from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.game.cells import Cell, board_cells
from bot.game.fleet import random_fleet
from bot.game.matches.match import position_after
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS, Ship
from bot.render import canvas, grid, lettering
from bot.render import palette as ink
from bot.render.boards import final_picture, fleet_picture, match_picture, prepare, target_picture
from bot.render.canvas import Box
from bot.render.grid import Grid
from bot.render.picture import Picture
from bot.render.scene import Mark, scene_of
from bot.render.sheets import BANNER, HOME_GRID, SIDEBAR, TARGET_GRID, large_grid
from tests.game.notation.boards import parse_fleet
from tests.render.games import midway, opened, played
from tests.render.looking import (
    cells_with,
    colour_at,
    painted,
    pixels_of,
    place_of,
    places_of,
    within,
)

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
LAYOUT = "A1 across; C1 across; E1 across; G1 across; I1 across"


def region(picture, box):
    return opened(picture).convert("L").crop((box.left, box.top, box.right, box.bottom))


def forget_lettering():
    for cached in (lettering._glyph, lettering.text_width, canvas._label, grid._ruler):
        cached.cache_clear()


def open_sea(pixels, board):
    """The cells with nothing drawn on them."""
    insides = {
        cell: within(pixels, board.box_of(cell))[4:-4, 4:-4] for cell in board_cells(board.size)
    }
    return {cell for cell, inside in insides.items() if painted(inside, ink.SEA).all()}


def assert_board_shows(pixels, board, position, fleet=None):
    assert open_sea(pixels, board) == set(position.open_cells) - set(fleet.ship_at if fleet else ())
    spent = (set(position.fired) - position.hits) | position.water
    darker = {
        cell
        for cell in board_cells(board.size)
        if painted(within(pixels, board.box_of(cell)), ink.DEEP).mean() > 0.1
    }
    assert darker == spent


@every_rule_set
def test_a_match_shows_each_shot_in_its_cell_on_both_boards(rules):
    positions = midway(rules).positions
    inset = Grid.within(HOME_GRID, rules.size)
    for shooter in (0, 1):
        pixels = pixels_of(match_picture(positions, shooter))
        assert_board_shows(pixels, Grid.within(TARGET_GRID, rules.size), positions[shooter])
        assert_board_shows(pixels, inset, positions[1 - shooter])
        assert colour_at(pixels, 2, 2) == ink.SIDE_COLOURS[1 - shooter]
        assert colour_at(pixels, 448, 190) == ink.SIDE_COLOURS[shooter]
        title = ("Orange’s fleet", "Blue’s fleet")[shooter]
        assert place_of(pixels, title, 29, ink.NIGHT)[1] < 48


@every_rule_set
def test_a_revealed_fleet_lies_on_its_own_cells(rules):
    match = midway(rules)
    told, fleet, board = match.positions[0], match.fleets[1], large_grid(rules.size)
    assert_board_shows(pixels_of(fleet_picture(fleet)), board, Position(rules), fleet)
    assert_board_shows(pixels_of(fleet_picture(fleet, told)), board, told, fleet)
    assert_board_shows(pixels_of(target_picture(told, fleet)), board, told, fleet)
    final = pixels_of(final_picture(match))
    for seat, left in enumerate((31, 391)):
        half = Grid.within(Box(left, 82, 320, 320), rules.size)
        assert_board_shows(final, half, match.positions[1 - seat], match.fleets[seat])
        assert colour_at(final, left, 2) == ink.SIDE_COLOURS[seat]


def test_hits_burn_and_wrecks_do_not():
    fleet = parse_fleet(LAYOUT, DEFAULT_RULES)
    wreck, hits = fleet.placements[4].cells, [Cell(0, 3), Cell(2, 1)]
    pixels = pixels_of(target_picture(position_after(fleet, [*wreck, *hits])))
    assert cells_with(pixels, large_grid(10), ink.FIRE) == set(hits)
    assert cells_with(pixels, large_grid(10), ink.EMBER) >= set(wreck)
    assert places_of(pixels, "Target · 4 shots", 29, ink.WHITE)
    assert places_of(pixels, "4 of 5 afloat", 24, ink.WHITE)
    assert places_of(within(pixels, SIDEBAR), "Patrol Boat", 21, ink.MUTED)
    assert places_of(within(pixels, SIDEBAR), "Carrier", 21, ink.WHITE)


def test_the_last_shot_is_in_line_with_its_lit_letter_and_number():
    pixels = pixels_of(
        target_picture(position_after(parse_fleet(LAYOUT, DEFAULT_RULES), [Cell(3, 6)]))
    )
    assert cells_with(pixels, large_grid(10), ink.GOLD) == {Cell(3, 6)}
    box = large_grid(10).box_of(Cell(3, 6))
    assert places_of(pixels[box.top : box.bottom, 6:36], "D", 25, ink.NIGHT)
    assert places_of(pixels[54:84, box.left : box.right], "7", 25, ink.NIGHT)


def test_sister_ships_are_listed_under_one_plural():
    sidebar = within(pixels_of(target_picture(Position(RULE_SETS["sea-battle"]))), SIDEBAR)
    headings = ("Battleship", "Cruisers", "Destroyers", "Boats")
    heights = [place_of(sidebar, heading, 21, ink.WHITE)[1] for heading in headings]
    assert heights == sorted(heights)


@every_rule_set
def test_every_stage_is_a_small_wide_picture_with_whole_alt_text(rules):
    for match in (played(rules)[0], midway(rules), played(rules)[-1]):
        for picture in (
            match_picture(match.positions, match.turn),
            final_picture(match),
            fleet_picture(match.fleets[0], match.positions[1], selected=1),
            target_picture(match.positions[0]),
            target_picture(match.positions[0], match.fleets[1]),
        ):
            image = opened(picture)
            assert image.format == "PNG"
            assert image.width * 3 >= image.height * 4
            assert len(picture.data) < 40_000
            assert picture.alt.endswith(".")


def test_marks_differ_in_shape_at_phone_size_without_colour():
    position = midway(RULE_SETS["sea-battle"]).positions[0]
    fleet = midway(RULE_SETS["sea-battle"]).fleets[1]
    untouched = next(lie for lie in fleet.placements[:6] if not set(lie.cells) & position.hits)
    spare = next(cell for cell in position.open_cells if cell not in fleet.ship_at)
    position = position_after(fleet, [*position.fired, untouched.start, spare])
    picture = target_picture(position)
    examples = {mark: cell for cell, mark in scene_of(position).marks.items() if cell != spare}
    shapes = []
    for mark in Mark:
        tile = region(picture, large_grid(10).box_of(examples[mark])).resize((20, 20), Image.BOX)
        grey = np.asarray(tile, dtype=int)[2:-2, 2:-2]
        shapes.append(grey > (grey.min() + grey.max()) / 2)
    for one, other in combinations(shapes, 2):
        assert (one ^ other).sum() > 0.3 * (one | other).sum()


@every_rule_set
def test_hidden_ships_do_not_show(rules):
    one = random_fleet(rules, Random(1))
    other = next(
        fleet
        for seed in range(2, 999)
        if (fleet := random_fleet(rules, Random(seed))).placements[0] == one.placements[0]
    )
    taken = one.ship_at.keys() | other.ship_at.keys()
    misses = [cell for cell in Position(rules).open_cells if cell not in taken][:9]
    told = [position_after(fleet, [*misses, *one.placements[0].cells]) for fleet in (one, other)]
    assert match_picture((told[0], told[0]), 0) == match_picture((told[1], told[1]), 0)
    assert target_picture(told[0], one).data != target_picture(told[1], other).data


@pytest.mark.parametrize(("name", "shown"), [("classic", True), ("blind-salvo", False)])
def test_the_list_shows_damage_only_where_the_ship_is_named(name, shown):
    rules = RULE_SETS[name]
    hit = target_picture(position_after(parse_fleet(LAYOUT, rules), [Cell(0, 0)]))
    assert (region(hit, SIDEBAR) != region(target_picture(Position(rules)), SIDEBAR)) == shown
    assert ("Carrier (hit at A1)" in hit.alt) == shown


def test_a_blind_sinking_gives_away_one_cell():
    fleet = parse_fleet(LAYOUT, RULE_SETS["blind-salvo"])
    scene = scene_of(position_after(fleet, [Cell(8, 0), Cell(8, 1)]))
    assert scene.marks == {Cell(8, 0): Mark.HIT, Cell(8, 1): Mark.SUNK}
    assert scene.placements == {}


def test_the_last_shot_and_the_selected_ship_stand_out():
    fleet = parse_fleet(LAYOUT, DEFAULT_RULES)
    first, last = (large_grid(10).box_of(Cell(9, column)) for column in (8, 9))
    picture = target_picture(position_after(fleet, [Cell(9, 8), Cell(9, 9)]))
    assert region(picture, first) != region(picture, last)
    plain, selected = fleet_picture(fleet), fleet_picture(fleet, selected=1)
    for row, changes in ((0, False), (2, True)):
        box = large_grid(10).box_of(Cell(row, 0))
        assert (region(plain, box) != region(selected, box)) == changes


@pytest.mark.parametrize("size", [2, 5, 7])
def test_other_sizes_and_unknown_ships_are_drawn(size):
    rules = replace(DEFAULT_RULES, size=size, ships=(Ship("Galleon", size), Ship("Raft", 1)))
    match = played(rules)[-1]
    assert "Galleon" in final_picture(match).alt
    picture = match_picture(match.positions, 0)
    assert "Raft" in picture.alt
    assert_board_shows(pixels_of(picture), Grid.within(TARGET_GRID, size), match.positions[0])


def test_threads_draw_the_same_bytes_from_cold_caches():
    matches = [midway(rules) for rules in RULE_SETS.values()] * 2
    alone = [match_picture(match.positions, 0) for match in matches]
    grid._tile.cache_clear()
    forget_lettering()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda match: match_picture(match.positions, 0), matches)) == alone


def test_prepare_leaves_no_lettering_for_the_first_match():
    forget_lettering()
    prepare.cache_clear()
    prepare()
    drawn = lettering._glyph.cache_info().misses
    match_picture(played(DEFAULT_RULES)[0].positions, 0)
    assert lettering._glyph.cache_info().misses == drawn


def test_long_alt_text_is_cut_at_a_word():
    alt = Picture(b"", "word " * 400).alt
    assert len(alt) <= 1024
    assert alt.endswith("word…")


def test_a_private_board_is_framed_in_a_colour_that_no_match_has():
    match = midway(DEFAULT_RULES)
    told = match.positions[0]
    private = pixels_of(target_picture(told, is_private=True))
    violet = painted(private, ink.VIOLET)
    assert violet[[0, -1]].all()
    assert violet[:, [0, -1]].all()
    assert not painted(pixels_of(match_picture(match.positions, 0)), ink.VIOLET).any()
    # Below the banner, the frame covers nothing of the board.
    plain = pixels_of(target_picture(told))
    assert painted(plain, ink.NIGHT)[BANNER.bottom :][violet[BANNER.bottom :]].all()
