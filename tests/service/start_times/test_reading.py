import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

import pytest
from babel.dates import format_datetime
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.tournaments.start import zone_written_as
from bot.languages import NAMES, TRANSLATED
from bot.service.errors import Refusal
from bot.service.start_times.reading import UnclearStart, read_start
from tests.languages.catalogues import read
from tests.service.start_times import foreign_times

NOW = datetime(2027, 3, 3, 12, tzinfo=UTC)  # A Wednesday, before the clocks go forward.
READ = {
    "03-03 12:30": ["30m", "in 30 minutes", "In half an hour.", "+30 min", "0.5h", "０,５ h"],
    "03-03 13:30": ["1h30", "in 1h 30m", "1 hour and 30 mins", "1 hour, 30 minutes from now"],
    "03-05 12:00": ["2d", "in 2 days", "friday noon UTC", "<t:1804248000:F>", "1804248000"],
    "03-03 19:00": [
        *("19:00 UTC", "7pm GMT", "7 P.M. utc", "20:00 UTC+1", "20:00 +01:00", "20h00 CET"),
        *("at 20.00 Europe/Berlin", "2pm ET", "2:00pm EST", "today 2pm New York time"),
        *("14:00 UTC−5", "14:00-0500", "16:00 São Paulo", "\u200b`19:00\u00a0(UTC)`", "UTC 19:00"),
        *("2027-03-03T19:00:00Z", "2027-03-03T20:00:00.000+01:00", "wed 7pm uk", "3/3 19:00 utc"),
        *("tomorrow 00:30 UTC+5:30", "04:00 Tokyo", "11am America/Los_Angeles"),
    ],
    "03-04 08:00": ["08:00 UTC", "8am utc", "thursday at 8am UTC", "4th of March, 08:00 UTC"],
    "03-10 11:00": ["wednesday 11am UTC", "Wed, Mar 10 2027 11am UTC"],
    "03-04 03:30": ["tonight at 10:30 ET", "10:30 this evening ET", "10:30 at night Eastern"],
    "03-04 15:30": ["tomorrow morning 10:30 ET", "10:30 am 4 March ET", "2027-03-04 10:30-05:00"],
    "03-05 19:30": ["friday 1930 UTC", "fri - 730pm UTC", "friday the 5th at 2:30pm UTC-5"],
    "03-04 01:00": ["8pm Eastern Standard Time", "eight pm US/Eastern", "5pm PST", "10am KST"],
    "03-04 12:00": ["12 noon UTC", "thurs at noon UTC", "tomorrow 13:00 Germany"],
    "04-10 19:00": ["10 April 20:00 WEST", "10 April 8pm BST", "10 April 7pm GMT"],
    "03-20 00:00": ["march 19 8pm EDT", "19.03.2027 20:00 ET", "20.03. 00:00 UTC", "3/20 12am UTC"],
}
REFUSED = {
    "time zone": ["20:00", "tomorrow 8pm", "2027-03-04 20:00", "20h30", "friday at 10:30"],
    "a wait or a time": ["8", "in 30", "2000"],
    "morning or evening": ["8:30 UTC", "10:30 Berlin", "wednesday 11:00 UTC", "1030 ET"],
    "several time zones": ["8pm CST", "20:00 IST"],
    "day or the month first": ["03/04 20:00 UTC", "4.3.2027 20:00 UTC", "04.03 20:00 UTC"],
    "is on EDT, not EST": ["20 March 8pm EST"],
    "clocks change": ["2027-03-14 02:30 New York"],
    "Midnight": ["friday midnight UTC"],
    "different weeks": ["next friday 8pm UTC"],
    "day of the week": ["friday 4 march 8pm UTC"],
    "has passed": ["today 11am UTC", "0m", "2026-03-04 20:00 UTC", "<t:5>"],
    "at most 60 days": ["in 9 weeks", "1 March 20:00 UTC"],
    "time to join": ["now"],
    "can't read": [
        *("25:00 UTC", "13pm UTC", "30 feb 20:00 UTC", "20:00 UTC+15", "20:00 CET+1", "in hours"),
        *(
            "-30m",
            "-20 UTC",
            "8pm-10",
            "8pm UTC EST",
            " ",
            "2 hours ago",
            "friday saturday 8pm UTC",
        ),
        *("8-10pm UTC", "20:00-21:00", "10:00-12:00", "in 1 minute" + " " * 200),
    ],
    "time of day too": ["tomorrow", "friday evening UTC", "20 March UTC", "20.03 UTC"],
    "part of the day": ["8am tonight ET", "20:00 in the morning UTC"],
    "“Atlantis”": ["8pm Atlantis"],
    "“soon”": ["soon"],
    "“months”": ["in 2 months"],
    "“or”": ["20:00 UTC or 21:00"],
    "“\u1715”": ["8pm \u1715 UTC"],
    "x00": ["8pm\0UTC"],
    "“North”": ["20:00 North"],
    "“christmas”": ["christmas 8pm"],
}
BERLIN = ZoneInfo("Europe/Berlin")
# What is offered for each, in a server that keeps Berlin's time.
ASKED = {
    "10:30": ["03-03 21:30", "03-04 09:30"],
    "19h30min": ["03-03 18:30", "03-04 07:30"],
    "in 30": ["03-03 12:30"],
    "today 11:00": ["03-03 22:00"],
    "03/04 20:00": ["03-04 19:00", "04-03 18:00"],
    "next friday 20:00": ["03-05 19:00", "03-12 19:00"],
    "friday midnight": ["03-04 23:00", "03-05 23:00"],
    "tonight at midnight": ["03-03 23:00"],
    "tonight at 1": ["03-04 00:00"],
    "di 20h": ["03-07 19:00", "03-09 19:00"],
    "friday 12": ["03-05 11:00"],
    "friday 8pm CST": ["03-05 12:00", "03-06 02:00"],
    "20 March 8pm EST": ["03-21 00:00", "03-21 01:00"],
    "28 March 02:30": ["03-28 00:30", "03-28 01:30"],
}
NEGATIONS = "not no never except nicht kein nie nunca non pas ne não nem не нет кроме ~ ? ≠"


def moment(written):
    return datetime.fromisoformat(f"2027-{written}Z")


def cases(*tables):
    return [(typed, key) for table in tables for key, forms in table.items() for typed in forms]


@pytest.mark.parametrize(("typed", "meant"), cases(READ, foreign_times.READ))
def test_the_usual_forms_are_read(typed, meant):
    assert read_start(typed, NOW).at == moment(meant)


@pytest.mark.parametrize(("typed", "cause"), cases(REFUSED, foreign_times.REFUSED))
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_start(typed, NOW)


@pytest.mark.parametrize(("typed", "meant"), ASKED.items())
def test_each_reading_that_is_still_to_come_is_offered(typed, meant):
    with pytest.raises(UnclearStart) as asked:
        read_start(typed, NOW, BERLIN)
    assert [start.at for start in asked.value.readings] == list(map(moment, meant))


@pytest.mark.parametrize(
    ("typed", "meant", "zone"),
    [
        ("friday 20:00", "03-05 19:00", "Europe/Berlin"),
        ("2 April 20 Uhr", "04-02 18:00", "Europe/Berlin"),
        ("friday at 8pm", "03-05 19:00", "Europe/Berlin"),
        ("friday 8pm ET", "03-06 01:00", "America/New_York"),
        ("friday 8pm EST", "03-06 01:00", "America/New_York"),
        ("friday 20:00 EET", "03-05 18:00", "Europe/Athens"),
        ("friday 20:00 GMT", "03-05 20:00", "UTC"),
        ("friday 20:00 UTC+5:30", "03-05 14:30", "UTC+05:30"),
        ("in 2 days", "03-05 12:00", None),
        ("<t:1804248000:F>", "03-05 12:00", None),
    ],
)
def test_a_start_keeps_the_zone_it_names_or_else_takes_the_servers(typed, meant, zone):
    assert read_start(typed, NOW, BERLIN) == (moment(meant), zone and zone_written_as(zone))


@settings(max_examples=300, derandomize=True)
@given(
    st.sampled_from([typed for typed, _meant in cases(READ, foreign_times.READ)]),
    st.sampled_from(NEGATIONS.split()) | st.from_regex(r"q[xz][a-zäя]{0,8}", fullmatch=True),
    st.integers(0, 8),
    st.sampled_from([None, BERLIN]),
)
def test_an_added_word_that_is_unknown_or_denies_is_refused(typed, word, place, zone):
    words = typed.split(" ")
    words.insert(place, word)
    with pytest.raises(Refusal, match="I don't know") as refusal:
        read_start(" ".join(words), NOW, zone)
    # Put into a phrase, such as New York, it may leave an earlier word unknown.
    assert re.search("“(.+)”", str(refusal.value))[1] in " ".join(words[: place + 1])


@pytest.mark.parametrize("code", NAMES)
def test_every_day_and_part_of_the_day_is_read_as_babel_writes_it(code):
    for ahead, hour in enumerate((7, 9, 11, 13, 15, 17, 19, 21, 22, 23), start=1):
        at = datetime(2027, 3, 3 + ahead, hour, 30, tzinfo=UTC)
        for day in ("EEEE d MMMM", "E d MMM y"):
            typed = format_datetime(at, f"{day} h:mm B", locale=code)
            assert read_start(f"{typed} UTC", NOW).at == at, typed


@settings(max_examples=200)
@given(st.lists(st.sampled_from(" ".join(chain(*READ.values(), *REFUSED.values())).split())))
def test_any_jumble_is_read_or_refused(words):
    with suppress(Refusal):
        assert read_start(" ".join(words), NOW).at > NOW


def test_no_foreign_word_spoils_the_name_of_a_zone():
    for key in available_timezones():
        if "/" in key and not key.startswith("Etc/"):
            start = read_start(f"10 March 15:00 {key}", NOW)
            assert start.at == datetime(2027, 3, 10, 15, tzinfo=ZoneInfo(key)), key


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_example_that_a_translation_gives_can_be_typed(code):
    examples = []
    for message in read(code):
        if "in 30 min”" in message.id:
            examples += re.findall(r"[„“«](.+?)[“”»]", message.string)
        elif "Such as: in 30 min" in message.id:
            examples += re.split(r": |\. ", message.string)[1].split(", ")
    examples = [example for example in examples if "{text}" not in example]
    assert len(examples) == 7
    for example in examples:
        assert read_start(example, NOW).at > NOW
