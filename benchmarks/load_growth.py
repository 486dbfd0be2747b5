"""What a shot, the sweep and the leaderboard cost as the database grows.

The service is called directly, on a small and a large database by turns, with the clock stopped.
The large one is the small one and nine copies of its servers, with finished matches added.
"""

import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from itertools import pairwise
from math import ceil
from statistics import median

from benchmarks.load_players import seed_running
from bot.game.matches.display import Shown
from bot.game.servers import Shards
from bot.service.matches import access, endings, firing
from bot.service.records import leaderboards
from bot.service.upkeep import upkeep
from bot.storage.engine.database import Database
from tests.process.member import Member
from tests.process.seeding import seeding
from tests.process.standin.server import StandIn

_TIMES_THE_MATCHES = 10
_FINISHED_A_SERVER = 25
_SAMPLES = 300
_ABOUT_THE_SAME = 1.5
_ID_COLUMNS = ("guild_id", "channel_id", "user_id", "playing_in")


async def measure_growth(options, folder):
    discord, small, large = StandIn(), folder / "small.db", folder / "large.db"
    async with seeding(discord, small) as seeder:
        running = await seed_running(discord, seeder, options.matches)
        await _seed_finished(discord, seeder)
        now = seeder.tx.now + timedelta(seconds=1)
    shutil.copy(small, large)
    _multiply(large, options.finished)

    databases = {path: Database(str(path), clock=lambda: now) for path in (small, large)}
    costs = defaultdict(list)
    for seeded in [match for match in running if not match.is_solo][:_SAMPLES]:
        for path, db in databases.items():
            async for action, seconds in _time_actions(db, seeded.id):
                costs[action, path].append(seconds)
    for path, db in databases.items():
        await db.close()
        with closing(sqlite3.connect(path)) as stored:
            stages = dict(stored.execute("SELECT stage, count(*) FROM matches GROUP BY stage"))
        print(
            f"{path.stem}: {stages['firing']:,} running and {stages['over']:,} finished matches, "
            f"{path.stat().st_size / 10**6:.0f} MB"
        )
    print(f"{'median CPU ms':14}  small   large")
    targets = []
    for action in dict.fromkeys(action for action, _ in costs):
        before, after = (1000 * median(costs[action, path]) for path in databases)
        print(f"{action:14}{before:7.2f}{after:8.2f}")
        words = f"{action} costs at most {_ABOUT_THE_SAME} times as much: {after / before:.2f}"
        targets.append((words, after / before <= _ABOUT_THE_SAME))
    return targets


async def _seed_finished(discord, seeder):
    for guild in discord.guilds:
        members = [Member(discord) for _ in range(_FINISHED_A_SERVER + 1)]
        for pair in pairwise(members):
            match = await seeder.match(guild.channels[0], shots=90, members=list(pair))
            ended = await endings.resign(seeder, match.id, pair[0].id, knows_it_counts=True)
            await seeder.show(ended, match.board)


def _next_shot(match):
    seat = match.battle.turn
    return match.member_ids[seat], str(match.battle.positions[seat].open_cells[0])


async def _time_actions(db, match_id):
    match = await access.find_match(db, match_id)
    user_id, cell = _next_shot(match)
    started = time.process_time()
    match = await firing.fire(db, match_id, user_id, cell)
    yield "a shot", time.process_time() - started
    started = time.process_time()
    shown = {match_id: Shown(match.display.message_id, match.display.version)}
    await upkeep.find_chores(db, Shards(1, (0,)), shown, 40)
    yield "the sweep", time.process_time() - started
    started = time.process_time()
    await leaderboards.page(db, match.guild_id, user_id)
    yield "a leaderboard", time.process_time() - started


def _multiply(path, finished):
    """Each copy of a server has its own members, and many copies of its finished matches."""
    with closing(sqlite3.connect(path)) as database, database:
        ((last, over),) = database.execute("SELECT max(id), sum(stage = 'over') FROM matches")
        for table in ("guilds", "standings"):
            database.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            for world in range(1, _TIMES_THE_MATCHES):
                _copy(database, table, f"first_{table}", world, 0)
        for copy in range(1, max(_TIMES_THE_MATCHES, ceil(finished / over))):
            wanted = "" if copy < _TIMES_THE_MATCHES else "AND stage = 'over'"
            ids = f"(SELECT id FROM matches WHERE id <= {last} {wanted})"
            for table, key in (("matches", "id"), ("players", "match_id"), ("shots", "match_id")):
                rows = f"{table} WHERE {key} IN {ids}"
                _copy(database, table, rows, copy % _TIMES_THE_MATCHES, copy * last)


def _copy(database, table, rows, world, match_offset):
    offsets = dict.fromkeys(_ID_COLUMNS, world << 50) | {
        "id": match_offset,
        "match_id": match_offset,
    }
    names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(f"{name} + {offsets[name]}" if name in offsets else name for name in names)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {rows}")
