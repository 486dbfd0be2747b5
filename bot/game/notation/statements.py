"""Position text, taken apart into what each line says. Nothing here judges whether it can be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.notation.grids import ONE_SYMBOL_A_CELL, read_grid, split_grid
from bot.game.notation.key import Key, split_key
from bot.game.notation.lines import TOO_LONG, Line, blaming_line, without_comment
from bot.game.notation.symbols import USUAL, meanings_of
from bot.game.notation.vocabulary import ShipName, Token, Word, has_words, tokens_in
from bot.game.placement import cells_between
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _

# Ten for each cell of the largest board. A range makes many statements of few characters.
_MOST_STATEMENTS = 1000
CELL_AS_NUMBERS = _(
    "Two numbers do not say which is the row, or whether they count from 0. "
    "Give a row letter and a column number, like D4."
)
AXES = re.compile(r"\b(x|y|row|col|column)\W*\d+\W+(x|y|row|col|column)\W*\d")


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


def statements_in(lines: Sequence[Line], rules: RuleSet) -> tuple[list[Statement], Key]:
    rows, others = split_grid(lines, rules.size)
    grid = read_grid(rows, rules.size) if rows else None
    key, others = split_key(others, rows)
    statements: list[Statement] = []
    for number, text in others:
        with blaming_line(number):
            for clause in _clauses(without_comment(text), rules):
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


def _is_verb(token: Token) -> bool:
    return isinstance(token.value, Outcome) or token.value is Word.AFLOAT


def _clauses(text: str, rules: RuleSet) -> list[list[Token]]:
    """Parts of a line with one result each: `hit: A1; miss: B2`, or `A1 hit, B2 miss`."""
    tokens = _without_echoes(_tokens_said(text, rules))
    verbs = [at for at, token in enumerate(tokens) if _is_verb(token)]
    strange = next((token.typed for token in tokens if isinstance(token.value, str)), None)
    if strange and (verbs or strange not in excerpt(text)):
        raise _not_understood(strange, rules)
    if tokens and not verbs:
        is_a_cell = len(tokens) == 1 and isinstance(tokens[0].value, Cell)
        raise _needs_more(tokens[0].typed if is_a_cell else text)
    starts = verbs
    if verbs and verbs[0]:
        starts = [0]
        for verb, following in pairwise(verbs):
            cells = (at for at in range(verb, following) if isinstance(tokens[at].value, Cell))
            starts.append(next(cells, following))
    clauses: list[list[Token]] = []
    for start, end in pairwise([*starts, len(tokens)]):
        clause = tokens[start:end]
        clauses[-1:] = _as_one_shot(clauses[-1], clause) if clauses else [clause]
    # Only a list may be empty.
    if any(len(clause) == 1 and ":" not in clause[0].gap_after for clause in clauses):
        raise _needs_more(text)
    return clauses


def _tokens_said(text: str, rules: RuleSet) -> list[Token]:
    """Without a list's number, or the verb in a picture's description: "Carrier (hit at A1)"."""
    if len(text) >= rules.size**2 and len(set(text)) < 12 and not has_words(text):
        raise RuleError(ONE_SYMBOL_A_CELL)
    if numbers := re.match(r"\W*(\d+\W+\d+)\b(?!\W*[a-j]\b)", text):
        has_a_cell = re.search(r"\b[a-j]\d", text)
        raise _not_understood(numbers[1], rules) if has_a_cell else RuleError(CELL_AS_NUMBERS)
    if AXES.search(text):
        raise RuleError(CELL_AS_NUMBERS)
    tokens = list(tokens_in(text, rules.size))
    if tokens and tokens[0].value is Word.RULES:
        raise RuleError(_("The rule set is named twice."))
    if tokens[1:] and isinstance(tokens[0].value, int):
        is_numbered = tokens[1].gap.strip(" ") or isinstance(tokens[1].value, Cell)
        tokens = tokens[1:] if is_numbered else tokens
    tokens = _without_count(tokens)
    is_list = bool(tokens) and tokens[0].value in (Word.AFLOAT, Outcome.SUNK)
    for at in range(len(tokens) - 2, 0, -1) if is_list else ():
        hit, cell = tokens[at : at + 2]
        if hit.value is Outcome.HIT and "(" in hit.gap and isinstance(cell.value, Cell):
            tokens[at : at + 2] = [cell._replace(gap=hit.gap)]
    return tokens


def _without_count(tokens: list[Token]) -> list[Token]:
    """In "2 hits: A1 A2" or "hits (2): A1 A2" the number is no ship's length."""
    values = [token.value for token in tokens[:2]]
    numbers = [token for token in tokens[:2] if token.typed.isdecimal()]
    if not (numbers and {Outcome.HIT, Outcome.MISS} & {*values} and ":" in tokens[1].gap_after):
        return tokens
    if numbers[0].value != sum(isinstance(token.value, Cell) for token in tokens):
        raise RuleError(_("“{typed}” is not the number of cells listed.", typed=numbers[0].typed))
    return [tokens[tokens[0] is numbers[0]]._replace(gap_after=":"), *tokens[2:]]


def _without_echoes(tokens: list[Token]) -> list[Token]:
    """Without the pictures that only repeat a word beside them, or the line's only result."""
    values = [None, *(token.value for token in tokens), None]
    said = {value for value in values if isinstance(value, Outcome)}

    def is_echo(at: int, token: Token) -> bool:
        outcome = None if token.typed.isalnum() else USUAL.get(token.typed)
        return bool(outcome) and (said == {outcome} or outcome in (values[at], values[at + 2]))

    return [token for at, token in enumerate(tokens) if not is_echo(at, token)]


def _as_one_shot(first: list[Token], second: list[Token]) -> list[list[Token]]:
    """Two results may be one shot's, as in "F3 hit, destroyer sunk". "2 hits" is a count."""
    verb, other = filter(_is_verb, [*first, *second])
    agree = {verb.value, other.value} in ({verb.value}, {Outcome.HIT, Outcome.SUNK})
    cells = [sum(isinstance(token.value, Cell) for token in each) for each in (first, second)]
    names = [token for token in (*first, *second) if isinstance(token.value, ShipName)]
    is_list = any(_is_verb(each[0]) and ":" in each[0].gap_after for each in (first, second))
    is_count = isinstance(first[-1].value, int) and other.value is not Outcome.SUNK
    is_one = sum(cells) == 1 and len({name.value for name in names}) < 2 and not is_list
    is_phrase = first[-1] is verb and not all(cells) and ":" not in verb.gap_after
    if not agree or is_count or not (is_one or is_phrase):
        return [first, second]
    spare = [other, *names[1:]] if is_one else [other]
    result = verb._replace(value=other.value) if other.value is Outcome.SUNK else verb
    kept = (token for token in (*first, *second) if not any(token is each for each in spare))
    return [[result if token is verb else token for token in kept]]


def _needs_more(typed: str) -> RuleError:
    return RuleError(_("“{typed}” needs a cell and then miss, hit or sunk.", typed=excerpt(typed)))


def _read_clause(clause: list[Token], rules: RuleSet, line: int) -> Iterator[Statement]:
    at, verb = next((at, token) for at, token in enumerate(clause) if _is_verb(token))
    outcome = verb.value if isinstance(verb.value, Outcome) else None
    before, after = clause[:at], clause[at + 1 :]
    if not before and [token.value for token in after] == [Word.NONE]:
        return
    is_list = not before and any(":" in token.gap for token in after)
    items = _items([*before, *after], rules, is_list=not before)
    _require_own_result(before, items)
    for item in items:
        is_ship = item.name or item.length is not None
        if outcome is Outcome.MISS and is_ship:
            raise RuleError(_("A miss names no ship. List only its cell."))
        if len(item.cells) < item.count and (item.cells or outcome in (Outcome.MISS, Outcome.HIT)):
            raise _needs_more(" ".join(token.typed for token in clause))
        is_ordered = not is_list and len(items) == len(item.cells) == 1 and outcome is not None
        for cell in item.cells:
            yield Statement(line, cell, outcome or Outcome.HIT, item.name, item.length, is_ordered)
        if is_ship and (outcome is None or not item.cells):
            yield from [Statement(line, None, outcome, item.name, item.length)] * item.count


def _require_own_result(before: list[Token], items: list[_Item]) -> None:
    """In "D4 miss, E5" the result is not E5's. But "A2 sunk (A1-A2)" gives the wreck."""
    cells = [cell for item in items for cell in item.cells]
    shots = [token.value for token in before if isinstance(token.value, Cell)]
    if shots and cells[-1] not in shots and cells.count(shots[-1]) == 1:
        raise _needs_more(str(cells[-1]))


def _items(tokens: list[Token], rules: RuleSet, *, is_list: bool) -> list[_Item]:
    is_list |= sum(isinstance(token.value, Cell | ShipName) for token in tokens) > 2
    items, in_brackets = [_Item()], False
    for at, token in enumerate(tokens):
        opens, closes = token.gap.rfind("("), token.gap.rfind(")")
        in_brackets = opens > closes or (in_brackets and closes < 0)
        is_parted = is_list and token.follows_comma and not in_brackets
        if is_parted or _is_another_ship(items[-1], token):
            items.append(_Item())
        item, value = items[-1], token.value
        number = value if isinstance(value, int) and value <= rules.size and not item.length else 0
        is_stray = not (item.name or in_brackets) and any(each.cells for each in items)
        if isinstance(value, Cell):
            is_range = item.cells and isinstance(tokens[at - 1].value, Cell) and token.ends_range
            item.cells += (
                cells_between(item.cells.pop(), value, rules.size) if is_range else [value]
            )
        elif isinstance(value, ShipName):
            item.name = value
        elif number and token.typed.isdecimal() and _opens_with_a_name(tokens[at + 1 : at + 2]):
            item.count = number
        elif number and not (is_stray and token.typed.isdecimal()):
            item.length = number
        else:
            raise _not_understood(token.typed, rules)
    return [item for item in items if item.cells or item.name or item.length]


def _opens_with_a_name(tokens: list[Token]) -> bool:
    return any(isinstance(token.value, ShipName) and not token.follows_comma for token in tokens)


def _is_another_ship(item: _Item, token: Token) -> bool:
    if isinstance(token.value, ShipName):
        return bool(item.name)
    return isinstance(token.value, int) and bool(item.length) and not (item.name or item.cells)


def _not_understood(typed: str, rules: RuleSet) -> RuleError:
    return RuleError(
        _(
            "“{typed}” is not a ship or a cell. In {rules}: {ships}.",
            typed=excerpt(typed) or ascii(typed),
            rules=rules.name,
            ships=rules.kinds_label,
        )
    )
