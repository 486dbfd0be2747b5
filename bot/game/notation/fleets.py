"""Fleet text: ships such as `Carrier: A1 across`, in any order, or a grid."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.fleet import Fleet
from bot.game.notation.fleet_grids import fleet_in_grid, is_fleet_row
from bot.game.notation.grids import each_grid, split_grid
from bot.game.notation.vocabulary import (
    Line,
    ShipKind,
    Token,
    Word,
    blaming_line,
    lines_of,
    ships_called,
    tokens_in,
    without_comment,
    words_in,
)
from bot.game.placement import Placement, cells_between, placement_over
from bot.game.rules import RuleSet, Ship
from bot.words import Message, Text, _, joined, layout, ngettext

_HEADING_WORDS = {
    *("ship", "name", "type", "length", "size"),
    *("start", "end", "from", "to", "cell", "position", "direction", "orientation"),
}


@dataclass
class _Entry:
    """What was written of one ship. `number` tells Cruiser 1 from Cruiser 2."""

    line: int
    kind: ShipKind | None = None
    number: int | None = None
    stated_length: int | None = None
    cells: list[Cell] = field(default_factory=list)
    is_range: bool = False
    across: bool | None = None

    @property
    def length(self) -> int | None:
        if len(self.cells) == 2 and self.stated_length is None:
            one, other = self.cells
            return abs(one.row - other.row) + abs(one.column - other.column) + 1
        return self.stated_length or (len(self.cells) if len(self.cells) > 2 else None)


def fleet_text(fleet: Fleet, separator: str = "\n") -> str:
    ships = zip(fleet.rules.ships, fleet.placements, strict=True)
    return separator.join(f"{ship.name}: {placement}" for ship, placement in ships)


def parse_fleet(text: str, rules: RuleSet, draft: Fleet | None = None) -> Fleet:
    """Ships left out stay where `draft` has them. A `RuleError` names the ship and the cause."""
    return fleet_of(read_ships(text, rules), rules, draft)


def read_ships(text: str, rules: RuleSet) -> dict[int, Placement]:
    """Where each ship that the text gives is to lie."""
    rows, others = split_grid(lines_of(text), rules.size, is_fleet_row)
    entries = [entry for line in others for entry in _entries(line, rules)]
    if rows and entries:
        raise RuleError(_("Give a grid or a list of ships, not both."), entries[0].line)
    if rows:
        return dict(enumerate(fleet_in_grid(rows, rules).placements))
    return _ships_of(entries, rules)


def fleet_of(ships: dict[int, Placement], rules: RuleSet, draft: Fleet | None = None) -> Fleet:
    placements = (dict(enumerate(draft.placements)) if draft else {}) | ships
    for index, wanted in enumerate(rules.ships):
        if index not in placements:
            raise RuleError(_("{ship} is missing.", ship=wanted.label))
    return Fleet(rules, tuple(placements[index] for index in range(len(rules.ships))))


def parse_fleets(text: str, rules: RuleSet) -> list[Fleet]:
    """Fleets written on one line each, one ship a line, or as grids."""
    every_line = lines_of(text, boards=text.count("\n") + 1)
    rows, others = split_grid(every_line, rules.size, is_fleet_row)
    fleets = {grid[0].number: fleet_in_grid(grid, rules) for grid in each_grid(rows, rules.size)}
    lines = [entries for line in others if (entries := _entries(line, rules))]
    for is_a_ship_a_line, alike in groupby(lines, lambda entries: len(entries) == 1):
        groups = list(alike)
        if is_a_ship_a_line:
            ships, count = [entry for (entry,) in groups], len(rules.ships)
            groups = [ships[at : at + count] for at in range(0, len(ships), count)]
        for entries in groups:
            try:
                fleets[entries[0].line] = fleet_of(_ships_of(entries, rules), rules)
            except RuleError as error:
                raise error.on_line(error.line or entries[0].line) from None
    if not fleets:
        raise RuleError("There is no fleet in it.")
    return [fleets[line] for line in sorted(fleets)]


def _ships_of(entries: Sequence[_Entry], rules: RuleSet) -> dict[int, Placement]:
    if not entries:
        example = layout("{}: {}", rules.ships[0].label, _lying(Cell(0, 0), across=True))
        raise RuleError(_("No ship is given. Write one a line: {example}.", example=example))
    mentioned = {entry.kind for entry in entries if entry.kind}
    typed: dict[int, Placement] = {}
    # The more an entry says of its ship, the sooner it chooses.
    for entry in sorted(entries, key=lambda e: (not e.number, not e.kind, not _length(e, rules))):
        with blaming_line(entry.line):
            ship = _ship_for(entry, rules, mentioned, typed)
            try:
                typed[ship] = _placement(entry, rules.ships[ship])
            except RuleError as error:
                raise _about(rules.ships[ship], error) from None
    return typed


def _about(ship: Ship, error: RuleError) -> RuleError:
    return RuleError(_("{ship}: {cause}", ship=ship.label, cause=error.cause))


def _entries(line: Line, rules: RuleSet) -> list[_Entry]:
    with blaming_line(line.number):
        parts = _parts_of(without_comment(line.text), rules)
        entries: list[_Entry] = []
        for place, part in enumerate(parts):
            try:
                tokens = tokens_in(part, rules.size)
            except RuleError as error:
                ship = _ship_spoken_of(
                    part, rules, place if len(parts) == len(rules.ships) else None
                )
                raise _about(ship, error) if ship else error from None
            entries += _entries_in(tokens, rules, line.number)
        return entries


def _parts_of(text: str, rules: RuleSet) -> list[str]:
    """Semicolons part ships, or else a spreadsheet's columns, whose headings say nothing."""
    if {word.typed for word in words_in(text)} <= _HEADING_WORDS:
        return []
    if ";" not in text:
        return [text]
    with suppress(RuleError):
        if _is_one_ship(tokens_in(text, rules.size)):
            return [text]
    parts = text.split(";")
    first = words_in(parts[0])
    is_a_row = len(first) == 1 and len(parts) <= 4 and not isinstance(first[0].value, int)
    return [" ".join(parts)] if is_a_row else parts


def _is_one_ship(tokens: list[Token]) -> bool:
    """With at most one name, cell, direction and number, their order does not matter."""
    return len({type(token.value) for token in tokens}) == len(tokens)


def _ship_spoken_of(text: str, rules: RuleSet, place: int | None) -> Ship | None:
    """By its name or, with only a direction, by its place in a whole fleet."""
    meanings = [word.value for word in words_in(text)]
    kinds = [meaning for meaning in meanings if isinstance(meaning, ShipKind)]
    if not kinds and place is not None and meanings[-1] in (Word.ACROSS, Word.DOWN):
        return rules.ships[place]
    ships = ships_called(kinds[0], rules, kinds) if len(kinds) == 1 else []
    return rules.ships[ships[0]] if len(ships) == 1 else None


def _entries_in(tokens: list[Token], rules: RuleSet, line: int) -> Iterator[_Entry]:
    if tokens[1:] and isinstance(tokens[0].value, int) and tokens[1].gap[:1] in (".", ")"):
        del tokens[0]  # A numbered list.
    entry, is_one_ship = _Entry(line), _is_one_ship(tokens)
    for token in tokens:
        if not is_one_ship and _starts_another(entry, token, rules):
            yield entry
            entry = _Entry(line)
        _add(entry, token, rules)
    if tokens:
        yield entry


def _starts_another(entry: _Entry, token: Token, rules: RuleSet) -> bool:
    if isinstance(token.value, ShipKind):
        return bool(entry.kind or (entry.cells and token.follows_comma))
    if not entry.cells:
        return False
    if not isinstance(token.value, Cell):
        return isinstance(token.value, int) and token.follows_comma
    if entry.is_range or entry.across is not None:
        return not token.ends_range
    if not token.follows_comma or placement_over([*entry.cells, token.value]):
        return False
    # "Carrier, A1, A5" gives both ends, where "J1, J3" is two boats.
    return entry.kind in (None, ShipKind.BOAT) and (len(entry.cells) > 1 or 1 in rules.lengths)


def _add(entry: _Entry, token: Token, rules: RuleSet) -> None:
    value = token.value
    if isinstance(value, int) and entry.cells and token.ends_range:
        value = cells_between(entry.cells[-1], Cell(entry.cells[-1].row, value - 1), rules.size)[-1]
    if isinstance(value, Cell):
        entry.is_range = len(entry.cells) == 1 and token.ends_range
        entry.cells.append(value)
    elif isinstance(value, ShipKind):
        entry.kind = value
    elif isinstance(value, int):
        ships = ships_called(entry.kind, rules, ()) if entry.kind else []
        is_length = len(ships) < 2 or entry.number or entry.cells or value > len(ships)
        if is_length or ("(" in token.gap and value == rules.ships[ships[0]].length):
            entry.stated_length = value
        else:
            entry.number = value
    elif value in (Word.ACROSS, Word.DOWN) and entry.across is None:
        entry.across = value is Word.ACROSS
    elif entry.cells:
        raise RuleError(_("“{typed}” is not a cell or a direction.", typed=excerpt(token.typed)))
    else:
        raise _not_a_ship(excerpt(token.typed), rules)


def _not_a_ship(typed: Text, rules: RuleSet) -> RuleError:
    ships = rules.kinds_label
    cause = _("“{typed}” is not one of the ships: {ships}.", typed=typed, ships=ships)
    return RuleError(cause)


def _length(entry: _Entry, rules: RuleSet) -> int | None:
    is_one_cell = len(entry.cells) == 1 and entry.across is None and 1 in rules.lengths
    return entry.length or (1 if is_one_cell else None)


def _ship_for(
    entry: _Entry, rules: RuleSet, mentioned: set[ShipKind], placed: dict[int, Placement]
) -> int:
    length = _length(entry, rules)
    if entry.kind:
        ships = ships_called(entry.kind, rules, mentioned, short_destroyer=length == 2)
        if not ships:
            raise _not_a_ship(Message(entry.kind.value), rules)
        ships = ships[entry.number - 1 : entry.number] if entry.number else ships
        if set(ships) <= placed.keys():
            raise RuleError(_("{ship} is placed twice.", ship=rules.ships[ships[-1]].label))
    elif len(placed) == len(rules.ships):
        raise RuleError(
            ngettext(
                "{rules} has only {count} ship.",
                "{rules} has only {count} ships.",
                len(rules.ships),
                rules=rules.label,
            )
        )
    else:
        ships = [ship for ship, other in enumerate(rules.lengths) if length in (None, other)]
    for ship in ships:
        if ship not in placed:
            return ship
    if len(entry.cells) == 2:
        cells_between(entry.cells[0], entry.cells[1], rules.size)
    raise RuleError(_("No ship of length {length} is left to place.", length=length))


def _placement(entry: _Entry, ship: Ship) -> Placement:
    cells = entry.cells
    if entry.stated_length not in (None, ship.length):
        raise RuleError(_("Its length is {length}.", length=ship.length))
    if not cells:
        raise RuleError(
            _("Say where it lies, like “{example}”.", example=_lying(Cell(0, 0), across=True))
        )
    if len(cells) == 1:
        if entry.across is None and ship.length > 1:
            across, down = _lying(cells[0], across=True), _lying(cells[0], across=False)
            raise RuleError(
                _("Say which way it lies: “{across}” or “{down}”.", across=across, down=down)
            )
        return Placement(cells[0], ship.length, across=bool(entry.across))
    placement = Placement(min(cells), ship.length, across=min(cells).row == max(cells).row)
    ends = [placement.start, placement.cells[-1]]
    if sorted(cells) not in (ends, list(placement.cells)):
        raise RuleError(_not_a_line(cells, ship.length))
    if entry.across not in (None, placement.across):
        raise RuleError(_("Its cells and its direction disagree."))
    return placement


def _lying(start: Cell, *, across: bool) -> Text:
    return Placement(start, 2, across).label


def _not_a_line(cells: list[Cell], length: int) -> Message:
    if len(cells) == 2:
        return ngettext(
            "{start} to {end} is not a line of {count} cell.",
            "{start} to {end} is not a line of {count} cells.",
            length,
            start=min(cells),
            end=max(cells),
        )
    return ngettext(
        "{cells} is not a line of {count} cell.",
        "{cells} is not a line of {count} cells.",
        length,
        cells=joined(" ", cells[: length + 1]),
    )
