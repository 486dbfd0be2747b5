"""The key line, which settles what a text leaves in doubt: `key: x = miss, kreuzer = 4`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from bot.game.errors import RuleError, excerpt
from bot.game.notation.grids import SYMBOL
from bot.game.notation.lines import Line
from bot.game.notation.vocabulary import ShipName, Token, Word, words_in
from bot.game.shots import Outcome
from bot.words import Text, _

_TITLE = re.compile(r"[\s*_`]*([^\W\d_]{3,})[\s*_`]*(?::|\s|$)(.*)")
_SYMBOL_FIRST = re.compile(rf"\(?(?P<symbol>{SYMBOL})[\s=:>→–—-]+(?P<words>\w[^#]*)(#.*)?")
_WORDS_FIRST = re.compile(rf"(?P<words>\w[^=#]*)=\s*(?P<symbol>{SYMBOL})(\s+#.*)?")
# The bot's own key has dots between its entries, and commas inside them.
_DOT, _COMMA = (
    re.compile(r"(?<=\w) · "),
    re.compile(r"[,;|]|\s(?=\S ?=)|(?<=[^\W\d_]{3})\s+(?=[^\s=:#–—-][\s:]+\w{3})"),
)
_MEANINGS = (*Outcome, Word.OPEN, Word.SHIP, Word.LAST)


class Key(NamedTuple):
    """What a grid's symbols mean, and how long each kind of ship is."""

    symbols: dict[str, Token]
    lengths: dict[str, int]


class Doubt(NamedTuple):
    """A symbol or a ship's name. Each choice is a word for the key, with its label."""

    name: str
    question: Text
    choices: dict[str, Text]


class InDoubt(RuleError):
    """The text can be read once `with_answers` has added a key to it."""

    def __init__(self, message: Text, line: int | None = None, doubts: Sequence[Doubt] = ()):
        super().__init__(message, line)
        self.doubts = tuple(doubts)

    def on_line(self, line: int) -> Self:
        return type(self)(self.cause, line, self.doubts)


def key_line(answers: Mapping[str, str]) -> str:
    return "key: " + ", ".join(f"{name} = {answer}" for name, answer in answers.items())


def with_answers(text: str, answers: Mapping[str, str]) -> str:
    """`answers` has one of its choices for each doubt's name."""
    return "{}\n{}\n".format(text.rstrip("\n"), key_line(answers))


def split_key(lines: Sequence[Line], rows: Sequence[Line]) -> tuple[Key, list[Line]]:
    """The key to the grid in `rows`, and the other lines. A later entry overrides an earlier."""
    key, others, drawn = Key({}, {}), [], "".join(row.text for row in rows)
    for line in lines:
        title = _TITLE.fullmatch(line.text)
        if title and words_in(title[1])[0].value is Word.KEY:
            entries = _titled_entries(title[2], line.number)
        elif not (entries := _untitled_entries(line.text, drawn) if rows else []):
            others.append(line)
        for name, word in entries:
            if isinstance(word.value, int):
                key.lengths[name] = word.value
            elif word.value is not Word.LAST:
                key.symbols[name] = word
    return key, others


def _titled_entries(text: str, line: int) -> list[tuple[str, Token]]:
    entries: list[tuple[str, Token]] = []
    for part in _parts(text):
        if (entry := _entry(part)) is None or entry[0] in dict(entries):
            cause = _(
                "“{typed}” is no part of a key. Write it like “{example}”.",
                typed=excerpt(part),
                example=key_line({"X": "miss", "cruiser": "4"}),
            )
            raise RuleError(cause, line)
        entries.append(entry)
    return entries


def _untitled_entries(text: str, drawn: str) -> list[tuple[str, Token]]:
    """Another program's key may have no title, but must not be a comment, a bullet or a count."""
    entries = []
    for part in _parts(re.sub(r"^# (?=\S ?=)", "", text)):
        if (entry := _entry(part)) is None or (entry[0].isdecimal() and part[1:].count("=") != 1):
            return []
        entries.append(entry)
    is_drawn = any(name.lower() in drawn.lower() for name, _word in entries)
    is_plainly_a_key = "=" in text and not any(name.isdecimal() for name, _word in entries)
    is_comment = text.lstrip().startswith("#") and "=" not in text
    return entries if (is_drawn or is_plainly_a_key or entries[1:]) and not is_comment else []


def _parts(text: str) -> list[str]:
    text = re.sub(r"""[`"“”]|(?<!\w)'|'(?!\w)""", "", text)
    parts = (_DOT if _DOT.search(text) else _COMMA).split(text)
    return list(filter(None, map(str.strip, parts)))


def _entry(text: str) -> tuple[str, Token] | None:
    """A symbol and its meaning, or a kind of ship and its length."""
    for found in filter(None, (_SYMBOL_FIRST.fullmatch(text), _WORDS_FIRST.fullmatch(text))):
        symbol, words = found["symbol"], words_in(found["words"])
        names = [word.value for word in words if isinstance(word.value, ShipName)]
        if len(words) == len(names) == 1 and found.re is _WORDS_FIRST and symbol.isdecimal():
            return names[0].kind, words[0]._replace(value=int(symbol))
        if len(words) == 1 and (names or words[0].value in _MEANINGS):
            return symbol, words[0]
        if len(words) == len(names) > 1:  # In Sea Battle, B is a Battleship or a Boat.
            return symbol, words[0]._replace(value=Word.SHIP)
    return None
