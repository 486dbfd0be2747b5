"""A board that is being copied mark by mark: a `Position` with no order, possible or not."""

from collections.abc import Iterable

from bot.game.cells import Cell
from bot.game.evidence import Evidence
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot


def sketch_from(rules: RuleSet, marks: Iterable[Shot]) -> Position:
    shots = tuple(sorted(marks, key=lambda mark: mark.cell))
    return Position(rules, shots, len(shots))


def sketch_of(position: Position) -> Position:
    """Every cell of a wreck is marked sunk. Where those are unsure, the likeliest are."""
    evidence = Evidence(position.rules, position.shots, position.unordered, position.listed_sunk)
    wrecked = {cell for wreck in evidence.likeliest_readings[0].values() for cell in wreck.cells}
    marks = (s._replace(outcome=Outcome.SUNK) if s.cell in wrecked else s for s in position.shots)
    return sketch_from(position.rules, marks)


def marked(sketch: Position, cell: Cell, outcome: Outcome | None) -> Position:
    """None erases. A hit that becomes part of a wreck keeps its ship's name."""
    marks = dict(sketch.fired)
    earlier = marks.pop(cell, None)
    if outcome and cell.is_on(sketch.rules.size):
        ship = earlier.ship if earlier and outcome is not Outcome.MISS else None
        marks[cell] = Shot(cell, outcome, ship)
    return sketch_from(sketch.rules, marks.values())


def under(rules: RuleSet, sketch: Position) -> Position:
    """The same marks in another game on a board of that size, whose ships have other names."""
    return sketch_from(rules, (mark._replace(ship=None) for mark in sketch.shots))
