"""What was recorded from the released commit."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

PROJECT = Path(__file__).parents[2]
_FOLDER = Path(__file__).with_name("d34ab9d")

FACTS = json.loads((_FOLDER / "facts.json").read_text(encoding="utf-8"))
DUMP = (_FOLDER / "database.sql").read_text(encoding="utf-8")


def restore(path, dump=DUMP):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump)
    return path


def recorded(query, *values):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(DUMP)
        return connection.execute(query, values).fetchall()
