"""Every word that position text and fleet text know, and how a line splits into them."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.game.cells import Cell, cell_from_words
from bot.game.notation.foreign_words import FOREIGN_WORDS
from bot.game.placement import cells_between
from bot.game.plain_text import without_accents
from bot.game.shots import Outcome


class Word(Enum):
    RULES = auto()
    KEY = auto()
    OPEN = auto()
    LAST = auto()
    AFLOAT = auto()
    NONE = auto()
    ACROSS = auto()
    DOWN = auto()
    TO = auto()
    SHIP = auto()
    FILLER = auto()


class ShipName(NamedTuple):
    """`kind` is the English for `word`. `language` is set if no other has that word."""

    kind: str
    word: str = ""
    language: str | None = None


Meaning = Outcome | Word | ShipName | int

WORDS: dict[Meaning, str] = {
    Outcome.MISS: "miss, missed, misses, water, known water",
    Outcome.HIT: "hit, hits",
    Outcome.SUNK: "sunk, sank, sink, sunken, wreck, wrecks",
    Word.RULES: "rules, rule, rule set, ruleset",
    Word.KEY: "key, legend",
    Word.OPEN: "not fired at, not shot, open, unknown, empty",
    Word.LAST: "last shot, last shots",
    Word.AFLOAT: "afloat",
    Word.NONE: "none",
    Word.ACROSS: "across, right, horizontal, horizontally, a, h, r",
    Word.DOWN: "down, vertical, vertically, d, v",
    Word.TO: "to, through",
    Word.SHIP: "ship, ships, selected",
    # Only a word that can never change what a line says belongs here.
    Word.FILLER: "and, the, my, at, on, from, cell, cells",
    ShipName("Carrier"): "carrier, carriers, aircraft carrier, aircraftcarrier",
    ShipName("Battleship"): "battleship, battleships, battle ship",
    ShipName("Tanker"): "tanker",
    ShipName("Cruiser"): "cruiser, cruisers",
    ShipName("Destroyer"): "destroyer, destroyers",
    ShipName("Submarine"): "submarine, submarines, sub",
    ShipName("Frigate"): "frigate, frigates",
    ShipName("Patrol Boat"): "patrol boat, patrol boats, patrolboat, patrol",
    ShipName("Torpedo Boat"): "torpedo boat",
    ShipName("Boat"): "boat, boats",
    **{length: str(length) for length in range(1, 5)},
}

_RANGE_SIGNS = "‐‑‒–—―−→⇒⇨⟶⟹➔➜➝➞➡⮕〜:-"
# But not the ends of <A1> <A2>.
_RANGE_SIGN = re.compile(rf"[~{_RANGE_SIGNS}]|>(?=[^<>]*$)")
_PUNCTUATION = r""",;.!¡()\[\]{}<>"'“”‘’„«»`*|│/\\=+&@•·、。~"""
# Any other sign is a word, and so are those that negate or strike out.
_WORD = re.compile(
    rf"([^\W\d_]+|\d+|[^\w\s{_PUNCTUATION}{_RANGE_SIGNS}]|!=|=/=|<>|~~|(?<!\S)!(?=\w))"
)
# Shorter words, such as "at" or German "der", could be symbols side by side in a grid.
_SHORTEST_WORD, _SHORTEST_FOREIGN_WORD = 3, 4


def _unaccented(words: Sequence[str]) -> tuple[str, ...]:
    """A lone letter keeps its accent, which tells French "à" from a row."""
    if len(words) == len(words[0]) == 1 or all(map(str.isascii, words)):
        return tuple(words)
    return tuple(map(without_accents, words))


_ENGLISH = {phrase: meaning for meaning, each in WORDS.items() for phrase in each.split(", ")}


def _meanings() -> dict[tuple[str, ...], Meaning]:
    meanings: dict[tuple[str, ...], Meaning] = {}
    for language, table in (FOREIGN_WORDS | {"en": {word: word for word in _ENGLISH}}).items():
        for english, phrases in table.items():
            for phrase in phrases.split(", "):
                words, meaning = _unaccented(_WORD.findall(phrase.casefold())), _ENGLISH[english]
                if isinstance(meaning, ShipName):
                    only = None if words in meanings else language
                    meaning = ShipName(meaning.kind, phrase, only)
                meanings[words] = meaning
    return meanings


_MEANINGS = _meanings()
_LONGEST_PHRASE = max(map(len, _MEANINGS))
_OPENS_A_PHRASE = {phrase[:1] for phrase in _MEANINGS if len(phrase) > 1}


class Token(NamedTuple):
    """`value` is a string for a word that means nothing. `gap` is what stood before it."""

    value: Meaning | Cell | str
    typed: str
    gap: str
    gap_after: str

    @property
    def follows_comma(self) -> bool:
        return "," in self.gap or ";" in self.gap

    @property
    def ends_range(self) -> bool:
        is_elided = ".." in self.gap  # A1, ..., A5
        return is_elided or (bool(_RANGE_SIGN.search(self.gap)) and not self.follows_comma)


def words_in(text: str) -> list[Token]:
    """Words, numbers and signs, with no cell put together."""
    parts = _WORD.split(text.casefold())
    gaps, words = parts[::2], parts[1::2]
    tokens, at = [], 0
    while at < len(words):
        value, count = _first_meaning(words[at : at + _LONGEST_PHRASE])
        tokens.append(Token(value, " ".join(words[at : at + count]), gaps[at], gaps[at + count]))
        at += count
    return tokens


def _first_meaning(words: list[str]) -> tuple[Meaning | str, int]:
    """What the longest phrase that opens these words means, and how many of them it takes."""
    first = words[0]
    if first.isdecimal() and len(first) <= 4:
        return int(first), 1
    if _unaccented((first, ""))[:1] in _OPENS_A_PHRASE:
        for count in range(len(words), 1, -1):
            if meaning := _MEANINGS.get(_unaccented(words[:count])):
                return meaning, count
    return _MEANINGS.get(_unaccented([first]), first), 1


def has_words(text: str) -> bool:
    """Whether this says something in words, as no row of a grid does."""
    return any(
        len(word.typed) >= (_SHORTEST_WORD if word.typed in _ENGLISH else _SHORTEST_FOREIGN_WORD)
        for word in words_in(text)
        if not isinstance(word.value, str) and not word.typed.isdecimal()
    )


def tokens_in(text: str, size: int) -> Iterator[Token]:
    """Cells, words and numbers. Fillers are left out, and "to" becomes a dash."""
    words, last, carried = words_in(text), Token("", "", "", ""), ""
    while words:
        token = _take_cell(words, size) if _starts_cell(words[:4]) else words.pop(0)
        # Between two cells, "a" is Spanish for "to". After a number, "ships" makes it a count.
        is_to = token.typed == "a" and isinstance(last.value, Cell) and not token.gap_after.strip()
        is_count = token.value is Word.SHIP and last.typed.isdecimal() and not carried
        if token.value is Word.TO or (is_to and _starts_cell(words[:4])):
            carried += token.gap + "-"
        elif token.value in (Word.FILLER, Word.SHIP) and not is_count:
            carried += token.gap
        else:
            token, carried = token._replace(gap=carried + token.gap), ""
            if isinstance(last.value, Cell) and token.typed.isdecimal() and token.ends_range:
                end = Cell(last.value.row, int(token.typed[:5]) - 1)  # A1-3
                cells_between(last.value, end, size)
                token = token._replace(value=end)
            yield (last := token)


def _take_cell(words: list[Token], size: int) -> Token:
    first, second = words.pop(0), words.pop(0)
    typed = [first.typed, second.typed]
    cell = cell_from_words(typed, typed=" ".join(typed).upper()).on(size)
    return Token(cell, str(cell), first.gap, second.gap_after)


def _starts_cell(words: list[Token]) -> bool:
    """A letter and a number, either way round, unless the second belongs with what follows."""
    shape = "".join(
        "9" if w.typed.isdecimal() else "a" if len(w.typed) == 1 and w.typed.isalpha() else " "
        for w in words
    )
    if shape[:2] not in ("a9", "9a"):
        return False
    if not words[1].gap or shape[1:3] not in ("a9", "9a"):
        return True
    return bool(words[2].gap) and shape not in ("9a9", "9a9 ")
