"""Whatever must be posted once, as it stands in the ledger."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    DAILY = auto()
    MONTH = auto()
    SEASON = auto()
    CHAMPION = auto()
    # No message: the champion's role may have to move.
    ROLE = auto()

    # Of a match, for a player who was ahead of it.
    RESULT = auto()

    TOURNAMENT = auto()
    NOTICE = auto()
    NEWS = auto()
    CALL = auto()
    END = auto()
    # No message: its entry among the server's scheduled events may be behind.
    EVENT = auto()

    SHARE = auto()
    REPLAY = auto()
    # By DM, where the match's channel is lost.
    MATCH_OVER = auto()


ANNOUNCEMENTS = (Kind.DAILY, Kind.MONTH, Kind.SEASON, Kind.CHAMPION, Kind.ROLE)
# The sweep sends these when they fall due, and a tournament's director sends its own in order.
SWEPT = (*ANNOUNCEMENTS, Kind.RESULT, Kind.EVENT)
OF_A_TOURNAMENT = (Kind.TOURNAMENT, Kind.NOTICE, Kind.NEWS, Kind.CALL, Kind.END)
# These are never sent unasked. They enter the ledger when they are claimed, and stay there.
ON_REQUEST = (Kind.SHARE, Kind.REPLAY, Kind.MATCH_OVER)
# Their subject is a match's number, and they are erased with it.
OF_A_MATCH = (Kind.RESULT, Kind.REPLAY, Kind.MATCH_OVER)


class Key(NamedTuple):
    """0 stands for no server, and for no member in particular."""

    guild_id: int
    kind: Kind
    subject: str
    user_id: int = 0


class Post(NamedTuple):
    """`due_at` starts as `happens_at`. A claim puts it off, and is known by its number of `tries`.

    The channel, `sent_at` and the `fingerprint` are noted just before a send, so that it can be
    found if Discord's answer is lost. With a `message_id`, it has been posted.
    """

    key: Key
    happens_at: datetime
    due_at: datetime | None
    tries: int = 0
    channel_id: int | None = None
    sent_at: datetime | None = None
    fingerprint: str | None = None
    message_id: int | None = None
