"""Results as they are counted: leaderboards, past matches and titles."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto
from typing import NamedTuple

from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Ending
from bot.game.occupants import Occupant
from bot.game.rules import RuleSet
from bot.game.tournaments.pairing import Format

EVERY = "all"


class Leaderboard(NamedTuple):
    """One leaderboard. `period` is `all`, `season-2` or `2026-12`; `rules` is `all` or a name."""

    guild_id: int
    period: str
    rules: str


class Measure(StrEnum):
    RATING = auto()
    WINS = auto()
    FEWEST_SHOTS = auto()
    STREAK = auto()
    TITLES = auto()


@dataclass(frozen=True)
class Standing:
    user_id: int
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    wins: int = 0
    losses: int = 0
    fewest_shots: int | None = None
    streak: int | None = None

    def score(self, measure: Measure) -> int | None:
        """None keeps a member off that ranking."""
        score: int | None = getattr(self, measure.value)
        return (score or None) if measure is Measure.WINS else score


@dataclass(frozen=True)
class TitleHolder(Standing):
    """Counted from the tournaments when it is asked for, and not stored."""

    titles: int = 0


class PastTournament(NamedTuple):
    """`season` is None until its season is over. An erased champion has no id."""

    tournament_id: int
    format: Format
    rules: RuleSet
    players: int
    ended_at: datetime
    season: int | None
    champion_id: int | None


class PastMatch(NamedTuple):
    match_id: MatchId
    opponent: Occupant
    rules: RuleSet
    ending: Ending
    ended_at: datetime
    won: bool
    shots: int
    hits: int
    rating_after: int | None

    @property
    def is_rated(self) -> bool:
        return self.rating_after is not None


class WinsAndLosses(NamedTuple):
    wins: int
    losses: int


class Skill(NamedTuple):
    """The mean grade of a member's shots in one match."""

    mean: float
    shots: int


class HeadToHead(NamedTuple):
    friend_id: int
    wins: int
    losses: int


class Title(NamedTuple):
    tournament_id: int
    user_id: int
    format: Format
    players: int
    ended_at: datetime


def season_period(season: int) -> str:
    return f"season-{season}"


def month_period(day: date) -> str:
    return f"{day:%Y-%m}"
