import pytest
from babel.messages.catalog import Catalog

from tests.languages.extraction import room_for, template
from tests.languages.faults import faults_in

SHOTS = ("{count} shot", "{count} shots")


def faults(english, russian, **details):
    source, catalog = Catalog(), Catalog(locale="ru")
    source.add(english)
    catalog.add(english, russian, **details)
    return [fault.partition(":")[0] for fault in faults_in(catalog, source)]


@pytest.mark.parametrize(
    ("english", "russian", "expected"),
    [
        ("**{ship}** sank. Try `/solo`.", "**{ship}** убит. Попробуй `/solo`.", []),
        (SHOTS, ("{count} выстрел", "{count} выстрела", "{count} выстрелов"), []),
        ("Ready", "", ["missing"]),
        ("{ship} sank.", "{корабль} убит.", ["changed placeholder"]),
        ("{ship} sank.", "Убит.", ["changed placeholder"]),
        ("{ship} sank.", "{ship убит.", ["unmatched brace"]),
        ("**Ready.**", "Готово.", ["changed markdown or command"]),
        ("Try `/solo`.", "Попробуй `/соло`.", ["changed markdown or command"]),
        (SHOTS, ("{count} выстрел", "{count} выстрела", ""), ["missing a plural form"]),
        (SHOTS, ("один выстрел", "{count} выстрела", "{count} выстрелов"), ["changed placeholder"]),
        ("Ready", "Г" * 81, ["longer than 80 characters"]),
    ],
)
def test_each_fault_is_named(english, russian, expected):
    assert faults(english, russian) == expected


def test_a_guess_and_a_leftover_are_faults():
    assert faults("Ready", "Готово", flags=["fuzzy"]) == ["fuzzy"]
    catalog = Catalog(locale="ru")
    catalog.add("Gone", "Нет")
    assert list(faults_in(catalog, Catalog())) == ["stale: 'Gone'"]


@pytest.mark.parametrize(
    ("english", "room"),
    [("Challenge to Battleship", 32), ("Type your fleet", 45), ("Fire at a cell", 100)],
)
def test_a_label_gets_the_room_of_the_place_where_it_is_used(english, room):
    assert room_for(template().get(english)) == room
