"""A word or a sign is understood, or named in a refusal."""

import re
from random import Random

import pytest

from bot.chat.ui.art import text_board
from bot.chat.ui.markdown import marked_up
from bot.game import parse_position
from bot.game.errors import RuleError
from bot.game.notation.fleets import fleet_text, read_ships
from bot.game.notation.foreign_words import FOREIGN_WORDS
from bot.game.notation.positions import position_text
from bot.game.notation.summaries import position_read
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.languages import NAMES, language_of
from tests.game.notation.boards import grid, lists, marks_of, midgame, read

NEGATIONS = (
    *("no", "not", "none", "never", "isn't", "without", "except", "zero", "nicht", "kein", "nein"),
    *("sin", "nada", "pas", "non", "não", "sem", "не", "без", "❌", "🚫", "≠", "!=", "¬", "~~"),
    *(table["none"] for table in FOREIGN_WORDS.values()),
)
UNKNOWN = ("maybe", "zorp", "almost", "vielleicht", "рядом", "?", "🤔", "%", "沈没")


def insertions(text, rng, count):
    """The text with one more word in it, anywhere but in a comment."""
    places = [
        found.start()
        for found in re.finditer(r"(?<![\w`])(?=\w)|(?<=\S)(?= |$)", text, re.MULTILINE)
        if not re.search("#|```", text[: found.start()].rpartition("\n")[2].removeprefix("-# "))
    ]
    for _ in range(count):
        at, word = rng.choice(places), rng.choice((*NEGATIONS, *UNKNOWN))
        yield word, f"{text[:at]} {word} {text[at:]}"


def refusal(reader, text, *arguments):
    with pytest.raises(RuleError) as refused:
        reader(text, *arguments)
        pytest.fail(text)
    return str(refused.value)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_no_word_added_to_a_position_is_passed_over(rules):
    rng = Random(rules.name)
    fleet, played = midgame(rules, 3)
    first, marks = f"rules: {rules.name}\n", marks_of(fleet, played)
    texts = [
        position_text(played),
        first + lists(marks, ", "),
        first + grid(marks, ".o*%", labels=True) + "key: * = hit, % = sunk",
        first + grid(marks, ".oXs", ""),
        first + language_of(rng.choice(list(NAMES))).say(text_board(played), marked_up),
    ]
    for text in texts:
        assert parse_position(text).hits == played.hits
        for word, changed in insertions(text, rng, 25):
            # An empty list may be said to be empty.
            if not re.search(rf": +{re.escape(word)} *$", changed, re.MULTILINE):
                refusal(parse_position, changed)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_no_word_added_to_a_fleet_is_passed_over(rules):
    rng, fleet = Random(rules.name), midgame(rules, 3)[0]
    ends = ", ".join(f"{way.start} to {way.cells[-1]}" for way in fleet.placements)
    for text in (fleet_text(fleet), fleet_text(fleet, "; "), ends):
        assert set(read_ships(text, rules).values()) == set(fleet.placements)
        for _word, changed in insertions(text, rng, 25):
            refusal(read_ships, changed, rules)


@pytest.mark.parametrize("word", [*NEGATIONS, *UNKNOWN])
def test_the_refusal_names_the_word(word):
    named = "“{}”".format(word.partition("'")[0])
    for line in ("D4 {} hit", "D4 hit {}", "{} D4 miss", "hit: A1 {} A2", "D4 hit {} carrier"):
        assert named in refusal(parse_position, "rules: classic\n" + line.format(word))
    for line in ("carrier A1 {} across", "{} carrier A1-A5"):
        assert named in refusal(read_ships, line.format(word), DEFAULT_RULES)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("-# D4 miss\n-# hit: A1", "D4 miss\nhit: A1"),
        ("> -# D4 miss", "D4 miss"),
        ("hit: none\nпромах: нет\nD4 miss", "D4 miss"),
        ("miss: von A1 nach A3, de B1 a B3, de C1 vers C3", "miss: A1-A3 B1-B3 C1-C3"),
        ("F2 hit\nF3 - hit, destroyer sunk", "F2 hit\nF3 sunk patrol boat"),
        ("F2 hit\nF3 hit destroyer, destroyer sunk", "F2 hit\nF3 sunk patrol boat"),
        ("F2 hit\nhit F3, sunk", "F2 hit\nF3 sunk"),
        ("F2 hit\nF3 sunk (hit)", "F2 hit\nF3 sunk"),
        ("hit and sunk: F2 F3", "sunk: F2 F3"),
        ("F2 hit, sunk F3", "F2 hit\nF3 sunk"),
        ("F2 hit\nF3 sunk (F2-F3)", "sunk: F2 F3"),
        ("D4 miss (water)", "D4 miss"),
        ("💥 D4 hit\nE4 :ocean: miss", "D4 hit\nE4 miss"),
    ],
)
def test_what_is_understood(typed, clean):
    assert read("classic", typed) == read("classic", clean)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("afloat: Patrol boat (2 hits)", "needs a cell"),
        ("D4 hit destroyer (2 hits)", "needs a cell"),
        ("D4 hit 2 carriers", "needs a cell"),
        ("D4 miss, E5", "“E5” needs a cell"),
        ("F2 hit\nF3 hit carrier, destroyer sunk", "needs a cell"),
        ("hit: A1 A2 sunk", "needs a cell"),
        ("hit: A1-A5\nsunk: 0 carriers", "“0”"),
        ("hit: A1 A2\nsunk: 2 ships", "“ships”"),
        ("(3, 4) hit", "Two numbers"),
    ],
)
def test_a_count_or_a_second_cell_is_not_taken_for_something_else(typed, cause):
    assert cause in refusal(parse_position, f"rules: classic\n{typed}")


@pytest.mark.parametrize(
    "typed", ['{"Carrier": ["1", "1", "h"], "Sub": ["0", "3", "v"]}', "carrier (0,0) (0,4)"]
)
def test_a_fleet_in_pairs_of_numbers_is_refused_for_that(typed):
    assert "Two numbers" in refusal(read_ships, typed, DEFAULT_RULES)


@pytest.mark.parametrize(
    ("rules", "typed", "said"),
    [
        ("classic", "E4 hit\nE5 hit\nE6 sunk", "Classic: 0 misses, 3 hits, 4 of 5 afloat"),
        ("sea-battle", "A1 sunk\nJ1 miss", "Sea Battle: 1 miss, 1 hit, 9 of 10 afloat"),
    ],
)
def test_what_was_read_is_said_back(rules, typed, said):
    assert str(position_read(read(rules, typed))) == f"Read as {said}."
