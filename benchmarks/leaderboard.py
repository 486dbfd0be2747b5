"""How long a leaderboard page takes in one server with 10,000 members and 100,000 matches.

python -m benchmarks.leaderboard
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bot.game.records import Measure
from bot.service.records import leaderboards
from tests.service.records.past_tournaments import add_won
from tests.service.table import GUILD, Table

MEMBERS, MATCHES, TARGET_MS = 10_000, 100_000, 50
TOURNAMENTS, CHAMPIONS = 1000, 100
FROM_THE_MATCHES = """
    SELECT user_id, count(*) FROM matches JOIN players ON match_id = id AND seat = winner
    WHERE guild_id = ? GROUP BY user_id ORDER BY 2 DESC LIMIT 10
"""


def fill(database):
    """Copies the one real match, and gives every member a row on each of its six tables."""
    rng = Random(1)

    def copy_first(table, key, changes):
        names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(f":{name}" if name in changes[0] else name for name in names)
        database.executemany(
            f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key}", changes
        )

    ids = range(2, MATCHES + 1)
    copy_first("matches", "id = 1", [{"id": match_id} for match_id in ids])
    for seat in (0, 1):
        seated = [{"match_id": match_id, "user_id": rng.randint(1, MEMBERS)} for match_id in ids]
        copy_first("players", f"match_id = 1 AND seat = {seat}", seated)
    tables = database.execute("SELECT DISTINCT period, rules FROM standings").fetchall()
    database.executemany(
        "INSERT INTO standings (guild_id, period, rules, user_id, rating, wins, losses,"
        " fewest_shots, streak) VALUES (?, ?, ?, ?, ?, ?, 10, ?, ?)",
        [
            (
                GUILD,
                *table,
                user_id,
                *(rng.randint(*r) for r in ((600, 1700), (1, 20), (25, 80), (1, 60))),
            )
            for table, user_id in product(tables, range(1, MEMBERS + 1))
        ],
    )


async def main(folder):
    path = Path(folder, "battleship.db")
    table = Table(str(path))
    await table.won()
    await table.db.write(
        lambda tx: [add_won(tx, GUILD, n, 1 + n % CHAMPIONS) for n in range(TOURNAMENTS)]
    )
    with closing(sqlite3.connect(path)) as database:
        with database:
            fill(database)
        started = time.perf_counter()
        database.execute(FROM_THE_MATCHES, [GUILD]).fetchall()
        baseline = 1000 * (time.perf_counter() - started)

    print(f"{'ms a page':14}{'median':>8}{'worst':>8}")
    worst = 0
    for measure in Measure:
        times = []
        for view in product(("all", "month", "season-1"), ("all", "classic"), (0, 500, 999)):
            started = time.perf_counter()
            page = await leaderboards.page(table.db, GUILD, len(times) + 1, measure, *view)
            times.append(1000 * (time.perf_counter() - started))
            assert len(page.rows) == leaderboards.PAGE_SIZE and page.own
        print(f"{measure:14}{median(times):8.1f}{max(times):8.1f}")
        worst = max(worst, *times)
    await table.close()
    print(f"Baseline, one page of wins counted from the matches: {baseline:.0f} ms")
    print(f"{'pass' if worst < TARGET_MS else 'FAIL'}: every page under {TARGET_MS} ms")
    return worst >= TARGET_MS


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(asyncio.run(main(temporary)))
