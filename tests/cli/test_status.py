import json
import re
from datetime import UTC, datetime, timedelta

from typer.testing import CliRunner

from bot.cli import app
from bot.game.tournaments.plan import Choices
from bot.service.matches import challenges, endings
from bot.service.matches.challenges import ChosenTerms
from bot.service.tournaments import planning
from tests.service.table import BOB, CAROL, GUILD, HERE


def status(url, *options):
    return CliRunner().invoke(app, ["status", *options], env={"DATABASE_URL": url})


async def test_it_counts_the_play_and_names_nobody(table, database_url):
    table.now = datetime.now(UTC) - timedelta(days=2)
    for _ in range(2):
        await endings.resign(table.db, (await table.under_way()).id, BOB, True)
    await table.under_way()
    await challenges.challenge(table.db, HERE, CAROL, None, ChosenTerms())
    await planning.create(table.db, HERE, Choices())
    await table.sql(f"INSERT INTO joined_guilds (guild_id) VALUES ({GUILD})")

    usage = json.loads(status(database_url, "--json").stdout)
    assert usage.pop("database_bytes") > 100_000
    by_day = usage.pop("finished_by_day")
    assert (len(by_day), sum(by_day.values()), by_day[str(table.now.date())]) == (7, 2, 2)
    assert usage == {
        "servers": 1,
        "members": 3,
        "matches": {"running": 1, "challenges": 1, "finished": 2},
        "tournaments": {"running": 1, "finished": 0, "weekly": 0},
        "owed_posts": 1,
    }
    words = status(database_url).stdout
    assert "1 running, 1 waiting to be accepted, 2 finished" in words
    assert not re.search(r"\d{5}", words)


def test_it_makes_no_database(tmp_path):
    result = status(str(tmp_path / "battleship.db"))
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database" in result.stderr
