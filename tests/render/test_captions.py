"""Members' names and long translations in pictures, and the font that draws them."""

from gettext import NullTranslations

import pytest

from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.render import canvas, lettering
from bot.render import palette as ink
from bot.render.boards import final_picture, match_picture
from bot.render.canvas import Box
from bot.render.captions import BY_COLOUR, ENEMY_FLEET, YOUR_FLEET, ship_letters, titles_by_name
from bot.words import Language
from tests.render.games import midway
from tests.render.looking import painted, pixels_of, places_of, within

ALPHABETS = {
    "Portuguese": "áâãàçéêíóôõúºª",
    "Spanish": "áéíñóúü¿¡",
    "French": "àâæçéèêëîïôœùûüÿ«»\u00a0\u202f",
    "German": "äöüßẞ„“‚‘",
    "Russian": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя№—",
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ",
    "others": "łčşğıőűřżșțđơưễặґєіїўђљ",
    "English": "abcdefghijklmnopqrstuvwxyz0123456789’·×−%<=:,./…",
}
LONG_WORDS = {
    "German": {
        "Enemy fleet": "Gegnerische Flotte",
        "Your fleet": "Deine eigene Flotte",
        "Carrier": "Flugzeugträger",
        "Battleship": "Schlachtschiff",
        "Patrol Boat": "Patrouillenboot",
    },
    "Russian": {
        "Enemy fleet": "Флот противника",
        "Your fleet": "Ваш собственный флот",
        "Carrier": "Авианосец",
        "Destroyer": "Эскадренный миноносец",
        "Submarine": "Подводная лодка",
        "Patrol Boat": "Сторожевой катер",
    },
}


class Glossary(NullTranslations):
    def __init__(self, words):
        super().__init__()
        self._words = words

    def gettext(self, message):
        return self._words.get(message, message)


def is_legible(pixels, text):
    colours = (ink.NIGHT, ink.WHITE, ink.MUTED)
    return any(places_of(pixels, text, size, c) for size in range(29, 14, -1) for c in colours)


@pytest.mark.parametrize("letters", ALPHABETS.values(), ids=list(ALPHABETS))
def test_the_font_draws_every_letter(letters):
    assert [letter for letter in letters + letters.upper() if not lettering.can_draw(letter)] == []


def test_what_the_font_lacks_is_known():
    assert not any(map(lettering.can_draw, "字م🔥א"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Łukasz", "Łukasz"),
        ("Дмитрий", "Дмитрий"),
        ("Jose\u0301", "José"),
        ("🔥 Ana  🔥", "Ana"),
        ("\U0001d4d0\U0001d4f7\U0001d4ea", "Ana"),
        ("\u202eAna\u200b\n\u00ad", "Ana"),
        ("Z\u0336\u0359o\u0336e\u0336", "Zoe"),
        ("{0} {x}", "{0} {x}"),
        ("W" * 32, "WWWWW…"),
        *((name, "Blue") for name in (None, "", "🔥🔥", "محمد", "Li 李", " \u0301\u0301", "...")),
        *((name, "Blue") for name in ("\u3164", "\u2800", "." * 31 + "a")),
    ],
)
def test_a_fleet_goes_by_a_name_that_can_be_drawn_or_else_by_its_colour(name, shown):
    titles = titles_by_name((name, "Bob"))
    assert list(map(str, titles)) == [f"{shown}’s fleet", "Bob’s fleet"]
    pixels = pixels_of(match_picture(midway(DEFAULT_RULES).positions, 0, titles=titles))
    assert is_legible(within(pixels, Box(446, 188, 274, 34)), f"{shown}’s fleet")


@pytest.mark.parametrize(
    "names", [("Ana", "ana🔥"), ("W" * 20 + "1", "W" * 20 + "2"), ("Orange", None), ("Ana", "Blue")]
)
def test_names_that_would_not_tell_the_fleets_apart_give_way_to_colours(names):
    assert titles_by_name(names) == BY_COLOUR


def test_the_last_picture_has_the_names_too():
    picture = final_picture(midway(DEFAULT_RULES), titles=titles_by_name(("Ana", "Σοφία")))
    pixels = pixels_of(picture)
    assert is_legible(pixels[:48, :360], "Ana’s fleet")
    assert is_legible(pixels[:48, 360:], "Σοφία’s fleet")


def test_the_tallest_letters_stay_inside_the_banners():
    positions = midway(DEFAULT_RULES).positions
    plain = pixels_of(match_picture(positions, 0))
    tall = pixels_of(match_picture(positions, 0, titles=titles_by_name(("ẪǺỖẲјĢ", "ỖẪǺẲĢ"))))
    changed = (plain != tall).any(axis=-1)
    changed[:48] = changed[188:222, 446:] = False
    assert not changed.any()


@pytest.mark.parametrize("words", LONG_WORDS.values(), ids=list(LONG_WORDS))
def test_long_captions_are_whole_and_legible(words):
    language, titles = Language(Glossary(words)), (YOUR_FLEET, ENEMY_FLEET)
    picture = match_picture(midway(DEFAULT_RULES).positions, 0, titles=titles, language=language)
    top = pixels_of(picture)[:222]
    parts = (top[:48], top[48:186, 446:], top[188:, 446:])
    for caption in words.values():
        assert any(is_legible(part, caption) for part in parts), caption


def test_an_endless_caption_stops_short_of_the_note():
    pixels = pixels_of(match_picture(midway(DEFAULT_RULES).positions, 0, titles=("m" * 99, "b")))
    assert painted(pixels[188:222, 712:], ink.BLUE).all()


def test_ships_with_one_initial_get_different_letters():
    spanish = Language(Glossary({"Carrier": "Portaaviones", "Patrol Boat": "Patrullero"}))
    assert ship_letters(RULE_SETS["classic"], spanish) == ("P", "B", "D", "S", "A")


def test_every_cache_that_a_name_reaches_is_bounded():
    for cached in (lettering._glyph, lettering.can_draw, lettering.text_width, canvas._label):
        assert cached.cache_info().maxsize
