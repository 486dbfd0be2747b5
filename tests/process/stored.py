"""Looking into a running bot's database."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from sqlalchemy import text

from bot.game.matches.match_id import MatchId
from bot.storage.engine.connections import open_engine
from bot.storage.engine.database import Transaction
from bot.storage.engine.urls import database_url
from bot.storage.matches import matches


class Stored:
    def __init__(self, url):
        self.url = str(url)
        self._engine = open_engine(database_url(self.url), "read")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._engine.dispose()

    def match(self, match_id):
        with self._engine.connect() as connection:
            return matches.load(Transaction(connection, datetime.now(UTC)), match_id)

    def rows(self, query, **parameters):
        with self._engine.connect() as connection:
            return connection.execute(text(query), parameters).all()

    def change(self, *statements):
        engine = open_engine(database_url(self.url), "migrate")
        with engine.begin() as connection:
            for statement in statements:
                connection.execute(text(statement))
        engine.dispose()

    @contextmanager
    def locked(self):
        """Hold SQLite's write lock, as another program might."""
        with closing(sqlite3.connect(self.url, isolation_level=None, timeout=60)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


def match_id_of(board):
    return int(MatchId.read(board.controls()[0]["custom_id"].split(":")[1]))
