"""Cells, and how people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.game.errors import RuleError, excerpt
from bot.game.plain_text import plain_text
from bot.words import _

ROW_LETTERS = "ABCDEFGHIJ"
MAX_SIZE = len(ROW_LETTERS)
_LONGEST_PHRASE = 200


class Cell(NamedTuple):
    """Counted from zero at the top left, so `Cell(3, 3)` is D4."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{ROW_LETTERS[self.row]}{self.column + 1}"

    @property
    def bit(self) -> int:
        """This cell in a mask. Rows are `MAX_SIZE` bits apart on every board."""
        return 1 << (self.row * MAX_SIZE + self.column)

    def is_on(self, size: int) -> bool:
        return 0 <= self.row < size and 0 <= self.column < size


@cache
def board_cells(size: int) -> tuple[Cell, ...]:
    """Every cell, in reading order."""
    return tuple(Cell(row, column) for row in range(size) for column in range(size))


def mask_of(cells: Iterable[Cell]) -> int:
    return sum({cell.bit for cell in cells})


class TypedCell(NamedTuple):
    """A row's letter and a column's number, read before the size of the board is known."""

    letter: str
    number: int

    def on(self, size: int) -> Cell:
        letter, number = self
        if letter not in ROW_LETTERS[:size]:
            last = ROW_LETTERS[size - 1]
            raise RuleError(
                _("There is no row {row}: rows run from A to {last}.", row=letter, last=last)
            )
        if not 1 <= number <= size:
            raise RuleError(
                _(
                    "There is no column {column}: columns run from 1 to {last}.",
                    column=number,
                    last=size,
                )
            )
        return Cell(ROW_LETTERS.index(letter), number - 1)


def words_of(text: str) -> list[str]:
    """The runs of letters and of digits in a phrase, such as a salvo or a rule set's name.

    A text too long to be one is a single word that means nothing.
    """
    plain = plain_text(text, _LONGEST_PHRASE)
    return ["…"] if plain is None else re.findall(r"[^\W\d_]+|\d+", plain)


def parse_cell(text: str, size: int) -> Cell:
    return read_cell(text).on(size)


def read_cell(text: str) -> TypedCell:
    """Read `D4`, `d-4`, `4 D` and the like. A `RuleError` names what is wrong."""
    return cell_from_words(words_of(text), typed=text)


def read_cells(text: str) -> list[TypedCell]:
    """One cell, or a salvo such as `J1 J2 J3`."""
    words = words_of(text)
    if len(words) <= 2 or len(words) % 2:
        return [cell_from_words(words, typed=text)]
    return [read_cell(" ".join(words[n : n + 2])) for n in range(0, len(words), 2)]


def require_latin(letter: str) -> None:
    """Cyrillic Е looks like E but is the sixth letter, so a guess could be a row out."""
    if len(letter) != 1:
        return
    script, typed = unicodedata.name(letter, "").partition(" ")[0], letter.upper()
    if script == "CYRILLIC":
        raise RuleError(_("“{typed}” is a Cyrillic letter. Use Latin letters.", typed=typed))
    if script == "GREEK":
        raise RuleError(_("“{typed}” is a Greek letter. Use Latin letters.", typed=typed))


def cell_from_words(words: Sequence[str], *, typed: str) -> TypedCell:
    letters = [word for word in words if re.fullmatch("[a-z]", word)]
    numbers = [word for word in words if re.fullmatch(r"\d{1,4}", word)]
    if (len(words), len(letters), len(numbers)) != (2, 1, 1):
        for word in words:
            require_latin(word)
        raise RuleError(
            _(
                "“{typed}” is not a cell. Give a row letter and a column number, like D4.",
                typed=excerpt(typed),
            )
        )
    return TypedCell(letters[0].upper(), int(numbers[0]))
