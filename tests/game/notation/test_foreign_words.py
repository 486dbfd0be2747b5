import unicodedata

import pytest

from bot.game.notation.fleets import fleet_text
from bot.game.notation.foreign_words import FOREIGN_WORDS
from bot.game.notation.lines import lines_of
from bot.game.notation.positions import parse_position, position_text
from bot.game.notation.vocabulary import words_in
from bot.game.rules import DEFAULT_RULES
from tests.game.notation.boards import parse_fleet

POSITION = "rules: classic\nD4 miss\nA1 hit patrol boat\nA2 sunk patrol boat\nE5 hit carrier\n"
FLEET = """Carrier: A1 across
Battleship: B1 down
Destroyer: C3 across
Submarine: E5 down
Patrol Boat: J9 across"""


def meanings(text):
    return [getattr(word.value, "kind", word.value) for word in words_in(lines_of(text)[0].text)]


@pytest.mark.parametrize("code", FOREIGN_WORDS)
def test_no_word_has_two_meanings(code):
    for english, phrases in FOREIGN_WORDS[code].items():
        for phrase in phrases.split(", "):
            for typed in (phrase, phrase.upper(), unicodedata.normalize("NFD", phrase)):
                assert meanings(typed) == meanings(english), typed


@pytest.mark.parametrize(
    "typed",
    [
        "Regeln: classic\nD4 Wasser\nA1 Treffer Schnellboot\nA2 Schnellboot versenkt\n"
        "E5 Treffer Träger",
        "reglas: classic\nD4 agua\nA1 tocado patrullero\nA2 tocado y hundido el patrullero\n"
        "E5 tocado portaaviones",
        "règles : classic\nD4 à l’eau\nA1 touché patrouilleur\nA2 touché-coulé patrouilleur\n"
        "E5 touche porte avions",
        "regras: classic\nD4 água\nA1 acerto barco de patrulha\nA2 afundou patrulha\n"
        "E5 acertou porta-avioes",
        "правила: classic\nD4 мимо\nA1 ранен сторожевик\nA2 убит сторожевик\nE5 ранен Авианосец",
        "rules: classic\nD4 a l'eau\nA1 Treffer patrol boat\nA2 убит patrullero\nE5 hit Träger",
    ],
)
def test_a_position_in_any_language_is_written_back_in_english(typed):
    assert position_text(parse_position(typed)) == POSITION


@pytest.mark.parametrize(
    "typed",
    [
        "Flugzeugträger A1 waagerecht; Schlachtschiff B1 nach unten; Zerstörer C3 bis C5; "
        "U-Boot E5 senkrecht; Patrouillenboot J9-J10",
        "porte-avions de A1 à A5; cuirassé B1 vertical; contre-torpilleur C3 horizontal; "
        "sous-marin E5 vers le bas; patrouilleur J9 à droite",
        "авианосец A1 вправо; линкор B1 вниз; эсминец от C3 до C5; "
        "подводная лодка E5 по вертикали; сторожевой катер J9 вправо",
    ],
)
def test_a_fleet_in_any_language_is_written_back_in_english(typed):
    assert fleet_text(parse_fleet(typed, DEFAULT_RULES)) == FLEET


@pytest.mark.parametrize("typed", ["Е7 мимо", "И7 мимо", "мимо: A1 и В2", "7 А ранен"])
def test_a_cyrillic_coordinate_is_refused(typed):
    with pytest.raises(ValueError, match="Cyrillic"):
        parse_position(f"rules: classic\n{typed}")


def test_ships_letters_that_spell_a_foreign_word_are_still_a_grid():
    rows = ["AAAAA.....", "BBBB......", "CCC.......", "DE........", "DE........", "D........."]
    fleet = parse_fleet("\n".join(rows + ["." * 10] * 4), DEFAULT_RULES)
    assert str(fleet.placements[-1]) == "D2 down"
