"""Whether shards are at work, as another process can tell from their heartbeats."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import URL, Connection, select

from bot.storage.engine.inspection import NoDatabase, snapshot
from bot.storage.schema import heartbeats

# A round may wait its turn behind other writes.
_GRACE = timedelta(seconds=20)


def shard_faults(url: URL, shard_count: int, shard_ids: Iterable[int], now: datetime) -> list[str]:
    """A sentence for each shard that is not at work."""
    with snapshot(url, "read") as connection:
        ours = select(heartbeats).where(heartbeats.c.shard_count == shard_count)
        beats = {beat.shard_id: beat for beat in connection.execute(ours)}
    faults = []
    for shard_id in shard_ids:
        beat = beats.get(shard_id)
        if beat is None:
            faults.append(f"Shard {shard_id} has never connected to Discord.")
            continue
        last_round = f"Its last sweep was at {beat.seen_at:%Y-%m-%d %H:%M:%S} UTC"
        if beat.send_fault:
            faults.append(f"Shard {shard_id} cannot send. {beat.send_fault}")
        elif not beat.connected:
            faults.append(f"Shard {shard_id} is stopped or cut off from Discord. {last_round}.")
        elif now > beat.expected_by + _GRACE:
            faults.append(f"Shard {shard_id} has stopped sweeping. {last_round}.")
        elif now < beat.seen_at - _GRACE:
            faults.append(
                f"Shard {shard_id} has not swept since the clock was set back. {last_round}."
            )
    return faults


def is_any_shard_at_work(url: URL, now: datetime) -> bool:
    with suppress(NoDatabase), snapshot(url, "read") as connection:
        beats = select(heartbeats.c.shard_id).where(heartbeats.c.connected)
        return connection.scalar(beats.where(heartbeats.c.expected_by > now - _GRACE)) is not None
    return False


def send_faults(connection: Connection, shard_count: int, shard_ids: Iterable[int]) -> list[str]:
    """Each reason that these shards give for being unable to send."""
    beat = heartbeats.c
    ours = beat.shard_count == shard_count, beat.shard_id.in_(list(shard_ids))
    reasons = select(beat.send_fault).distinct().where(*ours, beat.send_fault.is_not(None))
    return list(connection.scalars(reasons))
