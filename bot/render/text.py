"""Boards as monospace text. Only ASCII stays aligned in every phone's code blocks."""

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.game.rules import Ship
from bot.render.heat import Table, per_cent, read_table, relative
from bot.render.scene import Condition, Mark, Scene, scene_of
from bot.render.summaries import ships_summary
from bot.words import Message, Text, joined, pgettext

_OPEN = "."
_SELECTED = "@"
_CERTAIN = "!!"
_BEST = ">"
# Position text reads these letters as results, so no ship may go by one.
_RESULT_LETTERS = "HMOSX"
_HEAT_COLUMNS_ON_A_PHONE = 8
_MARKS = {Mark.MISS: "o", Mark.HIT: "X", Mark.SUNK: "#", Mark.WATER: "~"}
_MARK_MEANINGS = {
    Mark.MISS: pgettext("legend", "miss"),
    Mark.HIT: pgettext("legend", "hit"),
    Mark.SUNK: pgettext("legend", "sunk"),
    Mark.WATER: pgettext("legend", "known water"),
}


Legend = list[tuple[str, Text]]


def text_grid(
    position: Position, *, fleet: Fleet | None = None, selected: int | None = None, latest: int = 1
) -> str:
    """The board for a code block, with the `latest` shots in brackets and ships as letters."""
    scene = scene_of(position, fleet, selected, latest)
    symbols = _symbols(scene)
    size = position.rules.size
    lines = ["   " + " ".join(str(column + 1) for column in range(size))]
    for row in range(size):
        line, was_inside = f"{ROW_LETTERS[row]} ", False
        for column in range(size):
            is_inside = (row, column) in scene.latest
            line += " " if is_inside == was_inside else "[" if is_inside else "]"
            line += symbols.get(Cell(row, column), _OPEN)
            was_inside = is_inside
        lines.append(line + "]" * was_inside)
    return "\n".join(lines)


def text_legend(
    position: Position, *, fleet: Fleet | None = None, selected: int | None = None, latest: int = 1
) -> Legend:
    """The symbols that `text_grid` uses for these arguments, each with its meaning."""
    scene = scene_of(position, fleet, selected, latest)
    used = set(_symbols(scene).values())
    kinds: dict[str, dict[Text, None]] = {}
    for ship in position.rules.ships:
        kinds.setdefault(_letter_of(ship), {})[Message(ship.kind)] = None
    meanings: Legend = [
        *((letter, joined(", ", names)) for letter, names in kinds.items()),
        (_SELECTED, pgettext("legend", "selected")),
        *((symbol, _MARK_MEANINGS[mark]) for mark, symbol in _MARKS.items()),
    ]
    entries = [entry for entry in meanings if entry[0] in used]
    if len(scene.latest) > 1:
        entries.append(("[ ]", pgettext("legend", "last shots")))
    elif scene.latest:
        entries.append(("[ ]", pgettext("legend", "last shot")))
    return entries or [(_OPEN, pgettext("legend", "not fired at"))]


def text_ships(position: Position) -> Text:
    return ships_summary(scene_of(position).vessels)


def text_heat(
    position: Position, values: Table, *, best: Cell | None = None, percentages: bool = True
) -> str:
    """Percentages for a code block, or scores with the top one as 100. Wide boards are halved."""
    size = position.rules.size
    entries = _heat_entries(position, values, percentages)
    if best:
        entries[best] = _BEST + entries[best]
    split = size if size <= _HEAT_COLUMNS_ON_A_PHONE else (size + 1) // 2
    parts = (part for part in (range(split), range(split, size)) if part)
    return "\n\n".join(_heat_columns(entries, size, part) for part in parts)


def heat_legend(
    position: Position, values: Table, *, best: Cell | None = None, percentages: bool = True
) -> Legend:
    """The figures and symbols that `text_heat` uses for these arguments."""
    used = {*_heat_entries(position, values, percentages).values(), _BEST if best else ""}
    if percentages:
        figure, top = pgettext("legend", "chance of a ship, %"), pgettext("legend", "certain")
    else:
        figure, top = pgettext("legend", "score out of 100"), pgettext("legend", "top score")
    meanings: Legend = [
        (_CERTAIN, top),
        (_BEST, pgettext("legend", "best shot")),
        *((symbol, _MARK_MEANINGS[mark]) for mark, symbol in _MARKS.items()),
    ]
    return [("0-99", figure), *(entry for entry in meanings if entry[0] in used)]


def _heat_entries(position: Position, values: Table, percentages: bool) -> dict[Cell, str]:
    shares = read_table(values, position.rules.size, position.open_cells)
    if not percentages:
        shares = relative(shares)
    marks = {cell: _MARKS[mark] for cell, mark in scene_of(position).marks.items()}
    # Three digits would run into the cell before.
    return marks | {c: _CERTAIN if share >= 1 else per_cent(share) for c, share in shares.items()}


def _letter_of(ship: Ship) -> str:
    letters = (letter for letter in ship.kind.upper() if letter not in _RESULT_LETTERS)
    return next(filter(str.isalpha, letters), "Z")


def _heat_columns(entries: dict[Cell, str], size: int, columns: range) -> str:
    lines = ["  " + "".join(f"{column + 1:>3}" for column in columns)]
    for row in range(size):
        cells = "".join(f"{entries[Cell(row, column)]:>3}" for column in columns)
        lines.append(f"{ROW_LETTERS[row]} {cells}")
    return "\n".join(lines)


def _symbols(scene: Scene) -> dict[Cell, str]:
    symbols: dict[Cell, str] = {}
    for index, placement in scene.placements.items():
        ship, condition, _struck = scene.vessels[index]
        symbol = _SELECTED if condition is Condition.SELECTED else _letter_of(ship)
        symbols |= dict.fromkeys(placement.cells, symbol)
    return symbols | {cell: _MARKS[mark] for cell, mark in scene.marks.items()}
