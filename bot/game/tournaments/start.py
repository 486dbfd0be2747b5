"""When a tournament starts, and on whose clocks."""

from datetime import datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo


class Start(NamedTuple):
    """`at` is in UTC. `zone` is the one that it was given in: none for a wait or a timestamp."""

    at: datetime
    zone: tzinfo | None = None


def zone_written_as(written: str) -> tzinfo:
    """Undoes `str(zone)`, which gives `Europe/Berlin` for a place and `UTC+05:30` for an offset."""
    if written.startswith(("UTC+", "UTC-")):
        offset = datetime.strptime(written, "UTC%z").tzinfo
        assert offset is not None
        return offset
    return ZoneInfo(written)
