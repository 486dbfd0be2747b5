"""Getting an erased id out of SQLite's files, and not only out of its tables.

`secure_delete` zeroes a deleted row, but two kinds of copy outlive it: old pages in the
write-ahead log, and what a row leaves in a page's unused space when it is moved to another page.
VACUUM would clear the second kind, but it holds the only writer until it has copied everything.
"""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

from sqlalchemy import Table

from bot.storage.engine.database import Database, Transaction
from bot.storage.engine.urls import is_sqlite
from bot.storage.schema import tables_with

_ROWS_AT_ONCE = 500
# Writers wait while the log waits for its readers, so each try is short.
_WAIT_SECONDS = 0.05
_TRIES = 10
_ABSENT = 3
_SEARCH = f"""
import sys
wanted, tail = sys.stdin.buffer.read(), b""
with open(sys.argv[1], "rb") as file:
    while block := file.read(2**20):
        if wanted in tail + block:
            sys.exit()
        tail = block[-len(wanted):]
sys.exit({_ABSENT})
"""


async def clear(db: Database, user_id: int | None) -> bool:
    """Of this erased member, or of all. False if a long reader, such as a backup, is in the way."""
    if not is_sqlite(db.url):
        return True
    path = str(db.url.database)
    if not await asyncio.to_thread(_empty_the_log, path):
        return False
    if user_id is not None and await asyncio.to_thread(_is_absent, path, user_id):
        return True
    for table in tables_with("user_id"):
        await _rewrite(db, table)
    return await asyncio.to_thread(_empty_the_log, path)


def _empty_the_log(path: str) -> bool:
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as file:
        for _ in range(_TRIES):
            # The first does the copying, and holds up nobody.
            file.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            [(is_blocked, _, _)] = file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not is_blocked:
                return True
    return False


def _is_absent(path: str, user_id: int) -> bool:
    """In another process: closing the file in this one would drop SQLite's locks on it."""
    stored = user_id.to_bytes(8).lstrip(b"\0")
    search = [sys.executable, "-I", "-S", "-c", _SEARCH, path]
    try:
        return subprocess.run(search, input=stored, check=False).returncode == _ABSENT
    except OSError:
        return False


async def _rewrite(db: Database, table: Table) -> None:
    """Moves every row and index entry to a fresh page. The old ones are zeroed as they empty."""
    last, indexes = await db.read(partial(_extent, table=table.name))
    keys = (key for other in table.metadata.sorted_tables for key in other.foreign_keys)
    # Moving a row would delete whatever refers to it.
    moved = last if any(key.references(table) for key in keys) else 0
    while moved < last:
        moved = await db.write(partial(_move_rows, table=table.name, after=moved, last=last))
    for index in indexes:
        await db.write(partial(_reindex, index=index))


def _extent(tx: Transaction, table: str) -> tuple[int, list[str]]:
    run = tx.connection.exec_driver_sql
    indexes = run(
        "SELECT list.name FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info"
        " WHERE info.name = 'user_id'",
        (table,),
    ).scalars()
    return run(f"SELECT max(rowid) FROM {table}").scalar() or 0, list(indexes)


def _move_rows(tx: Transaction, table: str, after: int, last: int) -> int:
    """To the end of the table. Returns the last rowid that was moved."""
    run = tx.connection.exec_driver_sql
    some = f"FROM {table} WHERE rowid > ? AND rowid <= ?"
    batch = f"SELECT rowid AS id {some} ORDER BY rowid LIMIT {_ROWS_AT_ONCE}"
    until: int = run(f"SELECT max(id) FROM ({batch})", (after, last)).scalar() or last
    if rows := [tuple(row) for row in run(f"SELECT * {some} ORDER BY rowid", (after, until))]:
        run(f"DELETE {some}", (after, until))
        run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
    return until


def _reindex(tx: Transaction, index: str) -> None:
    tx.connection.exec_driver_sql(f"REINDEX {index}")
