"""What a picture calls a member or a fleet, and the letters that stand for its ships."""

import unicodedata
from functools import lru_cache

from bot.game.rules import RuleSet
from bot.render.lettering import can_draw, shortened
from bot.words import Language, Text, _

Titles = tuple[Text, Text]

YOUR_FLEET, ENEMY_FLEET = _("Your fleet"), _("Enemy fleet")
BY_COLOUR: Titles = (_("Blue’s fleet"), _("Orange’s fleet"))

# What the narrowest banner has room for, at that banner's size of text.
_NAME_SIZE, _NAME_WIDTH = 20, 132


def fleet_of(owner: object) -> Text:
    return _("{name}’s fleet", name=owner)


def titles_by_name(names: tuple[str | None, str | None]) -> Titles:
    """A fleet goes by its colour if the name cannot be drawn, or would not tell the two apart."""
    blue, orange = (short_name(name or "") for name in names)
    if blue.casefold() in (orange.casefold(), "orange") or orange.casefold() == "blue":
        return BY_COLOUR
    return fleet_of(blue) if blue else BY_COLOUR[0], fleet_of(orange) if orange else BY_COLOUR[1]


@lru_cache(maxsize=256)
def ship_letters(rules: RuleSet, language: Language) -> tuple[str, ...]:
    """Each ship's initial, or the next letter of its name where another ship has that."""
    letters: list[str] = []
    for number, ship in enumerate(rules.ships, 1):
        free = (c for c in language.say(ship.label).upper() if c.isalpha() and c not in letters)
        letters.append(next(free, str(number)))
    return tuple(letters)


def drawable(name: str) -> str:
    """Decoration may be left out, but a name with a letter missing is someone else's."""
    # This form turns ornamental letters into plain ones, and joins accents to their letters.
    plain = " ".join(unicodedata.normalize("NFKC", name).split())
    lacking = {c for c in plain if not (c.isprintable() and can_draw(c))}
    if any(map(str.isalnum, lacking)) or not any(map(str.isalnum, plain)):
        return ""
    return " ".join("".join(c for c in plain if c not in lacking).split())


def short_name(name: str) -> str:
    """Of a known width, and empty for a name that the font cannot measure."""
    shown = shortened(drawable(name), _NAME_SIZE, _NAME_WIDTH)
    return shown if any(map(str.isalnum, shown)) else ""
