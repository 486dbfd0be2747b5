"""Brings a database up to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError

from bot.errors import StorageError
from bot.storage.engine.connections import open_engine, storage_error
from bot.storage.engine.urls import file_of, is_sqlite

# Any number will do, so long as every process of the bot locks the same one.
_MIGRATION_LOCK = 0xBA771E


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_migrations_folder()).replace("%", "%%"))
    return config


def upgrade(url: URL) -> None:
    """Apply all missing migrations or none. A database from a newer version is left alone."""
    with migrating(url) as connection:
        upgrade_on(connection)


def upgrade_on(connection: Connection) -> None:
    if not is_current(connection):
        command.upgrade(alembic_config(connection), "head")


def is_current(connection: Connection) -> bool:
    """False for an older schema, or none. A newer one is an error."""
    stored = MigrationContext.configure(connection).get_current_revision()
    if stored is not None:
        require_known(stored, "The database")
    return stored == _scripts().get_current_head()


def require_current(connection: Connection) -> None:
    if not is_current(connection):
        raise StorageError(
            "The database (DATABASE_URL) is from an older version. "
            "Run `battleship db upgrade` first."
        )


def require_known(revision: str, what: str) -> None:
    if revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise StorageError(
            f"{what} was written by a newer version of the bot (schema {revision}), "
            "and was left untouched. Upgrade the bot, or restore an older backup."
        )


def _scripts() -> ScriptDirectory:
    return ScriptDirectory(_migrations_folder())


@contextmanager
def migrating(url: URL, name: str = "DATABASE_URL") -> Iterator[Connection]:
    """One transaction, beside which no other process migrates. Alembic's commands use it too."""
    if is_sqlite(url):
        # It holds hidden fleets. SQLite gives its other files the same mode, and reports failure.
        with suppress(OSError):
            file_of(url).touch(mode=0o600, exist_ok=False)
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
        raise storage_error(url, error, name) from error
    finally:
        engine.dispose()


def _migrations_folder() -> Path:
    """The wheel carries the folder inside the package; in a checkout it lies beside it."""
    package = Path(__file__).parents[2]
    shipped = package / "migrations"
    return shipped if shipped.is_dir() else package.with_name("migrations")
