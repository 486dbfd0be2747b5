"""Position text, taken apart into what each line says. Nothing here judges whether it can be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.notation.clauses import clauses_in, is_verb, needs_more, not_understood
from bot.game.notation.grids import read_grid, split_grid
from bot.game.notation.key import Key, split_key
from bot.game.notation.lines import TOO_LONG, Line, blaming_line, without_comment
from bot.game.notation.symbols import meanings_of
from bot.game.notation.vocabulary import ShipName, Token, Word
from bot.game.placement import cells_between
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _

# Ten for each cell of the largest board. A range makes many statements of few characters.
_MOST_STATEMENTS = 1000


class Statement(NamedTuple):
    """With no cell it says that a ship is sunk or, with no outcome either, afloat.

    `length` is a length given with the ship's name, or in place of one.
    """

    line: int
    cell: Cell | None
    outcome: Outcome | None
    name: ShipName | None = None
    length: int | None = None
    is_ordered: bool = False


@dataclass
class _Item:
    """Some cells, a ship, or a ship and its cells."""

    cells: list[Cell] = field(default_factory=list)
    name: ShipName | None = None
    length: int | None = None
    count: int = 1

    @property
    def is_ship(self) -> bool:
        return bool(self.name or self.length)

    def statements(
        self, line: int, outcome: Outcome | None, *, is_alone: bool
    ) -> Iterator[Statement]:
        """One cell with a result of its own is a shot, whose place in the order is known."""
        is_ordered = is_alone and len(self.cells) == 1 and outcome is not None
        for cell in self.cells:
            yield Statement(line, cell, outcome or Outcome.HIT, self.name, self.length, is_ordered)
        if self.is_ship and (outcome is None or not self.cells):
            yield from [Statement(line, None, outcome, self.name, self.length)] * self.count


def statements_in(lines: Sequence[Line], rules: RuleSet) -> tuple[list[Statement], Key]:
    rows, others = split_grid(lines, rules.size)
    grid = read_grid(rows, rules.size) if rows else None
    key, others = split_key(others, rows)
    statements: list[Statement] = []
    for number, text in others:
        with blaming_line(number):
            for clause in clauses_in(without_comment(text), rules):
                statements += _read_clause(clause, rules, number)
                if len(statements) > _MOST_STATEMENTS:
                    raise RuleError(TOO_LONG)
    if grid:
        if grid.is_labelled_otherwise and (shot := next((s for s in statements if s.cell), None)):
            cause = _(
                "The grid's labels start at 0 or skip a letter, so {cell} is not clear. "
                "Mark it in the grid.",
                cell=shot.cell,
            )
            raise RuleError(cause, shot.line)
        meanings = meanings_of(grid, key, rules)
        marked = ((cell, meanings[symbol]) for cell, symbol in grid.symbols.items())
        statements += [Statement(grid.lines[cell], cell, mark) for cell, mark in marked if mark]
    return sorted(statements, key=lambda statement: statement.line), key


def _read_clause(clause: list[Token], rules: RuleSet, line: int) -> Iterator[Statement]:
    at, verb = next((at, token) for at, token in enumerate(clause) if is_verb(token))
    outcome = verb.value if isinstance(verb.value, Outcome) else None
    before, after = clause[:at], clause[at + 1 :]
    if not before and [token.value for token in after] == [Word.NONE]:
        return
    is_list = not before and any(":" in token.gap for token in after)
    items = _items([*before, *after], rules, is_list=not before)
    _require_own_result(before, items)
    for item in items:
        _require_whole(item, outcome, clause)
        yield from item.statements(line, outcome, is_alone=len(items) == 1 and not is_list)


def _require_whole(item: _Item, outcome: Outcome | None, clause: list[Token]) -> None:
    if outcome is Outcome.MISS and item.is_ship:
        raise RuleError(_("A miss names no ship. List only its cell."))
    if len(item.cells) < item.count and (item.cells or outcome in (Outcome.MISS, Outcome.HIT)):
        raise needs_more(" ".join(token.typed for token in clause))


def _require_own_result(before: list[Token], items: list[_Item]) -> None:
    """In "D4 miss, E5" the result is not E5's. But "A2 sunk (A1-A2)" gives the wreck."""
    cells = [cell for item in items for cell in item.cells]
    shots = [token.value for token in before if isinstance(token.value, Cell)]
    if shots and cells[-1] not in shots and cells.count(shots[-1]) == 1:
        raise needs_more(str(cells[-1]))


def _items(tokens: list[Token], rules: RuleSet, *, is_list: bool) -> list[_Item]:
    is_list |= sum(isinstance(token.value, Cell | ShipName) for token in tokens) > 2
    items, in_brackets = [_Item()], False
    for at, token in enumerate(tokens):
        opens, closes = token.gap.rfind("("), token.gap.rfind(")")
        in_brackets = opens > closes or (in_brackets and closes < 0)
        if (is_list and token.follows_comma and not in_brackets) or _is_another_ship(
            items[-1], token
        ):
            items.append(_Item())
        if isinstance(token.value, Cell):
            is_range = isinstance(tokens[at - 1].value, Cell) and token.ends_range
            _add_cell(items[-1], token.value, rules, is_range=is_range)
        elif isinstance(token.value, ShipName):
            items[-1].name = token.value
        else:
            _add_number(items, tokens[at : at + 2], rules, in_brackets=in_brackets)
    return [item for item in items if item.cells or item.is_ship]


def _add_cell(item: _Item, cell: Cell, rules: RuleSet, *, is_range: bool) -> None:
    is_range = is_range and bool(item.cells)
    item.cells += cells_between(item.cells.pop(), cell, rules.size) if is_range else [cell]


def _add_number(
    items: list[_Item], tokens: list[Token], rules: RuleSet, *, in_brackets: bool
) -> None:
    """It counts the ships that follow, or is a length. Loose among cells it may be half a cell."""
    item, (number, typed, *_gaps) = items[-1], tokens[0]
    if not (isinstance(number, int) and 0 < number <= rules.size) or item.length:
        raise not_understood(typed, rules)
    is_loose = not (item.name or in_brackets) and any(each.cells for each in items)
    if typed.isdecimal() and _opens_with_a_name(tokens[1:]):
        item.count = number
    elif typed.isdecimal() and is_loose:
        raise not_understood(typed, rules)
    else:
        item.length = number


def _opens_with_a_name(tokens: list[Token]) -> bool:
    return any(isinstance(token.value, ShipName) and not token.follows_comma for token in tokens)


def _is_another_ship(item: _Item, token: Token) -> bool:
    if isinstance(token.value, ShipName):
        return bool(item.name)
    return isinstance(token.value, int) and bool(item.length) and not (item.name or item.cells)
