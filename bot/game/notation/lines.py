"""A text's lines, without what copying brings along."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.game.errors import RuleError
from bot.game.notation.foreign_words import FOREIGN_WORDS
from bot.game.plain_text import plain_text
from bot.words import _

# These bound the work of reading. The longest game, with every shot numbered and named, is far
# within each, and Discord's forms hold 4,000 characters.
_MOST_CHARACTERS = 64 * 1024
_MOST_LINES = 2000
_MOST_OUTSIDE_COMMENTS = 5000
TOO_LONG = _("This text is too long to be one board.")


def _said(english: str) -> str:
    """A pattern for the bot's own word, which each language lists first."""
    words = [english, *(table[english].split(", ")[0] for table in FOREIGN_WORDS.values())]
    return "(?:{})".format("|".join(words).replace("'", "."))


# A terminal's colours, a code block's fence, and Discord's quotations and small print.
_MARKUP = re.compile(r"\x1b\[[0-9;]*m|^\s*```[a-zA-Z]*\s*$|^\s*(>+ )?-# |^\s*>+ ")
# A cell of a table that is bold, or padded with the line under it.
_PADDED = re.compile(r"(?<=\|) ?(?:\*\*(\w{1,2})\*\*|_([^|\s])_) ?(?=\|)")
# The key under a grid to edit looks like a comment. It must hide neither what is typed after
# it nor a change to it.
_GRID_KEY = re.compile(
    r"^# (\. {0}, o {1}, x {2}, # {3}|(?=\S {0},))".format(
        *map(_said, ("not fired at", "miss", "hit", "sunk"))
    ),
    re.IGNORECASE,
)
EMOJI_NAME = r":[+-]?[a-zA-Z0-9_][a-zA-Z0-9_-]{0,31}:"
_EMOJI = re.compile(rf"(?:<a?(?=:))?({EMOJI_NAME})(?:\d+>)?")
# The names that Discord has and Rich has not.
_DISCORD_EMOJI = {":keycap_ten:": "🔟", ":skull_crossbones:": "☠"}
_EMOJI_LABELS = str.maketrans(
    {chr(0x1F1E6 + n): chr(ord("a") + n) for n in range(26)}
    | {"🅰": "a", "🅱": "b", "🔟": "10", "\ufe0e": "", "\ufe0f": "", "\u20e3": ""}
)
_RULED = re.compile(r"#?([-=_*~#+.])\1*|(?=.*--)[-+=|:]+|[─-╿]+")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str, boards: int = 1) -> list[Line]:
    """The lines that are not blank, in ordinary width, with their comments.

    A text that is too long for so many `boards` is refused.
    """
    plain = plain_text(text, boards * _MOST_CHARACTERS, keep_case=True)
    if plain is None:
        raise RuleError(TOO_LONG)
    lines, said = [], 0
    shown = _PADDED.sub(r"\1\2", _EMOJI.sub(_emoji_named, plain).translate(_EMOJI_LABELS))
    for number, line in enumerate(shown.splitlines(), start=1):
        if line and (content := _GRID_KEY.sub("", _MARKUP.sub("", line))).strip():
            lines.append(Line(number, content))
            said += sum(map(len, content.partition("#")[0].split()))
            if len(lines) > boards * _MOST_LINES or said > boards * _MOST_OUTSIDE_COMMENTS:
                raise RuleError(TOO_LONG, number)
    return lines


def _emoji_named(found: re.Match[str]) -> str:
    """A server's own emoji stays a name."""
    from rich.emoji import Emoji  # Late, since few texts need it.

    return _DISCORD_EMOJI.get(name := found[1].lower()) or Emoji.replace(name)


def is_ruled(text: str) -> bool:
    return bool(_RULED.fullmatch("".join(text.split())))


def without_comment(text: str) -> str:
    """In lower case. A ruled line says no more than a comment does."""
    said = text.partition("#")[0].casefold()
    return "" if is_ruled(said) else said


@contextmanager
def blaming_line(number: int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise error.on_line(number) from None
