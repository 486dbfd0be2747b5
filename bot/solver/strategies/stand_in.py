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
_FITTING_ROUNDS = 20
_SETTLED = 0.02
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
    """The likeliest sense and likings, by Newton's method. The hunts come oldest first."""
    rules = hunts[0].fleet.rules
    densities, chosen, weights = _searching_shots(hunts)
    is_open = densities > 0
    logs = np.log(np.where(is_open, densities, 1))
    logs -= logs[np.arange(len(chosen)), chosen, None]  # Each beside the cell that was chosen.
    picks = np.bincount(chosen, weights, CELLS)

    sense, likings, doubt = 1.0, np.zeros(CELLS), _doubt_of_likings(rules.size)
    for _ in range(_FITTING_ROUNDS):
        scores = np.where(is_open, sense * logs + likings, -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        weighed = weights[:, None] * chances
        expected, mean_logs = weighed.sum(axis=0), (chances * logs).sum(axis=1)
        spread = logs - mean_logs[:, None]

        curve = np.empty((CELLS + 1, CELLS + 1))
        curve[1:, 1:] = np.diag(expected) - weighed.T @ chances + doubt
        curve[0, 1:] = curve[1:, 0] = (weighed * spread).sum(axis=0)
        curve[0, 0] = (weighed * spread**2).sum() + 1e-9
        slope = np.append(-weights @ mean_logs, picks - expected - doubt @ likings)
        step = np.linalg.solve(curve, slope)
        step /= max(1, np.abs(step[1:]).max(), abs(step[0]) / (sense + 1))  # Or it overshoots.
        before, sense = sense, float(np.clip(sense + step[0], *_SENSES))
        likings = likings + step[1:]
        if max(abs(sense / before - 1), np.abs(step[1:]).max()) < _SETTLED:
            break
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
    return np.linalg.inv(0.6 * np.eye(CELLS) + 0.4 * alike)
