"""What a member has on the go: their running matches and their challenges."""

from enum import Enum, auto
from typing import NamedTuple

from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.record import MatchRecord

_QUICK_PACES = {pace for pace, allowed in ALLOWANCES.items() if allowed.is_quick}


class MatchKind(Enum):
    """How much attention a match asks for. Only matches of one kind get in each other's way."""

    SOLO = auto()
    QUICK = auto()
    SLOW = auto()

    @classmethod
    def of(cls, pace: str, *, is_solo: bool = False) -> "MatchKind":
        if is_solo:
            return cls.SOLO
        return cls.QUICK if pace in _QUICK_PACES else cls.SLOW


def kind_of(match: MatchRecord) -> MatchKind:
    return MatchKind.of(match.terms.pace, is_solo=match.ai is not None)


class Engagement(NamedTuple):
    """A member's seat in an unfinished match. `parent_id` is a thread's channel."""

    match_id: int
    channel_id: int
    parent_id: int | None
    kind: MatchKind
    is_running: bool
    is_own_challenge: bool
