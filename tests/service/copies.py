"""A long history, made by copying one real match."""

import sqlite3
from contextlib import closing


def multiply_first_match(path, total):
    with closing(sqlite3.connect(path)) as database, database:
        for table, key in (("matches", "id"), ("players", "match_id"), ("shots", "match_id")):
            names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join("copy" if name == key else name for name in names)
            database.execute(
                "WITH RECURSIVE copies(copy) AS"
                " (SELECT 2 UNION ALL SELECT copy + 1 FROM copies WHERE copy < ?)"
                f" INSERT INTO {table} SELECT {values}"
                f" FROM copies CROSS JOIN {table} WHERE {key} = 1",
                [total],
            )
