"""The real catalogues: see docs/languages.md."""

import pytest

from bot.chat.ui.art import text_board
from bot.chat.ui.markdown import marked_up
from bot.game.fleet_notation import parse_fleet
from bot.game.notation import read_position
from bot.game.rules import RULE_SETS
from bot.languages import FOLDER, TRANSLATED, language_of
from bot.words import ENGLISH, _, joined
from tests.languages.catalogues import read
from tests.languages.extraction import template
from tests.languages.faults import faults_in
from tests.render.games import midway

each_language = pytest.mark.parametrize("code", TRANSLATED)


@each_language
def test_the_catalogue_is_whole_and_fits(code):
    assert list(faults_in(read(code), template())) == []


def test_every_catalogue_is_listed():
    assert {path.stem for path in FOLDER.glob("*.po")} == set(TRANSLATED)


@each_language
@pytest.mark.parametrize("line", ["{ship} {place}", "{ship} {place} (selected)"])
def test_a_fleet_as_the_bot_describes_it_can_be_typed(code, line):
    for rules in RULE_SETS.values():
        fleet = midway(rules).fleets[0]
        ships = zip(rules.ships, fleet.placements, strict=True)
        words = joined("\n", (_(line, ship=ship.label, place=lie.label) for ship, lie in ships))
        assert parse_fleet(language_of(code).say(words), rules) == fleet


@each_language
def test_a_text_board_can_be_pasted_back(code):
    for rules in RULE_SETS.values():
        told = midway(rules).positions[0]
        for shots in (0, len(told.shots) // 2, len(told.shots) - 1, len(told.shots)):
            board = text_board(told.first(shots), latest=1 + shots % 2)
            pasted, english = (each.say(board, marked_up) for each in (language_of(code), ENGLISH))
            assert read_position(pasted, rules) == read_position(english, rules), pasted
