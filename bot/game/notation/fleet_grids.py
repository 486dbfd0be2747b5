"""A fleet drawn as a grid. Any symbol that is not water is part of a ship."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.notation.grids import read_grid
from bot.game.notation.vocabulary import SYMBOLS, Line, blaming_line
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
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
        for split in _two_splits(drawn, rules):
            # Ships of one length go by their letters, so that D comes before S.
            laid = sorted(split, key=lambda way: (-way.length, drawn[way.start], way.start))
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


def _two_splits(drawn: dict[Cell, str], rules: RuleSet) -> list[tuple[Placement, ...]]:
    """Up to two ways to cut the drawing into the fleet's ships, of what may be millions.

    That is enough: where ships may touch every way is legal, and where they may not, a legal
    way is the only one.
    """
    starting_at: dict[int, list[Placement]] = {cell.bit: [] for cell in drawn}
    for length in dict.fromkeys(rules.lengths):
        for way in all_placements(rules.size, length):
            if way.start in drawn and all(drawn.get(c) == drawn[way.start] for c in way.cells):
                starting_at[way.start.bit].append(way)

    @cache
    def splits(left: int, lengths: tuple[int, ...]) -> list[tuple[Placement, ...]]:
        if not left:
            return [()]
        found = (
            (way, *others)
            for way in starting_at[left & -left]
            if way.length in lengths and not way.mask & ~left
            for others in splits(left & ~way.mask, _without(lengths, way.length))
        )
        return list(islice(found, 2))

    return splits(mask_of(drawn), rules.lengths)


def _without(lengths: tuple[int, ...], length: int) -> tuple[int, ...]:
    at = lengths.index(length)
    return lengths[:at] + lengths[at + 1 :]
