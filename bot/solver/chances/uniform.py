"""Fleets drawn so that every legal one is exactly as likely as any other."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

import numpy as np

from bot.game.fleet import Fleet
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.solver.chances.constraints import Constraints
from bot.solver.chances.errors import NoFleetFits, TooManyFleets
from bot.solver.chances.fleet_graph import FleetGraph
from bot.solver.kernels import Integers

_TRIAL_FLEETS = 100_000
# With fewer legal fleets than this in the trial, it pays to keep a table of counts.
_FEWEST_LEGAL = 10


def uniform_fleet(rules: RuleSet, seed: int) -> Fleet:
    """The same seed always gives the same fleet."""
    rng = Random(f"fleet {seed}")
    laid = _drawer(rules)(rng)
    rng.shuffle(laid)
    by_length = sorted(range(len(laid)), key=lambda ship: rules.lengths[ship])
    laid.sort(key=lambda placement: placement.length)
    placement_of = dict(zip(by_length, laid, strict=True))
    return Fleet(rules, tuple(placement_of[ship] for ship in range(len(laid))))


@lru_cache(maxsize=16)
def _drawer(rules: RuleSet) -> Callable[[Random], list[Placement]]:
    """Redraws whole fleets until one is legal or, on a crowded board, follows exact counts."""
    ships = tuple(all_placements(rules.size, length) for length in rules.lengths)
    no_room = NoFleetFits(f"The fleet of {rules.title} does not fit on its board.")
    if not all(ships):
        raise no_room
    constraints = Constraints(ships, hits=0, settled=0, ships_may_touch=rules.ships_may_touch)
    boards = [constraints.masks_and_claims(ways) for ways in ships]
    legal = len(_legal_draws(boards, _TRIAL_FLEETS, np.random.default_rng(0)))

    def redraw(rng: Random) -> list[Placement]:
        generator = np.random.default_rng(rng.getrandbits(128))
        while True:
            for fleet in _legal_draws(boards, 2 * _TRIAL_FLEETS // legal, generator):
                return [ways[pick] for ways, pick in zip(ships, fleet, strict=True)]

    if legal >= _FEWEST_LEGAL:
        return redraw
    graph = FleetGraph.of(constraints)
    if graph is None:
        raise TooManyFleets
    if not graph.has_fleet:
        raise no_room
    return graph.count().draw


def _legal_draws(
    boards: list[tuple[Integers, Integers]], tries: int, generator: np.random.Generator
) -> Integers:
    """Lay that many fleets side by side, dropping each at its first collision."""
    picks = np.empty((len(boards), tries), np.int64)
    alive = np.arange(tries)
    claimed = np.zeros((tries, 2), np.int64)
    for ship, (masks, claims) in enumerate(boards):
        picks[ship, alive] = pick = generator.integers(len(masks), size=len(alive))
        clash = masks.take(pick, axis=0) & claimed
        clear = np.flatnonzero(clash[:, 0] | clash[:, 1] == 0)
        alive = alive[clear]
        claimed = claimed.take(clear, axis=0) | claims.take(pick[clear], axis=0)
    return picks[:, alive].T
