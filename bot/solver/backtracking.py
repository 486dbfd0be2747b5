"""Finding one legal fleet by backtracking, in plain Python."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random

from bot.game.cells import Cell, board_cells
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet

_MOST_STEPS = 50_000


class SearchTooLong(Exception):
    """The search neither found a fleet nor ruled one out."""


class _Table:
    """A rule set's placements, numbered so that any set of them is one integer."""

    def __init__(self, rules: RuleSet) -> None:
        lengths = sorted(set(rules.lengths))
        self.ways = [way for length in lengths for way in all_placements(rules.size, length)]
        self.bits = {way: 1 << number for number, way in enumerate(self.ways)}
        self.over = dict.fromkeys(board_cells(rules.size), 0)
        for way, bit in self.bits.items():
            for cell in way.cells:
                self.over[cell] |= bit
        self.clashes = [0] * len(self.ways)
        for number, way in enumerate(self.ways):
            for cell in way.cells + (() if rules.ships_may_touch else way.ring(rules.size)):
                self.clashes[number] |= self.over[cell]


_table = cache(_Table)


def find_layout(
    rules: RuleSet,
    choices: Sequence[Iterable[Placement]],
    hits: Iterable[Cell] = (),
    rng: Random | None = None,
) -> tuple[Placement, ...] | None:
    """One of its choices for each ship, legal together and covering `hits`; None if none are."""
    table = _table(rules)
    laid: dict[int, Placement] = {}
    steps = 0

    def lay(options: dict[int, int], uncovered: list[int]) -> bool:
        nonlocal steps
        steps += 1
        if steps > _MOST_STEPS:
            raise SearchTooLong
        if not options:
            return not uncovered
        tightest = min(options, key=lambda ship: options[ship].bit_count())
        moves = {tightest: options[tightest]}
        if uncovered and options[tightest].bit_count() > 1:
            moves = min(
                ({ship: ways & over for ship, ways in options.items()} for over in uncovered),
                key=lambda moves: sum(ways.bit_count() for ways in moves.values()),
            )
        options = dict(options) if options[tightest] else dict.fromkeys(options, 0)
        for ship, ways in moves.items():
            numbers = list(_numbers_in(ways & options[ship]))
            if rng:
                rng.shuffle(numbers)
            for number in numbers:
                laid[ship] = table.ways[number]
                room = ~table.clashes[number]
                others = {other: left & room for other, left in options.items() if other != ship}
                if lay(others, [over for over in uncovered if not over >> number & 1]):
                    return True
                # What failed for this ship fails for any ship just like it.
                alike = options[ship]
                for other, left in options.items():
                    if left == alike:
                        options[other] &= ~(1 << number)
        return False

    options = {ship: sum(table.bits[way] for way in ways) for ship, ways in enumerate(choices)}
    if lay(options, [table.over[hit] for hit in sorted(hits)]):
        return tuple(laid[ship] for ship in range(len(choices)))
    return None


def _numbers_in(ways: int) -> Iterator[int]:
    while ways:
        lowest = ways & -ways
        yield lowest.bit_length() - 1
        ways ^= lowest
