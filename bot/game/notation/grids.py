"""Finds a grid among the lines of a text, whatever its labels and whatever parts its cells."""

import re
from collections.abc import Callable, Container, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from bot.game.cells import MAX_SIZE, ROW_LETTERS, Cell, require_latin
from bot.game.errors import RuleError, excerpt
from bot.game.notation.vocabulary import Line, blaming_line, has_words
from bot.words import _, ngettext

_SEPARATORS = re.compile(r"[\s,;|│┃║\[\]`\":]|^\s*> ")
_LETTERS = list(ROW_LETTERS.lower())
_NUMBERS = [str(number + 1) for number in range(MAX_SIZE)]
_LABEL = re.compile(r"^(10|[1-9a-j])\)?")
_BORDER = re.compile(r"([!-/<-@^_~])\1*|(?=.*--)[-+=]+|[─-╿]+|")
# So many lines together that could each be a comment or a ruled line are a grid after all.
_FEWEST_ROWS = 3


class Square(NamedTuple):
    line: int
    cell: Cell
    symbol: str


def symbols_in(text: str) -> str:
    return _SEPARATORS.sub("", text)


def split_grid(
    lines: Sequence[Line], size: int, is_row: Callable[[str], bool]
) -> tuple[list[Line], list[Line]]:
    """The lines of any grids, and the others. `is_row` is asked about a line's symbols."""
    rows, others = [], []
    for line in lines:
        symbols = symbols_in(line.text)
        if not symbols and len(re.findall("[,;|]", line.text)) < size - 1:
            continue
        before_comment = _without_trailing_comment(line.text, size)
        is_art = _heading(symbols) or _BORDER.fullmatch(symbols)
        is_drawn = is_row(symbols_in(before_comment)) or _is_sparse_row(line.text, size)
        if is_art or (is_drawn and not has_words(before_comment)):
            rows.append(line._replace(text=before_comment))
        else:
            others.append(line)
    doubtful = {row for row in rows if _may_be_decoration(row.text, size)}
    if len(doubtful) == len(rows):
        drawn = [row.number for row in rows if _could_be_drawn(symbols_in(row.text), size)]
        runs = groupby(enumerate(drawn), lambda pair: pair[1] - pair[0])
        is_grid = any(len(list(run)) >= _FEWEST_ROWS for _offset, run in runs)
        return rows if is_grid else [], others
    body = [row for row in rows if not _heading(symbols_in(row.text))]
    if len(body) % size:
        is_labelled = _labels([row for row in body if row not in doubtful], size)
        spare = {
            row
            for row in doubtful
            if is_labelled or len(symbols_in(row.text)) != size or "|--" in row.text
        }
        # Short of a whole grid, a doubtful line is likelier a faulty row than a decoration.
        if len(body) - len(spare) >= size or is_labelled:
            rows = [row for row in rows if row not in spare]
    return rows, others


def read_grid(lines: Sequence[Line], size: int, known: Container[str] | None) -> list[Square]:
    """Every square of one grid. With no `known` symbols, any will do.

    A cell is where its labels say, so a grid with letters along the top is turned over.
    """
    rows = [line for line in lines if not _heading(symbols_in(line.text))]
    labels = _labels(rows, size)
    is_turned = any(_heading(symbols_in(line.text)) is _LETTERS for line in lines)
    if not any(re.search("[-._⬜🟦0]", row.text.lstrip("10")) for row in rows):
        rows = [_with_blanks_filled(row, size + bool(labels)) for row in rows]
    squares = []
    for index, row in enumerate(rows[:size]):
        with blaming_line(row.number):
            symbols = _row_symbols(row.text, labels[index] if labels else "", size, known)
        for column, symbol in enumerate(symbols):
            cell = Cell(column, index) if is_turned else Cell(index, column)
            squares.append(Square(row.number, cell, symbol))
    if len(rows) != size:
        cause = ngettext(
            "The grid has {count} row, and this rule set has {size}.",
            "The grid has {count} rows, and this rule set has {size}.",
            len(rows),
            size=size,
        )
        raise RuleError(cause, (rows or lines)[: size + 1][-1].number)
    return squares


def each_grid(lines: Sequence[Line], size: int) -> list[list[Line]]:
    grids: list[list[Line]] = []
    rows = size
    for line in lines:
        is_heading = bool(_heading(symbols_in(line.text)))
        if rows == size:
            grids.append([])
            rows = 0
        grids[-1].append(line)
        rows += not is_heading
    return grids


def _row_symbols(text: str, label: str, size: int, known: Container[str] | None) -> str:
    symbols = symbols_in(text)
    if not symbols.startswith(label):
        require_latin(symbols[:1])
        raise RuleError(_("Row {label} should come next.", label=label.upper()))
    if label:
        symbols = symbols.removeprefix(label).removeprefix(")")
        if re.match(rf"\s*{label}\.\s", text) and len(symbols) > size:
            symbols = symbols[1:]
        symbols = symbols[:size] if symbols[size:] == label else symbols
    for symbol in symbols:
        if known is not None and symbol not in known:
            require_latin(symbol)
            raise RuleError(
                _(
                    "“{typed}” is not a grid symbol. Use {open} for not fired at, "
                    "{miss} for a miss, {hit} for a hit and {sunk} for a wreck.",
                    typed=excerpt(symbol) or ascii(symbol),
                    open=".",
                    miss="o",
                    hit="X",
                    sunk="#",
                )
            )
    if len(symbols) != size:
        raise RuleError(
            ngettext(
                "This row has {count} cell, and needs {size}.",
                "This row has {count} cells, and needs {size}.",
                len(symbols),
                size=size,
            )
        )
    return symbols


def _heading(symbols: str) -> list[str] | None:
    """The labels, if this is the line of them above the columns."""
    written = re.sub(r"^[\W_]", "", symbols)
    for labels in (_LETTERS, _NUMBERS):
        if len(written) > 4 and "".join(labels).startswith(written):
            return labels
    return _NUMBERS if written == "1234567890" else None


def _labels(rows: Sequence[Line], size: int) -> list[str] | None:
    """Decided for the whole grid, since H is both a label and a hit."""
    starts = {found[1] for row in rows if (found := _LABEL.match(symbols_in(row.text)))}
    is_wider = sum(len(symbols_in(row.text)) != size for row in rows) * 2 > len(rows)
    for labels in (_LETTERS, _NUMBERS):
        count = len(starts & set(labels))
        if count * 2 > min(len(rows), size) and (is_wider or count > 5):
            return labels
    return None


def _is_sparse_row(text: str, size: int) -> bool:
    squares = _LABEL.sub("", symbols_in(text))
    return len(re.findall("[\t,;|]", text)) >= size - 1 and not re.search(r"\d", squares)


def _could_be_drawn(symbols: str, size: int) -> bool:
    return bool(symbols.strip("#")) and (len(symbols) == size or not symbols.startswith("#"))


def _may_be_decoration(text: str, size: int) -> bool:
    symbols = symbols_in(text)
    return symbols != "." * size and (symbols.startswith("#") or bool(_BORDER.fullmatch(symbols)))


def _without_trailing_comment(text: str, size: int) -> str:
    """A comment has a word in it, and follows a whole row."""
    # Each # after a space is a symbol, so a row is whole by the time that there are enough of them.
    for found in islice(re.finditer(r"\s#", text), size + 1):
        if len(symbols_in(text[: found.start()])) >= size:
            has_a_word = re.search(r"[^\W\d_]{2}", text[found.end() :])
            return text[: found.start()] if has_a_word else text
    return text


def _with_blanks_filled(row: Line, fields: int) -> Line:
    """A spreadsheet leaves the cells not fired at empty."""
    for separator in "\t,;|":
        parts = row.text.split(separator)
        parts = parts[1:-1] if separator == "|" and len(parts) == fields + 2 else parts
        if len(parts) == fields:
            return row._replace(text=" ".join(part.strip() or "." for part in parts))
    return row
