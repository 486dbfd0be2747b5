from collections import Counter
from hashlib import sha256

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine, select, text
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.engine import connections, urls
from bot.storage.engine.upgrade import alembic_config
from tests.released.record import D34AB9D, E766009, PROJECT, restore

RELEASED_REVISIONS = {
    "0001": "60f70da4594e716127ccedf69bcf81fc2e43f66192342d9cd1010bf67fb50f10",
    "0002": "484b949afaf744fcfafe3b1ebe03759825ae1e1c5920fd1903e312a4ff273851",
    "0003": "0e3bf39a72e50169fa24457cd6dbfbd4c37db3974e0e9699cc56d6e9c6d373ed",
    "0004": "6479d959b7323d911cd54fe003e7a1fc5dda56541e14a1d0594e079260954d72",
    "0005": "5e9c51ff041740569ebb55a24801db1642c0d3f97d7a60600aa12c373e29f420",
    "0006": "3e5b6a6779fefaba2a9ba5e6666df91f6d4a5b76c301aa9188f32b74b7c688d7",
    "0007": "ba7dc640fb3baf38c7d11dd9a959f516fc5fdca8d541b4aafce32490bea5964d",
    "0008": "66381cca4a65d318e273b954947cb1151a93d83458c1b616faa78a3e45367387",
    "0009": "432e8e93e2835f6617657e80aec5029ba2b1e1b2aa3a898e222532f5b0a8f5c0",
    "0010": "ee4c0edbf0c6b442358dcc3819acdf418a560e5ce4e70a1164f2fc4a0ac7c611",
    "0011": "d3be84cf489ad092c86b179eb45b2d8378215881b84db4f7af411c403924e97e",
}
# tests/storage/engine/test_state_by_seat.py has what became of these.
MOVED = {"matches.aimed_row", "players.hinted_move", "players.overrun_move"}
# And test_owed_posts.py, of these.
MOVED |= {"tournaments.told_round", "tournaments.is_end_told", "tournaments.due_at"}
MOVED |= {"pairings.is_told", "announcements", "attempt_shares", "replays"}
# Nobody waits for a busy player now, and a challenge holds its seats too.
MOVED |= {"pairings.wait_until", "players.playing_in"}


def tables_of(connection):
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def rows_in(connection, tables):
    """Only the columns that `tables` had when they were reflected, and that have not moved."""
    tables = [table for table in tables if table.name not in MOVED]
    kept = {t.name: select(*(c for c in t.c if str(c) not in MOVED)) for t in tables}
    return {name: Counter(map(repr, connection.execute(query))) for name, query in kept.items()}


@pytest.fixture
def engine(release, database_url, tmp_path):
    """The released database. PostgreSQL gets its rows, in the tables of the released revision."""
    url = urls.database_url(database_url)
    engine = connections.open_engine(url, "migrate")
    if urls.is_sqlite(url):
        restore(url.database, release.dump)
    else:
        dumped = create_engine(f"sqlite:///{restore(tmp_path / 'dumped.db', release.dump)}")
        with dumped.connect() as source, engine.begin() as target:
            ((revision,),) = release.recorded("SELECT version_num FROM alembic_version")
            command.upgrade(alembic_config(target), revision)
            for table in tables_of(source):
                for row in source.execute(table.select()):
                    target.execute(table.insert().values(row._asdict()))
        dumped.dispose()
    yield engine
    engine.dispose()


@pytest.mark.parametrize(
    ("release", "sizes"),
    [(D34AB9D, (15, 12, 143)), (E766009, (30, 19, 130))],
    ids=["d34ab9d", "e766009"],
)
def test_an_upgrade_keeps_every_row_and_value(engine, database_url, sizes):
    with engine.connect() as connection:
        tables = tables_of(connection)
        before = rows_in(connection, tables)
    assert (len(tables), before["matches"].total(), before["shots"].total()) == sizes

    result = CliRunner().invoke(app, ["db", "upgrade"], env={"DATABASE_URL": database_url})

    assert result.exit_code == 0, result.output
    with engine.connect() as connection:
        assert rows_in(connection, tables) == before
        seats = text(
            "SELECT playing_in, CASE WHEN stage != 'over' THEN channel_id END"
            " FROM players JOIN matches ON id = match_id WHERE user_id IS NOT NULL"
        )
        assert all(stored == due for stored, due in connection.execute(seats))
        head = ScriptDirectory.from_config(alembic_config(connection)).get_current_head()
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == head


@pytest.mark.parametrize(("release", "last"), [(D34AB9D, 12), (E766009, 19)], ids=str)
async def test_the_id_of_a_deleted_match_does_not_come_back(upgraded, last):
    """Old buttons carry it, and rebuilding the table in a migration can lose AUTOINCREMENT."""
    upgraded.sql("DELETE FROM players WHERE match_id = ?", last)
    upgraded.sql("DELETE FROM matches WHERE id = ?", last)
    await upgraded.world.slash(upgraded.members["carol"], "challenge")
    assert upgraded.sql("SELECT max(id) FROM matches") == [(last + 1,)]


@pytest.mark.parametrize("number", RELEASED_REVISIONS)
def test_a_released_revision_is_never_edited(number):
    (file,) = (PROJECT / "migrations" / "versions").glob(f"{number}_*.py")
    source = file.read_text(encoding="utf-8")
    assert sha256(source.encode()).hexdigest() == RELEASED_REVISIONS[number]
