"""Other programs' grids: their symbols, keys, labels and boxes."""

import pickle
from random import Random

import pytest

from bot.game import parse_position
from bot.game.errors import RuleError
from bot.game.notation.fleets import parse_fleets
from bot.game.notation.key import InDoubt, with_answers
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.languages import NAMES, language_of
from tests.game.notation.boards import grid, marks_of, midgame, parse_fleet, read

BOARD = read("classic", "miss: B3 H8\nhit: E7")
LETTERS, NUMBERS = "ABCDEFGHIJ", [str(number) for number in range(1, 11)]
MEANINGS = ("open", "miss", "hit", "sunk")


def drawn(symbols=".oX", *, rows=LETTERS, top=NUMBERS, row="{} {}", gap=" ", upward=False):
    """`BOARD`, turned over if its letters are along the top."""
    marks = {(1, 2): 1, (7, 7): 1, (4, 6): 2}
    if top and not top[0].isdigit():
        marks = {cell[::-1]: mark for cell, mark in marks.items()}
    lines = [
        row.format(label, gap.join(symbols[marks.get((at, column), 0)] for column in range(10)))
        for at, label in enumerate(rows or [""] * 10)
    ]
    lines.insert(0, "  " + " ".join(top))
    return "\n".join(lines[::-1] if upward else lines) + "\n"


def doubts(text, rules="classic"):
    with pytest.raises(InDoubt) as asked:
        read(rules, text)
    return asked.value.doubts


@pytest.mark.parametrize(
    "text",
    [
        drawn("~MX"),
        drawn("🌊⚪💥", gap=""),
        drawn("~OX") + "Legend: ~ water, O miss, X hit",
        drawn("⚫⚪❌", rows=[f"{n}\u20e3" for n in range(1, 10)] + ["🔟"]),
        drawn([":black_circle:", ":white_circle:", ":fire:"], gap=""),
        drawn(
            top=[f":regional_indicator_{c}:" for c in LETTERS], rows=[*NUMBERS[:9], ":keycap_ten:"]
        ),
        drawn(" oX", row="{} | {} |\n  " + "+---" * 10 + "+", gap=" | "),
        drawn(" oX", row="│ {} │ {} │", gap=" │ "),
        drawn(" oX", row="{}) |{}|", gap="|"),
        drawn(" oX", rows=None, top=[], row="{}|{}|", gap="|"),
        drawn(["[ ]", "[o]", "[X]"], gap=""),
        drawn(["'.'", "'o'", "'X'"], rows=None, top=[], row="{}[{}],", gap=", "),
        drawn(top="0123456789"),
        drawn(top=LETTERS, rows="0123456789"),
        drawn(top=[f"{n:02}" for n in range(1, 11)]),
        drawn(top="АБВГДЕЖЗИК", rows=NUMBERS),
        drawn(rows="АБВГДЕЁЖЗИ"),
        drawn(upward=True),
        drawn(top=LETTERS, rows=NUMBERS, upward=True),
        drawn(row="{0} {1} {0}") + "  " + " ".join(NUMBERS),
        drawn(".XO") + "X - miss\nO - hit",
        drawn(".XO") + "x=miss o=hit",
        drawn(".XO") + "Legende: X = Wasser, O = Treffer",
        drawn(".XO") + "key: x = hit\nkey: x = miss, o = hit # as the app has it",
        "Key: unknown = 0; miss = 1; hit = 2\n" + drawn("012"),
        drawn() + "# miss\n# x miss, o hit",
    ],
    ids=lambda text: None if not isinstance(text, str) else ascii(text.splitlines()[2][:16]),
)
def test_a_grid_that_leaves_no_doubt(text):
    assert read("classic", text) == BOARD


@pytest.mark.parametrize(
    ("symbols", "asked"),
    [
        (".XH", "xh"),
        (".-X", "-"),
        ("🟦⬜💥", "⬜"),
        ("⬜❌🔥", "❌"),
        (" .X", "."),
        ("~.X", "~.x"),
        ("OXH", "oxh"),
        ("#oX", "#"),
        ("0AH", "0ah"),
        (".AH", "ah"),
        ("·•=", "·•="),
        (["0", "-1", "1"], ["0", "-1", "1"]),
        (["<:sea:1>", "<:miss:2>", "<a:hit:3>"], [":sea:", ":miss:", ":hit:"]),
    ],
)
def test_symbols_in_doubt_are_asked_about(symbols, asked):
    text = "rules: classic\n" + drawn(symbols, row="{} | {} |", gap=" | ")
    assert [doubt.name for doubt in doubts(text.partition("\n")[2])] == list(asked)
    first = 0 if len(asked) == 3 or asked == "#" else 1
    answers = dict(zip(asked, MEANINGS[first:], strict=False))
    assert parse_position(with_answers(text, answers)) == BOARD


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_any_symbols_are_read_once_each_question_is_answered(rules):
    for seed in range(6):
        marks, rng = marks_of(*midgame(rules, seed)), Random(seed)
        symbols = rng.sample("0123atwz*+=?!@%&^/<·×□■🟩🟥ох", 4)
        text = f"rules: {rules.name}\n" + grid(
            marks, symbols, rng.choice(("", " ")), labels=seed % 2
        )
        for _question in {mark for row in marks for mark in row}:
            name = doubts(text.partition("\n")[2], rules)[-1].name
            text = with_answers(text, {name: MEANINGS[symbols.index(name)]})
        assert parse_position(text) == read(rules, grid(marks))


@pytest.mark.parametrize("code", NAMES)
def test_the_key_takes_the_words_that_the_question_offers(code):
    choices = doubts(drawn("0AT"))[0].choices
    said = [language_of(code).say(label) for label in choices.values()]
    key = "key: 0 = {}, A = {}, T = {}, H = {}".format(*said)
    assert read("classic", drawn("0AT") + key) == BOARD


def test_a_question_survives_pickling():
    with pytest.raises(InDoubt) as asked:
        read("classic", drawn(".XH"))
    assert pickle.loads(pickle.dumps(asked.value)).doubts == asked.value.doubts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (drawn().replace("C . .", "C ."), "Line 5: Row C has 9 cells"),
        (drawn(top=LETTERS, rows=NUMBERS, upward=True).replace("3 . o", "3 o"), "Row 3 has 9"),
        (drawn().replace("A" + " ." * 10, ""), "Row A should come next"),
        (drawn().replace("C . .", "C . none ."), "In row C, “none” is not one symbol"),
        (drawn(["~~", "oo", "XX"]), "In row A, “~~” is not one symbol"),
        (drawn(row="{0} {1}   {0} {1}"), "more than one grid"),
        (drawn() * 2, "more than one grid"),
        (drawn(top=NUMBERS[::-1]), "Line 2: These labels are not known"),
        (drawn(top="0123456789") + "A1 miss", "start at 0 or skip a letter, so A1"),
        (drawn() + "key: x = splash", "“x = splash” is no part of a key"),
        (drawn(".XH"), "Add a line “key: X = …, H = …”"),
    ],
    ids=lambda text: text if len(text) < 50 else "",
)
def test_a_refusal_has_the_true_cause(text, message):
    with pytest.raises(RuleError, match=message):
        read("classic", text)


FLEET = parse_fleet("A1 h; C1 h; A6 h; E1 h; A9 h", DEFAULT_RULES)
ROWS = ["CCCCCDDDPP", "." * 10, "BBBB......", "." * 10, "SSS.......", *["." * 10] * 5]


@pytest.mark.parametrize("water", ".0~oW#X")
@pytest.mark.parametrize("ships", ["CDPBS", "12345", "CDPMS"])
def test_a_fleets_water_is_whatever_fills_the_grid(water, ships):
    text = "\n".join(ROWS).translate(str.maketrans("CDPBS.", ships + water)) + "\n"
    assert parse_fleet(text, DEFAULT_RULES) == FLEET
    assert parse_fleets(f"# one\n{text}# two\n{text}", DEFAULT_RULES) == [FLEET] * 2


def test_a_fleets_key_may_name_its_ships():
    fleet = parse_fleet("\n".join([*ROWS, "D = submarine, S = destroyer"]), DEFAULT_RULES)
    assert fleet.placements[2:4] == FLEET.placements[3:1:-1]


def test_each_fleet_of_a_file_has_the_labels_below_it():
    rows = [f"{n + 1} " + " ".join(row[n] for row in ROWS) for n in reversed(range(10))]
    text = "\n".join([*rows, " ".join(LETTERS), ""])
    assert parse_fleets(text * 2, DEFAULT_RULES) == [FLEET] * 2
