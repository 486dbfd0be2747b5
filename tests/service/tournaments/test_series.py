"""A weekly series, with no organiser there."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Pace
from bot.game.tournaments.plan import Choices
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Close
from bot.service.errors import Refusal
from bot.service.servers import admin, presence
from bot.service.tournaments import planning, series, steps, tournaments
from tests.service.table import CHANNEL, GUILD, HERE, ONE_SHARD
from tests.service.tournaments.directing import direct, fill

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")
FIRST = datetime(2026, 10, 23, 18, tzinfo=UTC)
WEEK, DAY = timedelta(weeks=1), timedelta(days=1)


async def begun(table, zone=UTC, **choices):
    table.now = FIRST - DAY
    weekly = Choices(is_weekly=True, **choices)
    return (await planning.create(table.db, HERE, weekly, Start(FIRST, zone))).id


async def cancel(table, cup):
    await tournaments.cancel(table.db, cup, GUILD)
    await direct(table.db, cup)


async def sweep_at(table, moment):
    """Returns the night that this opened or skipped."""
    table.now = moment
    for guild_id in (await steps.due(table.db, ONE_SHARD)).series_in:
        if cup := await series.open_night(table.db, guild_id):
            return await direct(table.db, cup)
    return None


# Berlin's clocks go back on 25 October, and New York's on 1 November.
@only_sqlite
@pytest.mark.parametrize(
    ("given", "servers", "hours"),
    [
        (BERLIN, NEW_YORK, [19, 19]),
        (None, NEW_YORK, [18, 19]),
        (None, None, [18, 18]),
        (timezone(timedelta(hours=2)), BERLIN, [18, 18]),
    ],
)
async def test_it_opens_a_day_before_the_same_local_time(table, given, servers, hours):
    await admin.change_settings(table.db, GUILD, lambda was: replace(was, time_zone=servers))
    cup = await begun(table, given, pace=Pace.LIVE, rounds=3)
    plan = (await direct(table.db, cup)).plan
    for weeks, hour in enumerate(hours, start=1):
        await cancel(table, cup)
        start = (FIRST + weeks * WEEK).replace(hour=hour)
        assert await sweep_at(table, start - DAY - timedelta(seconds=1)) is None
        night = await sweep_at(table, start - DAY)
        assert (night.starts_at, night.plan, night.close) == (start, plan, None)
        cup = night.id


async def test_two_processes_open_one_night(table):
    await cancel(table, await begun(table))
    table.now = FIRST + WEEK - DAY
    opened = await asyncio.gather(
        *(series.open_night(d, GUILD) for d in (table.db, table.other_db))
    )
    assert opened.count(None) == 1
    assert await table.sql("SELECT count(*) FROM tournaments") == [(2,)]


@only_sqlite
@pytest.mark.parametrize("ends_in_time", [True, False])
async def test_another_tournament_may_come_between_and_a_clash_is_skipped(table, ends_in_time):
    await cancel(table, await begun(table))
    other = await planning.create(table.db, HERE, Choices())
    assert await sweep_at(table, FIRST + WEEK - DAY) is None
    if ends_in_time:
        await cancel(table, other.id)
    night = await sweep_at(table, FIRST + WEEK - timedelta(minutes=15))
    assert night.close is (None if ends_in_time else Close.CLASHED)
    assert (night.series.start.at, night.series.misses) == (FIRST + 2 * WEEK, 0)
    assert await steps.running_id(table.db, GUILD) == (night if ends_in_time else other).id


@only_sqlite
async def test_it_stops_after_three_nights_in_a_row_with_too_few(table):
    cup = await begun(table)
    for week, players in enumerate((2, 0, 3, 0, 2, 1)):
        cup = (await sweep_at(table, FIRST + week * WEEK - DAY)).id if week else cup
        await fill(table.db, cup, players)
        table.wait(days=1)
        if not (await direct(table.db, cup)).close:
            await cancel(table, cup)
    assert await series.find(table.db, GUILD) is None


@only_sqlite
async def test_nights_that_passed_while_the_bot_was_away_are_not_held(table):
    await cancel(table, await begun(table))
    assert await sweep_at(table, FIRST + 3 * WEEK + DAY) is None
    assert (await sweep_at(table, FIRST + 4 * WEEK - DAY)).starts_at == FIRST + 4 * WEEK
    assert await table.sql("SELECT count(*) FROM tournaments") == [(2,)]


@only_sqlite
async def test_a_change_is_for_one_night_unless_it_is_made_for_every_week(table):
    cup = await begun(table)
    await planning.change_terms(table.db, cup, GUILD, Choices(pace=Pace.LIVE))
    later = Start(FIRST + timedelta(hours=1), BERLIN)
    weekly = (await planning.move_start(table.db, cup, GUILD, later)).series
    assert (weekly.start.at, weekly.plan.terms.pace) == (FIRST + WEEK, Pace.BLITZ)
    weekly = (await planning.repeat_weekly(table.db, cup, GUILD)).series
    assert (str(weekly.night), weekly.plan.terms.pace) == ("2026-10-30 21:00:00+01:00", Pace.LIVE)


@only_sqlite
@pytest.mark.parametrize("cause", ["stopped", "channel deleted", "bot removed", "not allowed"])
async def test_nothing_opens_once_it_has_no_place(table, cause):
    await cancel(table, await begun(table))
    if cause == "stopped":
        await series.stop(table.db, GUILD)
    elif cause == "channel deleted":
        await presence.close_channel(table.db, GUILD, CHANNEL, Ending.CHANNEL_DELETED)
    elif cause == "bot removed":
        await presence.note_removed(table.db, GUILD)
    else:
        await admin.change_settings(table.db, GUILD, lambda was: replace(was, channel_ids=(5,)))
    await sweep_at(table, FIRST + WEEK - DAY)
    assert await steps.running_id(table.db, GUILD) is None
    assert await series.find(table.db, GUILD) is None


@only_sqlite
async def test_it_needs_a_time_and_a_server_has_one(table):
    with pytest.raises(Refusal, match="needs a time"):
        await planning.create(table.db, HERE, Choices(is_weekly=True))
    await cancel(table, await begun(table))
    with pytest.raises(Refusal, match="already has a weekly"):
        await begun(table)
    assert await steps.running_id(table.db, GUILD) is None
