"""What was recorded from each released commit."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

PROJECT = Path(__file__).parents[2]


class Release:
    def __init__(self, commit):
        folder = Path(__file__).with_name(commit)
        self.commit = commit
        self.facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
        self.dump = (folder / "database.sql").read_text(encoding="utf-8")

    def __str__(self):
        return self.commit

    def recorded(self, query, *values):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(self.dump)
            return connection.execute(query, values).fetchall()


D34AB9D, E766009 = RELEASES = Release("d34ab9d"), Release("e766009")


def restore(path, dump=D34AB9D.dump):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump)
    return path
