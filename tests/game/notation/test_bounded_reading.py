"""No text makes a reader crash, or work for long. `benchmarks/readers.py` has the times.

Work is counted here in function calls, which a busy machine does not change.
"""

import sys
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest

from bot.game import parse_position
from bot.game.cells import board_cells, parse_cell
from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.matches.match import position_after
from bot.game.notation.fleets import fleet_text, parse_fleets
from bot.game.rules import DEFAULT_RULES, RULE_SETS, parse_rules
from bot.service.errors import Refusal
from bot.service.start_times.reading import read_start
from tests.game.notation import hostile
from tests.game.notation.boards import parse_fleet

# About half of the 250 ms that a text may take.
MOST_CALLS = 300_000
# Cells are read on the event loop.
MOST_CALLS_FOR_A_PHRASE = 20_000
SEA_BATTLE = RULE_SETS["sea-battle"]
NOW = datetime(2027, 3, 3, 12, tzinfo=UTC)


def read_within(most_calls, read, text, *arguments):
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event in ("call", "c_call")
        assert calls <= most_calls, ascii(text[:200])

    sys.setprofile(count)
    try:
        with suppress(RuleError, Refusal):
            read(text, *arguments)
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_fuzzed_positions_and_fleets(rules):
    for seed in range(2):
        for text in hostile.positions(seed, rules):
            read_within(MOST_CALLS, parse_position, text)
        for text in hostile.fleets(seed, rules):
            read_within(MOST_CALLS, parse_fleet, text, rules)


def test_fuzzed_cells_and_times():
    read_start("8pm New York", NOW)  # The first use loads the zones.
    for text in [*(text for seed in range(40) for text in hostile.options(seed)), "ﷺ" * 200]:
        read_within(MOST_CALLS_FOR_A_PHRASE, parse_cell, text, 10)
        read_within(MOST_CALLS_FOR_A_PHRASE, read_start, text, NOW)


@pytest.mark.parametrize("unit", ["ﷺ", " #", "#\n", "a1-10 ", "a1,", "a1 hit ", "x,,,,,,,,,\n"])
def test_one_thing_said_up_to_the_limit(unit):
    for opening in ("", "carrier "):
        text = hostile.filled(unit, hostile.FORM, opening)
        read_within(MOST_CALLS, parse_fleet, text, SEA_BATTLE)
    for opening in ("rules: classic\n", "rules: classic\nhit: "):
        read_within(MOST_CALLS, parse_position, hostile.filled(unit, hostile.FILE, opening))


def test_a_block_of_ships_is_refused_without_trying_every_way_to_cut_it():
    block = "1111100000\n" * 4 + "0000000000\n" * 6
    read_within(MOST_CALLS, parse_fleet, block, SEA_BATTLE)
    with pytest.raises(RuleError, match="would touch"):
        parse_fleet(block, SEA_BATTLE)


def test_no_long_run_of_accents_is_normalised_at_once(monkeypatch):
    """That is one call, but a quadratic one that holds the GIL."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    for read in (parse_position, parse_rules):
        with pytest.raises(RuleError):
            read("\u0301\u0316" * 2000)
    assert 0 < max(lengths) <= 200


def test_the_limits_leave_room_for_the_wordiest_game_and_for_many_fleets():
    fleet = random_fleet(DEFAULT_RULES, Random(0))
    played = position_after(fleet, sorted(board_cells(10), key=fleet.ship_at.__contains__))
    lines = ["rules: classic"]
    for number, (cell, outcome, ship) in enumerate(played.shots, 1):
        name = "" if ship is None else "the {} ({})".format(*DEFAULT_RULES.ships[ship])
        lines += [f"{number}. {cell} {outcome.value} {name}", *["# " + "a thought " * 6] * 9]
    assert parse_position("\n".join(lines)) == played
    assert len(parse_fleets((fleet_text(fleet) + "\n") * 500, DEFAULT_RULES)) == 500
