"""Brings a database up to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError

from bot.storage.engines import StorageError, failure, is_sqlite, open_engine

# Any number will do, so long as every process of the bot locks the same one.
_MIGRATION_LOCK = 0xBA771E


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_migrations_folder()).replace("%", "%%"))
    return config


def upgrade(url: URL) -> None:
    """Apply all missing migrations or none. A database from a newer version is left alone."""
    with migrating(url) as connection:
        config = alembic_config(connection)
        known = {s.revision for s in ScriptDirectory.from_config(config).walk_revisions()}
        stored = MigrationContext.configure(connection).get_current_revision()
        if stored is not None and stored not in known:
            raise StorageError(
                f"The database was written by a newer version of the bot (schema {stored}), "
                "and was left untouched. Upgrade the bot, or restore an older backup."
            )
        command.upgrade(config, "head")


@contextmanager
def migrating(url: URL) -> Iterator[Connection]:
    """One transaction, beside which no other process migrates. Alembic's commands use it too."""
    engine = open_engine(url, "migrate")
    try:
        with engine.begin() as connection:
            if not is_sqlite(url):
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection
        if is_sqlite(url):
            with closing(sqlite3.connect(str(url.database))) as file:
                file.execute("PRAGMA journal_mode = WAL")
    except DBAPIError as error:
        raise failure(url, error) from error
    finally:
        engine.dispose()


def _migrations_folder() -> Path:
    """The wheel carries the folder inside the package; in a checkout it lies beside it."""
    package = Path(__file__).parents[1]
    shipped = package / "migrations"
    return shipped if shipped.is_dir() else package.with_name("migrations")
