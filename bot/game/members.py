"""What a member keeps across servers."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.position import Position


@dataclass(frozen=True)
class Preferences:
    user_id: int
    text_boards: bool = False
    pings: bool = True
    challenges: bool = True
    prose_boards: bool = False
    # None follows their Discord.
    language: str | None = None


@dataclass(frozen=True)
class AssistantBoard:
    """Positions are in position text. Undo brings `replaced_position` back.

    `sketch` is a board that is still being entered.
    """

    user_id: int
    position: str
    scoring: str
    replaced_position: str | None = None
    rejected_text: str | None = None
    version: int = 0
    sketch: Position | None = None


class Reader(NamedTuple):
    preferences: Preferences
    seen_language: str

    @property
    def language(self) -> str:
        return self.preferences.language or self.seen_language


class Names(NamedTuple):
    """`here` may be a server's nickname. `account` is theirs all over Discord."""

    here: str
    account: str | None
