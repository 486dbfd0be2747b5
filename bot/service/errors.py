"""Why an action was not done, and the values that such a message can point to."""

from dataclasses import dataclass

from bot.words import Text


class Refusal(Exception):
    """An action that is not allowed just now. Nothing was changed."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class StaleControl(Refusal):
    """A control drawn for an earlier state of a match."""

    def __init__(self, message: Text, match_id: int) -> None:
        super().__init__(message)
        self.match_id = match_id


@dataclass(frozen=True)
class Command:
    name: str

    def __str__(self) -> str:
        return f"/{self.name}"


@dataclass(frozen=True)
class Channel:
    id: int

    def __str__(self) -> str:
        return f"channel {self.id}"
