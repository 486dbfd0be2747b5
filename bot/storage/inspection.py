"""Looking at a database from a command, without creating or changing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.storage.engines import Purpose, damaged, failure, open_engine
from bot.storage.urls import StorageError, file_of, is_sqlite, shown


class NoDatabase(StorageError):
    """The bot has never started on this DATABASE_URL."""


@contextmanager
def snapshot(url: URL, purpose: Purpose = "scan") -> Iterator[Connection]:
    """One consistent view of a database that holds the bot's tables."""
    engine = open_engine(_leaving_no_trace(url) if is_sqlite(url) else url, purpose)
    try:
        with engine.begin() as connection:
            if not inspect(connection).has_table("alembic_version"):
                raise NoDatabase(
                    f"The database at {shown(url)} (DATABASE_URL) is empty: "
                    "the bot has never used it."
                )
            yield connection
    except DBAPIError as error:
        raise failure(url, error) from error
    finally:
        engine.dispose()


def check_integrity(url: URL, connection: Connection) -> None:
    """Reads every page of a SQLite file. PostgreSQL has no such check without an extension."""
    if is_sqlite(url):
        verdict = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
        if verdict != "ok":
            raise damaged(url, verdict.splitlines()[-1])


def _leaving_no_trace(url: URL) -> URL:
    file = file_of(url)
    try:
        file.stat()
    except FileNotFoundError:
        raise NoDatabase(f"There is no database at {file} (DATABASE_URL).") from None
    except OSError as error:
        raise StorageError(f"Cannot read {file} (DATABASE_URL): {error.strerror}.") from None
    # On closing, a writable connection folds in a log that it finds, and a read-only one leaves
    # behind a log that it has made.
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    return url.set(database=file.as_uri(), query={"uri": "true", "mode": mode})
