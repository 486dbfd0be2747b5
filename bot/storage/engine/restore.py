"""Puts a backup in the database's place, whole or not at all, and keeps what was there."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.errors import StorageError
from bot.storage.engine.backup import back_up, run_postgres_tool
from bot.storage.engine.inspection import NoDatabase, is_pooled_by_transaction, others_connected
from bot.storage.engine.transfer import DROP_TABLES, copy_database
from bot.storage.engine.upgrade import require_known, upgrade
from bot.storage.engine.urls import file_of, is_sqlite
from bot.storage.upkeep.health import is_any_shard_at_work

_SQLITE, _DUMP = b"SQLite format 3\0", b"PGDMP"
_REVISION_IN_A_DUMP = re.compile(r"^COPY \S*alembic_version .*\n(\w+)$", re.MULTILINE)
_IN_USE = "The database (DATABASE_URL) is in use. Stop the bot, and anything else that has it open."
_NOT_THE_BOTS = "{} is not a backup of this bot. Nothing was changed."


def restore(url: URL, backup: Path, now: datetime) -> Path | None:
    """Returns where the replaced data is kept, if there was any."""
    label = f"before-restore-{now:%Y%m%d-%H%M%S}"
    try:
        with backup.open("rb") as file:
            opening = file.read(len(_SQLITE))
        if not opening.startswith((_SQLITE, _DUMP)):
            raise StorageError(_NOT_THE_BOTS.format(backup))
        if not is_sqlite(url):
            return _restore_postgres(url, backup, label, now, is_dump=opening != _SQLITE)
        if opening != _SQLITE:
            raise StorageError(f"{backup} is a PostgreSQL dump, and DATABASE_URL names a file.")
        return _restore_sqlite(file_of(url).resolve(), backup, label)
    except OSError as error:
        raise StorageError(f"Cannot restore {backup}: {error}") from error


def _restore_sqlite(live: Path, backup: Path, label: str) -> Path | None:
    if live.exists() and live.samefile(backup):
        raise StorageError(f"{backup} is the database itself.")
    with _checked_copy(backup, live.parent) as copy:
        kept = None
        if live.exists():
            _require_unopened(live)
            kept = live.with_name(f"{live.stem}.{label}.db")
            kept.touch(mode=0o600, exist_ok=False)
            # Byte for byte, as it may be damaged.
            for ending in ("", "-wal"):
                with suppress(FileNotFoundError):
                    shutil.copy2(f"{live}{ending}", f"{kept}{ending}")
            with suppress(AttributeError, PermissionError):  # For root, on a user's behalf.
                os.chown(copy, live.stat().st_uid, live.stat().st_gid)
        # SQLite would play the old log into the new file.
        for ending in ("-wal", "-shm"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
        copy.replace(live)
    return kept


def _require_unopened(file: Path) -> None:
    """With a log, every connection holds a lock for as long as it is open, even an idle one."""
    try:
        with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as probe:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise StorageError(_IN_USE) from None


@contextmanager
def _checked_copy(backup: Path, folder: Path | None) -> Iterator[Path]:
    """With any log that lies beside the backup folded in. The backup itself is only read."""
    with TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch, "restored.db")
        shutil.copyfile(backup, copy)
        copy.chmod(0o600)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        try:
            with closing(sqlite3.connect(copy)) as database:
                (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
                found = database.execute("SELECT version_num FROM alembic_version").fetchall()
        except sqlite3.OperationalError:
            found = []
        except sqlite3.DatabaseError as error:
            raise StorageError(f"{backup} is damaged: {error}. Nothing was changed.") from None
        _require_revision(backup, [revision for (revision,) in found])
        with copy.open("rb+") as file:
            os.fsync(file.fileno())
        yield copy


def _restore_postgres(
    url: URL, backup: Path, label: str, now: datetime, *, is_dump: bool
) -> Path | None:
    # A pooler keeps connections of its own, so behind one only the heartbeats can tell.
    is_pooled = is_pooled_by_transaction(url)
    if is_any_shard_at_work(url, now) if is_pooled else others_connected(url):
        raise StorageError(_IN_USE)
    with _script_of(backup) if is_dump else _checked_copy(backup, None) as checked:
        source = URL.create("sqlite", database=str(checked))
        if not is_dump:
            upgrade(source)
        kept = backup.with_name(f"{label}.{'db' if is_pooled else 'dump'}")
        with suppress(NoDatabase):
            back_up(url, kept)
        if is_dump:
            steps = ("-c", DROP_TABLES, "-f", str(checked), "-c", "RESET ALL")
            run_postgres_tool("psql", "-X", "-q1", "-v", "ON_ERROR_STOP=1", *steps, url=url)
        else:
            copy_database(source, url, lambda *_: None, replace=True)
    return kept if kept.exists() else None


@contextmanager
def _script_of(dump: Path) -> Iterator[Path]:
    """Writing it reads the whole dump, so damage shows before anything is dropped."""
    with TemporaryDirectory() as scratch:
        script, version = Path(scratch, "restore.sql"), Path(scratch, "version.sql")
        options = ("--clean", "--if-exists", "--no-owner", "--no-privileges")
        run_postgres_tool("pg_restore", *options, f"--file={script}", str(dump.absolute()))
        run_postgres_tool(
            "pg_restore", "-t", "alembic_version", f"--file={version}", str(dump.absolute())
        )
        _require_revision(dump, _REVISION_IN_A_DUMP.findall(version.read_text(encoding="utf-8")))
        yield script


def _require_revision(backup: Path, found: list[str]) -> None:
    if len(found) != 1 or not found[0].isdecimal():
        raise StorageError(_NOT_THE_BOTS.format(backup))
    require_known(found[0], f"The backup {backup}")
