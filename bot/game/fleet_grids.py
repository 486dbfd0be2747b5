"""A fleet drawn as a grid. Any symbol that is not water is part of a ship."""

import re
from collections.abc import Iterator, Sequence

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.grids import read_grid
from bot.game.placement import Placement
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.game.vocabulary import SYMBOLS, Line, blaming_line
from bot.words import _, ngettext

_WATER = "0" + SYMBOLS[None] + SYMBOLS[Outcome.MISS]
_SHORTEST_ROW = 6


def is_fleet_row(symbols: str) -> bool:
    squares = re.sub(r"^(10|[1-9a-j])", "", symbols)
    names_cells = re.search(r"\d", squares) and re.search("[a-z]", squares)
    if symbols.startswith("#"):
        words = sum(symbol.isalnum() and symbol not in _WATER for symbol in symbols)
        return words * 4 < len(symbols)
    has_water = any(symbol in _WATER and not symbol.isalpha() for symbol in squares)
    is_drawn = has_water or squares.count("o") > 2 or not any(map(str.isalnum, squares))
    return len(symbols) >= _SHORTEST_ROW and is_drawn and not names_cells


def fleet_in_grid(lines: Sequence[Line], rules: RuleSet) -> Fleet:
    squares = read_grid(lines, rules.size, None)
    drawn = {cell: symbol for _line, cell, symbol in squares if symbol not in _WATER}
    with blaming_line(lines[0].number):
        if len(drawn) != sum(rules.lengths):
            raise RuleError(
                ngettext(
                    "The grid has {count} cell of ship, and the fleet has {total}.",
                    "The grid has {count} cells of ship, and the fleet has {total}.",
                    len(drawn),
                    total=sum(rules.lengths),
                )
            )
        fleets, refusal = [], _cannot_be_split(rules)
        for laid in _splits(drawn, list(rules.lengths)):
            # Ships of one length go by their letters, so that D comes before S.
            laid.sort(key=lambda way: (-way.length, drawn[way.start], way.start))
            try:
                fleets.append(Fleet(rules, tuple(laid)))
            except RuleError as error:
                refusal = error
        if len(fleets) > 1:
            raise RuleError(
                _("Ships that touch can be told apart in several ways. Give each its own letter.")
            )
        if not fleets:
            raise refusal
    return fleets[0]


def _cannot_be_split(rules: RuleSet) -> RuleError:
    lengths = ", ".join(map(str, rules.lengths))
    return RuleError(_("The grid does not show straight ships of {lengths}.", lengths=lengths))


def _splits(drawn: dict[Cell, str], lengths: list[int]) -> Iterator[list[Placement]]:
    if not drawn:
        yield []
        return
    start = min(drawn)
    for way in dict.fromkeys(
        Placement(start, n, across) for n in lengths for across in (True, False)
    ):
        if all(drawn.get(cell) == drawn[start] for cell in way.cells):
            rest, left = {c: s for c, s in drawn.items() if c not in way.cells}, list(lengths)
            left.remove(way.length)
            yield from ([way, *others] for others in _splits(rest, left))
