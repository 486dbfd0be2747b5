"""Failures of storage, which every layer above it has to tell apart."""


class StorageError(Exception):
    """The database cannot be used, worded for the host."""


class UnreadableMatch(Exception):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"Match {match_id} is stored in a form that cannot be read.")
        self.match_id = match_id
