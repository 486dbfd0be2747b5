"""A board with every ship's cell hit is won, however little it says of the wrecks."""

from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.game import parse_position
from bot.game.notation.positions import board_text, position_text
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.solver.chances import require_fit
from bot.solver.suggestions import Scoring, suggest, with_answer
from tests.game.notation.hostile import drawn, huddled_fleet

WON = "rules: classic\n" + "".join(
    row.ljust(10, ".") + "\n" for row in ["XXXX#", "#XXX", "XX#", "X#X", "#X", *[""] * 5]
)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_it_is_won_with_its_last_hit_and_no_sooner(rules):
    for seed in range(6):
        rng = Random(seed)
        fleet = huddled_fleet(rng, rules)
        sinkings = [rng.choice(way.cells) for way in fleet.placements]
        for wrecks in ((), sinkings, fleet.ship_at):
            marks = {cell: 2 + (cell in wrecks) for cell in fleet.ship_at}
            won = require_fit(drawn(rules, marks), rules)
            assert not any(suggest(won, scoring).picks for scoring in Scoring)
            assert parse_position(position_text(won)).is_finished
            assert parse_position(board_text(won)).is_finished

        marks = {cell: 2 + (cell in sinkings) for cell in fleet.ship_at if cell != sinkings[0]}
        nearly = require_fit(drawn(rules, marks), rules)
        assert not nearly.is_finished
        for outcome in (Outcome.HIT, Outcome.SUNK):
            assert with_answer(nearly, Shot(sinkings[0], outcome)).is_finished


def test_the_command_line_advises_no_shot():
    hint = CliRunner().invoke(app, ["hint", "-"], input=WON)
    assert (hint.exit_code, hint.stdout) == (1, "")
    assert "already sunk" in hint.stderr
    assist = CliRunner().invoke(app, ["assist", "--rules", "classic"], input=WON + "\n")
    assert "Every ship sunk." in assist.stdout
