"""Signs between the words of a position: each means something, or is refused."""

import pytest

from bot.game.errors import RuleError
from bot.languages import language_of
from tests.game.notation.boards import read


@pytest.mark.parametrize("sign", ["~", " ～ ", " > ", " => ", " ➡️ ", "⇒", " ⟶ ", "➔", " ― "])
def test_a_range_is_never_read_as_its_two_ends(sign):
    assert read("classic", f"miss: A1{sign}A4") == read("classic", "miss: A1-A4")


@pytest.mark.parametrize(
    ("rules", "typed", "clean"),
    [
        ("classic", "_ _ _ _ _ _ _ _ _ _\n" * 9 + "_ _ _ _ _ _ _ _ _ o", "miss: J10"),
        ("classic", "miss: <A1> <A4>", "miss: A1 A4"),
        ("classic", "> miss: **A1** __A4__", "miss: A1 A4"),
        ("classic", "💥 hit: A1 A4 🌊 miss: B2 B4", "hit: A1 A4\nmiss: B2 B4"),
        ("classic", "A1 hit 🎯 B1 miss 🌊", "A1 hit\nB1 miss"),
        ("classic", "hit: A1-A5 C1 C2\nsunk: 5 2", "hit: A1-A5 C1 C2\nsunk: carrier, patrol boat"),
        ("sea-battle", "sunk: A1\nafloat: 4 3 3 2 2 2 1 1 1", "sunk: A1"),
    ],
)
def test_what_is_true_is_taken(rules, typed, clean):
    assert read(rules, typed) == read(rules, clean)


@pytest.mark.parametrize(
    ("typed", "sign"), [("D4 💥 E5 miss", "💥"), ("miss: A1 B2💀", "💀"), ("hit: A1 ❌ C3", "❌")]
)
def test_a_picture_among_cells_may_be_another_result_so_it_is_refused(typed, sign):
    with pytest.raises(RuleError, match=f"^Line 2: “{sign}” is not a ship or a cell"):
        read("classic", typed)


def test_a_ship_that_the_rules_lack_is_named_in_the_readers_language():
    with pytest.raises(RuleError) as refused:
        read("sea-battle", "A1 Treffer Flugzeugträger")
    assert "Flugzeugträger" in language_of("de").say(refused.value.message)
