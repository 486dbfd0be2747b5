"""How a match begins, where it stands, and how it ends."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto


class Origin(StrEnum):
    CHALLENGE = auto()
    REMATCH = auto()
    SOLO = auto()
    TOURNAMENT = auto()


class Stage(StrEnum):
    CHALLENGE = auto()
    PLACING = auto()
    FIRING = auto()
    OVER = auto()

    @property
    def is_running(self) -> bool:
        return self in (Stage.PLACING, Stage.FIRING)


class Occasion(StrEnum):
    """What a reminder is about."""

    PLACING = auto()
    TURN = auto()
    FIRING_BEGINS = auto()
    TURN_BEGINS = auto()
    OVERTIME = auto()


class Ending(StrEnum):
    FLEET_SUNK = auto()
    RESIGNED = auto()
    OUT_OF_TIME = auto()
    LEFT_SERVER = auto()
    DECLINED = auto()
    CANCELLED = auto()
    UNANSWERED = auto()
    CHALLENGER_BUSY = auto()
    UNPLACED = auto()
    IDLE = auto()
    STOPPED_BY_ADMIN = auto()
    CHANNEL_DELETED = auto()
    THREAD_LOCKED = auto()
    BOT_REMOVED = auto()
    UNREADABLE = auto()
    TOURNAMENT_ENDED = auto()


@dataclass(frozen=True)
class Conclusion:
    """`by` is the seat that lost or gave up, if either did."""

    ending: Ending
    by: int | None
    winner: int | None
    at: datetime
