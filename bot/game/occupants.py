"""Who sits in a seat."""

from dataclasses import dataclass

AI_SEAT = 1


@dataclass(frozen=True)
class Member:
    user_id: int

    def __str__(self) -> str:
        return f"member {self.user_id}"


@dataclass(frozen=True)
class Ai:
    level: str


@dataclass(frozen=True)
class Vacant:
    """The other seat of a challenge that anyone may accept."""


@dataclass(frozen=True)
class Forgotten:
    """A member who has been erased, or whose results an admin has removed."""


Occupant = Member | Ai | Vacant | Forgotten
