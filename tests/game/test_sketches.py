from random import Random

import pytest

from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at
from bot.game.notation.positions import parse_position, position_text
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome
from bot.game.sketches import marked, sketch_of


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_true_board_is_taken_whether_copied_afresh_or_corrected(rules):
    rng = Random(1)
    for shots in (10, 25, 40, 55):
        fleet, position, copy = random_fleet(rules, rng), Position(rules), Position(rules)
        while len(position.shots) < shots and not position.is_finished:
            position = fire_at(fleet, position, rng.choice(position.open_cells))
        wrecks = (lie for lie in fleet.placements if position.hits.issuperset(lie.cells))
        wrecked = {cell for wreck in wrecks for cell in wreck.cells}
        for cell, outcome, _ship in position.shots:
            copy = marked(copy, cell, Outcome.SUNK if cell in wrecked else outcome)
        for sketch in (copy, sketch_of(position)):
            read = parse_position(position_text(sketch))
            assert (read.hits, read.open_cells) == (position.hits, position.open_cells)
            assert len(read.afloat) == len(position.afloat)


@pytest.mark.parametrize("rules", ["classic", "blind-salvo"])
def test_wrecks_that_touch_are_marked_whole(rules):
    shots = "D2 hit; E2 hit; C2 sunk destroyer; B4 hit; B5 hit; B3 hit; B2 sunk battleship"
    sketch = sketch_of(parse_position(f"rules: {rules}\n{shots}"))
    assert {shot.outcome for shot in sketch.shots} == {Outcome.SUNK}
    assert len(parse_position(position_text(sketch)).afloat) == 3
