from datetime import UTC, date, datetime

import pytest

from bot.game.records import Measure
from bot.service.errors import Refusal
from bot.service.puzzles import daily
from bot.service.records import leaderboards, stats
from bot.service.servers import admin
from bot.storage import puzzles
from tests.service.table import ALICE, GUILD

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def finish(table, day, guild_id=GUILD, user_id=ALICE):
    """Only the last shot is really fired."""

    def all_but_one(tx):
        *fired, last = puzzles.load(tx, day).fleet.ship_at
        puzzles.save_attempt(tx, user_id, day, fired, None)
        return len(fired), str(last)

    return await daily.fire(table.db, user_id, day, *await table.db.write(all_but_one), guild_id)


async def play(table, guild_id=GUILD, user_id=ALICE):
    attempt = await daily.open_puzzle(table.db, user_id, guild_id, resume=False)
    if attempt.position.is_finished:
        return attempt
    return await finish(table, attempt.day, guild_id, user_id)


async def longest(table, period, guild_id=GUILD):
    page = await leaderboards.page(table.db, guild_id, ALICE, Measure.STREAK, period)
    return page.own and page.own[1].streak


async def current(table, guild_id=GUILD):
    return (await stats.of_member(table.db, ALICE, guild_id)).daily_streak


@on_sqlite
@pytest.mark.parametrize(("hours", "streak"), [(26, 2), (47.9, 2), (48, 1)])
async def test_one_missed_day_is_forgiven_within_48_hours(table, hours, streak):
    table.now = datetime(2026, 3, 2, 23, tzinfo=UTC)
    await play(table)
    table.wait(hours=hours)
    assert await current(table) == streak - 1
    assert (await play(table)).streak == streak
    assert await current(table) == await longest(table, "all") == streak


@on_sqlite
async def test_attempts_with_no_time_keep_their_streak_and_are_not_forgiven(table):
    for hours in (24, 40):
        await play(table)
        await table.sql("UPDATE attempts SET finished_at = NULL")
        table.wait(hours=hours)
    assert (await play(table)).streak == 1
    assert (await daily.attempt_of(table.db, ALICE, date(2026, 3, 31))).streak == 2


async def test_months_and_seasons_count_only_their_own_days(table):
    for _ in range(2):
        await play(table)
        table.wait(days=1)
    await play(table)
    table.wait(minutes=1)
    await admin.start_season(table.db, GUILD, 2)
    await play(table)
    assert await longest(table, "season-2") is None
    table.wait(days=1)
    await play(table)
    periods = ("all", "2026-03", "month", "season-1", "season-2")
    assert [await longest(table, period) for period in periods] == [4, 1, 3, 3, 1]


@on_sqlite
async def test_a_puzzle_finished_late_in_a_dm_joins_the_runs_on_either_side(table):
    await play(table)
    table.wait(days=1)
    left = await daily.open_puzzle(table.db, ALICE, None)
    table.wait(days=1)
    await play(table)
    assert (await finish(table, left.day, None)).streak == 3
    assert await current(table) == await longest(table, "all") == 3


async def test_removed_results_do_not_come_back_and_other_servers_keep_theirs(table):
    for _ in range(2):
        table.wait(days=1)
        day = (await play(table)).day
    await admin.remove_results(table.db, GUILD, ALICE)

    assert (await play(table)).is_removed
    assert await daily.scores_in(table.db, GUILD, day) == []
    assert (await longest(table, "all"), await current(table)) == (None, 0)
    with pytest.raises(Refusal, match="admin removed"):
        await daily.to_share(table.db, ALICE, day, GUILD)

    table.wait(days=1)
    assert [(await play(table, guild)).streak for guild in (GUILD, GUILD + 1)] == [1, 3]
    assert [await longest(table, "all", guild) for guild in (GUILD, GUILD + 1)] == [1, 3]
