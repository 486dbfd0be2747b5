"""A match's number, tied to that match alone."""

import secrets
from typing import Self


class MatchId(int):
    """A restored backup hands out old numbers again, so a control also carries a random `token`.

    Matches from before there were tokens have none, like their controls.
    """

    token: str | None

    def __new__(cls, number: int, token: str | None = None) -> Self:
        match_id = super().__new__(cls, number)
        match_id.token = token
        return match_id

    @classmethod
    def read(cls, written: str) -> Self:
        number, _, token = written.partition("-")
        if not (number.isdecimal() and len(number) <= 18):
            raise ValueError(f"{written!r} is not a match.")
        return cls(int(number), token or None)

    @property
    def written(self) -> str:
        return f"{self}-{self.token}" if self.token else str(self)


def new_token() -> str:
    return secrets.token_hex(4)
