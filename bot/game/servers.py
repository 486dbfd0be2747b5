"""A server's settings and champion's role, and the shards that servers are divided among."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.matches.terms import DEFAULT_PACE, Pace, Terms


@dataclass(frozen=True)
class GuildSettings:
    guild_id: int
    # Where matches may start; empty means anywhere.
    channel_ids: tuple[int, ...] = ()
    threads: bool = False
    defaults: Terms = field(default_factory=Terms)
    season: int = 1
    removed_at: datetime | None = None
    # None for the first season, and for one begun under the first release.
    season_began_at: datetime | None = None
    announcements_id: int | None = None
    # None follows the server's language in Discord.
    language: str | None = None
    # For a start time that names no zone.
    time_zone: ZoneInfo | None = None
    # Open challenges ping it.
    challenge_role_id: int | None = None
    has_chosen_pace: bool = False

    @property
    def tournament_pace(self) -> Pace:
        """At any other, one slow player can keep everyone waiting for an hour or more."""
        return self.defaults.pace if self.has_chosen_pace else Pace.BLITZ

    def with_pace(self, pace: Pace | None) -> "GuildSettings":
        defaults = replace(self.defaults, pace=pace or DEFAULT_PACE)
        return replace(self, defaults=defaults, has_chosen_pace=pace is not None)


class ChosenRole(NamedTuple):
    """`confirmed_ids` are channels hidden from the bot, where the chooser says it is harmless."""

    role_id: int
    chooser_id: int
    confirmed_ids: Sequence[int] = ()


class GivenRole(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class Shards(NamedTuple):
    total: int
    ids: tuple[int, ...]
