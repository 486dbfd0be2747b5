"""Each statement costs three or four thread hops, and between two hops the event loop is held."""

import json
from contextlib import contextmanager

import aiosqlite
import pytest
from sqlalchemy import Engine, event

from bot.service.matches import endings, firing
from bot.service.members import export
from bot.service.records import reviews, stats
from tests.service.copies import multiply_first_match
from tests.service.table import ALICE, BOB, GUILD, next_shot

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@contextmanager
def statements():
    sent = []

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        event.remove(Engine, "before_cursor_execute", note)


@pytest.fixture
def batch_sizes(monkeypatch):
    """How many rows each fetch from aiosqlite has brought."""
    sizes = []

    def counting(fetch):
        async def counted(*arguments, **options):
            rows = await fetch(*arguments, **options)
            sizes.append(len(rows))
            return rows

        return counted

    for name in ("fetchall", "fetchmany"):
        monkeypatch.setattr(aiosqlite.Cursor, name, counting(getattr(aiosqlite.Cursor, name)))
    return sizes


async def test_a_shot_and_a_rated_ending_take_few_statements(table):
    match = await table.under_way()
    with statements() as sent:
        await firing.fire(table.db, match.id, *next_shot(match, hit=False))
    assert [statement.split()[0] for statement in sent] == ["SELECT", "UPDATE", "INSERT"]
    with statements() as sent:
        await endings.resign(table.db, match.id, BOB, True)
    # One of them tells the players' other matches, so that /fire does not stray into those.
    assert len(sent) <= 8, sent


async def test_a_long_history_comes_a_few_rows_at_a_time(table, sqlite_file, batch_sizes):
    await table.won()
    multiply_first_match(sqlite_file, 450)
    exported = json.loads(await export.as_json(table.db, ALICE))
    record = await stats.of_member(table.db, ALICE, GUILD)
    last_page = await stats.history(table.db, ALICE, GUILD, 999)
    await stats.ship_map(table.db, ALICE, None)
    await reviews.find(table.db, None, ALICE, GUILD)
    await table.started()
    assert len(exported["matches"]) == len(record.results) == last_page.finished[-1][0] == 450
    assert max(batch_sizes) <= 100
