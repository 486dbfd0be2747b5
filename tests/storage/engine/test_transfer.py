import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.engine import transfer, urls
from bot.storage.engine.inspection import NoDatabase, snapshot
from bot.storage.engine.upgrade import upgrade
from bot.storage.schema import metadata
from tests.released.record import restore
from tests.service.table import Table


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def played(tmp_path):
    """What the released version stored, brought up to date."""
    restore("played.db")
    upgrade(urls.database_url("played.db"))
    return tmp_path / "played.db"


def copy(source, target):
    arguments, settings = ["db", "copy", str(target)], {"DATABASE_URL": str(source)}
    return CliRunner().invoke(app, arguments, env=settings, catch_exceptions=False)


def stored(path):
    """As the file holds it, with none of SQLAlchemy's conversions."""
    with closing(sqlite3.connect(path)) as file:
        names = [*metadata.tables, "sqlite_sequence", "alembic_version"]
        return {
            name: sorted(file.execute(f"SELECT {_columns(name)} FROM {name}"), key=repr)
            for name in names
        }


def _columns(name):
    table = metadata.tables.get(name)
    return "*" if table is None else ", ".join(f'"{column.name}"' for column in table.columns)


def test_everything_survives_a_trip_to_postgres_and_back(played, postgres_url):
    there, back = copy(played, postgres_url), copy(postgres_url, "back.db")
    assert (there.exit_code, back.exit_code) == (0, 0), there.output + back.output
    assert "Verifying" in there.stderr and "100%" in there.stderr
    assert len(stored(played)["matches"]) == 12
    assert stored("back.db") == stored(played)
    assert played.with_name("back.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("direction", [1, -1])
async def test_a_match_goes_on_in_the_copy_and_no_id_comes_back(direction, postgres_url):
    source, target = ["games.db", postgres_url][::direction]
    old = Table(source)
    match = await old.under_way()
    erased = await old.started(11, 12)
    await old.sql(f"DELETE FROM matches WHERE id = {erased.id}")
    await old.close()
    assert copy(source, target).exit_code == 0

    new = Table(target)
    assert await new.load(match) == match
    assert (await new.shoot(match, hit=True)).move == match.move + 1
    assert (await new.started(13, 14)).id == erased.id + 1
    await new.close()


def test_a_database_that_holds_anything_is_left_alone(played):
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE recipes AS SELECT 'soup'")
    for target in (played, played.with_name("other.db")):
        before = target.read_bytes()
        result = copy(played, target)
        assert (result.exit_code, "is not empty" in result.stderr) == (1, True)
        assert target.read_bytes() == before


def test_a_copy_that_differs_is_not_kept(played, database_url, monkeypatch):
    insert = transfer._insert
    monkeypatch.setattr(
        transfer,
        "_insert",
        lambda target, table, rows: insert(target, table, rows[table.name == "shots" :]),
    )
    result = copy(played, database_url)
    assert (result.exit_code, "shots differs" in result.stderr) == (1, True)
    with pytest.raises(NoDatabase), snapshot(urls.database_url(database_url)):
        pass


def test_each_fault_is_laid_at_the_right_database(played, tmp_path):
    restore("old.db")
    for source, target, cause in [
        ("missing.db", "new.db", "no database at"),
        ("old.db", "new.db", "db upgrade"),
        (played, "nowhere/new.db", "(the copy's URL): its folder does not exist"),
        (played, "postgres:/me:secret@db/games", "The copy's URL is neither"),
    ]:
        result = copy(source, target)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
        assert "secret" not in result.output
    assert {path.name for path in tmp_path.iterdir()} == {"old.db", "played.db"}
