"""Ways of placing a fleet, each a weight for every trait that a layout can have.

A fleet's odds are the exponential of its traits' weights, summed. No trait tells one side of the
board from another, so neither does any leaning.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.solver.chances import uniform_fleet
from bot.solver.kernels import CELLS, Integers, index_of

LEANINGS_FILE = Path(__file__).with_name("leanings.json")

Leaning = Mapping[str, float]  # A trait that it leaves out weighs nothing.

_SPOTS = (
    "in a corner",
    "side on the border",
    "side 1 off",
    "side 2 off",
    "end on the border",
    "end 1 off",
)
_PAIRS = ("longer ships", "longer and shortest", "shortest ships")
_RELAYING_ROUNDS = 20
_WORTH_OF_A_SPARED_CELL = 1.2


class TrainedLeanings(NamedTuple):
    """What each side took from benchmarks/train_hiding.py."""

    hider: Leaning | None = None
    hunter: Leaning | None = None  # The habit that `adaptive` looks out for.


def board_name(rules: RuleSet) -> str:
    """Rule sets that allow the same layouts share what was learnt."""
    spacing = "may touch" if rules.ships_may_touch else "apart"
    return f"{rules.size}x{rules.size}, {' '.join(map(str, rules.lengths))}, {spacing}"


@cache
def trained_leanings(rules: RuleSet) -> TrainedLeanings:
    boards = json.loads(LEANINGS_FILE.read_text(encoding="utf-8"))
    return TrainedLeanings(**boards.get(board_name(rules), {}))


def has_boats(rules: RuleSet) -> bool:
    """No pattern of shots finds a ship of one cell sooner, so the room left for them counts."""
    return 1 in rules.lengths


def packing(rules: RuleSet) -> Leaning:
    """The less of the board that the longer ships and the water round them take, the better."""
    spared = {"longer ships: shared water": 1}
    for length in set(rules.lengths) - {min(rules.lengths)}:
        spared[f"length {length}: side on the border"] = length + 2
        spared[f"length {length}: end on the border"] = 3
        spared[f"length {length}: in a corner"] = -1  # Its side and its end spare one cell twice.
    return {trait: cells * _WORTH_OF_A_SPARED_CELL for trait, cells in spared.items()}


class Traits:
    """What can be said of a rule set's placements, alone and in pairs, in the order of `ways`."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        lengths = sorted(set(rules.lengths), reverse=True)
        self.ways = [way for length in lengths for way in all_placements(rules.size, length)]
        self.numbers = {way: number for number, way in enumerate(self.ways)}
        self.lengths = np.array([way.length for way in self.ways])
        spots = np.array([_spots_of(way, rules.size) for way in self.ways]).T
        self.alone: dict[str, NDArray[np.bool_]] = {
            f"length {length}: {name}": holds
            for length in lengths
            for name, spot in zip(_SPOTS, spots, strict=True)
            if (holds := spot & (self.lengths == length)).any()
        }

    @cached_property
    def clashing(self) -> NDArray[np.bool_]:
        hulls = _bitmaps(way.cells for way in self.ways)
        claims = hulls if self.rules.ships_may_touch else hulls + self._rings()
        return hulls @ claims.T > 0

    @cached_property
    def paired(self) -> dict[str, NDArray[np.int8]]:
        rings = self._rings()
        measures = {"shared water": rings @ rings.T, "touching": self.touching(at_corners=True)}
        pairs = _PAIRS if self.rules.lengths.count(self.lengths.min()) > 1 else _PAIRS[:-1]
        shortest = (self.lengths == self.lengths.min()).astype(np.int8)
        return {
            f"{pair}: {name}": counts
            for kind, pair in enumerate(pairs)
            for name, measure in measures.items()
            if (
                counts := measure.astype(np.int8)
                * ((shortest[:, None] + shortest == kind) & ~self.clashing)
            ).any()
        }

    def touching(self, *, at_corners: bool) -> NDArray[np.bool_]:
        """`[way, way]`: whether two ships meet along a side or, if those count, at a corner."""
        hulls, rings = _bitmaps(way.cells for way in self.ways), self._rings()
        if not at_corners:
            rings *= _bitmaps(_in_line_with(way, self.rules.size) for way in self.ways)
        return hulls @ rings.T > 0

    def fleet(self, layout: Iterable[int]) -> Fleet:
        return Fleet(self.rules, tuple(self.ways[number] for number in layout))

    def of(self, fleet: Fleet) -> dict[str, int]:
        """How many times the fleet has each trait."""
        laid = np.array([self.numbers[way] for way in fleet.placements])
        pairs = np.ix_(laid, laid)
        return {name: int(holds[laid].sum()) for name, holds in self.alone.items()} | {
            name: int(counts[pairs].sum()) // 2 for name, counts in self.paired.items()
        }

    def odds_alone(self, leaning: Leaning) -> NDArray[np.float64]:
        """For each of `ways`, wherever the other ships lie."""
        return np.exp(sum(leaning.get(name, 0.0) * holds for name, holds in self.alone.items()))

    def odds_paired(self, leaning: Leaning) -> NDArray[np.float64]:
        """`[way, way]`: what two ships multiply a fleet's odds by."""
        pulls = sum(leaning.get(name, 0.0) * counts for name, counts in self.paired.items())
        return np.where(self.clashing, 0, np.exp(pulls))

    def _rings(self) -> NDArray[np.float32]:
        return _bitmaps(way.ring(self.rules.size) for way in self.ways)


class Placer:
    """Draws fleets by one leaning."""

    def __init__(self, traits: Traits, leaning: Leaning) -> None:
        self.traits = traits
        self._alone = traits.odds_alone(leaning)
        self._beside = traits.odds_paired(leaning).astype(np.float32)
        owned = (np.flatnonzero(traits.lengths == length) for length in traits.rules.lengths)
        self._spans = [slice(ways[0], ways[-1] + 1) for ways in owned]

    def fleet(self, seed: int) -> Fleet:
        return self.traits.fleet(self.layouts(seed, 1)[0])

    def layouts(self, seed: int, count: int) -> Integers:
        """`[layout, ship]`: numbers of `ways`. Each comes from the last, so many cost little."""
        return np.array(list(islice(islice(self._relaid(seed), _RELAYING_ROUNDS, None), count)))

    def _relaid(self, seed: int) -> Iterator[list[int]]:
        """Lift each ship in turn and lay it again by its odds, which tends to the leaning's."""
        rng = Random(f"leaning {seed}")
        start = uniform_fleet(self.traits.rules, rng.getrandbits(64))
        laid = [self.traits.numbers[way] for way in start.placements]
        factors = self._beside[laid].astype(np.float64)
        while True:
            yield laid.copy()
            for ship, span in enumerate(self._spans):
                factors[ship] = self._alone
                odds = factors[:, span].prod(axis=0).cumsum()
                laid[ship] = span.start + odds.searchsorted(rng.random() * odds[-1], side="right")
                factors[ship] = self._beside[laid[ship]]


def _bitmaps(shapes: Iterable[Iterable[Cell]]) -> NDArray[np.float32]:
    indices = [list(map(index_of, cells)) for cells in shapes]
    bitmaps = np.zeros((len(indices), CELLS), np.float32)
    for bitmap, cells in zip(bitmaps, indices, strict=True):
        bitmap[cells] = 1
    return bitmaps


def _in_line_with(way: Placement, size: int) -> list[Cell]:
    """The ring less its corners."""
    rows, columns = zip(*way.cells, strict=True)
    return [cell for cell in way.ring(size) if cell.row in rows or cell.column in columns]


def _spots_of(way: Placement, size: int) -> tuple[bool, ...]:
    """Whether each of `_SPOTS` holds. A boat has no ends, and its side is its nearest."""
    first, last = way.cells[0], way.cells[-1]
    side, end = min(first.row, size - 1 - last.row), min(first.column, size - 1 - last.column)
    if not way.across or (way.length == 1 and end < side):
        side, end = end, side
    has_ends = way.length > 1
    return (
        side == end == 0,
        side == 0,
        side == 1,
        side == 2,
        has_ends and end == 0,
        has_ends and end == 1,
    )
