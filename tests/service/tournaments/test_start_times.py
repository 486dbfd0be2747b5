import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.languages import TRANSLATED
from bot.service.errors import Refusal
from bot.service.tournaments.start_times import read_start
from tests.languages.catalogues import read
from tests.service.tournaments import foreign_times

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
    "03-10 11:00": ["wednesday 11:00 UTC", "Wed, Mar 10 2027 11am UTC"],
    "03-20 00:00": ["march 19 8pm EDT", "19.03.2027 20:00 ET", "20.03. 00:00 UTC", "3/20 12am UTC"],
}
REFUSED = {
    "time zone": [
        "20:00",
        "tomorrow 8pm",
        "8pm Atlantis",
        "2027-03-04 20:00",
        "20h30",
        "20:00 CET+1",
    ],
    "a wait or a time": ["8", "in 30", "2000"],
    "morning or evening": ["8:30 UTC"],
    "several time zones": ["8pm CST", "20:00 IST"],
    "day or the month first": ["03/04 20:00 UTC", "4.3.2027 20:00 UTC", "04.03 20:00 UTC"],
    "is on EDT, not EST": ["20 March 8pm EST"],
    "clocks change": ["2027-03-14 02:30 New York"],
    "Midnight": ["friday midnight UTC"],
    "different weeks": ["next friday 8pm UTC"],
    "day of the week": ["friday 4 march 8pm UTC"],
    "has passed": ["today 11:00 UTC", "0m", "2026-03-04 20:00 UTC", "<t:5>"],
    "at most 60 days": ["in 9 weeks", "1 March 20:00 UTC"],
    "time to join": ["now"],
    "can't read": [
        *("soon", "25:00 UTC", "13pm UTC", "30 feb 20:00 UTC", "20:00 UTC+15", "in 2 months"),
        *("-30m", "20:00 UTC or 21:00", "8pm-10", "8pm UTC EST", "tomorrow", " "),
        *("8-10pm UTC", "20:00-21:00", "10:00-12:00"),
    ],
}


def cases(*tables):
    return [(typed, key) for table in tables for key, forms in table.items() for typed in forms]


@pytest.mark.parametrize(("typed", "meant"), cases(READ, foreign_times.READ))
def test_the_usual_forms_are_read(typed, meant):
    assert read_start(typed, NOW) == datetime.fromisoformat(f"2027-{meant}Z")


@pytest.mark.parametrize(("typed", "cause"), cases(REFUSED, foreign_times.REFUSED))
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_start(typed, NOW)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(" ".join(chain(*READ.values(), *REFUSED.values())).split())))
def test_any_jumble_is_read_or_refused(words):
    with suppress(Refusal):
        assert read_start(" ".join(words), NOW) > NOW


def test_no_foreign_word_spoils_the_name_of_a_zone():
    for key in available_timezones():
        if "/" in key and not key.startswith("Etc/"):
            start = read_start(f"10 March 15:00 {key}", NOW)
            assert start == datetime(2027, 3, 10, 15, tzinfo=ZoneInfo(key)), key


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_example_that_a_translation_gives_can_be_typed(code):
    examples = []
    for message in read(code):
        if "in 30 min”" in message.id or "in 2 hours”" in message.id:
            examples += re.findall(r"[„“«](.+?)[“”»]", message.string)
        elif "Such as: in 30 min" in message.id:
            examples += re.split(r": |\. ", message.string)[1].split(", ")
    examples = [example for example in examples if "{text}" not in example]
    assert len(examples) == 12
    for example in examples:
        assert read_start(example, NOW) > NOW
