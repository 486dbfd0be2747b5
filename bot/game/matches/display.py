"""Where a match is in Discord. None of it is secret."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


@dataclass(frozen=True)
class Display:
    """Where the match is in Discord, and how up to date it is there.

    `version` counts the changes that the channel should see. Until one is known to have been
    shown (and answered, against the AI), `catch_up_at` says when the sweep should step in.
    """

    channel_id: int
    message_id: int | None = None
    version: int = 0
    catch_up_at: datetime | None = None
    ping_message_id: int | None = None
    ping_version: int | None = None
    # A thread's channel.
    parent_id: int | None = None
    # The bot is not in the channel, and can only answer presses there.
    answers_only: bool = False
    # None follows the server's language in Discord.
    language: str | None = None


class Shown(NamedTuple):
    message_id: int | None
    version: int


class Signpost(NamedTuple):
    match_id: int
    guild_id: int
    channel_id: int
    message_id: int


class Whereabouts(NamedTuple):
    """`has_own_thread` is for a thread that the bot opened, which is always a public one."""

    is_challenge: bool
    match_id: int
    channel_id: int
    parent_id: int | None
    has_own_thread: bool
