"""What both kinds of tournament share. A player is a seed, counted from 1, and nothing more."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

FEWEST_PLAYERS, MOST_PLAYERS = 3, 128


class Format(StrEnum):
    SWISS = auto()
    KNOCKOUT = auto()


class Decision(StrEnum):
    PLAYED = auto()
    BYE = auto()
    CONCEDED = auto()
    NO_SHOW = auto()


@dataclass(frozen=True)
class Pairing:
    """`first` has the first shot. A decided pairing with no `winner` scores for nobody."""

    round: int
    number: int
    one: int | None
    other: int | None
    first: int | None = None
    decision: Decision | None = None
    winner: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seed for seed in (self.one, self.other) if seed is not None)

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(seed for seed in self.players if self.decision and seed != self.winner)


class Score(NamedTuple):
    seed: int
    points: int
    sonneborn_berger: int


def rounds_for(players: int) -> int:
    """Enough to leave at most one player unbeaten."""
    return (players - 1).bit_length()


def points(history: Sequence[Pairing]) -> Counter[int]:
    return Counter(pairing.winner for pairing in history if pairing.winner is not None)


def standings(seeds: Collection[int], history: Sequence[Pairing]) -> list[Score]:
    """By points, then Sonneborn–Berger, then wins among those still level, then seed."""
    scored = points(history)
    beaten: dict[int | None, list[int]] = {}
    for pairing in history:
        beaten.setdefault(pairing.winner, []).extend(pairing.losers)
    level = {s: (scored[s], sum(scored[loser] for loser in beaten.get(s, ()))) for s in seeds}

    def merit(seed: int) -> tuple[int, ...]:
        head_to_head = sum(level.get(loser) == level[seed] for loser in beaten.get(seed, ()))
        return *level[seed], head_to_head, -seed

    return [Score(seed, *level[seed]) for seed in sorted(seeds, key=merit, reverse=True)]


def first_shot_leads(history: Sequence[Pairing]) -> Counter[int]:
    """How many more times each player has fired first than second."""
    leads: Counter[int] = Counter()
    for pairing in history:
        if pairing.decision is Decision.PLAYED:
            for seed in pairing.players:
                leads[seed] += 1 if seed == pairing.first else -1
    return leads


def with_first_shots(
    round_number: int,
    pairs: Sequence[tuple[int | None, int | None]],
    history: Sequence[Pairing],
    random: Random,
) -> list[Pairing]:
    """The first shot goes to whoever has had it less, or by lot. A lone player has a bye."""
    leads, pairings = first_shot_leads(history), []
    for number, (one, other) in enumerate(pairs):
        if one is None or other is None:
            pairing = Pairing(round_number, number, one, other, None, Decision.BYE, one or other)
        else:
            first = min(random.sample((one, other), 2), key=lambda seed: leads[seed])
            pairing = Pairing(round_number, number, one, other, first)
        pairings.append(pairing)
    return pairings
