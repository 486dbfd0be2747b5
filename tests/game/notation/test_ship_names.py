"""Other countries' and editions' names for the ships."""

import pytest

from bot.game import parse_position
from bot.game.notation.fleets import read_ships
from bot.game.notation.key import InDoubt, with_answers
from bot.game.rules import DEFAULT_RULES
from tests.game.notation.boards import read


def lengths(position):
    return [position.rules.ships[shot.ship].length for shot in position.shots]


@pytest.mark.parametrize(
    ("rules", "typed", "meant", "sunk"),
    [
        ("classic", "Treffer: Schlachtschiff C2-C5, Kreuzer G6-G8", [5] * 4 + [4] * 3, 0),
        ("classic", "Treffer: Schlachtschiff C2-C5, Träger G6", [4] * 4 + [5], 1),
        ("classic", "A1 Treffer U-Boot\nA2 versenkt U-Boot", [2, 2], 1),
        ("classic", "A1 Treffer Kreuzer (4)", [4], 0),
        ("classic", "touché : croiseur B3-B5, contre-torpilleur F4 F5", [4, 4, 4, 3, 3], 0),
        ("classic", "B3 touché croiseur\nD3 touché cuirassé\nF3 touché destroyer", [3, 4, 2], 0),
        ("classic", "B3 touché torpilleur", [2], 0),
        ("classic", "B3 acerto navio-tanque", [4], 0),
        ("classic", "B3 tocado submarino", [3], 0),
        ("classic", "B3 hit frigate\nkey: frigate = 2", [2], 0),
        ("sea-battle", "B2 hundido fragata\nE4 tocado submarino", [1, 3], 1),
        ("sea-battle", "B2 tocado portaaviones\nE4 tocado acorazado", [4, 3], 0),
        ("sea-battle", "B2 sunk submarine", [1], 1),
        ("sea-battle", "B2 убит однопалубный\nE4 ранен трёхпалубный корабль", [1, 3], 1),
    ],
)
def test_a_name_that_the_text_settles(rules, typed, meant, sunk):
    position = read(rules, typed)
    assert (lengths(position), len(position.sunk)) == (meant, sunk)


def test_a_german_fleet_has_two_destroyers():
    assert len(read("classic", "A1 Treffer Zerstörer\nH5 Treffer Zerstörer").hits) == 2


@pytest.mark.parametrize(
    ("rules", "name", "choices"),
    [
        ("classic", "schlachtschiff", "45"),
        ("classic", "kreuzer", "34"),
        ("classic", "u-boot", "23"),
        ("classic", "croiseur", "34"),
        ("sea-battle", "acorazado", "34"),
    ],
)
def test_a_name_with_two_lengths_is_asked_about(rules, name, choices):
    text = f"rules: {rules}\nD4 hit {name}"
    with pytest.raises(InDoubt, match=f"“key: {name} = …”") as asked:
        parse_position(text)
    (doubt,) = asked.value.doubts
    assert "".join(doubt.choices) == choices
    for choice in choices:
        assert lengths(parse_position(with_answers(text, {doubt.name: choice}))) == [int(choice)]


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        ("porte-avions, croiseur, contre-torpilleur, sous-marin, torpilleur", [5, 4, 3, 3, 2]),
        ("Schlachtschiff, Kreuzer, Zerstörer, Zerstörer, U-Boot", [5, 4, 3, 3, 2]),
        ("porta-aviões, navio-tanque, contratorpedeiro, submarino, patrulha", [5, 4, 3, 3, 2]),
        ("Schlachtschiff, U-Boot", [4, 3]),  # As the panel calls them.
    ],
)
def test_a_fleet_in_another_countrys_names(names, meant):
    lines = (f"{name} {row}1 across" for name, row in zip(names.split(", "), "ABCDE", strict=False))
    ships = read_ships("\n".join(lines), DEFAULT_RULES).values()
    assert [way.length for way in sorted(ships, key=lambda way: way.start)] == meant


def test_one_ship_of_a_fleet_is_settled_by_its_ends_or_a_key():
    with pytest.raises(InDoubt, match="croiseur"):
        read_ships("croiseur D1 vertical", DEFAULT_RULES)
    for typed in ("croiseur D1-G1", "croiseur D1 vertical\nkey: croiseur = 4"):
        assert list(read_ships(typed, DEFAULT_RULES)) == [1]
