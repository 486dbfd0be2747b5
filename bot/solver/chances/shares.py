"""Counts the fleets of ships that may touch, after sharing out the hits among the ships.

Once each ship has its share of the hits, any choice among its candidates with exactly that share
covers them all, and fails only if two ships overlap. The three ships with the most candidates
are counted by inclusion and exclusion, once for each start: a way to lay all the others.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.placement import Placement
from bot.solver.chances.bits import boards, cell_flags
from bot.solver.chances.constraints import Constraints, Tally
from bot.solver.chances.cover_search import CoverSearch
from bot.solver.kernels import Floats, Integers, kernel

# In candidates looked at. The classic fleet takes most on an empty board: 9 million.
_MOST_WORK = 60_000_000
_WORK_OF_A_START = 40
_MOST_SHARINGS = 100_000
_PATIENCE = 50_000_000

# Spots are the cells and the joints between them, on a grid twice as fine as the board.
_SPOTS_IN_A_ROW = 2 * MAX_SIZE
_SPOTS = _SPOTS_IN_A_ROW**2
# Starts that are completed together. Two ships have at most 180 * 180 pairs, which fits 16 bits.
_LANES = 256


class _Sharings(NamedTuple):
    """For each way to share out the hits, each ship's `first` candidate and how many it has.

    The ships with the fewest come first. A candidate has a mask, and a line of spots.
    """

    masks: Integers
    lines: Integers
    first: Integers
    sizes: Integers


def tally_by_shares(constraints: Constraints, *, may_estimate: bool = False) -> Tally | None:
    """None if it would take too long, unless it may estimate from some of the starts."""
    sharings = _share_out(constraints)
    if sharings is None:
        return None
    first, sizes = sharings.first[:, :-3], sharings.sizes[:, :-3]
    starts = sizes.prod(axis=1, dtype=np.float64)
    work = starts @ (sharings.sizes[:, -3:].sum(axis=1) + _WORK_OF_A_START)
    exact = bool(work <= _MOST_WORK)
    if exact:
        sharing = np.repeat(np.arange(len(starts)), starts.astype(np.int64))
        # Any run of so many numbers goes through every choice of digits once.
        digits = np.arange(len(sharing))[:, None] // (sizes.cumprod(axis=1) // sizes)[sharing]
        picks = digits % sizes[sharing]
    elif may_estimate:
        rng, count = np.random.default_rng(0), int(starts.sum() * _MOST_WORK / work)
        sharing = np.repeat(np.arange(len(starts)), rng.multinomial(count, starts / starts.sum()))
        picks = rng.integers(sizes[sharing])
    else:
        return None
    uses = np.zeros(len(sharings.masks))
    fleets = _count(sharings, sharing, np.ascontiguousarray(first[sharing] + picks), uses)
    covering = (cell_flags(sharings.masks) * uses[:, None]).sum(axis=0)
    return Tally(fleets, covering, exact) if exact or fleets else None


def _share_out(constraints: Constraints) -> _Sharings | None:
    by_share: list[dict[int, list[Placement]]] = [{} for _ in constraints.ships]
    for groups, ways in zip(by_share, constraints.ships, strict=True):
        for way in ways:
            groups.setdefault(way.mask & constraints.hits, []).append(way)
    shares = boards(chain.from_iterable(by_share))
    search = CoverSearch.of(shares, shares, [len(groups) for groups in by_share])
    chosen = search.solutions(constraints.hits, most=_MOST_SHARINGS, patience=_PATIENCE)
    if chosen is None or len(chosen) == _MOST_SHARINGS:
        return None

    # Ships of no cells make up the number to three.
    every_group = [group for groups in by_share for group in groups.values()]
    every_way = list(chain.from_iterable(every_group))
    masks = boards([*(way.mask for way in every_way), 0])
    lines = np.array([*map(_line_of, every_way), (0, 1, 0)], np.int64)
    sizes = np.array([*map(len, every_group), 1], np.int64)
    missing = np.full((len(chosen), max(3 - len(by_share), 0)), len(every_group))
    chosen = np.hstack([chosen, missing])
    chosen = np.take_along_axis(chosen, sizes[chosen].argsort(axis=1), axis=1)
    return _Sharings(masks, lines, (sizes.cumsum() - sizes)[chosen], sizes[chosen])


def _line_of(way: Placement) -> tuple[int, int, int]:
    """The first spot, the step from one to the next, and how many there are."""
    row, column = way.start
    step = 1 if way.across else _SPOTS_IN_A_ROW
    return 2 * (row * _SPOTS_IN_A_ROW + column), step, 2 * way.length - 1


@kernel()
def _count(sharings: _Sharings, sharing_of: Integers, starts: Integers, uses: Floats) -> int:
    """The fleets that complete the starts. Adds to `uses` those that hold each candidate."""
    masks, lines, first, sizes = sharings
    laid = starts.shape[1]
    tops, bottoms = np.empty(_LANES, np.int64), np.empty(_LANES, np.int64)
    completions = np.empty(_LANES, np.int64)
    fleets = begin = 0
    while begin < len(starts):
        sharing, lanes = sharing_of[begin], 0
        while lanes < min(_LANES, len(starts) - begin) and sharing_of[begin + lanes] == sharing:
            top = bottom = 0
            for ship in range(laid):
                way = starts[begin + lanes, ship]
                if (masks[way, 0] & top) | (masks[way, 1] & bottom):
                    top = bottom = -1  # A collision leaves no room for the rest.
                top, bottom = top | masks[way, 0], bottom | masks[way, 1]
            tops[lanes], bottoms[lanes], completions[lanes] = top, bottom, 0
            lanes += 1
        three = first[sharing, laid:], sizes[sharing, laid:]
        _complete(masks, lines, three, tops, bottoms, completions[:lanes], uses)
        for lane in range(lanes):
            fleets += completions[lane]
            for ship in range(laid):
                uses[starts[begin + lane, ship]] += completions[lane]
        begin += lanes
    return fleets


@kernel()
def _complete(
    masks: Integers,
    lines: Integers,
    three: tuple[Integers, Integers],
    tops: Integers,
    bottoms: Integers,
    completions: Integers,
    uses: Floats,
) -> None:
    """Count the ways to add three ships to each of some boards, side by side.

    Beside one placement of a ship, the other two have all the pairs of placements clear of it,
    less the pairs that overlap each other, plus those of these that it had `ruled_out` already.
    Ships that overlap share one more cell than joints, so a sum over a placement's spots, with
    the joints taken away, counts each that it meets once.
    """
    first, sizes = three
    lanes, most = len(completions), sizes[2]
    clear = np.zeros((3, most, lanes), np.int16)
    meets = np.zeros((3, most, 2, lanes), np.int16)  # How many of the next ship, and of the third.
    lying, ruled_out = (
        np.zeros((3, _SPOTS, lanes), np.int16),
        np.zeros((3, _SPOTS, lanes), np.int16),
    )
    counts, overlaps = np.zeros((3, lanes), np.int16), np.zeros((3, lanes), np.int16)
    pairs = np.empty(lanes, np.int16)

    for ship in range(3):
        for each in range(sizes[ship]):
            way = first[ship] + each
            top, bottom = masks[way, 0], masks[way, 1]
            for lane in range(lanes):
                clear[ship, each, lane] = not (top & tops[lane]) | (bottom & bottoms[lane])
            for lane in range(lanes):
                counts[ship, lane] += clear[ship, each, lane]
            for part in range(lines[way, 2]):
                spot = np.uint64(lines[way, 0] + part * lines[way, 1])
                for lane in range(lanes):
                    lying[ship, spot, lane] += clear[ship, each, lane]

    for ship in range(3):
        for each in range(sizes[ship]):
            way = first[ship] + each
            for turn in range(2):
                met, third = (ship + 1 + turn) % 3, (ship + 2 - turn) % 3
                for part in range(lines[way, 2]):
                    spot = np.uint64(lines[way, 0] + part * lines[way, 1])
                    for lane in range(lanes):
                        so_far = meets[ship, each, turn, lane]
                        meets[ship, each, turn, lane] = lying[met, spot, lane] - so_far
                for lane in range(lanes):
                    pairs[lane] = meets[ship, each, turn, lane] * clear[ship, each, lane]
                for part in range(lines[way, 2]):
                    spot = np.uint64(lines[way, 0] + part * lines[way, 1])
                    for lane in range(lanes):
                        ruled_out[third, spot, lane] += pairs[lane]
                for lane in range(lanes * turn):
                    overlaps[third, lane] += pairs[lane]

    for ship in range(3):
        one, other = (ship + 1) % 3, (ship + 2) % 3
        for each in range(sizes[ship]):
            way = first[ship] + each
            for lane in range(lanes):
                pairs[lane] = 0
            for part in range(lines[way, 2]):
                spot = np.uint64(lines[way, 0] + part * lines[way, 1])
                for lane in range(lanes):
                    # Three that overlap in pairs all share a cell, and were ruled out twice.
                    twice = lying[one, spot, lane] * lying[other, spot, lane]
                    pairs[lane] = ruled_out[ship, spot, lane] - twice - pairs[lane]
            for lane in range(lanes):
                ones = counts[one, lane] - meets[ship, each, 0, lane]
                others = counts[other, lane] - meets[ship, each, 1, lane]
                apart = ones * others - overlaps[ship, lane] + pairs[lane]
                pairs[lane] = apart * clear[ship, each, lane]
            total = 0
            for lane in range(lanes):
                total += pairs[lane]
            uses[way] += total
            for lane in range(lanes * (ship == 0)):
                completions[lane] += pairs[lane]
