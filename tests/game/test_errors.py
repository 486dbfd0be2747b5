import pickle

import pytest

from bot.game import parse_position
from bot.game.errors import RuleError
from bot.game.rules import RULE_SETS
from tests.game.notation.boards import parse_fleet
from tests.game.notation.capitals import CAPITALS


def refusal(parse, *arguments):
    with pytest.raises(RuleError) as caught:
        parse(*arguments)
    return caught.value


def test_the_line_and_the_cause_are_kept_apart():
    error = refusal(parse_position, "rules: classic\n\nK1 miss")
    assert error.line == 3
    assert str(error.cause) == "There is no row K: rows run from A to J."
    assert str(error) == str(error.message) == f"Line 3: {error.cause}"
    assert str(error.on_line(8)) == f"Line 8: {error.cause}"


def test_an_error_survives_pickling():
    error = refusal(parse_position, "rules: classic\nD4 sunk carrier")
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.message, copy.cause, copy.line) == (error.message, error.cause, 2)
    assert str(copy) == str(error)


@pytest.mark.parametrize(
    ("shots", "said"),
    [
        ("D4 sunk carrier", "LINE 2: THE CARRIER TAKES 5 HITS TO SINK, AND THIS IS HIT 1."),
        ("D4 miss\nD4 hit", "LINE 3: D4 WAS ALREADY FIRED AT, AND WAS A MISS."),
        ("D4 hit carrier\nD4 miss", "LINE 3: D4 WAS ALREADY FIRED AT, AND WAS A HIT."),
        (
            "D4 sunk canoe",
            "LINE 2: “canoe” IS NOT A SHIP OR A CELL. "
            "IN classic: CARRIER, BATTLESHIP, DESTROYER, SUBMARINE, PATROL BOAT.",
        ),
    ],
)
def test_all_is_translated_but_what_must_be_typed(shots, said):
    assert CAPITALS.say(refusal(parse_position, f"rules: classic\n{shots}").message) == said


def test_a_cause_is_translated_inside_its_ship_and_its_line():
    error = refusal(parse_fleet, "cruiser 2 J1", RULE_SETS["sea-battle"])
    assert CAPITALS.say(error.message) == (
        "LINE 1: CRUISER 2: SAY WHICH WAY IT LIES: “J1 ACROSS” OR “J1 DOWN”."
    )


def test_someones_own_words_stay_a_value():
    error = refusal(parse_position, "rules: classic\n*{line}*")
    shown = CAPITALS.say(error.message, lambda value: f"<{value}>")
    assert shown == "LINE 2: “<*{line}*>” NEEDS A CELL AND THEN MISS, HIT OR SUNK."


def test_a_ship_of_one_cell_takes_the_singular():
    error = refusal(parse_fleet, "boat A1 A2", RULE_SETS["sea-battle"])
    assert str(error).endswith("A1 to A2 is not a line of 1 cell.")
