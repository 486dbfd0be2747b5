"""Counts or samples fleets after sharing out the hits among the ships.

Once each ship has its share of the hits, any choice among its candidates with exactly that share
covers them all, and fails only if two ships collide. So scattered hits cannot starve the
sampler, and there is no chain to get stuck.
"""

from itertools import chain
from math import isqrt
from typing import NamedTuple

import numpy as np

from bot.game.placement import Placement
from bot.solver.chances.bits import boards, cell_flags
from bot.solver.chances.constraints import Constraints, Tally
from bot.solver.chances.cover_search import CoverSearch
from bot.solver.kernels import Floats, Integers, kernel

_TRIAL_DRAWS = 20_000
_MOST_DRAWS = 40_000_000
# Going through the choices in order is about this many times quicker than drawing them.
_COUNTING_ADVANTAGE = 12
_MOST_SHARINGS = 300_000
_PATIENCE = 50_000_000
_FRACTION_BITS = 48
# Long runs of even steps can fall in with the board's own pattern, so each starts afresh.
_RUN_BITS = 12


class _Sharings(NamedTuple):
    """For each way to share out the hits, each ship's `first` candidate and how many it has."""

    masks: Integers
    claims: Integers
    first: Integers
    sizes: Integers


def tally_by_shares(
    constraints: Constraints, sample: int, most_draws: int = _MOST_DRAWS
) -> Tally | None:
    """A `sample` of that many fleets, or all if that is no slower. None if it takes more draws."""
    sharings = _share_out(constraints)
    if sharings is None:
        return None
    choices = sharings.sizes.prod(axis=1, dtype=np.float64)
    if choices.sum() <= _COUNTING_ADVANTAGE * sample:
        return _count(sharings)
    legal = max(_sample(sharings, choices, _TRIAL_DRAWS).fleets, 1) / _TRIAL_DRAWS
    draws = int(sample / legal)
    if choices.sum() <= _COUNTING_ADVANTAGE * min(draws, most_draws):
        return _count(sharings)
    if draws > most_draws:
        return None
    tally = _sample(sharings, choices, draws)
    return tally if tally.fleets else None  # An empty sample does not show that no fleet fits.


def _share_out(constraints: Constraints) -> _Sharings | None:
    by_share: list[dict[int, list[Placement]]] = [{} for _ in constraints.ships]
    for groups, ways in zip(by_share, constraints.ships, strict=True):
        for way in ways:
            groups.setdefault(way.mask & constraints.hits, []).append(way)
    shares = boards(chain.from_iterable(by_share))
    search = CoverSearch.of(shares, shares, [len(groups) for groups in by_share])
    sharings = search.solutions(constraints.hits, most=_MOST_SHARINGS, patience=_PATIENCE)
    if sharings is None or len(sharings) == _MOST_SHARINGS:
        return None
    every_group = [group for groups in by_share for group in groups.values()]
    sizes = np.array([len(group) for group in every_group], np.int64)
    masks, claims = constraints.masks_and_claims(chain.from_iterable(every_group))
    return _Sharings(masks, claims, (sizes.cumsum() - sizes)[sharings], sizes[sharings])


def _count(sharings: _Sharings) -> Tally:
    uses = np.zeros(len(sharings.masks))
    has_ships = sharings.first.shape[1] > 0
    fleets = _count_every_choice(sharings, uses) if has_ships else len(sharings.first)
    return Tally(fleets, _covering(sharings, uses), exact=True)


def _sample(sharings: _Sharings, choices: Floats, draws: int) -> Tally:
    draws_until = np.rint(choices.cumsum() * (draws / choices.sum())).astype(np.int64)
    uses = np.zeros(len(sharings.masks))
    runs, ships = (draws >> _RUN_BITS) + 1, sharings.first.shape[1]
    starts = np.random.default_rng(0).integers(1 << _FRACTION_BITS, size=(runs, ships))
    fleets = _draw_choices(sharings, draws_until, starts, _strides(ships), uses)
    return Tally(fleets, _covering(sharings, uses), exact=False)


def _covering(sharings: _Sharings, uses: Floats) -> Floats:
    covering: Floats = (cell_flags(sharings.masks) * uses[:, None]).sum(axis=0)
    return covering


def _strides(ships: int) -> Integers:
    """The fractional parts of the square roots of primes.

    Their multiples spread more evenly than random numbers do.
    """
    primes = (n for n in range(2, 1000) if all(n % factor for factor in range(2, isqrt(n) + 1)))
    roots = [isqrt(next(primes) << 2 * _FRACTION_BITS) for _ in range(ships)]
    return np.array(roots, np.int64) % (1 << _FRACTION_BITS)


@kernel()
def _draw_choices(
    sharings: _Sharings, draws_until: Integers, starts: Integers, strides: Integers, uses: Floats
) -> int:
    masks, claims, first, sizes = sharings
    ships = len(strides)
    chosen = np.empty(ships, np.uint64)
    fleets = start = 0
    for sharing in range(len(first)):
        for draw in range(start, draws_until[sharing]):
            top = bottom = clash = 0
            for ship in range(ships):
                point = starts[draw >> _RUN_BITS, ship] + draw * strides[ship]
                fraction = point & ((1 << _FRACTION_BITS) - 1)
                pick = (fraction * sizes[sharing, ship]) >> _FRACTION_BITS
                way = chosen[ship] = np.uint64(first[sharing, ship] + pick)
                clash |= (masks[way, 0] & top) | (masks[way, 1] & bottom)
                top |= claims[way, 0]
                bottom |= claims[way, 1]
            if not clash:
                fleets += 1
                for ship in range(ships):
                    uses[chosen[ship]] += 1
        start = draws_until[sharing]
    return fleets


@kernel()
def _count_every_choice(sharings: _Sharings, uses: Floats) -> int:
    masks, claims, first, sizes = sharings
    last = first.shape[1] - 1
    # For each ship: its candidate, the cells barred to it, and the count before it was laid.
    chosen = np.empty(last + 1, np.int64)
    barred = np.empty((last + 1, 2), np.int64)
    fleets_before = np.empty(last + 1, np.int64)
    barred[0, 0] = barred[0, 1] = fleets = 0
    for sharing in range(len(first)):
        ship, chosen[0] = 0, first[sharing, 0]
        while ship >= 0:
            top, bottom = barred[ship, 0], barred[ship, 1]
            way, end = chosen[ship], first[sharing, ship] + sizes[sharing, ship]
            if ship == last:
                for each in range(np.uint64(way), np.uint64(end)):
                    is_clear = not (masks[each, 0] & top) | (masks[each, 1] & bottom)
                    uses[each] += is_clear
                    fleets += is_clear
                way = end
            if way == end:
                ship -= 1
                if ship >= 0:
                    uses[chosen[ship]] += fleets - fleets_before[ship]
                    chosen[ship] += 1
            elif (masks[way, 0] & top) | (masks[way, 1] & bottom):
                chosen[ship] += 1
            else:
                fleets_before[ship] = fleets
                ship += 1
                barred[ship, 0], barred[ship, 1] = top | claims[way, 0], bottom | claims[way, 1]
                chosen[ship] = first[sharing, ship]
    return fleets
