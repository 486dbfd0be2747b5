"""A consistent copy of the database, taken while the bot runs."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.storage.inspection import check_integrity, snapshot
from bot.storage.urls import StorageError, file_of, is_sqlite

# pg_dump has no limit of its own on a server that stops answering.
_DUMP_WAIT_SECONDS = 3600


def back_up(url: URL, target: Path) -> None:
    """The target appears whole or not at all, and never replaces an existing file."""
    if os.path.lexists(target):
        raise StorageError(f"{target} already exists. Choose a new name for the backup.")
    with snapshot(url) as connection:
        check_integrity(url, connection)
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "backup")
            (_copy_sqlite if is_sqlite(url) else _dump_postgres)(url, partial)
            partial.chmod(0o600)
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"Cannot write the backup {target}: {cause}") from error


def _copy_sqlite(url: URL, target: Path) -> None:
    with closing(sqlite3.connect(file_of(url))) as live:
        live.execute("VACUUM INTO ?", (str(target),))


def _dump_postgres(url: URL, target: Path) -> None:
    # The password goes in the environment, where other users of the machine cannot read it.
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    address = address.set(query=url.query).difference_update_query(["password"])
    password = url.query.get("password", url.password)
    secret = {"PGPASSWORD": str(password)} if password else {}
    command = ["pg_dump", "--format=custom", "--no-password", "--lock-wait-timeout=60s"]
    try:
        dump = subprocess.run(
            [*command, f"--file={target}", str(address)],
            env=os.environ | secret,
            capture_output=True,
            text=True,
            timeout=_DUMP_WAIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise StorageError("pg_dump had not finished after an hour, and was stopped.") from None
    except FileNotFoundError:
        raise StorageError("Backing up PostgreSQL needs pg_dump on the PATH.") from None
    if dump.returncode:
        raise StorageError(dump.stderr.strip())
