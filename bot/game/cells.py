"""Cells, and how people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.game.errors import RuleError, excerpt
from bot.words import _

ROW_LETTERS = "ABCDEFGHIJ"
MAX_SIZE = len(ROW_LETTERS)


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


def words_of(text: str) -> list[str]:
    """Runs of letters and runs of digits, in lower case and ordinary width."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    visible = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return re.findall(r"[^\W\d_]+|\d+", visible)


def parse_cell(text: str, size: int) -> Cell:
    """Read `D4`, `d-4`, `4 D` and the like. A `RuleError` names what is wrong."""
    return cell_from_words(words_of(text), size, typed=text)


def require_latin(letter: str) -> None:
    """Cyrillic Е looks like E but is the sixth letter, so a guess could be a row out."""
    if len(letter) != 1:
        return
    script, typed = unicodedata.name(letter, "").partition(" ")[0], letter.upper()
    if script == "CYRILLIC":
        raise RuleError(_("“{typed}” is a Cyrillic letter. Use Latin letters.", typed=typed))
    if script == "GREEK":
        raise RuleError(_("“{typed}” is a Greek letter. Use Latin letters.", typed=typed))


def cell_from_words(words: Sequence[str], size: int, *, typed: str) -> Cell:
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
    letter, number = letters[0].upper(), int(numbers[0])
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
