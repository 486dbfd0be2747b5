from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.notation.fleets import fleet_text, parse_fleets
from bot.game.rules import RULE_SETS
from tests.game.notation.boards import grid, parse_fleet
from tests.game.notation.capitals import CAPITALS

CLASSIC, SEA_BATTLE = RULE_SETS["classic"], RULE_SETS["sea-battle"]
STACKED = parse_fleet("A1 h; B1 h; C1 h; D1 h; E1 h", CLASSIC)

fleets = st.builds(
    random_fleet, st.sampled_from(list(RULE_SETS.values())), st.integers().map(Random)
)
steps = st.sampled_from([(0, 1), (0, -1), (1, 0), (-1, 0), None])


def assert_legal(fleet):
    least_gap = 1 if fleet.rules.ships_may_touch else 2
    assert all(cell.is_on(fleet.rules.size) for cell in fleet.ship_at)
    for one, other in combinations(fleet.placements, 2):
        pairs = ((a, b) for a in one.cells for b in other.cells)
        assert all(max(abs(a.row - b.row), abs(a.column - b.column)) >= least_gap for a, b in pairs)


@given(fleets, st.lists(st.tuples(st.integers(0, 9), steps), max_size=15))
def test_a_fleet_stays_legal_however_it_is_rearranged(fleet, changes):
    assert_legal(fleet)
    for number, step in changes:
        ship = number % len(fleet.placements)
        try:
            fleet = fleet.moved(ship, *step) if step else fleet.rotated(ship)
        except RuleError as error:
            assert fleet.rules.ships[ship].name in str(error)
        assert_legal(fleet)


@given(fleets)
def test_fleet_text_reads_back(fleet):
    assert parse_fleet(fleet_text(fleet), fleet.rules) == fleet
    assert parse_fleet(fleet_text(fleet, "; "), fleet.rules) == fleet


@settings(derandomize=True, deadline=None, max_examples=30)
@given(fleets, st.randoms(), st.sampled_from(["\n", "; ", ", "]))
def test_ships_are_read_in_any_order_and_notation(fleet, rng, gap):
    notations = (
        lambda ship, lie: f"{ship.name} ({ship.length}): {lie}",
        lambda ship, lie: f"{ship.kind} {' '.join(map(str, lie.cells))}",
        lambda ship, lie: f"{ship.name}: {', '.join(map(str, lie.cells))}",
        lambda _ship, lie: f"{lie.cells[-1]}-{lie.start}",
    )
    ships = list(zip(fleet.rules.ships, fleet.placements, strict=True))
    rng.shuffle(ships)
    for notation in notations:
        text = gap.join(notation(*ship) for ship in ships)
        assert set(parse_fleet(text, fleet.rules).placements) == set(fleet.placements)
        assert len(parse_fleets(f"{text}\n\n{text}", fleet.rules)) == 2


@settings(derandomize=True, deadline=None, max_examples=40)
@given(fleets, st.sampled_from("0.~-"), st.sampled_from(["", " ", ","]), st.booleans())
def test_a_grid_of_letters_is_a_fleet(fleet, water, gap, labels):
    size = range(fleet.rules.size)
    marks = [[fleet.ship_at.get(Cell(row, column), -1) for column in size] for row in size]
    symbols = "#@%&*" if water == "0" else "CBDSP"
    text = grid(marks, symbols * 2 + water, gap, labels=labels)
    read = parse_fleets(text * 2, fleet.rules)
    assert [set(each.placements) for each in read] == [set(fleet.placements)] * 2


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("heading", [[], [("Ship name", "Start cell", "Direction", "Length")]])
def test_a_spreadsheets_columns_may_come_in_any_order(between, heading):
    fleet = random_fleet(CLASSIC, Random(1))
    rows = heading + [
        (ship.name, str(way.start), "across" if way.across else "down", str(ship.length))
        for ship, way in zip(CLASSIC.ships, fleet.placements, strict=True)
    ]
    for order in (*permutations(range(3)), *permutations(range(4))):
        text = "\n".join(between.join(row[column] for column in order) for row in rows)
        assert parse_fleets(text, CLASSIC) == [fleet], order


def test_a_length_column_is_checked():
    with pytest.raises(RuleError, match="Carrier: Its length is 5"):
        parse_fleet("J1,across,Carrier,4", CLASSIC, STACKED)


def test_another_editions_names_are_known():
    typed = "Aircraft Carrier A1 h, Battleship B1 h, Destroyer E1 h, Cruiser C1 h, Sub D1 h"
    assert parse_fleet(typed, CLASSIC) == STACKED


def test_a_move_hops_over_ships_in_the_way():
    assert str(STACKED.moved(0, 1, 0).placements[0]) == "F1 across"


def test_a_turn_finds_room_along_the_ship():
    assert str(STACKED.rotated(0).placements[0]) == "A5 down"


@pytest.mark.parametrize(
    "typed",
    ["Carrier: J2 across", "carrier j2 h", "CARRIER J2-J6", "carrier: J6 to J2", "2j right"],
)
def test_one_typed_ship_moves_and_the_rest_stay(typed):
    fleet = parse_fleet(typed, CLASSIC, STACKED)
    assert str(fleet.placements[0]) == "J2 across"
    assert fleet.placements[1:] == STACKED.placements[1:]


def test_a_kind_of_ship_stands_for_the_next_one_of_that_kind():
    text = "battleship A1 h\ncruiser C1 h\ncruiser E1 h\nG1 h\nG4 h\nG7 h\nJ1\nJ3\nJ5\nboat J7"
    assert str(parse_fleet(text, SEA_BATTLE).placements[2]) == "E1 across"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("carrier A8 across", "Carrier would run off the board"),
        ("submarine A1 down", "Submarine and Carrier would overlap at A1"),
        ("carrier K1 down", "Line 1: Carrier: There is no row K"),
        ("\ncarrier J1", "Line 2: Carrier: Say which way"),
        ("carrier J1-J3", "J1 to J3 is not a line of 5 cells"),
        ("carrier H1 h\ncarrier J1 h", "Carrier is placed twice"),
        ("canoe J1 h", "“canoe” is not one of the ships"),
        ("carrier J1 J2 J3 J4 J6", "J1 J2 J3 J4 J6 is not a line of 5 cells"),
        ("carrier (4) J1 h", "Carrier: Its length is 5"),
        ("carrier J1 sideways", "“sideways” is not a cell or a direction"),
        ("J1-J6", "No ship of length 6"),
        ("carrier Е1 h", "Cyrillic"),
        ("1111100000\n" + "0000000000\n" * 9, "has 5 cells of ship, and the fleet has 17"),
        (
            "1111111110\n0000000000\n1110111000\n0000000000\n1100000000\n" + "0000000000\n" * 5,
            "own letter",
        ),
        (" ", "No ship is given"),
    ],
)
def test_an_illegal_placement_names_the_ship_and_the_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        parse_fleet(typed, CLASSIC, STACKED)


def test_corners_count_as_touching():
    with pytest.raises(RuleError, match="Cruiser 1 and Battleship would touch"):
        parse_fleet("A1 h; B5 h; E1 h; G1 h; G4 h; G7 h; J1; J3; J5; J7", SEA_BATTLE)


def test_a_placements_label_is_translated_and_its_notation_is_not():
    fleet = parse_fleet("A1 h; C1 v; C3 h; G1 h; G4 h; G7 h; J1; J3; J5; J7", SEA_BATTLE)
    placements = [fleet.placements[ship] for ship in (0, 1, 9)]
    assert [CAPITALS.say(way.label) for way in placements] == ["A1 ACROSS", "C1 DOWN", "J7"]
    assert [str(way) for way in placements] == ["A1 across", "C1 down", "J7"]
