"""A stand-in for an opponent: a hunter that searches as they did in their earlier hunts.

It fires at a cell with odds of `density ** sense * exp(likings[cell])`, and finishes a wounded
ship as `density` does. A person has little sense and strong likings; a program has the reverse.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.fleet import Fleet, random_fleet
from bot.game.hunt import Hunt
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.solver.kernels import CELLS, Floats, Integers, index_of
from bot.solver.strategies.board import slot_of
from bot.solver.strategies.quick_density import counts_at_start, play_out, replay

_MEMORY = 0.85  # What a hunt counts for beside the one after it.
_FITTING_ROUNDS = 26
_CELL_ALONE, _CELLS_ALIKE = 0.6, 0.4  # The variances of a liking, before any hunt is seen.
_SENSES = (0.1, 2000.0)  # The least and the most.

_start = cache(counts_at_start)


class StandIn(NamedTuple):
    rules: RuleSet
    sense: float
    likings: Floats

    def shots(self, fleets: Integers, games: int, generator: np.random.Generator) -> Floats:
        """The mean of that many games, for each row of slots."""
        lengths = self.hunt(fleets.repeat(games, axis=0), generator).max(axis=1) + 1
        means: Floats = lengths.reshape(len(fleets), games).mean(axis=1)
        return means

    def hunt(self, fleets: Integers, generator: np.random.Generator) -> Integers:
        """One game against each row of slots. `[game, cell]`: when it fired there, or NOT_FIRED."""
        # The best of the scores, each with Gumbel's noise added, is a draw by their odds.
        whims = generator.gumbel(size=(len(fleets), CELLS))
        return play_out(_start(self.rules), fleets, np.exp((self.likings + whims) / self.sense))


def slots_of(fleet: Fleet) -> Integers:
    return np.array([slot_of(way) for way in fleet.placements], np.int64)


def stand_in_for(hunts: Sequence[Hunt]) -> StandIn:
    """The likeliest sense and likings. The hunts come oldest first."""
    rules = hunts[0].fleet.rules
    densities, chosen, weights = _searching_shots(hunts)
    is_open = densities > 0
    logs = np.log(np.where(is_open, densities, 1))
    logs -= logs[np.arange(len(chosen)), chosen, None]  # Each beside the cell that was chosen.
    picks = np.bincount(chosen, weights, CELLS)

    sense, likings, doubt = 1.0, np.zeros(CELLS), _doubt_of_likings(rules.size)
    for _ in range(_FITTING_ROUNDS):
        scores = sense * logs + likings
        scores -= scores.max(axis=1, keepdims=True, where=is_open, initial=-np.inf)
        chances = np.exp(scores.clip(-50, 0)) * is_open
        chances /= chances.sum(axis=1, keepdims=True)
        # Each number steps by its own curvature. Solving for all at once would wake the threads
        # of NumPy's linear algebra, which took ten times as long on a busy machine.
        expected = weights @ chances
        slope = picks - expected - doubt @ likings
        likings = likings + np.clip(slope / (expected + 1 / _CELL_ALONE), -1, 1)
        means = (chances * logs).sum(axis=1)
        variances = (chances * logs**2).sum(axis=1) - means**2
        step = -(weights @ means) / (weights @ variances + 1e-12)
        sense = float(np.clip(sense + np.clip(step, -sense / 2, sense), *_SENSES))
    return StandIn(rules, sense, likings)


def warm_up() -> None:
    fleet = random_fleet(DEFAULT_RULES, Random(0))
    stand_in = stand_in_for([Hunt(fleet, tuple(fleet.ship_at))])
    stand_in.hunt(slots_of(fleet)[None], np.random.default_rng(0))


def _searching_shots(hunts: Sequence[Hunt]) -> tuple[Floats, Integers, Floats]:
    """For each shot fired with no ship wounded: the densities, the cell and what it counts for."""
    parts = []
    for age, (fleet, cells) in enumerate(reversed(hunts)):
        chosen = np.array([index_of(cell) for cell in cells], np.int64)
        densities = replay(_start(fleet.rules), slots_of(fleet), chosen)
        kept = densities.any(axis=1)
        parts.append((densities[kept], chosen[kept], np.full(kept.sum(), _MEMORY**age)))
    densities, chosen, weights = map(np.concatenate, zip(*parts, strict=True))
    return densities, chosen, weights


@cache
def _doubt_of_likings(size: int) -> Floats:
    """The prior's precision. Who likes a cell likes those near it, of its ring or its colour."""
    rows, columns = np.divmod(np.arange(CELLS), MAX_SIZE)
    rings = np.min([rows, columns, size - 1 - rows, size - 1 - columns], axis=0)
    colours = 1 - 2 * ((rows + columns) % 2)
    distances = np.hypot(rows[:, None] - rows, columns[:, None] - columns)
    alike = np.exp(-((distances / 3) ** 2)) + (rings[:, None] == rings) + np.outer(colours, colours)
    return np.linalg.inv(_CELL_ALONE * np.eye(CELLS) + _CELLS_ALIKE * alike)
