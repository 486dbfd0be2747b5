"""How long an erasure holds the only writer, at 100,000 matches of one member in one server.

    python -m benchmarks.erasure [MATCHES]

The baseline is the server's erasure as one transaction. Times are the process's CPU, with the
clock's beside them.
"""

import asyncio
import gc
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.service.members import erasing
from bot.service.servers import admin, presence
from bot.storage import schema
from bot.storage.members import remnants
from tests.service.copies import multiply_first_match
from tests.service.table import ALICE, GUILD, Table

TARGET_MS = 250
BASELINE = "baseline: one transaction"


async def seed(path, total):
    table = Table(str(path))
    match = await table.under_way()
    while match.ending is None:
        match = await table.shoot(match, hit=match.move > 70)
    await table.close()
    multiply_first_match(path, total)
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def erase_server(table):
    await presence.note_removed(table.db, GUILD)
    table.wait(days=30)
    await presence.erase_if_still_removed(table.db, GUILD)


def erase_at_once(tx):
    for table in schema.tables_with("guild_id"):
        tx.connection.execute(table.delete().filter_by(guild_id=GUILD))


ACTIONS = {
    "a server": erase_server,
    "a member": lambda table: erasing.forget(table.db, ALICE),
    "an admin's removal": lambda table: admin.remove_results(table.db, GUILD, ALICE),
    "rewriting the pages": lambda table: remnants.clear(table.db, None),
    BASELINE: lambda table: table.db.write(erase_at_once),
}


async def measure(path, action):
    """Each transaction's milliseconds of CPU and of the clock, and the member's matches left."""
    table, spans = Table(str(path)), []
    write = table.db.write

    async def timed(work):
        cpu, clock = time.process_time(), time.perf_counter()
        result = await write(work)
        spans.append((1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - clock)))
        return result

    table.db.write = timed
    await action(table)
    table.db.write = write
    [(left,)] = await table.sql(f"SELECT count(*) FROM players WHERE user_id = {ALICE}")
    await table.close()
    return *zip(*spans, strict=True), left


async def main(folder, total):
    await seed(seeded := folder / "seeded.db", total)
    gc.freeze()  # As `battleship run` does.
    print(f"{total:,} matches, {seeded.stat().st_size / 1e6:.0f} MB")
    print(f"{'':26}transactions  longest ms (clock)  in all s  matches left")
    worst = 0
    for name, action in ACTIONS.items():
        cpu, clock, left = await measure(shutil.copy(seeded, folder / "copy.db"), action)
        print(
            f"{name:26}{len(cpu):12}{max(cpu):12.0f}{f'({max(clock):.0f})':>8}"
            f"{sum(cpu) / 1000:10.1f}{left:14}",
            flush=True,
        )
        worst = worst if name == BASELINE else max(worst, *cpu)
    print(f"The longest took {worst:.0f} ms; the target is {TARGET_MS}.")
    return worst <= TARGET_MS


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        size = int(sys.argv[1]) if sys.argv[1:] else 100_000
        sys.exit(not asyncio.run(main(Path(folder), size)))
