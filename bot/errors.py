"""Failures of storage and of the install, which several layers have to tell of."""

import sys


class StorageError(Exception):
    """The database cannot be used, worded for the host."""


class UnreadableMatch(Exception):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"Match {match_id} is stored in a form that cannot be read.")
        self.match_id = match_id


def how_to_install(extra: str) -> str:
    """This Python has the package, however it came, so pip adds only what the extra needs."""
    return f'Run: {sys.executable} -m pip install "discord-battleship[{extra}]"'
