import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.errors import StorageError
from bot.service.matches import firing
from bot.storage.engine import urls
from bot.storage.engine.connections import open_engine
from bot.storage.engine.database import Database
from bot.storage.engine.upgrade import alembic_config, upgrade
from bot.storage.matches import matches
from bot.storage.schema import metadata


@pytest.fixture
def engine(database_url):
    engine = open_engine(urls.database_url(database_url), "migrate")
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
        upgrade(urls.database_url(str(path)))
    assert path.read_bytes() == before


async def test_a_stored_match_in_progress_is_played_on_after_an_upgrade(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("schema-0001.sql").read_text())
    db = Database(str(path), lambda: datetime(2026, 3, 31, 12, 2, tzinfo=UTC))
    upgrade(db.url)

    match = await db.read(lambda tx: matches.load(tx, 2))
    assert (match.move, match.clock.deadline) == (6, datetime(2026, 3, 31, 12, 3, tzinfo=UTC))
    while match.ending is None:
        seat = match.game.turn
        cell = min(set(match.game.fleets[1 - seat].ship_at) - match.game.positions[seat].hits)
        await firing.fire(db, 2, match.members[seat], str(cell))
        match = await db.read(lambda tx: matches.load(tx, 2))
    first_match = await db.read(lambda tx: matches.load(tx, 1))
    assert [p.rating_before for p in match.seats] == [p.rating_after for p in first_match.seats]
    await db.close()


def test_seats_stored_without_a_member_are_told_apart(engine):
    columns = "id, level, ended_by, channel_id, rules, pace, hints, stage, created_at, first_seat"
    seats = "match_id, fleet, seat, draft_number, ready, dm_closed, hints_used, shots, hits"
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0002")
        for match, seat in [
            ("1, 'cadet', NULL", "1, 'A1>'"),
            ("2, NULL, NULL", "2, NULL"),
            ("3, NULL, 1", "3, NULL"),
            ("4, NULL, 0", "4, 'A1>'"),
        ]:
            for statement in (
                f"matches ({columns}, version) VALUES ({match}, 1, '', '', '', '', 0, 0, 0)",
                f"players ({seats}) VALUES ({seat}, 1, 0, false, false, 0, 0, 0)",
            ):
                connection.execute(text(f"INSERT INTO {statement}"))
    upgrade(engine.url)
    with engine.begin() as connection:
        stored = connection.scalars(text("SELECT occupant FROM players ORDER BY match_id"))
        assert list(stored) == ["ai", "vacant", "forgotten", "forgotten"]
