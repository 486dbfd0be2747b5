from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at
from bot.game.notation.positions import parse_position, position_text
from bot.game.position import Position
from bot.game.rules import RULE_SETS

PLAIN = "rules: classic\nD4 miss\nA10 hit patrol boat\nB10 sunk patrol boat\n"


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_stage_of_a_game_survives_a_round_trip(rules):
    rng = Random(rules.name)
    for _ in range(3):
        fleet, stages = random_fleet(rules, rng), [Position(rules)]
        while not stages[-1].is_finished:
            stages.append(fire_at(fleet, stages[-1], rng.choice(stages[-1].open_cells)))
        assert [parse_position(position_text(stage)) for stage in stages] == stages


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.upper(),
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", "\u00a0"),
        PLAIN.replace(" ", ";"),
        PLAIN.replace("\n", " # a note\n\n  \n"),
        PLAIN.replace("D4", "Ｄ４"),
        PLAIN.replace("A10", "\x1b[1;31mA10\x1b[0m"),
        f"```text\n{PLAIN}```",
        "Rule set=Classic\n1. d-4: Missed\n2) 10A, hit the Patrol-Boat\nb10 hit+sunk patrolboat",
        "rules classic\n- D4miss\n- A10 patrol boat hit\n- B10 sank my patrol boat!",
    ],
)
def test_text_as_people_type_it(text):
    assert position_text(parse_position(text)) == PLAIN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# only a note", "Line 1: The text is empty"),
        ("\nD4 miss", "Line 2: Name the rule set first"),
        ("rules: chess", "Line 1: “chess” is not a rule set"),
        ("rules: classic\nrules: salvo", "Line 2: The rule set is named twice"),
        ("rules: classic\nD4", "Line 2: .* needs a cell and then miss, hit or sunk"),
        ("rules: classic\nD4 miss hit", "Line 2: .* needs a cell"),
        ("rules: classic\nD11 miss", "Line 2: There is no column 11"),
        ("rules: sea-battle-8\nI1 miss", "Line 2: There is no row I"),
        ("rules: classic\nD4 hit canoe", "Line 2: “canoe” is not a ship"),
        ("rules: sea-battle\nD4 not hit", "Line 2: .* is not a ship or a cell"),
        ("rules: classic\nD4 miss\n\nD4 hit", "Line 4: D4 was already fired at"),
        ("rules: classic\nD4 sunk carrier", "Line 2: The Carrier takes 5 hits"),
        ("rules: classic\nD4 hit carrier\nE5 hit carrier", "Line 3: .* cannot lie on D4, E5"),
        ("rules: sea-battle\nD4 sunk\nE5 hit", "Line 3: E5 is known water"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, message):
    with pytest.raises(RuleError, match=f"^{message}"):
        parse_position(text)


CELLS = st.sampled_from(["A1", "A2", "A3", "B1", "B2", "J10"])
RESULTS = st.sampled_from(["miss", "hit", "sunk", "hit carrier", "sunk patrol boat"])
LINES = st.tuples(CELLS, RESULTS | st.text("a4 #-é²\t\0\ufeff", max_size=6)).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(list(RULE_SETS)), st.lists(LINES, max_size=5))
def test_any_text_is_read_faithfully_or_refused(name, lines):
    position = Position(RULE_SETS[name])
    with suppress(RuleError):
        for count in range(len(lines)):
            position = parse_position("\n".join([f"rules: {name}", *lines[: count + 1]]))
    assert parse_position(position_text(position)) == position
