"""Alembic's own commands, run in a copy of the project as a developer would in a clone."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect

from bot.storage.engine import connections, urls
from tests.forking import python
from tests.released.record import PROJECT, restore

NEW_COLUMN = '\nmatches.append_column(Column("paused_at", Moment))\n'
# On SQLite this rebuilds the table, which deletes its children if foreign keys are on.
CHANGED_COLUMN = "\nmatches.c.pace.nullable = True\n"


class Clone:
    def __init__(self, folder):
        self.folder = folder
        for name in ("bot", "migrations"):
            shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__py*"))
        shutil.copy(PROJECT / "pyproject.toml", folder)

    def python(self, *arguments, **environment):
        return python.run(arguments, self.folder, os.environ | environment, reimport=True)

    def alembic(self, line, *, succeeds=True, **environment):
        # With -P, as with the `alembic` script, only the configuration can find this clone's code.
        code, printed = self.python("-P", "-m", "alembic", *line.split(), **environment)
        assert (code == 0) == succeeds, printed
        return printed

    def change_schema(self, code):
        with (self.folder / "bot/storage/schema.py").open("a") as schema:
            schema.write(code)

    def revisions(self):
        return sorted((self.folder / "migrations/versions").glob("*.py"))


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "100% clone")


@pytest.fixture
def engine(database_url):
    engine = connections.open_engine(urls.database_url(database_url), "migrate")
    yield engine
    engine.dispose()


def test_a_change_to_the_schema_is_noticed_written_and_applied(clone, engine, database_url):
    clone.alembic("upgrade head", DATABASE_URL=database_url)
    assert "matches" in inspect(engine).get_table_names()
    clone.alembic("check", DATABASE_URL=database_url)

    clone.change_schema(NEW_COLUMN)
    assert "paused_at" in clone.alembic("check", succeeds=False, DATABASE_URL=database_url)
    clone.alembic("revision --autogenerate -m pauses", DATABASE_URL=database_url)
    *earlier, written = clone.revisions()
    assert written.name == f"{len(earlier) + 1:04}_pauses.py"
    assert "'paused_at', sa.BigInteger()" in written.read_text()
    assert "bot" not in written.read_text()

    # The bot must find this clone's revisions, wherever else it is installed.
    code, printed = clone.python("-m", "bot", "db", "upgrade", DATABASE_URL=database_url)
    assert code == 0, printed
    assert "paused_at" in [column["name"] for column in inspect(engine).get_columns("matches")]
    clone.alembic("downgrade -1", DATABASE_URL=database_url)
    assert "paused_at" not in [column["name"] for column in inspect(engine).get_columns("matches")]


def test_a_generated_rebuild_of_a_table_keeps_its_children_and_its_ids(clone):
    path = restore(clone.folder / "battleship.db")
    clone.alembic("upgrade head")
    clone.change_schema(CHANGED_COLUMN)
    clone.alembic("revision --autogenerate -m rebuild")
    clone.alembic("upgrade head")
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT count(*) FROM shots").fetchall() == [(143,)]
        ((table,),) = connection.execute("SELECT sql FROM sqlite_master WHERE name = 'matches'")
    assert "pace TEXT," in table
    assert "AUTOINCREMENT" in table


def test_the_database_is_named_in_the_env_file_or_else_the_environment(clone):
    (clone.folder / ".env").write_text("DATABASE_URL=from-file.db\n", encoding="utf-16")
    clone.alembic("upgrade head")
    assert [path.name for path in clone.folder.glob("*.db")] == ["from-file.db"]
    assert "head" not in clone.alembic("current", DATABASE_URL="from-environment.db")


def test_a_hand_written_revision_gets_the_next_number_unless_it_is_given_one(clone):
    clone.alembic("revision -m first")
    clone.alembic("revision -m second --rev-id chosen")
    *earlier, first, second = clone.revisions()
    assert (first.name, second.name) == (f"{len(earlier) + 1:04}_first.py", "chosen_second.py")


def test_sql_is_printed_without_touching_a_database(clone):
    assert "CREATE TABLE matches" in clone.alembic("upgrade 0002 --sql")
    assert not list(clone.folder.glob("*.db"))


def test_an_unusable_database_is_explained_without_a_traceback(clone):
    printed = clone.alembic("upgrade head", succeeds=False, DATABASE_URL="no/such/folder.db")
    assert "Cannot use the database" in printed
    assert "Traceback" not in printed
