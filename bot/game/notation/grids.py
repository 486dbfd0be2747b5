"""Finds a grid among the lines of a text, whatever its labels and whatever parts its cells."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from bot.game.cells import MAX_SIZE, ROW_LETTERS, Cell
from bot.game.errors import RuleError, excerpt
from bot.game.notation.lines import EMOJI_NAME, Line, is_ruled
from bot.game.notation.vocabulary import has_words
from bot.words import Text, _, ngettext

BLANK = "[ ]"
# A blank, an emoji's name, a negative number, or a sign with any skin tone.
SYMBOL = rf"""\[ \]|{EMOJI_NAME}|(?<![^\s,\[])-\d\b|[^\s,;|│┃║()\[\]`"':][\U0001f3fb-\U0001f3ff]?"""
_ENCLOSED_BLANK = re.compile(r"""\[ {2,3}\]|\( {1,3}\)|(?<=[\[,]) ?(['"]) ?\1(?=[,\]])""")
_SYMBOL = re.compile(SYMBOL)
_BARS = "|│┃║"

Labels = tuple[str, ...]
# With these, a cell's name on the grid is another cell's name here.
_SHIFTED = ("abcdefghik", "abcdefghil", "abcdefghjk", "0123456789")
_ALPHABETS = (
    *(ROW_LETTERS.lower(), *_SHIFTED, "αβγδεζηθικ"),
    *("абвгдежзик", "абвгдежзий", "абвгдеёжзи", "республика"),
)
_LABELS: list[Labels] = [
    *map(tuple, _ALPHABETS),
    *(tuple(f"{n + 1:{digits}}" for n in range(MAX_SIZE)) for digits in ("", "02")),
    tuple("1234567890"),
]
_HEADINGS = {
    "".join(labels[:count]): labels
    for labels in reversed(_LABELS)
    for count in range(5, MAX_SIZE + 1)
}
_UNKNOWN: Labels = ("?",)
_NAMES_A_CELL = re.compile(r"\b[a-zA-Z](10|[1-9])\b")
_TWO_GRIDS = _("This looks like more than one grid. Give one alone.")
ONE_SYMBOL_A_CELL = _(
    "A grid needs each row on a line of its own, and one symbol in each cell, "
    "such as “.” for not fired at."
)


class Grid(NamedTuple):
    """A letter is in lower case unless the grid has both. `lines` has each cell's line."""

    symbols: dict[Cell, str]
    lines: dict[Cell, int]
    is_labelled_otherwise: bool

    def cells_by_symbol(self) -> dict[str, list[Cell]]:
        """The commonest symbol comes first."""
        cells: dict[str, list[Cell]] = {}
        for cell, symbol in self.symbols.items():
            cells.setdefault(symbol, []).append(cell)
        return dict(sorted(cells.items(), key=lambda each: -len(each[1])))


class _Looks(IntEnum):
    """How unlike a row a line is. Those in between are rows only if a grid needs them."""

    ROW = 0
    RULED = 1
    WORDY = 2
    WRONG_LENGTH = 3
    NO_ROW = 4


def split_grid(lines: Sequence[Line], size: int) -> tuple[list[Line], list[Line]]:
    """The lines of any grids, and the others."""
    bare = {line: line._replace(text=_bare(line.text, size)) for line in lines}
    headings = {line for line in lines if _heading(bare[line])}
    looks = {line: _looks(bare[line].text, size) for line in lines if line not in headings}
    for worst in (_Looks.WORDY, _Looks.RULED, _Looks.ROW, _Looks.WRONG_LENGTH):
        rows = {line for line, look in looks.items() if look <= worst}
        if rows and len(rows) % size == 0:
            break
    is_most_of_the_text = len(rows) > max(size / 2, len(lines) * 2 / 3)
    if not (headings or _Looks.ROW in looks.values() or is_most_of_the_text):
        return [], list(lines)
    rows |= headings
    return [bare[n] for n in lines if n in rows], [n for n in lines if n not in rows]


def _looks(text: str, size: int) -> _Looks:
    symbols = _SYMBOL.findall(text)
    is_comment = symbols[:1] == ["#"]
    longest = size + 2 if is_comment else 5 * size
    if len(symbols) > longest:
        return _Looks.NO_ROW
    blanks = _fields(text, size).count("")
    if not symbols:
        return _Looks.RULED if blanks else _Looks.NO_ROW
    if is_ruled(text) and symbols != ["."] * size:
        look, fits = _Looks.RULED, len(symbols) == size
    elif _is_drawn(text, symbols + [BLANK] * blanks) and (len(symbols) == size or not is_comment):
        return _Looks.ROW
    elif has_words(re.sub(EMOJI_NAME, "", text)):
        return _Looks.NO_ROW
    else:
        labelled = (size + 1, size + 2) if symbols[0].isalnum() else ()
        look, fits = _Looks.WORDY, len(symbols) in (size, *labelled)
    if fits:
        return look
    return _Looks.WRONG_LENGTH if abs(len(symbols) - size) <= 2 else _Looks.NO_ROW


def _is_drawn(text: str, symbols: list[str]) -> bool:
    """One symbol is most of it, as no letter is of a word."""
    commonest = max(map(symbols.count, set(symbols)))
    is_long = len(symbols) > 5 or symbols[:2] == [".", "."]
    return is_long and commonest * 2 > len(symbols) and not _NAMES_A_CELL.search(text)


def each_grid(lines: Sequence[Line], size: int) -> list[list[Line]]:
    is_headed_below = bool(lines and _heading(lines[-1]) and not _heading(lines[0]))
    grids: list[list[Line]] = []
    rows = size
    for line in lines:
        is_heading = bool(_heading(line))
        if rows == size and not (is_heading and (is_headed_below or line is lines[-1]) and grids):
            grids.append([])
            rows = 0
        grids[-1].append(line)
        rows += not is_heading
    return grids


def read_grid(lines: Sequence[Line], size: int) -> Grid:
    """A cell is where its labels say, so a grid with letters along the top is turned over."""
    heading, rows = _heading_and_rows(lines)
    labels = _row_labels(rows, size)
    is_turned = heading[0].isalpha() and not labels[0].isalpha()
    is_upward = labels[0] and not any(each[:size] == labels for each in _LABELS)
    used = {"".join(heading[:size]), "".join(sorted(labels))} - {ROW_LETTERS[:size].lower()}
    grid = Grid({}, {}, any(each[:size] in used for each in _SHIFTED))
    for place, (row, label) in enumerate(zip(rows, labels, strict=False)):
        index = size - 1 - place if is_upward else place
        for column, symbol in enumerate(_cells_of(row, label, size, ROW_LETTERS[place])):
            cell = Cell(column, index) if is_turned else Cell(index, column)
            grid.symbols[cell], grid.lines[cell] = symbol, row.number
    if len(rows) != size:
        cause = ngettext(
            "The grid has {count} row, and this rule set has {size}.",
            "The grid has {count} rows, and this rule set has {size}.",
            len(rows),
            size=size,
        )
        raise RuleError(_TWO_GRIDS if len(rows) >= 2 * size else cause, rows[: size + 1][-1].number)
    drawn = set(grid.symbols.values())
    folded = {c: s if s.lower() in drawn else s.lower() for c, s in grid.symbols.items()}
    return grid._replace(symbols=folded)


def _heading_and_rows(lines: Sequence[Line]) -> tuple[Labels, list[Line]]:
    headings = {line: labels for line in lines if (labels := _heading(line))}
    for line, labels in headings.items():
        if labels is _UNKNOWN:
            cause = _("These labels are not known: “{typed}”.", typed=excerpt(line.text))
            raise RuleError(cause, line.number)
    if len(headings) == len(lines):
        raise RuleError(ONE_SYMBOL_A_CELL, lines[0].number)
    return next(iter(headings.values()), ("",)), [line for line in lines if line not in headings]


def _heading(line: Line) -> Labels | None:
    """The labels, if this is the line of them above or below the columns."""
    symbols = _SYMBOL.findall(line.text[:200].lower().replace(BLANK, ""))
    for without_corners in (symbols, symbols[1:], symbols[1:-1], symbols[3:]):
        if labels := _HEADINGS.get("".join(without_corners)):
            return labels
    fields = re.findall(r"\w+", line.text[:200].partition("#")[0])
    are_labels = re.fullmatch(r"\D( \D)*|[\d ]+", " ".join(fields))
    return _UNKNOWN if are_labels and 7 < len(fields) == len(set(fields)) else None


def _row_labels(rows: Sequence[Line], size: int) -> Labels:
    """From the top, or all empty. Decided for the whole grid, since H is also a hit."""
    written = ["".join(_SYMBOL.findall(row.text)[:2]).lower() for row in rows[:size]]

    def found(labels: Labels) -> tuple[int, int]:
        anywhere = sum(any(row.startswith(label) for row in written) for label in labels)
        in_place = sum(map(str.startswith, written, labels))
        return in_place if in_place > 2 else 0, anywhere  # One or two are chance.

    labels = max(
        (way for each in _LABELS for way in (each[:size], each[size - 1 :: -1])), key=found
    )
    in_place, anywhere = found(labels)
    unfit = sum(len(_SYMBOL.findall(row.text)) != size for row in rows[:size])
    is_labelled = min(anywhere, unfit) * 2 > len(written) > 1 or in_place >= size - 1
    return labels if is_labelled else ("",) * size


def _cells_of(row: Line, label: str, size: int, letter: str) -> list[str]:
    symbols = _SYMBOL.findall(row.text)
    marks = symbols[: len(label)]
    if (typed := "".join(marks)).lower() != label:
        raise RuleError(_("Row {label} should come next.", label=label.upper()), row.number)
    del symbols[: len(marks)]
    if label and len(symbols) > size and re.match(rf"\W*{typed}[.-]\s", row.text):
        del symbols[0]
    if symbols[size:] == marks:
        del symbols[size:]
    if len(symbols) != size and len(fields := _boxed(row.text, typed, size)) == size:
        return [field or BLANK for field in fields]
    if len(symbols) != size:
        raise RuleError(_wrong_length(row.text, label.upper() or letter, symbols, size), row.number)
    return symbols


def _wrong_length(text: str, label: str, symbols: list[str], size: int) -> Text:
    _first, *fields = re.split(rf"[\s,;{_BARS}]+", text.strip())
    long = (field for field in fields if len(_SYMBOL.findall(field)) > 1 and field != label)
    if len(fields) > size / 2 and len(symbols) > size and (word := next(long, None)):
        return _("In row {label}, “{typed}” is not one symbol.", label=label, typed=excerpt(word))
    if len(symbols) >= 2 * size:
        return _TWO_GRIDS
    return ngettext(
        "Row {label} has {count} cell, and needs {size}.",
        "Row {label} has {count} cells, and needs {size}.",
        len(symbols),
        label=label,
        size=size,
    )


def _fields(text: str, size: int) -> list[str]:
    """What stands between a row's bars, or in a spreadsheet's columns."""
    for separator in _BARS + "\t,;":
        if size - 1 <= text.count(separator) <= 3 * size:
            return ["".join(_SYMBOL.findall(field)) for field in text.split(separator)]
    return []


def _boxed(text: str, label: str, size: int) -> list[str]:
    """The cells of a row in which some are left blank. None of them may hold two symbols."""
    fields = _fields(re.sub(f"[{_BARS}]", "|", re.sub(r"^(\W*\w+)[.)] ", r"\1", text)), size)
    if label and label in fields:
        fields = fields[fields.index(label) + 1 :]
        fields = fields[:size] if set(fields[size:]) <= {"", label} else fields
    elif len(fields) == size + 2 and "" == fields[0] == fields[-1] and set(text) & set(_BARS):
        fields = fields[1:-1]
    return fields if all(_SYMBOL.fullmatch(field) for field in fields if field) else []


def _bare(text: str, size: int) -> str:
    """With one spelling of a blank, and without a comment: a word that follows a whole row."""
    text = _ENCLOSED_BLANK.sub(BLANK, text)
    # Each # after a space is a symbol, so a row is whole by the time that there are enough of them.
    for found in islice(re.finditer(r"\s#", text), size + 1):
        if len(_SYMBOL.findall(text[: found.start()])) >= size:
            has_a_word = re.search(r"[^\W\d_]{2}", text[found.end() :])
            return text[: found.start()] if has_a_word else text
    return text
