"""Whatever the bot writes reads back as the same position or fleet."""

from random import Random

import pytest

from bot.chat.ui.art import text_board
from bot.chat.ui.markdown import marked_up
from bot.game import Position, parse_position
from bot.game.matches.match import fire_at
from bot.game.notation.deduction import candidates
from bot.game.notation.interpretation import with_result
from bot.game.notation.positions import board_text, position_text, read_position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.languages import NAMES, language_of
from bot.render.scene import Mark, scene_of
from tests.game.notation.boards import grid, marks_of, midgame, parse_fleet, read
from tests.game.notation.hostile import huddled_fleet

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def told(rules, seed):
    """Each stage of a game against ships that touch, told with names left out and from a board."""
    rng = Random(f"{rules.name} {seed}")
    fleet, true, named = huddled_fleet(rng, rules), Position(rules), rng.choice((0, 0, 0.5))
    position, cells = true, [*fleet.ship_at, *rng.sample(true.open_cells, 6)]
    rng.shuffle(cells)
    joins_at = rng.choice((None, rng.randrange(len(cells))))
    for at, cell in enumerate(cells):
        if cell in true.open_cells and not true.is_finished:
            true = fire_at(fleet, true, cell)
            shot = true.shots[-1]
            shot = shot if rng.random() < named else shot._replace(ship=None)
            position = with_result(position, shot, lambda _position: None)
            if at == joins_at:
                position = read(rules, grid(marks_of(fleet, true)))
            yield position


def facts(position):
    """All that the solver and the pictures go by."""
    lengths = position.rules.lengths
    room = sorted(sorted(way.mask for way in ways) for ways in candidates(position))
    wrecks = sorted((lengths[s], way.mask if way else 0) for s, way in position.wrecks.items())
    return position.hits, position.open_cells, room, wrecks


@each_rule_set
def test_a_position_and_its_grid(rules):
    for seed in range(3):
        for position in list(told(rules, seed))[seed::3]:
            assert parse_position(position_text(position)) == position
            assert facts(parse_position(board_text(position))) == facts(position)


def test_wrecks_that_touch_are_not_taken_for_one():
    position = read("classic", "D2 hit\nE2 hit\nC2 sunk\nB4 hit\nB5 hit\nB3 hit\nB2 sunk")
    assert parse_position(board_text(position)) == position


@each_rule_set
@pytest.mark.parametrize("code", NAMES)
def test_a_text_board_in_any_language(rules, code):
    fleet, played = midgame(rules, code)
    say, ship = language_of(code).say, Random(code).randrange(len(rules.ships))
    board = read_position(say(text_board(played), marked_up), rules)
    assert (board.hits, board.open_cells) == (played.hits, played.open_cells)
    assert len(board.sunk) == len(played.sunk)
    arranged = parse_fleet(say(text_board(Position(rules), fleet, ship), marked_up), rules)
    assert set(arranged.placements) == set(fleet.placements)
    assert arranged == fleet or not rules.names_sunk_ship


def test_a_board_with_no_open_cell_is_written_with_its_key():
    rules = RULE_SETS["classic"]
    misses = tuple(Shot(cell, Outcome.MISS) for cell in Position(rules).open_cells)
    with pytest.raises(ValueError, match="no room for the Carrier"):
        parse_position(position_text(Position(rules, misses, len(misses))))


def test_a_wreck_is_drawn_before_its_ship_is_known():
    position = read("classic", "E4 hit\nE5 hit\nE6 sunk")
    scene = scene_of(position)
    assert (scene.afloat, list(scene.marks.values())) == (4, [Mark.SUNK] * 3)
    # It may still be the Patrol Boat, beside a hit on another ship.
    assert len(position.evidence.readings) == 2
    unplaced = scene_of(read("classic", "hit: A1-A7\nsunk: carrier"))
    assert (unplaced.afloat, set(unplaced.marks.values())) == (4, {Mark.HIT})
