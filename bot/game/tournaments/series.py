"""A tournament that comes back every week. Each of its nights is a tournament of its own."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.game.tournaments.plan import Plan
from bot.game.tournaments.start import Start

MOST_MISSES = 3
_SIGN_UP = timedelta(days=1)


@dataclass(frozen=True)
class Series:
    """`night` is the next whose sign-up has yet to open, on the clocks of the series' own zone.

    Python adds days to such a time by those clocks, so it keeps its hour through daylight saving.
    `misses` counts the latest nights in a row that could not start.
    """

    guild_id: int
    channel_id: int
    parent_id: int | None
    plan: Plan
    night: datetime
    misses: int = 0

    @property
    def start(self) -> Start:
        return Start(self.night.astimezone(UTC), self.night.tzinfo)

    @property
    def opens_at(self) -> datetime:
        return (self.night - _SIGN_UP).astimezone(UTC)

    def a_week_on(self) -> "Series":
        return replace(self, night=self.night + timedelta(weeks=1))
