"""Revision 0015 carries over what a running match had stored for its next moment."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest
from alembic import command
from sqlalchemy import MetaData, text

from bot.game.fleet import random_fleet
from bot.game.matches.match import Match
from bot.game.matches.stages import Occasion
from bot.game.rules import RULE_SETS
from bot.storage.codec import encode_fleet
from bot.storage.engine import urls
from bot.storage.engine.connections import open_engine
from bot.storage.engine.database import Database
from bot.storage.engine.upgrade import alembic_config, upgrade
from bot.storage.matches import matches
from tests.released.record import E766009, restore

# Those that there were at the time.
RULES = [
    "classic",
    "salvo",
    "blind-salvo",
    "sea-battle",
    "sea-battle-9",
    "sea-battle-8",
    "classic-apart",
]
SEAT = {"draft_number": 0, "dm_closed": False, "hints_used": 1, "shots": 0, "hits": 0}
MATCH = {"channel_id": 1, "pace": "slow", "hints": "3", "created_at": 0, "version": 0}
MATCH |= {"stage": "firing", "clock_started_at": 1000, "deadline": 9000}


class Before:
    """A database at 0014."""

    def __init__(self, url):
        self.url, self.engine = url, open_engine(urls.database_url(url), "migrate")
        self.ids, self.metadata = [], MetaData()
        with self.engine.begin() as connection:
            command.upgrade(alembic_config(connection), "0014")
            self.metadata.reflect(connection, only=["matches", "players", "shots"])

    def store(self, game, seats=({}, {}), **columns):
        self.ids.append(match_id := len(self.ids) + 1)
        match = MATCH | {"id": match_id, "rules": game.rules.name, "first_seat": game.first}
        seat = SEAT | {"match_id": match_id, "ready": "stage" not in columns}
        tables = self.metadata.tables
        with self.engine.begin() as connection:
            connection.execute(tables["matches"].insert(), match | columns)
            for n, fleet in enumerate(game.fleets):
                own = {"seat": n, "user_id": n + 1, "fleet": encode_fleet(fleet)}
                connection.execute(tables["players"].insert(), seat | own | seats[n])
            if shots := [
                {"match_id": match_id, "number": number, "seat": by, "cell": str(shot.cell)}
                for number, (by, shot) in enumerate(game.shots_since(0), start=1)
            ]:
                connection.execute(tables["shots"].insert(), shots)

    async def upgraded(self):
        db = Database(self.url, lambda: datetime(2026, 4, 1, tzinfo=UTC))
        upgrade(db.url)
        found = await db.read(lambda tx: matches.load_all(tx, self.ids))
        await db.close()
        return found


@pytest.fixture
def before(database_url):
    before = Before(database_url)
    yield before
    before.engine.dispose()


def moves(rules="classic"):
    """A match after each shot but the last. Most shots hit, so that salvos shrink."""
    random, rules = Random(rules), RULE_SETS[rules]
    game = Match.of((random_fleet(rules, random), random_fleet(rules, random)), first=1)
    while game.winner is None:
        yield game
        cells = game.positions[game.turn].open_cells
        ships = [cell for cell in cells if cell in game.fleets[1 - game.turn].ship_at]
        game = game.fire(random.choice(ships if random.random() < 0.7 else cells))


async def test_a_pending_ping_keeps_its_occasion(before):
    first, _, third, *_ = moves()
    before.store(first, remind_at=2000, stage="placing")
    before.store(first, remind_at=1000)
    before.store(first, remind_at=2000)
    before.store(first, ({}, {"overrun_move": 0}), remind_at=1000)
    before.store(third, ({}, {"overrun_move": 2}), remind_at=1000)
    before.store(third, ({}, {"overrun_move": 2}), remind_at=2000)
    before.store(third, ({"overrun_move": 1}, {}), remind_at=1000)
    before.store(third)
    assert [
        (match.clock.occasion, [seat.number for seat in match.seats if seat.had_overtime])
        for match in await before.upgraded()
    ] == [
        (Occasion.PLACING, []),
        (Occasion.FIRING_BEGINS, []),
        (Occasion.TURN, []),
        (Occasion.OVERTIME, [1]),
        (Occasion.OVERTIME, [1]),
        (Occasion.TURN, [1]),
        (Occasion.TURN_BEGINS, [0]),
        (None, []),
    ]


async def test_an_aimed_row_goes_to_the_player_to_move_alone(before):
    for rules in RULES:
        for game in list(moves(rules))[::2]:
            before.store(game, aimed_row=0)
    for match in await before.upgraded():
        assert (match.aimed_row, match.seats[1 - match.game.turn].aimed_row) == (0, None)


async def test_a_hint_just_taken_is_still_the_current_one_and_an_older_is_not(before):
    game = list(moves())[5]
    before.store(game, ({"hinted_move": 5}, {"hinted_move": 4}))
    (match,) = await before.upgraded()
    assert [(s.hinted_shot, game.fired_by(s.number)) for s in match.seats] == [(2, 2), (2, 3)]


def test_an_unreadable_match_does_not_stop_the_upgrade(before):
    game = list(moves("salvo"))[3]
    before.store(game, ({"fleet": "nonsense"}, {"fleet": "nonsense"}), aimed_row=1)
    before.store(game, ({"fleet": None}, {"fleet": None}), aimed_row=1)
    upgrade(before.engine.url)
    with before.engine.connect() as connection:
        assert set(connection.scalars(text("SELECT aimed_row FROM players"))) == {None}


async def test_a_downgrade_puts_them_back(before):
    before.store(list(moves())[5], ({"hinted_move": 5, "overrun_move": 5}, {}), aimed_row=3)
    await before.upgraded()
    stored = "SELECT aimed_row, hinted_move, overrun_move FROM matches, players ORDER BY seat"
    with before.engine.begin() as connection:
        command.downgrade(alembic_config(connection), "0014")
        assert connection.execute(text(stored)).all() == [(3, 5, 5), (3, None, None)]


def test_the_rebuilt_table_keeps_its_indexes_and_the_ids_of_matches_deleted_before(tmp_path):
    path = restore(tmp_path / "released.db", E766009.dump)
    indexes = "SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'matches'"
    with closing(sqlite3.connect(path)) as file, file:
        for table, key in (("players", "match_id"), ("matches", "id")):
            file.execute(f"DELETE FROM {table} WHERE {key} = 19")
        released = set(file.execute(indexes))
    upgrade(urls.database_url(str(path)))
    with closing(sqlite3.connect(path)) as file:
        counts = file.execute("SELECT name, seq FROM sqlite_sequence WHERE name LIKE '%matches%'")
        assert counts.fetchall() == [("matches", 19)]
        assert set(file.execute(indexes)) >= released
