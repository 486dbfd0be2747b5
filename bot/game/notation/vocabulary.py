"""Every word and symbol that position text and fleet text know, and how a line splits into them."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from bot.game.cells import Cell, cell_from_words
from bot.game.errors import RuleError
from bot.game.notation.foreign_words import FOREIGN_WORDS
from bot.game.plain_text import plain_text
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _


class Word(Enum):
    RULES = auto()
    AFLOAT = auto()
    ACROSS = auto()
    DOWN = auto()
    TO = auto()
    FILLER = auto()
    KEY = auto()


class ShipKind(Enum):
    """Each value is a `Ship.kind`."""

    CARRIER = "Carrier"
    BATTLESHIP = "Battleship"
    CRUISER = "Cruiser"
    DESTROYER = "Destroyer"
    SUBMARINE = "Submarine"
    PATROL_BOAT = "Patrol Boat"
    BOAT = "Boat"


Meaning = Outcome | Word | ShipKind

WORDS: dict[Meaning, str] = {
    Outcome.MISS: "miss, missed, misses, water, known water",
    Outcome.HIT: "hit, hits",
    Outcome.SUNK: "sunk, sank, sink, sunken, wreck, wrecks",
    Word.RULES: "rules, rule, rule set, ruleset",
    Word.AFLOAT: "afloat",
    Word.ACROSS: "across, right, horizontal, horizontally, a, h, r",
    Word.DOWN: "down, vertical, vertically, d, v",
    Word.TO: "to, through",
    Word.FILLER: "and, the, my, at, on, from, none, ship, ships, cell, cells, selected",
    Word.KEY: "not fired at, last shot, last shots",
    ShipKind.CARRIER: "carrier, carriers, aircraft carrier, aircraftcarrier",
    ShipKind.BATTLESHIP: "battleship, battleships, battle ship",
    ShipKind.CRUISER: "cruiser, cruisers",
    ShipKind.DESTROYER: "destroyer, destroyers",
    ShipKind.SUBMARINE: "submarine, submarines, sub",
    ShipKind.PATROL_BOAT: "patrol boat, patrol boats, patrolboat, patrol",
    ShipKind.BOAT: "boat, boats",
}

# None is a cell not fired at. The first symbol of each is the one that is written.
SYMBOLS: dict[Outcome | None, str] = {
    None: ".-_⬜🟦",
    Outcome.MISS: "om~🌊⚪",
    Outcome.HIT: "xh💥🔴",
    Outcome.SUNK: "#s☠💀",
}
MEANING_OF_SYMBOL = {symbol: meaning for meaning, each in SYMBOLS.items() for symbol in each}

# These bound the work of reading. The longest game, with every shot numbered and named, is far
# within each, and Discord's forms hold 4,000 characters.
_MOST_CHARACTERS = 64 * 1024
_MOST_LINES = 2000
_MOST_OUTSIDE_COMMENTS = 5000
TOO_LONG = _("This text is too long to be one board.")

_WORD = re.compile(r"([^\W\d_]+|\d+)")
# Shorter foreign words, such as "de", could be ships' letters side by side in a grid.
_SHORTEST_FOREIGN_WORD = 4


def _unaccented(words: Sequence[str]) -> tuple[str, ...]:
    """A lone letter keeps its accent, which tells French "à" from a row."""
    if len(words) == len(words[0]) == 1 or all(map(str.isascii, words)):
        return tuple(words)
    return tuple(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", w)) for w in words)


def _said(english: str) -> str:
    """A pattern for the bot's own word, which each language lists first."""
    return "|".join([english, *(table[english].split(", ")[0] for table in FOREIGN_WORDS.values())])


_ENGLISH = {phrase: meaning for meaning, each in WORDS.items() for phrase in each.split(", ")}
_MEANINGS = {
    _unaccented(_WORD.findall(phrase.casefold())): _ENGLISH[english]
    for table in (*FOREIGN_WORDS.values(), {phrase: phrase for phrase in _ENGLISH})
    for english, phrases in table.items()
    for phrase in phrases.split(", ")
}
_LONGEST_PHRASE = max(map(len, _MEANINGS))
_OPENS_A_PHRASE = {phrase[:1] for phrase in _MEANINGS if len(phrase) > 1}
# But not the ends of <A1> <A2>, or Discord's ~~strikethrough~~.
_RANGE_SIGN = re.compile(r"[-‐‑‒–—―−→⇒⇨⟶⟹➔➜➝➞➡⮕〜:]|\.\.|>(?=[^<>]*$)|(?<!~)~(?!~)")
# What copying brings along: a terminal's colours, a code block's fence and Discord's small print.
_MARKUP = re.compile(r"\x1b\[[0-9;]*m|^\s*```[a-z]*\s*$|^-# (?=`|\S+ \w{3})")
# The key that ends a grid to edit, in any language. It looks like a comment, but must not hide
# what is typed straight after it.
_GRID_KEY = re.compile(
    r"^# \. ({}), o [^,#]+, x [^,#]+, # ({})".format(_said("not fired at"), _said("sunk"))
)
_EMOJI_LABELS = {0x1F1E6 + n: chr(ord("a") + n) for n in range(26)} | {ord("🔟"): "10"}
_EMOJI_MODIFIERS = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3"))


class Line(NamedTuple):
    number: int
    text: str


class Token(NamedTuple):
    """`value` is a string for a word that means nothing. `gap` is what stood before it."""

    value: Meaning | Cell | int | str
    typed: str
    gap: str

    @property
    def follows_comma(self) -> bool:
        return "," in self.gap or ";" in self.gap

    @property
    def ends_range(self) -> bool:
        return bool(_RANGE_SIGN.search(self.gap)) and not self.follows_comma


def lines_of(text: str, boards: int = 1) -> list[Line]:
    """The lines that are not blank, in lower case and ordinary width, with their comments.

    A text that is too long for so many `boards` is refused.
    """
    plain = plain_text(text, boards * _MOST_CHARACTERS)
    if plain is None:
        raise RuleError(TOO_LONG)
    lines, said = [], 0
    shown = plain.translate(_EMOJI_LABELS | _EMOJI_MODIFIERS)
    for number, line in enumerate(shown.splitlines(), start=1):
        if line and (content := _GRID_KEY.sub("", _MARKUP.sub("", line))).strip():
            lines.append(Line(number, content))
            said += sum(map(len, without_comment(content).split()))
            if len(lines) > boards * _MOST_LINES or said > boards * _MOST_OUTSIDE_COMMENTS:
                raise RuleError(TOO_LONG, number)
    return lines


def without_comment(text: str) -> str:
    return text.partition("#")[0]


@contextmanager
def blaming_line(number: int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise error.on_line(number) from None


def words_in(text: str) -> list[Token]:
    """Words and numbers, with no cell put together."""
    parts = _WORD.split(text)
    gaps, words = parts[::2], parts[1::2]
    tokens, at = [], 0
    while at < len(words):
        value, count = _first_meaning(words[at : at + _LONGEST_PHRASE])
        tokens.append(Token(value, " ".join(words[at : at + count]), gaps[at]))
        at += count
    return tokens


def _first_meaning(words: list[str]) -> tuple[Meaning | int | str, int]:
    """What the longest phrase that opens these words means, and how many of them it takes."""
    first = words[0]
    if first.isdecimal() and len(first) <= 4:
        return int(first), 1
    if _unaccented((first, ""))[:1] in _OPENS_A_PHRASE:
        for count in range(len(words), 1, -1):
            if meaning := _MEANINGS.get(_unaccented(words[:count])):
                return meaning, count
    return _MEANINGS.get(_unaccented([first]), first), 1


def pictures_in(text: str) -> list[str]:
    """Emoji and the like, but for the arrows that make a range."""
    return [c for c in _RANGE_SIGN.sub("", text) if unicodedata.category(c) == "So"]


def has_words(text: str) -> bool:
    """Whether this says something in words, as no row of a grid does."""
    return any(
        len(token.typed) >= (2 if token.typed in _ENGLISH else _SHORTEST_FOREIGN_WORD)
        for token in words_in(text)
        if isinstance(token.value, Meaning)
    )


def tokens_in(text: str, size: int) -> list[Token]:
    """Cells, words and numbers. Fillers are left out, and "to" becomes a dash."""
    words, tokens, carried = words_in(text), [], ""
    while words:
        token = words[0]
        if _starts_cell(words[:4]):
            typed = [token.typed, words.pop(1).typed]
            cell = cell_from_words(typed, typed=" ".join(typed).upper()).on(size)
            token = Token(cell, str(cell), token.gap)
        del words[0]
        if token.value in (Word.FILLER, Word.TO):
            carried += token.gap + "-" * (token.value is Word.TO)
        else:
            tokens.append(token._replace(gap=carried + token.gap))
            carried = ""
    return tokens


def _starts_cell(words: list[Token]) -> bool:
    """A letter and a number, either way round, unless the second belongs with what follows."""
    shape = "".join(
        "9" if isinstance(w.value, int) else "a" if len(w.typed) == 1 else " " for w in words
    )
    if shape[:2] not in ("a9", "9a"):
        return False
    if not words[1].gap or shape[1:3] not in ("a9", "9a"):
        return True
    return bool(words[2].gap) and shape not in ("9a9", "9a9 ")


def ships_called(
    kind: ShipKind,
    rules: RuleSet,
    mentioned: Collection[ShipKind],
    *,
    short_destroyer: bool = False,
) -> list[int]:
    """The ships that a name can mean, given the other names in the same text.

    Older editions call our Destroyer a Cruiser, and our Patrol Boat a Destroyer.
    """
    kinds = [ship.kind for ship in rules.ships]
    if ShipKind.CRUISER.value not in kinds:
        has_our_boat = ShipKind.PATROL_BOAT in mentioned or ShipKind.BOAT in mentioned
        is_older = (short_destroyer or ShipKind.CRUISER in mentioned) and not has_our_boat
        if kind is ShipKind.BOAT or (kind is ShipKind.DESTROYER and is_older):
            kind = ShipKind.PATROL_BOAT
        elif kind is ShipKind.CRUISER:
            is_taken = has_our_boat and ShipKind.DESTROYER in mentioned
            kind = ShipKind.SUBMARINE if is_taken else ShipKind.DESTROYER
    return [ship for ship, other in enumerate(kinds) if other == kind.value]
