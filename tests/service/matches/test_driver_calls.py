"""Each call to aiosqlite is a thread hop, and between two of them the event loop is held."""

import json

import pytest

from bot.service.matches import endings, firing
from bot.service.members import export
from bot.service.records import reviews, stats
from tests.service.copies import multiply_first_match
from tests.service.matches.driver_calls import driver_calls
from tests.service.table import ALICE, BOB, GUILD, next_shot

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def test_a_shot_and_a_rated_ending_take_few_calls(table):
    match = await table.under_way()
    with driver_calls() as calls:
        await firing.fire(table.db, match.id, *next_shot(match, hit=False))
    assert len(calls) == 4
    with driver_calls() as calls:
        await endings.resign(table.db, match.id, BOB, True)
    assert len(calls) <= 14


async def test_a_long_history_comes_a_few_rows_at_a_time(table, sqlite_file):
    await table.won()
    multiply_first_match(sqlite_file, 450)
    with driver_calls() as calls:
        exported = json.loads(await export.as_json(table.db, ALICE))
        record = await stats.of_member(table.db, ALICE, GUILD)
        last_page = await stats.history(table.db, ALICE, GUILD, 999)
        await stats.ship_map(table.db, ALICE, None)
        await reviews.find(table.db, None, ALICE, GUILD)
        await table.started()
    assert len(exported["matches"]) == len(record.results) == last_page.finished[-1][0] == 450
    assert max(len(rows) for rows in calls if isinstance(rows, list)) <= 100
