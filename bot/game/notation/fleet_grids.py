"""A fleet drawn as a grid. Any symbol that is not water is part of a ship."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.notation.grids import Grid, read_grid
from bot.game.notation.key import Key
from bot.game.notation.lines import Line, blaming_line
from bot.game.notation.symbols import SYMBOLS
from bot.game.notation.vocabulary import ShipName, Word
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _, ngettext

_WATER = {"0", *SYMBOLS[None], *SYMBOLS[Outcome.MISS]}


def ships_in_grid(
    lines: Sequence[Line], rules: RuleSet, key: Key
) -> list[tuple[ShipName | None, Placement]]:
    """Longest first, each with the name that the key gives its symbol."""
    grid = read_grid(lines, rules.size)
    # A phone may start a row with a capital.
    grid = grid._replace(symbols={cell: s.lower() for cell, s in grid.symbols.items()})
    key = key._replace(symbols={s.lower(): word for s, word in key.symbols.items()})
    with blaming_line(lines[0].number):
        fleet = _fleet(_ship_cells(grid, rules, key), rules)
    names = {s: word.value for s, word in key.symbols.items() if isinstance(word.value, ShipName)}
    return [(names.get(grid.symbols[way.start]), way) for way in fleet.placements]


def _ship_cells(grid: Grid, rules: RuleSet, key: Key) -> dict[Cell, str]:
    """Most of any board is water. The usual symbols for it are too, unless the fleet needs them."""
    commonest, total = next(iter(grid.cells_by_symbol())), sum(rules.lengths)
    keyed = {s: word.value in (Word.OPEN, Outcome.MISS) for s, word in key.symbols.items()}
    readings = (
        {cell: s for cell, s in grid.symbols.items() if not keyed.get(s, s in water)}
        for water in (_WATER, _WATER | {commonest}, {commonest})
    )
    drawn = min(readings, key=lambda drawn: abs(len(drawn) - total))
    if len(drawn) != total:
        raise RuleError(
            ngettext(
                "The grid has {count} cell of ship, and the fleet has {total}.",
                "The grid has {count} cells of ship, and the fleet has {total}.",
                len(drawn),
                total=total,
            )
        )
    return drawn


def _fleet(drawn: dict[Cell, str], rules: RuleSet) -> Fleet:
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
