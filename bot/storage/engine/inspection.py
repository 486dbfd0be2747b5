"""Looking at a database from a command, without creating or changing it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from bot.errors import StorageError
from bot.storage.engine.connections import Purpose, damaged_error, open_engine, storage_error
from bot.storage.engine.urls import file_of, is_sqlite, shown
from bot.storage.schema import metadata

_TABLE_RIGHTS = ("SELECT", "INSERT", "UPDATE", "DELETE")
_TRIES_FOR_A_POOLER = 10
_TRIES_FOR_A_CLOSING = 5


class NoDatabase(StorageError):
    """The bot has never started on this DATABASE_URL."""


@contextmanager
def snapshot(url: URL, purpose: Purpose = "scan") -> Iterator[Connection]:
    """One consistent view of a database that holds the bot's tables."""
    with _connected(url, purpose) as connection:
        if not inspect(connection).has_table("alembic_version"):
            raise NoDatabase(
                f"The database at {shown(url)} (DATABASE_URL) is empty: the bot has never used it."
            )
        yield connection


def postgres_write_fault(url: URL) -> str | None:
    """Why the bot could not write there, although the server answers."""
    where = f"the database at {shown(url)} (DATABASE_URL)"
    with _connected(url, "read") as connection:
        if connection.scalar(select(func.current_setting("transaction_read_only"))) == "on":
            return f"The connection to {where} is read-only. Use the primary server, not a replica."
        for table in sorted(metadata.tables.keys() & inspect(connection).get_table_names()):
            rights = (func.has_table_privilege(table, right) for right in _TABLE_RIGHTS)
            if not all(connection.execute(select(*rights)).one()):
                return f"This user may not change the table {table} in {where}. Make it the owner."
        if not connection.scalar(
            select(func.has_schema_privilege(func.current_schema(), "CREATE"))
        ):
            return (
                f"This user may not create tables in {where}, as the first start and upgrades do. "
                "Make it the database's owner."
            )
    return None


def others_connected(url: URL) -> bool:
    """Whether this user has another connection to this PostgreSQL database."""
    others = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND usename = session_user AND backend_type = 'client backend'"
        " AND pid != pg_backend_pid()"
    )
    # A connection that has just been closed takes a moment to go.
    for _ in range(_TRIES_FOR_A_CLOSING):
        with _connected(url, "read") as connection:
            if not connection.scalar(others):
                return False
        time.sleep(0.2)
    return True


def is_pooled_by_transaction(url: URL) -> bool:
    """Whether clients share the server's connections, as behind PgBouncer. It does not say."""
    if is_sqlite(url):
        return False
    engine = open_engine(url, "read")
    try:
        with engine.connect() as one, engine.connect() as other:
            backends: tuple[set[int], set[int]] = set(), set()
            for _ in range(_TRIES_FOR_A_POOLER):
                for client, seen in zip((one, other), backends, strict=True):
                    with client.begin():
                        seen.add(client.execute(select(func.pg_backend_pid())).scalar_one())
    except DBAPIError as error:
        raise storage_error(url, error) from error
    finally:
        engine.dispose()
    has_one_each = len(backends[0]) == len(backends[1]) == 1 and backends[0] != backends[1]
    return not has_one_each


@contextmanager
def _connected(url: URL, purpose: Purpose) -> Iterator[Connection]:
    engine = open_engine(_url_that_changes_no_file(url) if is_sqlite(url) else url, purpose)
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise storage_error(url, error) from error
    finally:
        engine.dispose()


def check_integrity(url: URL, connection: Connection) -> None:
    """Reads every page of a SQLite file. PostgreSQL has no such check without an extension."""
    if is_sqlite(url):
        verdict = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
        if verdict != "ok":
            raise damaged_error(url, verdict.splitlines()[-1])


def _url_that_changes_no_file(url: URL) -> URL:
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
