"""A consistent copy of the database, taken while the bot runs."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlencode

from sqlalchemy import URL

from bot.errors import StorageError
from bot.storage.engine.inspection import check_integrity, is_pooled_by_transaction, snapshot
from bot.storage.engine.transfer import copy_database
from bot.storage.engine.upgrade import is_current
from bot.storage.engine.urls import file_of, is_sqlite

# PostgreSQL's tools have no limit on a server that stops answering.
_TOOL_WAIT_SECONDS = 3600


def back_up(url: URL, target: Path) -> bool:
    """The target appears whole or not at all, and never replaces an existing file.

    True if PostgreSQL was copied to a SQLite file. pg_dump needs a session of its own: through a
    pooler it spoils the connection for whoever gets it next, and fails the second time.
    """
    if os.path.lexists(target):
        raise StorageError(f"{target} already exists. Choose a new name for the backup.")
    is_pooled = is_pooled_by_transaction(url)
    with snapshot(url) as connection:
        check_integrity(url, connection)
        if is_pooled and not is_current(connection):
            raise StorageError(
                "Through a pooler, only the version of the bot that wrote the database can back it "
                "up. For this command, set DATABASE_URL to the server's own address."
            )
    write = _copy_sqlite if is_sqlite(url) else _copy_rows if is_pooled else _dump_postgres
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "backup")
            write(url, partial)
            partial.chmod(0o600)
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"Cannot write the backup {target}: {cause}") from error
    return is_pooled


def _copy_sqlite(url: URL, target: Path) -> None:
    with closing(sqlite3.connect(file_of(url))) as live:
        live.execute("VACUUM INTO ?", (str(target),))


def _copy_rows(url: URL, target: Path) -> None:
    copy_database(url, URL.create("sqlite", database=str(target.absolute())), lambda *_: None)


def _dump_postgres(url: URL, target: Path) -> None:
    options = ("--format=custom", "--lock-wait-timeout=60s", f"--file={target}")
    run_postgres_tool("pg_dump", *options, url=url)


def run_postgres_tool(tool: str, *arguments: str, url: URL | None = None) -> None:
    secret = {}
    if url:
        # As the bot's own connections read the URL. To libpq, a + is no space.
        _, options = url.get_dialect()().create_connect_args(url)
        # The password goes in the environment, where other users of the machine cannot read it.
        if password := options.pop("password", None):
            secret["PGPASSWORD"] = str(password)
        address = "postgresql://?" + urlencode(options, quote_via=quote)
        arguments = (*arguments, "--no-password", address)
    try:
        done = subprocess.run(
            [tool, *arguments],
            env=os.environ | secret,
            capture_output=True,
            text=True,
            timeout=_TOOL_WAIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise StorageError(f"{tool} had not finished after an hour, and was stopped.") from None
    except FileNotFoundError:
        raise StorageError(f"With PostgreSQL, this needs {tool} on the PATH.") from None
    if done.returncode:
        raise StorageError(done.stderr.strip())
