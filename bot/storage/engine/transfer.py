"""Copies every row to another database, of either kind, and checks the copy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from hashlib import blake2b
from os import path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Row, Table, func, select
from sqlalchemy.exc import DBAPIError

from bot.errors import StorageError
from bot.storage.engine.connections import storage_error
from bot.storage.engine.inspection import check_integrity, snapshot
from bot.storage.engine.upgrade import migrating, require_current, upgrade_on
from bot.storage.engine.urls import file_of, is_sqlite, shown
from bot.storage.schema import metadata

TARGET = "the copy's URL"
DROP_TABLES = f"DROP TABLE IF EXISTS alembic_version, {', '.join(metadata.tables)} CASCADE"
_ROWS_AT_ONCE = 2000
_sqlite_sequence = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))

Rows = Sequence[Row[*tuple[Any, ...]]]
# Told the stage, and how many rows of how many have been through it.
Progress = Callable[[str, int, int], None]


def copy_database(
    source_url: URL, target_url: URL, progress: Progress, *, replace: bool = False
) -> int:
    """Returns the number of rows. The copy is committed only once it has been read back.

    With `replace`, the bot's tables in a PostgreSQL target are dropped, in the same transaction.
    """
    with ExitStack() as reading:
        source = reading.enter_context(snapshot(source_url))
        require_current(source)
        check_integrity(source_url, source)
        tables = metadata.sorted_tables
        total = sum(source.scalar(select(func.count()).select_from(t)) or 0 for t in tables)
        last_ids = {t: _last_id(source, t) for t in tables if t.autoincrement_column is not None}
        with _empty_target(target_url, replace) as target:
            written = dict.fromkeys(tables, 0)
            done = 0
            for table in tables:
                for rows in _batches(source, source_url, table, "DATABASE_URL"):
                    _insert(target, table, rows)
                    written[table] += _digest(rows)
                    progress("Copying", done := done + len(rows), total)
            reading.close()  # PostgreSQL would end it for idling through a long verification.
            for table, last_id in last_ids.items():
                _continue_ids_after(target, table, last_id)
            done = 0
            for table in tables:
                found = 0
                for rows in _batches(target, target_url, table, TARGET):
                    found += _digest(rows)
                    progress("Verifying", done := done + len(rows), total)
                if found != written[table]:
                    raise StorageError(f"The copy of the table {table} differs, so none was kept.")
    return total


@contextmanager
def _empty_target(url: URL, replace: bool) -> Iterator[Connection]:
    is_new_file = is_sqlite(url) and not path.lexists(file_of(url))
    try:
        with migrating(url, TARGET) as target:
            if replace:
                target.exec_driver_sql(DROP_TABLES)
            for name in set(sa.inspect(target).get_table_names()) - {"alembic_version"}:
                if target.scalar(select(1).select_from(sa.table(name)).limit(1)):
                    raise StorageError(
                        f"The database at {shown(url)} is not empty, and was left untouched. "
                        "Copy to a new one."
                    )
            upgrade_on(target)
            yield target
    except BaseException:
        if is_new_file:
            with suppress(OSError):
                file_of(url).unlink()
        raise


def _batches(connection: Connection, url: URL, table: Table, name: str) -> Iterator[Rows]:
    # In order of key, so that a row which refers to an earlier one of its table comes after it.
    query = select(table).order_by(*table.primary_key)
    try:
        with connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}) as rows:
            yield from rows.partitions(_ROWS_AT_ONCE)
    except DBAPIError as error:
        raise storage_error(url, error, name) from error
    except (ValueError, TypeError) as error:
        raise StorageError(f"The table {table} ({name}) holds a damaged value.") from error


def _insert(target: Connection, table: Table, rows: Rows) -> None:
    # Left to itself, a JSON column would store a missing value as the text "null".
    columns = [
        sa.column(
            c.name,
            sa.JSON(none_as_null=bool(c.nullable)) if isinstance(c.type, sa.JSON) else c.type,
        )
        for c in table.columns
    ]
    names = [column.name for column in columns]
    values = [dict(zip(names, row, strict=True)) for row in rows]
    target.execute(sa.table(table.name, *columns).insert(), values)


def _digest(rows: Rows) -> int:
    """A sum, because the two kinds of database sort text differently."""
    return sum(int.from_bytes(blake2b(repr(tuple(row)).encode()).digest()) for row in rows)


def _last_id(connection: Connection, table: Table) -> int:
    """The highest ever given out. Buttons carry ids, so a deleted row's must not come back."""
    highest = connection.scalar(select(func.max(table.autoincrement_column)))
    if connection.dialect.name == "sqlite":
        counter = select(_sqlite_sequence.c.seq).where(_sqlite_sequence.c.name == table.name)
    else:
        counter = select(func.pg_sequence_last_value(_sequence(table)))
    return max(highest or 0, connection.scalar(counter) or 0)


def _continue_ids_after(target: Connection, table: Table, last_id: int) -> None:
    if not last_id:
        return
    if target.dialect.name != "sqlite":
        target.execute(select(func.setval(_sequence(table), sa.literal(last_id, sa.BigInteger))))
    elif table.dialect_options["sqlite"]["autoincrement"]:
        target.execute(_sqlite_sequence.delete().where(_sqlite_sequence.c.name == table.name))
        target.execute(_sqlite_sequence.insert().values(name=table.name, seq=last_id))


def _sequence(table: Table) -> sa.ColumnElement[Any]:
    assert table.autoincrement_column is not None
    return func.pg_get_serial_sequence(table.name, table.autoincrement_column.name)
