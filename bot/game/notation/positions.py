"""Position text: a `rules:` line, then shots in order or a board as it is seen."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.errors import RuleError, excerpt
from bot.game.notation.interpretation import Check, position_from
from bot.game.notation.key import InDoubt, key_line
from bot.game.notation.lines import Line, blaming_line, lines_of, without_comment
from bot.game.notation.statements import statements_in
from bot.game.notation.symbols import SYMBOLS
from bot.game.notation.vocabulary import Word, words_in
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RuleSet, parse_rules
from bot.game.shots import Outcome, Shot
from bot.words import _

_FIRST_LINE = _("rules: {name}", name=DEFAULT_RULES.as_typed)


def parse_position(text: str) -> Position:
    """Read shots, lists or a grid. A `ValueError` names the line and the cause."""
    return read_position(text)


def read_position(
    text: str, rules: RuleSet | None = None, check: Check = lambda _position: None
) -> Position:
    """`rules` stands in for a missing `rules:` line."""
    lines = lines_of(text)
    first = next((line for line in lines if line.text.strip()[0] != "#"), None)
    if first is None:
        raise RuleError(_("The text is empty. Start with “{example}”.", example=_FIRST_LINE), 1)
    rules = _take_rules(lines) or rules
    if rules is None:
        cause = _("Name the rule set first, like “{example}”.", example=_FIRST_LINE)
        raise RuleError(cause, first.number)
    try:
        statements, key = statements_in(lines, rules)
    except RuleError as error:
        _require_sense([line for line in lines if line.number < (error.line or 0)], rules, check)
        raise
    return position_from(rules, statements, key, check)


def named_rules(text: str) -> RuleSet | None:
    """The rule set that the text itself names."""
    return _take_rules(lines_of(text))


def _take_rules(lines: list[Line]) -> RuleSet | None:
    for line in lines:
        words = words_in(without_comment(line.text))
        if words and words[0].value is Word.RULES:
            lines.remove(line)
            name = " ".join(word.typed for word in words[1:])
            if sign := re.search(r"[^\w ×]+", name):
                cause = _("“{typed}” is no part of a rule set's name.", typed=excerpt(sign[0]))
                raise RuleError(cause, line.number)
            with blaming_line(line.number):
                return parse_rules(name)
    return None


def _require_sense(lines: list[Line], rules: RuleSet, check: Check) -> None:
    """Of a list of shots, the first fault is named, whether of spelling or of sense."""
    try:
        statements, key = statements_in(lines, rules)
    except RuleError:
        return
    if all(statement.is_ordered for statement in statements):
        with suppress(InDoubt):
            position_from(rules, statements, key, check)


def rules_of(text: str) -> RuleSet:
    """The rule set of a text that `position_text` wrote, without reading its shots."""
    return parse_position(text.partition("\n")[0]).rules


def position_text(position: Position) -> str:
    """What `parse_position` reads back as the same position."""
    board = position.shots[: position.unordered]
    return _text(position, {shot.cell: shot.outcome for shot in board} or None, position.ordered)


def board_text(position: Position) -> str:
    """The position as a grid to edit, which the same fleets fit.

    Where only their order tells which hits a wreck may lie on, they are listed below it.
    """
    marks = {shot.cell: shot.outcome for shot in position.shots}
    marks |= dict.fromkeys(position.water, Outcome.MISS)
    rules = position.rules
    has_wrecks = Outcome.SUNK in marks.values() or position.listed_sunk
    is_each_named = rules.names_hit_ship and position.evidence is None
    if has_wrecks and rules.ships_may_touch and not is_each_named:
        return _text(position, marks, [s for s in position.ordered if s.cell in position.hits])
    wrecks = filter(None, position.sunk.values())
    marks |= {cell: Outcome.SUNK for wreck in wrecks for cell in wreck.cells}
    shots = tuple(shot._replace(outcome=marks[shot.cell]) for shot in position.shots)
    return _text(Position(rules, shots, len(shots), position.listed_sunk), marks, ())


def _text(position: Position, marks: dict[Cell, Outcome] | None, shots: Iterable[Shot]) -> str:
    rules = position.rules
    lines = [f"rules: {rules.name}", *(() if marks is None else _grid(rules, marks))]
    lines += _ship_lines(rules, position.shots[: position.unordered], position.listed_sunk)
    for cell, outcome, ship in shots:
        name = "" if ship is None else f" {_name(rules, ship)}"
        lines.append(f"{cell} {outcome.value}{name}")
    return "\n".join(lines) + "\n"


def _grid(rules: RuleSet, marks: dict[Cell, Outcome]) -> list[str]:
    columns = range(rules.size)
    lines = ["  " + " ".join(str(column + 1) for column in columns)]
    for row in columns:
        symbols = " ".join(SYMBOLS[marks.get(Cell(row, column))][0] for column in columns)
        lines.append(f"{ROW_LETTERS[row]} {symbols.replace('x', 'X')}")
    # With no cell open, the commonest mark could be taken for the open cells.
    key = key_line({SYMBOLS[outcome][0]: outcome.value for outcome in Outcome})
    return [*lines, key] if len(marks) == rules.size**2 else lines


def _ship_lines(rules: RuleSet, shots: tuple[Shot, ...], listed_sunk: frozenset[int]) -> list[str]:
    named = sorted((s.ship, s.outcome.value, s.cell) for s in shots if s.ship is not None)
    lines = [
        f"{outcome}: {_name(rules, ship)} {' '.join(str(cell) for *_key, cell in cells)}"
        for (ship, outcome), cells in groupby(named, lambda each: each[:2])
    ]
    if listed_sunk:
        lines.append("sunk: " + ", ".join(_name(rules, ship) for ship in sorted(listed_sunk)))
    return lines


def _name(rules: RuleSet, ship: int) -> str:
    return rules.ships[ship].kind.lower()
