"""Fleet text: ships such as `Carrier: A1 across`, in any order, or a grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.fleet import Fleet
from bot.game.notation.clauses import AXES, CELL_AS_NUMBERS
from bot.game.notation.fleet_grids import ships_in_grid
from bot.game.notation.grids import each_grid, split_grid
from bot.game.notation.key import Key, split_key
from bot.game.notation.lines import Line, blaming_line, lines_of, without_comment
from bot.game.notation.ship_names import Ships, read_named
from bot.game.notation.vocabulary import ShipName, Token, Word, tokens_in
from bot.game.placement import Placement, cells_between, placement_over
from bot.game.rules import RuleSet
from bot.words import Message, Text, _, joined, layout, ngettext

_HEADING_WORDS = {
    *("ship", "name", "type", "length", "size", "row", "column", "col", "x", "y"),
    *("start", "end", "from", "to", "cell", "position", "direction", "orientation"),
}


@dataclass
class _Entry:
    """What was written of one ship. A number is its length, or tells Cruiser 1 from Cruiser 2."""

    line: int
    name: ShipName | None = None
    number: int | None = None
    stated_length: int | None = None
    cells: list[Cell] = field(default_factory=list)
    is_range: bool = False
    across: bool | None = None

    def length(self, rules: RuleSet) -> int | None:
        if self.stated_length is not None:
            return self.stated_length
        if len(self.cells) == 2:
            one, other = self.cells
            return abs(one.row - other.row) + abs(one.column - other.column) + 1
        is_one_cell = self.across is None and 1 in rules.lengths
        return len(self.cells) if self.cells[1:] or (self.cells and is_one_cell) else None


def fleet_text(fleet: Fleet, separator: str = "\n") -> str:
    ships = zip(fleet.rules.ships, fleet.placements, strict=True)
    return separator.join(f"{ship.name}: {placement}" for ship, placement in ships)


def read_ships(text: str, rules: RuleSet) -> dict[int, Placement]:
    """Where each ship that the text gives is to lie. A `RuleError` names the ship and the cause."""
    rows, others = split_grid(lines_of(text), rules.size)
    key, others = split_key(others, rows)
    drawn = _drawn(rows, rules, key) if rows else []
    entries = [entry for line in others for entry in _entries(line, rules)]
    if drawn and entries:
        raise RuleError(_("Give a grid or a list of ships, not both."), entries[0].line)
    return _ships_of(drawn or entries, rules, key)


def fleet_of(ships: dict[int, Placement], rules: RuleSet, draft: Fleet | None = None) -> Fleet:
    """Ships left out stay where `draft` has them."""
    placements = (dict(enumerate(draft.placements)) if draft else {}) | ships
    for index, wanted in enumerate(rules.ships):
        if index not in placements:
            raise RuleError(_("{ship} is missing.", ship=wanted.label))
    return Fleet(rules, tuple(placements[index] for index in range(len(rules.ships))))


def parse_fleets(text: str, rules: RuleSet) -> list[Fleet]:
    """Fleets written on one line each, one ship a line, or as grids."""
    rows, others = split_grid(lines_of(text, boards=text.count("\n") + 1), rules.size)
    key, others = split_key(others, rows)
    groups = [_drawn(grid, rules, key) for grid in each_grid(rows, rules.size)]
    lines = [entries for line in others if (entries := _entries(line, rules))]
    for is_a_ship_a_line, alike in groupby(lines, lambda entries: len(entries) == 1):
        if is_a_ship_a_line:
            ships, count = [entry for (entry,) in alike], len(rules.ships)
            groups += [ships[at : at + count] for at in range(0, len(ships), count)]
        else:
            groups += alike
    fleets = []
    for entries in sorted(groups, key=lambda entries: entries[0].line):
        try:
            fleets.append(fleet_of(_ships_of(entries, rules, key), rules))
        except RuleError as error:
            raise error.on_line(error.line or entries[0].line) from None
    if not fleets:
        raise RuleError("There is no fleet in it.")
    return fleets


def _drawn(rows: Sequence[Line], rules: RuleSet, key: Key) -> list[_Entry]:
    ships = ships_in_grid(rows, rules, key)
    return [_Entry(rows[0].number, name, None, way.length, [*way.cells]) for name, way in ships]


def _entries(line: Line, rules: RuleSet) -> list[_Entry]:
    text = without_comment(line.text)
    if _HEADING_WORDS.issuperset(re.findall(r"""[^\s,;:|"_/()]+""", text)):
        return []
    with blaming_line(line.number):
        has_a_cell = re.search(r"\b[a-j]\W?\W?\d|\d ?[a-j]\b\W*\w", text)
        if AXES.search(text) or (re.search(r"\d\W+\d", text) and not has_a_cell):
            raise RuleError(CELL_AS_NUMBERS)
        tokens = _tokens(text, rules)
        if tokens[1:] and isinstance(tokens[0].value, int) and tokens[1].gap[:1] in (".", ")"):
            del tokens[0]  # A numbered list.
        entries, is_one_ship = [_Entry(line.number)], _is_one_ship(tokens)
        for token in tokens:
            if not is_one_ship and _starts_another(entries[-1], token, rules):
                entries.append(_Entry(line.number))
            _add(entries[-1], token, rules)
    return entries if tokens else []


def _tokens(text: str, rules: RuleSet) -> list[Token]:
    """A cell that is off the board is refused with the name before it."""
    tokens: list[Token] = []
    try:
        tokens.extend(tokens_in(text, rules.size))
    except RuleError as error:
        names = [token.value for token in tokens[-2:] if isinstance(token.value, ShipName)]
        raise _about(names[-1].word.title(), error) if names else error from None
    return tokens


def _about(ship: Text, error: RuleError) -> RuleError:
    return RuleError(_("{ship}: {cause}", ship=ship, cause=error.cause))


def _is_one_ship(tokens: list[Token]) -> bool:
    """With at most one name, cell, direction and number, their order does not matter."""
    kinds = [type(token.value) for token in tokens]
    is_both_ends = kinds[:3] == [ShipName, Cell, Cell] and ";" in tokens[1].gap
    return len(set(kinds)) == len(kinds) - is_both_ends


def _starts_another(entry: _Entry, token: Token, rules: RuleSet) -> bool:
    if ";" in token.gap and entry.cells:
        return True
    if isinstance(token.value, ShipName):
        return bool(entry.name or (entry.cells and token.follows_comma))
    if not isinstance(token.value, Cell) or not entry.cells:
        return isinstance(token.value, int) and bool(entry.cells) and token.follows_comma
    if entry.is_range or entry.across is not None:
        return not token.ends_range
    if not token.follows_comma or placement_over([*entry.cells, token.value]):
        return False
    # "Carrier, A1, A5" gives both ends, where "J1, J3" is two boats.
    may_be_boats = entry.name is None or entry.name.kind == "Boat"
    return may_be_boats and (len(entry.cells) > 1 or 1 in rules.lengths)


def _add(entry: _Entry, token: Token, rules: RuleSet) -> None:
    value = token.value
    is_a_row = len(token.typed) == 1 and token.gap_after in ("-", "–") and not entry.cells
    if isinstance(value, Cell):
        entry.is_range = len(entry.cells) == 1 and token.ends_range
        entry.cells.append(value)
    elif isinstance(value, ShipName):
        entry.name = value
    elif isinstance(value, int) and entry.name and not (entry.cells or entry.number):
        entry.number = value
    elif isinstance(value, int) and entry.stated_length is None:
        entry.stated_length = value
    # In "A-E 1" the A is a row.
    elif value in (Word.ACROSS, Word.DOWN) and entry.across is None and not is_a_row:
        entry.across = value is Word.ACROSS
    elif entry.cells or is_a_row:
        raise RuleError(_("“{typed}” is not a cell or a direction.", typed=excerpt(token.typed)))
    else:
        raise _not_a_ship(excerpt(token.typed), rules)


def _not_a_ship(typed: str, rules: RuleSet) -> RuleError:
    ships = rules.kinds_label
    return RuleError(_("“{typed}” is not one of the ships: {ships}.", typed=typed, ships=ships))


def _ships_of(entries: Sequence[_Entry], rules: RuleSet, key: Key) -> dict[int, Placement]:
    """If the rule set's own names fit, they are the ones meant: its panel shows them."""
    if not entries:
        example = layout("{}: {}", rules.ships[0].label, _lying(Cell(0, 0), across=True))
        raise RuleError(_("No ship is given. Write one a line: {example}.", example=example))

    def is_foreign(named: Ships, _placed: object) -> bool:
        return any(rules.ships[ships[0]].kind != kind for kind, ships in named.items())

    names = [entry.name for entry in entries if entry.name]
    # A whole fleet of another edition that gives every length has said what its names mean.
    lengths = [entry.length(rules) or entry.number or 0 for entry in entries]
    is_own = {name.kind for name in names} <= {ship.kind for ship in rules.ships}
    if sorted(lengths) == sorted(rules.lengths) and not is_own:
        given = {e.name.kind: length for e, length in zip(entries, lengths, strict=True) if e.name}
        key = key._replace(lengths=given | key.lengths)
    return read_named(names, rules, key, partial(_placed, entries, rules), is_foreign)


def _placed(entries: Sequence[_Entry], rules: RuleSet, named: Ships) -> dict[int, Placement]:
    placed: dict[int, Placement] = {}
    # The more an entry says of its ship, the sooner it chooses.
    for entry in sorted(entries, key=lambda e: (not e.number, not e.name, not e.length(rules))):
        with blaming_line(entry.line):
            ship = (_named_ship if entry.name else _unnamed_ship)(entry, rules, named, placed)
            try:
                placed[ship] = _placement(entry, rules.ships[ship].length)
            except RuleError as error:
                raise _about(rules.ships[ship].label, error) from None
    return placed


def _named_ship(entry: _Entry, rules: RuleSet, named: Ships, placed: dict[int, Placement]) -> int:
    assert entry.name
    if not (ships := named[entry.name.kind]):
        raise _not_a_ship(entry.name.word.title(), rules)
    ship, number = rules.ships[ships[0]], entry.number
    spare = [each for each in ships if each not in placed]
    if number and number <= len(ships) > 1:
        spare = [each for each in spare if each == ships[number - 1]] or (
            spare if number == ship.length else []
        )
    elif number not in (None, ship.length):
        raise _about(ship.label, RuleError(_("Its length is {length}.", length=ship.length)))
    if not spare:
        raise RuleError(_("{ship} is placed twice.", ship=rules.ships[ships[-1]].label))
    return spare[0]


def _unnamed_ship(
    entry: _Entry, rules: RuleSet, _named: Ships, placed: dict[int, Placement]
) -> int:
    if len(placed) == len(rules.ships):
        raise RuleError(
            ngettext(
                "{rules} has only {count} ship.",
                "{rules} has only {count} ships.",
                len(rules.ships),
                rules=rules.label,
            )
        )
    length = entry.length(rules)
    for ship, other in enumerate(rules.lengths):
        if length in (None, other) and ship not in placed:
            return ship
    if len(entry.cells) == 2:
        cells_between(entry.cells[0], entry.cells[1], rules.size)
    raise RuleError(_("No ship of length {length} is left to place.", length=length))


def _placement(entry: _Entry, length: int) -> Placement:
    cells = entry.cells
    if entry.stated_length not in (None, length):
        raise RuleError(_("Its length is {length}.", length=length))
    if not cells:
        raise RuleError(
            _("Say where it lies, like “{example}”.", example=_lying(Cell(0, 0), across=True))
        )
    if len(cells) == 1:
        if entry.across is None and length > 1:
            across, down = _lying(cells[0], across=True), _lying(cells[0], across=False)
            raise RuleError(
                _("Say which way it lies: “{across}” or “{down}”.", across=across, down=down)
            )
        return Placement(cells[0], length, across=bool(entry.across))
    placement = Placement(min(cells), length, across=min(cells).row == max(cells).row)
    ends = [placement.start, placement.cells[-1]]
    if sorted(cells) not in (ends, list(placement.cells)):
        raise RuleError(_not_a_line(cells, length))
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
