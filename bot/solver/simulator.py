"""Plays strategies against the same seeded fleets, refereed by the game's own rules."""

import math
import os
import signal
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.game.fleet import Fleet
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import uniform_fleet
from bot.solver.hard_fleets import elusive_fleet, packed_fleet
from bot.solver.people_fleets import edge_fleet, people_fleet
from bot.solver.strategies import strategy_named

FleetModel = Callable[[RuleSet, int], Fleet]

FLEET_MODELS: dict[str, FleetModel] = {
    "uniform": uniform_fleet,
    "people": people_fleet,
    "edges": edge_fleet,
    "packed": packed_fleet,
    "elusive": elusive_fleet,
}

_GAMES_A_BATCH = 20


@dataclass(frozen=True)
class StrategyGames:
    """One strategy's games, in order."""

    strategy: str
    shots: tuple[int, ...]
    seconds: float  # CPU time spent choosing shots.
    layouts: tuple[int, ...] = ()  # Each game's fleet, numbered, if the fleets came from a list.

    @property
    def mean(self) -> float:
        return statistics.fmean(self.shots)

    @property
    def is_counted_by_fleet(self) -> bool:
        """Games against one fleet are alike, so more of them say little about other fleets.

        With only one fleet, that fleet is what is being measured, and each game counts.
        """
        return 1 < len(set(self.layouts)) < len(self.shots)

    @property
    def standard_error(self) -> float | None:
        games, mean = len(self.shots), self.mean
        groups = self.layouts if self.is_counted_by_fleet else range(games)
        excess: defaultdict[int, float] = defaultdict(float)
        for group, shots in zip(groups, self.shots, strict=True):
            excess[group] += shots - mean
        if len(excess) == 1:
            return None
        return statistics.stdev(excess.values()) * math.sqrt(len(excess)) / games

    @property
    def median(self) -> float:
        return statistics.median(self.shots)

    @property
    def worst(self) -> int:
        return max(self.shots)

    @property
    def milliseconds_a_move(self) -> float:
        return 1000 * self.seconds / sum(self.shots)


def play(strategy: str, fleet: Fleet, seed: int, history: Sequence[Fleet] = ()) -> StrategyGames:
    """One game. The strategy sees only what the referee announces."""
    shoot = strategy_named(strategy)
    position, seconds = Position(fleet.rules), 0.0
    while not position.is_finished:
        start = time.thread_time()
        cell = shoot(position, seed, history)
        seconds += time.thread_time() - start
        position = fire_at(fleet, position, cell)
    return StrategyGames(strategy, (len(position.shots),), seconds)


def simulate(
    strategies: Sequence[str],
    rules: RuleSet,
    games: int,
    seed: int = 0,
    fleets: FleetModel | Sequence[Fleet] = uniform_fleet,
    jobs: int | None = None,
    on_progress: Callable[[int], None] = lambda games: None,
) -> list[StrategyGames]:
    """The shots do not depend on `jobs`. A list of fleets is played in order, round and round."""
    for strategy in strategies:
        strategy_named(strategy)
    # Compiles once for all the workers, and shows at once if there can be no such fleets.
    _warm_up(strategies, _fleet_for(0, rules, seed, fleets))
    batches = [range(games)[at : at + _GAMES_A_BATCH] for at in range(0, games, _GAMES_A_BATCH)]
    played: list[list[StrategyGames]] = []
    for batch in _in_parallel(
        partial(_play_batch, tuple(strategies), rules, seed, fleets), batches, jobs or _cores()
    ):
        played += batch
        on_progress(len(played))
    layouts = () if callable(fleets) else _layouts(fleets, games)
    return [
        StrategyGames(
            name, tuple(game.shots[0] for game in its), sum(game.seconds for game in its), layouts
        )
        for name, its in zip(strategies, zip(*played, strict=True), strict=True)
    ]


def _layouts(fleets: Sequence[Fleet], games: int) -> tuple[int, ...]:
    """A fleet that is listed twice is one fleet, whichever of its like ships lies where."""
    layouts = [frozenset(fleet.placements) for fleet in fleets]
    numbers = {layout: number for number, layout in enumerate(layouts)}
    return tuple(numbers[layouts[game % len(fleets)]] for game in range(games))


def _play_batch(
    strategies: Sequence[str],
    rules: RuleSet,
    seed: int,
    fleets: FleetModel | Sequence[Fleet],
    games: range,
) -> list[list[StrategyGames]]:
    played = []
    for game in games:
        fleet = _fleet_for(game, rules, seed, fleets)
        if game == games[0]:
            _warm_up(strategies, fleet)
        shooter_seed = Random(f"shooter {seed} {game}").getrandbits(62)
        played.append([play(strategy, fleet, shooter_seed) for strategy in strategies])
    return played


def _fleet_for(game: int, rules: RuleSet, seed: int, fleets: FleetModel | Sequence[Fleet]) -> Fleet:
    if callable(fleets):
        return fleets(rules, Random(f"fleet {seed} {game}").getrandbits(62))
    return fleets[game % len(fleets)]


_warm: set[str] = set()


def _warm_up(strategies: Sequence[str], fleet: Fleet) -> None:
    """Play once in this process, so that loading the kernels is not timed as thinking."""
    for strategy in set(strategies) - _warm:
        play(strategy, fleet, 0)
        _warm.add(strategy)


def _in_parallel(
    work: Callable[[range], list[list[StrategyGames]]], batches: list[range], jobs: int
) -> Iterator[list[list[StrategyGames]]]:
    jobs = min(jobs, len(batches))
    if jobs == 1:
        yield from map(work, batches)
        return
    # Ctrl+C is for the parent alone, which then drops the batches not yet begun.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
