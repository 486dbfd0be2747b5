"""Picking a start, and answering the questions that a typed one raises."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.chat.features.start_picker.screens import Picker
from bot.chat.ui.control_ids import Control
from bot.game.matches.terms import Pace
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import MOST_ROUNDS, Choices
from bot.game.tournaments.start import Start
from bot.words import ENGLISH
from tests.chat.tournaments.cup import Cup
from tests.chat.world import controls, labels, private, text

TOKYO, BERLIN = ZoneInfo("Asia/Tokyo"), ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 3, 12, tzinfo=UTC)


@pytest.fixture
def cup(world):
    return Cup(world)


def options(message, placeholder):
    (menu,) = (each for each in controls(message) if each.get("placeholder") == placeholder)
    return {option["label"]: option["value"] for option in menu["options"]}


async def pick(cup, message, placeholder, label):
    value = options(message, placeholder)[label]
    return await cup.world.choose(cup.organiser, message, placeholder, value)


def tomorrow_at(world, hour, minute, zone):
    day = world.env.now().astimezone(zone).date() + timedelta(1)
    return datetime.combine(day, time(hour, minute), zone)


async def test_a_refusal_loses_neither_the_text_nor_the_other_options(world, cup):
    typed = {"rules": "salvo", "pace": "live", "rounds": 2, "repeat": "weekly"}
    asked = (
        await world.slash(cup.organiser, "tournament", starts="tomorrow 10:30", **typed)
    ).response
    await pick(cup, asked, "Time zone", "Tokyo (UTC+9)")
    evening = tomorrow_at(world, 22, 30, TOKYO)
    assert "morning or evening" in text(asked) and f"<t:{evening.timestamp():.0f}:F>" in text(asked)
    assert world.sql("SELECT * FROM tournaments") == []

    press = controls(asked)[1]["custom_id"]
    assert "Manage Events" in private(await world.press_id(world.alice, asked, press))
    await world.click(cup.organiser, asked, labels(asked)[1])
    made = await cup.stored()
    assert (made.starts_at, made.zone, made.is_weekly) == (evening, TOKYO, True)
    assert (made.terms.rules.name, made.terms.pace, made.plan.rounds) == ("salvo", "live", 2)
    assert "Join" in labels(await cup.message()) and controls(asked) == []

    assert "already has" in private(await world.press_id(cup.organiser, asked, press))
    assert len(world.public_messages()) == 1


async def test_manage_moves_the_start_and_keeps_the_entrants(world, cup):
    await cup.open()
    panel = (await cup.press(cup.organiser, "Manage")).response
    picker = (await world.click(cup.organiser, panel, "Start time")).response
    unknown = await world.fill_in(cup.organiser, picker, "Another place", "Atlantis")
    assert "“Atlantis”" in private(unknown)
    await world.fill_in(cup.organiser, picker, "Another place", "Brasil")
    await pick(cup, picker, "Time zone", "Cuiabá (UTC-4)")
    meant = tomorrow_at(world, 19, 45, ZoneInfo("America/Cuiaba"))
    await pick(cup, picker, "Day", f"{meant:%A} {meant.day} {meant:%B}")
    await pick(cup, picker, "Hour", "Hour: 19")
    await pick(cup, picker, "Minutes", "Minutes: 45")
    assert (await cup.stored()).starts_at is None

    (press,) = (c["custom_id"] for c in controls(picker) if c.get("label") == "Use this time")
    assert "Manage Events" in private(await world.press_id(world.alice, picker, press))
    await world.click(cup.organiser, picker, "Use this time")
    moved, posts = await cup.stored(), len(world.public_messages())
    assert (moved.starts_at, moved.zone, len(moved.present)) == (meant, meant.tzinfo, 3)
    await world.press_id(cup.organiser, picker, press)
    assert len(world.public_messages()) == posts


async def test_a_reading_that_has_passed_by_the_press_is_refused(world, cup):
    asked = (await world.slash(cup.organiser, "tournament", starts="in 2")).response
    await world.skip(minutes=3)
    assert "has passed" in private(await world.click(cup.organiser, asked, "In 2 mins"))
    assert world.sql("SELECT * FROM tournaments") == []


async def test_a_servers_zone_serves_a_time_that_names_none(world, cup):
    admin = world.join("admin", manage_guild=True)
    page = (await world.slash(admin, "settings")).response
    await world.click(admin, page, "Language and time")
    await world.fill_in(admin, page, "Another place", "Australia")
    assert "several time zones" in text(page) and world.sql("SELECT time_zone FROM guilds") == []
    await world.fill_in(admin, page, "Another place", "Япония")
    await world.slash(cup.organiser, "tournament", starts="tomorrow 20:00")
    assert (await cup.stored()).starts_at == tomorrow_at(world, 20, 0, TOKYO)
    await world.click(admin, page, "No time zone")
    assert world.sql("SELECT time_zone FROM guilds") == [(None,)]


def test_the_pages_of_days_reach_every_day_that_a_start_may_have():
    picker, local, seen = Picker("x", NOW), datetime(2027, 3, 3, 20, tzinfo=BERLIN), set()
    for _page in range(3):
        days = picker.time_screen(local).rows[0][0].options
        assert len(days) <= 25
        seen |= {value for value, _label in days}
        local = datetime.strptime(days[-1][0], "%y%m%d%H%M").replace(tzinfo=BERLIN)
    assert sorted(seen) == [f"{NOW + timedelta(ahead):%y%m%d}2000" for ahead in range(61)]


def test_a_time_that_has_passed_cannot_be_taken_and_a_skipped_one_shows_what_it_becomes():
    picker = Picker("x", NOW)
    assert not picker.time_screen(datetime(2027, 3, 3, 9, tzinfo=BERLIN)).rows[-1][0].enabled
    assert "03:30" in str(picker.time_screen(datetime(2027, 3, 28, 2, 30, tzinfo=BERLIN)).heading)


def test_the_two_readings_of_a_repeated_hour_have_different_buttons():
    first = datetime(2027, 10, 31, 0, 30, tzinfo=UTC)
    readings = [Start(first, BERLIN), Start(first + timedelta(hours=1), BERLIN)]
    buttons = Picker("x", NOW).readings_screen("", readings, None).rows[0]
    assert [ENGLISH.say(each.label)[-10:] for each in buttons] == [":30 · CEST", "2:30 · CET"]


def test_the_longest_options_zone_and_text_fit_in_an_id():
    rules = RULE_SETS[max(RULE_SETS, key=len)]
    choices = Choices(max(Format, key=len), rules, max(Pace, key=len), MOST_ROUNDS, True)
    picker = Picker(f"{Control.SIGN_UP};{choices.written}", NOW)
    zone = ZoneInfo(max(available_timezones(), key=len))
    screens = [
        picker.time_screen(NOW.astimezone(zone)),
        *(
            picker.readings_screen("x" * n, [Start(NOW, z)], None)
            for n in (50, 200)
            for z in (zone, None)
        ),
        *(picker.zone_screen("x" * n, ()) for n in range(40, 60)),
    ]
    assert max(len(c.custom_id) for each in screens for row in each.rows for c in row) <= 100
