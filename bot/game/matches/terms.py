"""What the players agree on before a match."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.game.rules import DEFAULT_RULES, RuleSet


class Pace(StrEnum):
    BLITZ = auto()
    LIVE = auto()
    RELAXED = auto()
    SLOW = auto()


DEFAULT_PACE = Pace.LIVE
# Nobody can be reminded between friends, so there a clock must be generous.
FRIENDS_PACE = Pace.SLOW


class Hints(StrEnum):
    NONE = auto()
    THREE = "3"
    UNLIMITED = auto()

    def left_after(self, used: int) -> int | None:
        """None means no limit."""
        allowed = {Hints.NONE: 0, Hints.THREE: 3}.get(self)
        return None if allowed is None else allowed - used


class Unrated(StrEnum):
    AGAINST_AI = auto()
    UNLIMITED_HINTS = auto()
    REPEATED_WINS = auto()
    ONE_SIDED = auto()
    BETWEEN_FRIENDS = auto()


@dataclass(frozen=True)
class Terms:
    rules: RuleSet = DEFAULT_RULES
    pace: Pace = DEFAULT_PACE
    hints: Hints = Hints.THREE
    # Whether a loss on time must be claimed by the player who is waiting.
    by_claim: bool = False
