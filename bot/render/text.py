"""Boards as monospace text. Only ASCII stays aligned in every phone's code blocks."""

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.render.heat import Table, per_cent, read_table, relative
from bot.render.scene import Condition, Mark, Scene, scene_of
from bot.render.summaries import ships_summary
from bot.words import ENGLISH, Language, Text, _, pgettext

_OPEN = "."
_SELECTED = "@"
_CERTAIN = "!!"
_HEAT_COLUMNS_ON_A_PHONE = 8
_MARKS = {Mark.MISS: "o", Mark.HIT: "X", Mark.SUNK: "#", Mark.WATER: "~"}
_MARK_MEANINGS = {
    Mark.MISS: pgettext("legend", "miss"),
    Mark.HIT: pgettext("legend", "hit"),
    Mark.SUNK: pgettext("legend", "sunk"),
    Mark.WATER: pgettext("legend", "known water"),
}


def text_grid(
    position: Position,
    *,
    fleet: Fleet | None = None,
    selected: int | None = None,
) -> str:
    """The board for a code block, with the last shot in brackets and ships by their initials."""
    scene = scene_of(position, fleet, selected)
    symbols = _symbols(scene)
    size = position.rules.size
    lines = ["   " + " ".join(str(column + 1) for column in range(size))]
    for row in range(size):
        gaps = [" "] * (size + 1)
        if scene.last and scene.last.row == row:
            gaps[scene.last.column : scene.last.column + 2] = "[]"
        cells = (gaps[column] + symbols.get(Cell(row, column), _OPEN) for column in range(size))
        lines.append(f"{ROW_LETTERS[row]} {''.join(cells)}{gaps[-1]}".rstrip())
    return "\n".join(lines)


def text_legend(
    position: Position,
    *,
    fleet: Fleet | None = None,
    selected: int | None = None,
) -> list[tuple[str, Text]]:
    """The symbols that `text_grid` uses for these arguments, each with its meaning."""
    scene = scene_of(position, fleet, selected)
    used = set(_symbols(scene).values())
    initials = dict.fromkeys(ship.name[0].upper() for ship in position.rules.ships)
    meanings: list[tuple[str, Text]] = [
        (" ".join(letter for letter in initials if letter in used), pgettext("legend", "ships")),
        (_SELECTED * (_SELECTED in used), pgettext("legend", "selected")),
        *((symbol, _MARK_MEANINGS[mark]) for mark, symbol in _MARKS.items() if symbol in used),
        ("[ ]" if scene.last else "", pgettext("legend", "last shot")),
    ]
    entries = [(symbols, meaning) for symbols, meaning in meanings if symbols]
    return entries or [(_OPEN, pgettext("legend", "not fired at"))]


def text_ships(position: Position) -> Text:
    return ships_summary(scene_of(position).vessels)


def text_heat(
    position: Position, values: Table, *, percentages: bool = True, language: Language = ENGLISH
) -> str:
    """Percentages for a code block, or scores with the top one as 100. Wide boards are halved."""
    size = position.rules.size
    shares = read_table(values, size, position.open_cells)
    if not percentages:
        shares = relative(shares)
    entries = {cell: _MARKS[mark] for cell, mark in scene_of(position).marks.items()}
    # Three digits would run into the cell before.
    entries |= {cell: _CERTAIN if share >= 1 else per_cent(share) for cell, share in shares.items()}
    split = size if size <= _HEAT_COLUMNS_ON_A_PHONE else (size + 1) // 2
    parts = [
        _heat_columns(entries, size, part) for part in (range(split), range(split, size)) if part
    ]
    grid = "\n\n".join(parts)
    if _CERTAIN not in entries.values():
        return grid
    if percentages:
        key = _("{symbol} is 100%: certain", symbol=_CERTAIN)
    else:
        key = _("{symbol} is 100: the top score", symbol=_CERTAIN)
    return f"{grid}\n{language.say(key)}"


def _heat_columns(entries: dict[Cell, str], size: int, columns: range) -> str:
    lines = ["  " + "".join(f"{column + 1:>3}" for column in columns)]
    for row in range(size):
        cells = "".join(f"{entries[Cell(row, column)]:>3}" for column in columns)
        lines.append(f"{ROW_LETTERS[row]} {cells}")
    return "\n".join(lines)


def _symbols(scene: Scene) -> dict[Cell, str]:
    symbols: dict[Cell, str] = {}
    for index, placement in scene.placements.items():
        ship, condition, _damage = scene.vessels[index]
        symbol = _SELECTED if condition is Condition.SELECTED else ship.name[0].upper()
        symbols |= dict.fromkeys(placement.cells, symbol)
    return symbols | {cell: _MARKS[mark] for cell, mark in scene.marks.items()}
