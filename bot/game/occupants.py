"""Who sits in a seat."""

from dataclasses import dataclass, field

AI_SEAT = 1


@dataclass(frozen=True)
class Member:
    """`name` is their display name where it is known. It is their own text."""

    user_id: int
    name: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name or f"member {self.user_id}"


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
