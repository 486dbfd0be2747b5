"""Position text: a `rules:` line, then shots in order or a board as it is seen."""

from contextlib import suppress
from itertools import groupby

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.errors import RuleError
from bot.game.notation.interpretation import Check, position_from
from bot.game.notation.statements import Statement, statements_in
from bot.game.notation.vocabulary import (
    SYMBOLS,
    Word,
    blaming_line,
    lines_of,
    without_comment,
    words_in,
)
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
    for line in lines:
        words = words_in(without_comment(line.text))
        if words and words[0].value is Word.RULES:
            with blaming_line(line.number):
                rules = parse_rules(" ".join(word.typed for word in words[1:]))
            lines.remove(line)
            break
    else:
        first = next((line for line in lines if without_comment(line.text).strip()), None)
        if first is None:
            raise RuleError(_("The text is empty. Start with “{example}”.", example=_FIRST_LINE), 1)
        if rules is None or not statements_in(lines, rules):
            cause = _("Name the rule set first, like “{example}”.", example=_FIRST_LINE)
            raise RuleError(cause, first.number)
    try:
        statements = statements_in(lines, rules)
    except RuleError as error:
        # Of a list of shots, the first fault is named, whether of spelling or of sense.
        earlier: list[Statement] = []
        with suppress(RuleError):
            earlier = statements_in([n for n in lines if n.number < (error.line or 0)], rules)
        if all(statement.is_ordered for statement in earlier):
            position_from(rules, earlier, check)
        raise
    return position_from(rules, statements, check)


def rules_of(text: str) -> RuleSet:
    """The rule set of a text that `position_text` wrote, without reading its shots."""
    return parse_position(text.partition("\n")[0]).rules


def position_text(position: Position) -> str:
    """What `parse_position` reads back as the same position."""
    rules, board = position.rules, position.shots[: position.unordered]
    lines = [f"rules: {rules.name}"]
    if board:
        lines += _grid(rules, {shot.cell: shot.outcome for shot in board})
    lines += _ship_lines(rules, board, position.listed_sunk)
    for cell, outcome, ship in position.ordered:
        name = "" if ship is None else f" {_name(rules, ship)}"
        lines.append(f"{cell} {outcome.value}{name}")
    return "\n".join(lines) + "\n"


def board_text(position: Position) -> str:
    """The position as a grid to edit. It keeps all but the order of the shots."""
    rules = position.rules
    marks = {shot.cell: shot.outcome for shot in position.shots}
    marks |= dict.fromkeys(position.water, Outcome.MISS)
    known = [wreck for wreck in position.sunk.values() if wreck]
    sinkings = {cell for cell, outcome in marks.items() if outcome is Outcome.SUNK}
    wrecked = {cell for wreck in known for cell in wreck.cells}
    # Marking some wrecks whole would say that the others are marked whole too.
    if sinkings <= wrecked and len(known) == len(position.sunk):
        marks |= dict.fromkeys(wrecked, Outcome.SUNK)
    named = tuple(s._replace(outcome=marks[s.cell]) for s in position.shots if s.ship is not None)
    lines = [f"rules: {rules.name}", *_grid(rules, marks)]
    return "\n".join([*lines, *_ship_lines(rules, named, position.listed_sunk)]) + "\n"


def _grid(rules: RuleSet, marks: dict[Cell, Outcome]) -> list[str]:
    columns = range(rules.size)
    lines = ["  " + " ".join(str(column + 1) for column in columns)]
    for row in columns:
        symbols = " ".join(SYMBOLS[marks.get(Cell(row, column))][0] for column in columns)
        lines.append(f"{ROW_LETTERS[row]} {symbols.replace('x', 'X')}")
    return lines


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
