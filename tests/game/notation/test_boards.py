"""Boards as they are seen, and results as a person gives them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.ui.art import text_board
from bot.chat.ui.markdown import marked_up
from bot.game import Cell, parse_position
from bot.game.errors import RuleError
from bot.game.notation.deduction import candidates
from bot.game.notation.positions import board_text, position_text
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.render.text import text_grid
from bot.words import ENGLISH
from tests.game.notation.boards import grid, lists, marks_of, midgame, parse_fleet, read

games = st.builds(midgame, st.sampled_from(list(RULE_SETS.values())), st.integers(0, 10**6))
spellings = st.tuples(
    *map(st.sampled_from, (".-_⬜🟦", "oOmM~🌊⚪", "xXhH💥🔴", ["#", "s", "S", "☠️", "💀"]))
)
gaps = st.sampled_from(["", " ", "\t", ",", ", ", "|", " | ", ";"])
EMPTY_ROWS = "..........\n" * 9


def admits(position, fleet):
    return all(any(lie in ways for ways in candidates(position)) for lie in fleet.placements)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(games, spellings, gaps, st.booleans(), st.sampled_from(["", "|"]))
def test_every_spelling_of_a_board_is_one_position(game, symbols, gap, labels, edge):
    fleet, played = game
    marks = marks_of(fleet, played)
    board = read(fleet.rules, lists(marks))
    assert read(fleet.rules, grid(marks, symbols, gap, labels=labels, edge=edge)) == board
    assert (board.hits, board.open_cells) == (played.hits, played.open_cells)
    assert admits(board, fleet)
    assert parse_position(position_text(board)) == board


@settings(derandomize=True, deadline=None, max_examples=40)
@given(games, st.integers(1, 5))
def test_the_bots_own_boards_are_read_back(game, latest):
    fleet, played = game
    sent = ENGLISH.say(text_board(played, latest=latest), marked_up)
    as_shown = sent.replace("`", "").replace("-# ", "")
    whole = [
        read(fleet.rules, sent),
        read(fleet.rules, as_shown),
        parse_position(board_text(played)),
    ]
    for board in [*whole, read(fleet.rules, text_grid(played, latest=latest))]:
        assert (board.hits, board.open_cells) == (played.hits, played.open_cells)
        assert admits(board, fleet)
        assert parse_position(position_text(board)) == board
    for board in whole:
        assert len(board.sunk) == len(played.sunk)
        if fleet.rules.names_hit_ship:
            assert candidates(board) == candidates(played)


@pytest.mark.parametrize(
    ("rules", "typed", "clean"),
    [
        ("gamepigeon", "C3 sunk\nC4 miss", "C3 sunk"),
        ("GamePigeon 8x8", "A1 sunk\nA2 sunk\nA3 sunk", "sunk: A1-A3"),
        ("sea-battle", "C3 hit\nC4 hit\nC3 sunk", "sunk: C3 C4"),
        ("sea-battle", "sunk: A3 to A1, J10; hit: E5", "hit: E5\nsunk: A1 A2 A3 J10"),
        ("sea-battle", "miss: A1–A3 b 7, 2c\nhits: e5-6", "miss: A1 A2 A3 B7 C2\nhit: E5 E6"),
        ("sea-battle", "A1 hit\nA2 hit\nA3 hit\nA4 hit", "A1 hit\nA2 hit\nA3 hit\nA4 sunk"),
        ("sea-battle", "hit: A1\nmiss: A2 B1", "sunk: A1"),
        ("classic-apart", "hit: A1-A5\nsunk: carrier", "sunk: A1-A5"),
        ("classic", "D4 miss\nD4 miss", "D4 miss"),
        ("classic", "# ....\n# ----\n# ....\nD4 miss", "D4 miss"),
        ("classic", "D4 miss, D5 hit carrier; D6 hit", "D4 miss\nD5 hit carrier\nD6 hit"),
        ("classic", "D4 miss\n----------\n##########\n# so\nD5 miss", "D4 miss\nD5 miss"),
        ("classic", "H2 hit patrol boat\nH3 hit patrol", "H2 hit boat\nH3 sunk patrol boat"),
        ("classic", "H2 sunk patrol boat\nH3 sunk patrol boat", "sunk: patrol boat H2-H3"),
        ("classic", "G4 hit destroyer\nG5 sunk destroyer", "G4 hit boat\nG5 sunk boat"),
        ("classic", "A1 hit cruiser\nG4 hit destroyer", "A1 hit destroyer\nG4 hit patrol boat"),
        ("classic", "A1 hit Aircraft Carrier (5)", "A1 hit carrier"),
        ("classic", "sunk: destroyer\nhit: G4 G5", "hit: G4 G5\nsunk: patrol boat"),
        ("classic", "sunk: 2\nhit: G4 G5", "hit: G4 G5\nsunk: patrol boat"),
        ("classic", "# a note\n##.......o # so far\n\n" + EMPTY_ROWS, "sunk: A1 A2\nmiss: A10"),
        ("classic", "----------\n" * 9 + "o---------", "miss: J1"),
        ("classic", ",o,,,,,,,,\n" + ",,,,,,,,,\n" * 9, "miss: A2"),
        (
            "classic",
            "  A B C D E F G H I J\n1 . o . . . . . . . .\n"
            + "".join(f"{row} {'. ' * 10}\n" for row in range(2, 11)),
            "miss: B1",
        ),
        (
            "classic",
            "| |1|2|3|4|5|6|7|8|9|10|\n" + "|---" * 11 + "|\n"
            + "".join(f"|{row}|{'o' if row == 'H' else ' '}|{' |' * 9}\n" for row in "ABCDEFGHIJ"),
            "miss: H1",
        ),
    ],
)  # fmt: skip
def test_what_is_true_is_taken(rules, typed, clean):
    assert read(rules, typed) == read(rules, clean)


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        ("classic", EMPTY_ROWS + "....+.....", "Line 11: The meaning of “\\+” is not"),
        ("classic", ("🟩" * 10 + "\n") * 10, "Line 2: The meaning of “🟩” is not"),
        ("classic", "#...*.....\n" + EMPTY_ROWS, "Line 2: The meaning of “\\*” is not"),
        ("classic", "0001000000\n" * 10, "Line 2: The meaning of “0”, “1” is not"),
        ("classic", "..х.......\n" + EMPTY_ROWS, "Line 2: The meaning of “Х” is not"),
        ("classic", "Е7 miss", "Line 2: “Е” is a Cyrillic letter"),
        ("classic", "hit: Α7", "Line 2: “Α” is a Greek letter"),
        ("classic", "##.......\n" + EMPTY_ROWS, "Line 2: Row A has 9 cells"),
        ("classic", EMPTY_ROWS + "...........", "Line 11: Row J has 11 cells"),
        ("classic", "..x\n" + EMPTY_ROWS, "Line 2: Row A has 3 cells"),
        ("classic", EMPTY_ROWS, "Line 10: The grid has 9 rows"),
        ("classic", "----------\n" * 9, "Line 10: The grid has 9 rows"),
        ("sea-battle-8", EMPTY_ROWS, "Line 2: Row A has 10 cells, and needs 8"),
        ("classic", EMPTY_ROWS + "x.........\nx carrier · o hit", "Here “X” cannot stand for"),
        ("classic", "hit: A1\n\nmiss: A1", "Line 4: A1 was already fired at"),
        ("classic", "miss: A1-B2", "Line 2: A1 to B2 is not a straight line"),
        ("classic", "miss: A1 7", "Line 2: “7” is not a ship or a cell"),
        ("classic", "hit: A1 A2\nsunk: carrier", "Line 3: The Carrier needs 5 hits"),
        ("sea-battle", "miss: J1\nsunk: A1-A5", "Line 3: The wreck at A1 has length 5"),
        ("sea-battle", "sunk: cruiser", "Line 2: Mark the cells where the Cruiser"),
        ("sea-battle", "sunk: A1-A4\nafloat: battleship", "Line 3: .* listed as afloat"),
    ],
)
def test_nothing_is_skipped_in_silence(rules, typed, message):
    with pytest.raises(RuleError, match=f"^{message}"):
        read(rules, typed)


def test_a_sinking_is_given_a_ship_only_when_one_alone_fits():
    assert list(read("blind-salvo", "H2 hit\nH3 sunk").sunk) == [4]
    assert not read("classic", "H1 hit\nH2 hit\nH3 sunk").sunk
    later = read("classic", "sunk: A1-A3\nJ1 hit destroyer")
    assert [(ship, wreck.start) for ship, wreck in later.sunk.items()] == [(3, Cell(0, 0))]


def test_the_examples_in_the_docs_are_read():
    docs = Path(__file__).parents[3] / "docs"
    page = (docs / "assistant.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(position|fleet)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert {kind for kind, _text in blocks} == {"position", "fleet"}
    assert all(parse_position(text).shots for kind, text in blocks if kind == "position")
    fleets = [parse_fleet(text, DEFAULT_RULES) for kind, text in blocks if kind == "fleet"]
    assert len({frozenset(fleet.placements) for fleet in fleets}) == 1

    playing = (docs / "playing.md").read_text(encoding="utf-8")
    typed = re.findall("`(.+?)`", re.search(r"\*\*Type\*\*.*?(?=\n-|\n\n)", playing, re.DOTALL)[0])
    draft = parse_fleet("J1 h; I1 h; H5 h; F5 h; D5 h", DEFAULT_RULES)
    moved = set(parse_fleet("\n".join(typed), DEFAULT_RULES, draft).placements)
    assert len(moved - set(draft.placements)) == len(typed) == 3
