"""A stored tournament, as immutable values. It holds no secret, so it is its own view."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property

from bot.game.matches.terms import Terms
from bot.game.occupants import Forgotten, Member
from bot.game.tournaments.pairing import Decision, Format, Pairing, Score, standings


class Status(StrEnum):
    IN = auto()
    WITHDRAWN = auto()
    REMOVED = auto()


class Absence(StrEnum):
    """Why a player is out of a knockout without having lost a match."""

    REMOVED = auto()
    WITHDRAWN = auto()
    LATE = auto()
    CONCEDED = auto()


class Close(StrEnum):
    PLAYED_OUT = auto()
    UNPAIRABLE = auto()
    TOO_FEW = auto()
    CANCELLED = auto()
    CHANNEL_LOST = auto()
    BOT_REMOVED = auto()


@dataclass(frozen=True)
class Entrant:
    """`seed` is None until the start."""

    member: Member
    joined_at: datetime
    seed: int | None = None
    status: Status = Status.IN


@dataclass(frozen=True)
class Fixture(Pairing):
    """A pairing and its match, in which `one` has seat 0."""

    match_id: int | None = None
    replays: int = 0
    # Set once the players have been told that one of them, busy in another match, is waited for.
    wait_until: datetime | None = None
    # The match's, which is stored with the match.
    channel_id: int | None = None


@dataclass(frozen=True)
class Tournament:
    """Results name seeds, so they outlive an entrant's erasure. `seeds` is how many were given.

    `version` counts the changes that its message should show. `round` is 0 until one is paired.
    """

    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None
    format: Format
    terms: Terms
    created_at: datetime
    starts_at: datetime | None
    message_id: int | None = None
    seeds: int = 0
    rounds: int = 0
    round: int = 0
    close: Close | None = None
    ended_at: datetime | None = None
    champion_seed: int | None = None
    version: int = 1
    shown_version: int = 0
    blocked_since: datetime | None = None
    # Short hashes of erased entrants who may not join again, until the tournament ends.
    barred: tuple[str, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    fixtures: tuple[Fixture, ...] = ()

    @property
    def has_started(self) -> bool:
        return self.rounds > 0

    @property
    def champion(self) -> Member | Forgotten | None:
        return self.player(self.champion_seed) if self.champion_seed else None

    @property
    def this_round(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.round == self.round]

    @property
    def takes_newcomers(self) -> bool:
        """Before the start, and in the first half of a Swiss."""
        return not self.has_started or (self.takes_back and 2 * self.round <= self.rounds)

    @property
    def takes_back(self) -> bool:
        """Whether someone who has withdrawn could play another round."""
        return self.format is Format.SWISS and self.round < self.rounds

    @property
    def present(self) -> list[Entrant]:
        """Those who have neither withdrawn nor been knocked out."""
        is_knockout = self.format is Format.KNOCKOUT
        out = {seed for fixture in self.fixtures for seed in fixture.losers if is_knockout}
        return [e for e in self.entrants if e.status is Status.IN and e.seed not in out]

    @property
    def table(self) -> list[Score]:
        """Those who are still in, and then the withdrawn.

        The removed and the erased are left out, but their results count for their opponents.
        """
        still_in, withdrawn = (
            standings([s for s, e in self.by_seed.items() if e.status is status], self.fixtures)
            for status in (Status.IN, Status.WITHDRAWN)
        )
        return still_in + withdrawn

    @cached_property
    def by_seed(self) -> dict[int, Entrant]:
        return {entrant.seed: entrant for entrant in self.entrants if entrant.seed}

    def player(self, seed: int) -> Member | Forgotten:
        return self.by_seed[seed].member if seed in self.by_seed else Forgotten()

    def is_in(self, seed: int) -> bool:
        return seed in self.by_seed and self.by_seed[seed].status is Status.IN

    def absence(self, seed: int) -> Absence | None:
        loss = next((f.decision for f in self.fixtures if seed in f.losers), None)
        if loss is Decision.PLAYED or seed == self.champion_seed:
            return None
        if loss is Decision.NO_SHOW:
            return Absence.LATE
        if self.is_in(seed):
            return Absence.CONCEDED if loss else None
        is_removed = seed in self.by_seed and self.by_seed[seed].status is Status.REMOVED
        return Absence.REMOVED if is_removed else Absence.WITHDRAWN

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.member.user_id == user_id), None)

    def fixture_of(self, user_id: int) -> Fixture | None:
        """In this round."""
        entrant = self.entrant(user_id)
        return next((f for f in self.this_round if entrant and entrant.seed in f.players), None)
