"""Posts that are made once."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    DAILY = auto()
    MONTH = auto()
    SEASON = auto()
    CHAMPION = auto()
    # Not a post: the champion's role may have to move.
    ROLE = auto()


class Key(NamedTuple):
    """`subject` is the day, the month's first day, or the season's or tournament's number."""

    guild_id: int
    kind: Kind
    subject: str


class Showing(NamedTuple):
    """A match's replay in its own server, or in the DMs of the member `dm_of`."""

    match_id: int
    dm_of: int | None


class Post(NamedTuple):
    """Without a `message_id`, somebody has been posting it since `claimed_at`."""

    claimed_at: datetime
    channel_id: int
    message_id: int | None = None
