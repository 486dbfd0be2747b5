"""The real catalogues: see docs/languages.md."""

import re
from datetime import date

import pytest

from bot.chat.ui.art import text_board
from bot.chat.ui.markdown import marked_up
from bot.game.errors import RuleError
from bot.game.notation.positions import read_position
from bot.game.rules import DEFAULT_RULES, RULE_SETS, parse_rules
from bot.languages import FOLDER, TRANSLATED, language_of
from bot.render.wording import day_in_words, month_and_year
from bot.words import ENGLISH, _, decimal, joined
from tests.game.notation.boards import parse_fleet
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
@pytest.mark.parametrize("line", ["{ship}: {place}", "{ship} {place}", "{ship} {place} (selected)"])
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


@each_language
def test_every_rule_set_can_be_typed_as_it_is_shown(code):
    say = language_of(code).say
    for rules in RULE_SETS.values():
        assert read_position(say(_("rules: {name}", name=rules.as_typed))).rules == rules
    with pytest.raises(RuleError) as refusal:
        read_position("")
    (example,) = re.findall("[„“«](.+)[“”»]", say(refusal.value.cause))
    assert "classic" not in example
    assert read_position(example).rules == DEFAULT_RULES


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("CLASICO", "classic"),
        ("salva as cegas", "blind-salvo"),
        ("морской бой 9х9", "sea-battle-9"),
        ("Морской бой 8", "sea-battle-8"),
        ("морской бой 10x10", "sea-battle"),
    ],
)
def test_a_rule_set_needs_no_accent_or_exact_sign(typed, name):
    assert parse_rules(typed).name == name


def test_a_ship_that_the_rules_lack_is_named_in_the_readers_language():
    with pytest.raises(RuleError) as refusal:
        parse_fleet("Flugzeugträger A1 waagerecht", RULE_SETS["sea-battle"])
    assert language_of("de").say(refusal.value.cause).startswith("„Flugzeugträger“ ist keins")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "1 May 2026|May 2026|42.5|-0.5"),
        ("de", "1. Mai 2026|Mai 2026|42,5|-0,5"),
        ("pt_BR", "1 de maio de 2026|maio de 2026|42,5|-0,5"),
        ("ru", "1 мая 2026 г.|май 2026 г.|42,5|-0,5"),
    ],
)
def test_dates_and_decimals_follow_the_language(code, expected):
    day = date(2026, 5, 1)
    words = joined("|", (day_in_words(day), month_and_year(day), decimal(42.5), decimal(-0.5)))
    assert language_of(code).say(words, marked_up).split() == expected.split()


@each_language
def test_the_headings_of_every_shot_fit_their_columns(code):
    for heading, room in (("Chosen", 10), ("Best", 7), ("Grade", 6)):
        assert len(language_of(code).say(_(heading))) <= room
