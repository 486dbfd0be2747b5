"""What e766009 owed, or was posting as it stopped, goes into the ledger and is posted once."""

from copy import copy

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli import app
from tests.released.record import E766009
from tests.released.test_database import engine  # noqa: F401

KNOCKOUT, SWISS = 4069772420554180, 98477481429142
GUILD, GAMES = E766009.facts["guild"], E766009.facts["channels"]["games"]
((SHARER,),) = E766009.recorded("SELECT user_id FROM attempt_shares")
((REPLAY,),) = E766009.recorded("SELECT message_id FROM replays")
((NEWS,),) = E766009.recorded("SELECT announcements_id FROM guilds")
THEN = 1767225700000


@pytest.fixture
def release():
    owing = copy(E766009)
    owing.dump += f"""
        UPDATE tournaments SET is_end_told = 0, due_at = {THEN} WHERE id = {KNOCKOUT};
        UPDATE tournaments SET told_round = 1 WHERE id = {SWISS};
        UPDATE pairings SET is_told = 0 WHERE tournament_id = {SWISS} AND round = 2 AND number > 0;
        INSERT INTO announcements VALUES ({GUILD}, 'season', '1', {THEN}, {THEN}, 1, {THEN});
        INSERT INTO attempt_shares VALUES ({SHARER}, '2026-01-01', 0, {THEN + 120_000});
    """
    return owing


def test_each_row_has_its_place_in_the_ledger(engine, database_url):  # noqa: F811
    with engine.begin() as connection:
        connection.execute(text(f"INSERT INTO replays VALUES (3, {SHARER}, {THEN}, 5, NULL)"))
    result = CliRunner().invoke(app, ["db", "upgrade"], env={"DATABASE_URL": database_url})
    assert result.exit_code == 0, result.output
    columns = "kind, subject, guild_id, user_id, channel_id, sent_at IS NOT NULL, message_id"
    with engine.connect() as connection:
        rows = {tuple(row) for row in connection.execute(text(f"SELECT {columns} FROM posts"))}
        idle = text("SELECT id FROM tournaments WHERE due_at IS NULL")
        assert connection.execute(idle).all() == []
    assert rows == {
        ("daily", "2026-01-01", GUILD, 0, None, False, None),
        ("month", "2026-01-01", GUILD, 0, None, False, None),
        ("season", "1", GUILD, 0, NEWS, True, None),
        ("share", "2026-01-01", GUILD, SHARER, None, False, 0),
        ("share", "2026-01-01", 0, SHARER, None, True, None),
        ("replay", "3", GUILD, 0, GAMES, True, REPLAY),
        ("replay", "3", 0, SHARER, 5, True, None),
        ("end", str(KNOCKOUT), GUILD, 0, None, True, None),
        ("news", f"{SWISS} start 2", GUILD, 0, None, True, None),
        ("call", f"{SWISS} 11", GUILD, 0, None, True, None),
    }


async def test_each_that_was_owed_is_posted_once(upgraded):
    for _ in range(2):
        await upgraded.world.wait(70)
        await upgraded.world.restart(down_for=600)
    owed = ("The last one afloat", "has a bye", "place your fleets and", "podium for season 1")
    # The call was to a match whose board, in its thread, has mentioned both players already.
    assert [sum(words in post for post in upgraded.posts()) for words in owed] == [1, 1, 0, 1]
    assert not upgraded.world.sql("SELECT 1 FROM posts WHERE kind = 'call'")
