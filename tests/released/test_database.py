from collections import Counter
from hashlib import sha256

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine, text
from typer.testing import CliRunner

from bot.cli import app
from bot.storage import engines, urls
from bot.storage.upgrade import alembic_config
from tests.released.record import PROJECT, restore

RELEASED_REVISIONS = {
    "0001_matches.py": "60f70da4594e716127ccedf69bcf81fc2e43f66192342d9cd1010bf67fb50f10",
    "0002_members.py": "484b949afaf744fcfafe3b1ebe03759825ae1e1c5920fd1903e312a4ff273851",
}


def tables_of(connection):
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def rows_in(connection, tables):
    """Only the columns that `tables` had when they were reflected."""
    return {t.name: Counter(map(repr, connection.execute(t.select()))) for t in tables}


@pytest.fixture
def engine(database_url, tmp_path):
    """The released database. PostgreSQL gets its rows, in the tables of the released revision."""
    url = urls.database_url(database_url)
    engine = engines.open_engine(url, "migrate")
    if urls.is_sqlite(url):
        restore(url.database)
    else:
        dumped = create_engine(f"sqlite:///{restore(tmp_path / 'dumped.db')}")
        with dumped.connect() as source, engine.begin() as target:
            command.upgrade(alembic_config(target), "0002")
            for table in tables_of(source):
                for row in source.execute(table.select()):
                    target.execute(table.insert().values(row._asdict()))
        dumped.dispose()
    yield engine
    engine.dispose()


def test_an_upgrade_keeps_every_row_and_value(engine, database_url):
    with engine.connect() as connection:
        tables = tables_of(connection)
        before = rows_in(connection, tables)
    assert (len(tables), before["matches"].total(), before["shots"].total()) == (15, 12, 143)

    result = CliRunner().invoke(app, ["db", "upgrade"], env={"DATABASE_URL": database_url})

    assert result.exit_code == 0, result.output
    with engine.connect() as connection:
        assert rows_in(connection, tables) == before
        head = ScriptDirectory.from_config(alembic_config(connection)).get_current_head()
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == head


async def test_the_id_of_a_deleted_match_does_not_come_back(upgraded):
    """Old buttons carry it, and rebuilding the table in a migration can lose AUTOINCREMENT."""
    upgraded.sql("DELETE FROM players WHERE match_id = 12")
    upgraded.sql("DELETE FROM matches WHERE id = 12")
    await upgraded.world.slash(upgraded.members["carol"], "challenge")
    assert upgraded.sql("SELECT max(id) FROM matches") == [(13,)]


@pytest.mark.parametrize("name", RELEASED_REVISIONS)
def test_a_released_revision_is_never_edited(name):
    source = (PROJECT / "migrations" / "versions" / name).read_text(encoding="utf-8")
    assert sha256(source.encode()).hexdigest() == RELEASED_REVISIONS[name]
