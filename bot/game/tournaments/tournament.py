"""A stored tournament, as immutable values. It holds no secret, so it is its own view."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum, auto
from functools import cached_property

from bot.game.matches.terms import Terms
from bot.game.occupants import Forgotten, Member
from bot.game.tournaments.pairing import Decision, Format, Pairing, Score, standings
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.series import Series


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
    # A night of a series that never opened: for another tournament, or for the server's settings.
    CLASHED = auto()
    NOT_ALLOWED = auto()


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
    plan: Plan
    created_at: datetime
    starts_at: datetime | None
    # The one that the start was given in.
    zone: tzinfo | None = None
    remind_at: datetime | None = None
    is_weekly: bool = False
    message_id: int | None = None
    # Among the server's scheduled events.
    event_id: int | None = None
    seeds: int = 0
    rounds: int = 0
    round: int = 0
    paired_at: datetime | None = None
    is_held: bool = False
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
    # The server's, whether or not this is one of its nights.
    series: Series | None = None

    @property
    def format(self) -> Format:
        return self.plan.format

    @property
    def terms(self) -> Terms:
        return self.plan.terms

    @property
    def as_series(self) -> Series | None:
        """This tournament again every week, if it has a time."""
        if self.starts_at is None:
            return None
        night = self.starts_at.astimezone(self.zone or UTC)
        return Series(self.guild_id, self.channel_id, self.parent_id, self.plan, night).a_week_on()

    @property
    def longest_left(self) -> timedelta:
        """From the start, or from when this round was paired, with the players that it has now."""
        players = len(self.present)
        rounds = self.rounds or self.plan.rounds_with(players)
        return (rounds - max(self.round - 1, 0)) * self.plan.longest_round(players)

    @property
    def latest_end(self) -> datetime | None:
        """None while that depends on an organiser."""
        since = self.paired_at if self.has_started else self.starts_at
        return since + self.longest_left if since and not self.is_held else None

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
    def can_be_held(self) -> bool:
        return self.round < self.rounds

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

    @cached_property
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

    def level_with(self, score: Score) -> list[Score]:
        """The others in the table from whom only a tie-break parts this one."""
        return [
            other
            for other in self.table
            if other != score
            and (other.points, self.is_in(other.seed)) == (score.points, self.is_in(score.seed))
        ]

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
