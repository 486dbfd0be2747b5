"""Boards as monospace text. Only ASCII stays aligned in every phone's code blocks."""

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.game.rules import RuleSet, Ship, Turn
from bot.render.heat import Table, per_cent, read_table, relative
from bot.render.scene import Condition, Mark, Scene, Vessel, scene_of
from bot.render.wording import ships_of_kind
from bot.words import Message, Text, _, joined, layout, pgettext

_OPEN = "."
_SELECTED = "@"
_CERTAIN = "!!"
_BEST = ">"
_PLAYED = "*"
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
    position: Position, *, fleet: Fleet | None = None, selected: int | None = None
) -> Legend:
    """Every symbol that `text_grid` may come to use, so that no shot changes its length."""
    rules = position.rules
    kinds: dict[str, dict[Text, None]] = {}
    for ship in rules.ships if fleet else ():
        kinds.setdefault(_letter_of(ship), {})[Message(ship.kind)] = None
    ships: Legend = [(letter, joined(", ", names)) for letter, names in kinds.items()]
    if selected is not None:
        return [*ships, (_SELECTED, pgettext("legend", "selected"))]
    if rules.turn is Turn.ONE_SHOT:
        latest = pgettext("legend", "last shot")
    else:
        latest = pgettext("legend", "last shots")
    return [*ships, *_mark_legend(rules), ("[ ]", latest)]


def text_ships(position: Position) -> list[Text]:
    """A short line for each kind of ship, whatever has become of it. Position text reads them."""
    kinds: dict[str, list[Vessel]] = {}
    for vessel in scene_of(position).vessels:
        kinds.setdefault(vessel.ship.kind, []).append(vessel)
    return [_state_of(kind, vessels) for kind, vessels in kinds.items()]


def text_heat(
    position: Position,
    values: Table,
    *,
    best: Cell | None = None,
    played: Cell | None = None,
    percentages: bool = True,
) -> str:
    """Percentages for a code block, or scores with the top one as 100. Wide boards are halved."""
    size = position.rules.size
    entries = _heat_entries(position, values, percentages)
    if best:
        entries[best] = _BEST + entries[best]
    if played and played != best:
        entries[played] = _PLAYED + entries[played]
    split = size if size <= _HEAT_COLUMNS_ON_A_PHONE else (size + 1) // 2
    parts = (part for part in (range(split), range(split, size)) if part)
    return "\n\n".join(_heat_columns(entries, size, part) for part in parts)


def heat_legend(
    position: Position,
    *,
    best: Cell | None = None,
    played: Cell | None = None,
    percentages: bool = True,
) -> Legend:
    """Every figure and symbol that `text_heat` may come to use."""
    if percentages:
        figure, top = pgettext("legend", "chance of a ship, %"), pgettext("legend", "certain")
    else:
        figure, top = pgettext("legend", "score out of 100"), pgettext("legend", "top score")
    pointer = [(_BEST, pgettext("legend", "best shot"))] if best else []
    if played:
        pointer.append((_PLAYED, pgettext("legend", "shot played")))
    return [("0-99", figure), (_CERTAIN, top), *pointer, *_mark_legend(position.rules)]


def _mark_legend(rules: RuleSet) -> Legend:
    marks = (mark for mark in Mark if mark is not Mark.WATER or not rules.ships_may_touch)
    return [(_MARKS[mark], _MARK_MEANINGS[mark]) for mark in marks]


def _state_of(kind: str, vessels: list[Vessel]) -> Text:
    afloat = [vessel for vessel in vessels if vessel.condition is not Condition.SUNK]
    ships = ships_of_kind(kind, len(afloat or vessels))
    if struck := vessels[0].struck if len(vessels) == 1 else ():
        ships = layout("{} {}", ships, _first_and_last(struck))
    if not afloat:
        return _("Sunk: {ships}.", ships=ships)
    # Translators: position text must read this back, so begin with its word for a hit.
    return _("Hit: {ships}.", ships=ships) if struck else _("Afloat: {ships}.", ships=ships)


def _first_and_last(cells: tuple[Cell, ...]) -> str:
    """`A1-A3`, or with a gap `A1 A4`. No more would fit, and a hit between is the same ship's."""
    first, last = cells[0], cells[-1]
    if first == last:
        return str(first)
    has_gap = sum(last) - sum(first) >= len(cells)
    return f"{first} {last}" if has_gap else f"{first}-{last}"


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
