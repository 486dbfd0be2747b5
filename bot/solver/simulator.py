"""Plays strategies against the same seeded fleets, refereed by the game's own rules."""

import math
import os
import signal
import statistics
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import active_children
from random import Random
from typing import NamedTuple

from bot.game.fleet import Fleet
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import uniform_fleet
from bot.solver.hard_fleets import elusive_fleet, packed_fleet
from bot.solver.people_fleets import apart_fleet, edge_fleet, people_fleet
from bot.solver.strategies import Strategy, strategy_named

FleetModel = Callable[[RuleSet, int], Fleet]

FLEET_MODELS: dict[str, FleetModel] = {
    "uniform": uniform_fleet,
    "people": people_fleet,
    "edges": edge_fleet,
    "apart": apart_fleet,
    "packed": packed_fleet,
    "elusive": elusive_fleet,
}

_GAMES_A_BATCH = 20

_warm: set[str] = set()


class _Game(NamedTuple):
    shots: int
    seconds: float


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
    """One game by a built-in strategy."""
    shots, seconds = _play(strategy_named(strategy), fleet, seed, history)
    return StrategyGames(strategy, (shots,), seconds)


@dataclass(frozen=True)
class Simulation:
    """All that a worker process needs to play any of the games."""

    strategies: Sequence[str]
    rules: RuleSet
    seed: int = 0
    fleets: FleetModel | Sequence[Fleet] = uniform_fleet  # A list is played round and round.
    remembered: int = 0  # How many of the games before it a game is given the fleets of.
    find: Callable[[str], Strategy] = strategy_named

    def run(
        self,
        games: int,
        jobs: int | None = None,
        on_progress: Callable[[int], None] = lambda games: None,
    ) -> list[StrategyGames]:
        """The shots do not depend on `jobs`."""
        for strategy in self.strategies:
            self.find(strategy)
        # Compiles once for all the workers, and shows at once if there can be no such fleets.
        self._warm_up(self._fleet(0))
        batches = [range(games)[at : at + _GAMES_A_BATCH] for at in range(0, games, _GAMES_A_BATCH)]
        played: list[list[_Game]] = []
        for batch in _in_parallel(self._play_batch, batches, jobs or _cores()):
            played += batch
            on_progress(len(played))
        layouts = () if callable(self.fleets) else _layouts(self.fleets, games)
        return [
            StrategyGames(
                name, tuple(game.shots for game in its), sum(game.seconds for game in its), layouts
            )
            for name, its in zip(self.strategies, zip(*played, strict=True), strict=True)
        ]

    def _play_batch(self, games: range) -> list[list[_Game]]:
        first = max(games.start - self.remembered, 0)
        earlier = deque(map(self._fleet, range(first, games.start)), self.remembered)
        strategies, played = [self.find(name) for name in self.strategies], []
        for game in games:
            fleet = self._fleet(game)
            self._warm_up(fleet)
            seed = Random(f"shooter {self.seed} {game}").getrandbits(62)
            played.append([_play(shoot, fleet, seed, tuple(earlier)) for shoot in strategies])
            earlier.append(fleet)
        return played

    def _fleet(self, game: int) -> Fleet:
        if callable(self.fleets):
            return self.fleets(self.rules, Random(f"fleet {self.seed} {game}").getrandbits(62))
        return self.fleets[game % len(self.fleets)]

    def _warm_up(self, fleet: Fleet) -> None:
        """Play once in this process, so that loading the kernels is not timed as thinking."""
        for name in self.strategies:
            if name not in _warm:
                _play(self.find(name), fleet, 0, ())
                _warm.add(name)


def _play(shoot: Strategy, fleet: Fleet, seed: int, history: Sequence[Fleet]) -> _Game:
    """The strategy sees only what the referee announces."""
    position, seconds = Position(fleet.rules), 0.0
    while not position.is_finished:
        start = time.thread_time()
        cell = shoot(position, seed, history)
        seconds += time.thread_time() - start
        position = fire_at(fleet, position, cell)
    return _Game(len(position.shots), seconds)


def _layouts(fleets: Sequence[Fleet], games: int) -> tuple[int, ...]:
    """A fleet that is listed twice is one fleet, whichever of its like ships lies where."""
    layouts = [frozenset(fleet.placements) for fleet in fleets]
    numbers = {layout: number for number, layout in enumerate(layouts)}
    return tuple(numbers[layouts[game % len(fleets)]] for game in range(games))


def _in_parallel(
    work: Callable[[range], list[list[_Game]]], batches: list[range], jobs: int
) -> Iterator[list[list[_Game]]]:
    jobs = min(jobs, len(batches))
    if jobs == 1:
        yield from map(work, batches)
        return
    others = set(active_children())
    # Ctrl+C is for the parent alone.
    with ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        try:
            for future in [pool.submit(work, batch) for batch in batches]:
                yield future.result()
        except BaseException:
            # Not waiting for the batches in hand: someone's own strategy may never return.
            for worker in set(active_children()) - others:
                worker.kill()
            raise


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
