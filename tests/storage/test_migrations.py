import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.service import access, firing
from bot.storage import engines
from bot.storage.database import Database
from bot.storage.engines import StorageError, open_engine
from bot.storage.schema import metadata
from bot.storage.upgrade import alembic_config, upgrade


@pytest.fixture
def engine(database_url):
    engine = open_engine(engines.database_url(database_url), "migrate")
    yield engine
    engine.dispose()


def test_the_migrations_build_the_models_and_take_them_down_again(engine):
    upgrade(engine.url)
    with engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        command.downgrade(alembic_config(connection), "base")
        assert inspect(connection).get_table_names() == ["alembic_version"]


def test_a_migration_that_fails_leaves_nothing_half_done(engine):
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE saved_fleets (in_the_way INTEGER)"))
    with pytest.raises(StorageError, match="saved_fleets"):
        upgrade(engine.url)
    assert inspect(engine).get_table_names() == ["saved_fleets"]


def test_a_database_from_a_newer_version_is_refused(engine):
    upgrade(engine.url)
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer version"):
        upgrade(engine.url)


def test_and_its_file_is_not_touched(tmp_path):
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        upgrade(engines.database_url(str(path)))
    assert path.read_bytes() == before


async def test_a_stored_match_in_progress_is_played_on_after_an_upgrade(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("schema-0001.sql").read_text())
    db = Database(str(path), lambda: datetime(2026, 4, 1, tzinfo=UTC))
    upgrade(db.url)

    match = await access.find_match(db, 2)
    assert (match.move, match.deadline) == (6, datetime(2026, 3, 31, 12, 3, tzinfo=UTC))
    while match.ending is None:
        seat = match.game.turn
        cell = min(set(match.game.fleets[1 - seat].ship_at) - match.game.positions[seat].hits)
        match = await firing.fire(db, 2, match.players[seat].user_id, str(cell))
    first_match = await access.find_match(db, 1)
    assert [p.rating_before for p in match.players] == [p.rating_after for p in first_match.players]
    await db.close()
