import sqlite3

import pytest
from sqlalchemy import func, select
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.schema import matches, players, shots

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.mark.parametrize(
    "statement",
    [
        matches.delete().returning(matches.c.id),
        select(matches.c.id).join(players, full=True),
        select(func.aggregate_strings(shots.c.cell, " ").aggregate_order_by(shots.c.number)),
        select(func.concat("a", "b")),
    ],
    ids=["returning", "full join", "ordered aggregate", "concat"],
)
async def test_newer_syntax_fails_whichever_test_sends_it(table, statement):
    with pytest.raises(AssertionError, match="needs SQLite 3"):
        await table.db.write(lambda tx: tx.connection.execute(statement))


@pytest.mark.parametrize(("version", "exit_code"), [((3, 33, 0), 1), ((3, 34, 0), 0)])
def test_an_older_sqlite_is_refused_by_name(database_url, monkeypatch, version, exit_code):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    result = CliRunner().invoke(app, ["db", "upgrade"], env={"DATABASE_URL": database_url})
    assert result.exit_code == exit_code
    assert ("SQLite 3.34" in result.output) == bool(exit_code)
