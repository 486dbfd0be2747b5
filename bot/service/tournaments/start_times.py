"""Reading when a tournament starts. Discord does not say what time zone a member is in."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.game.errors import excerpt
from bot.game.plain_text import plain_text
from bot.service.errors import Refusal
from bot.service.tournaments.foreign_times import foreign_cities, in_english, plain
from bot.words import _, ngettext

FURTHEST_AHEAD = timedelta(days=60)
_LONGEST_TEXT = 200

_UNITS = {
    "weeks": "w wk wks week weeks",
    "days": "d day days",
    "hours": "h hr hrs hour hours",
    "minutes": "m min mins minute minutes",
    "seconds": "s sec secs second seconds",
}
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_SPAN = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)(?: and | )?")
_STAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>|(\d{10})")
_CLOCK = re.compile(
    r"(?<![\d:.+-])(\d\d?)"
    r"(?:[:.h](\d\d)(?::\d\d(?:\.\d+)?)?(?![./]?\d) ?([ap]m\b)?| ?([ap]m\b))"
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?(?![\d-])")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
# Each place's abbreviations. One that names a season is refused out of season, as people who
# write EST in July mostly mean EDT, and some do not.
_PLACES = {
    "America/New_York": "et eastern est edt",
    "America/Chicago": "ct cdt",
    "America/Denver": "mt mountain mst mdt",
    "America/Los_Angeles": "pt pacific pst pdt",
    "America/Sao_Paulo": "brt",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "india",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
_PLACE_OF = {word: place for place, words in _PLACES.items() for word in words.split()}
_OF_NO_SEASON = ("et", "eastern", "ct", "mt", "mountain", "pt", "pacific", "uk", "india")
_HOURS_OF = {"morning": range(1, 12), "afternoon": range(12, 21), "evening": range(17, 24)}
_PART_OF_DAY = re.compile("|".join(_HOURS_OF))
_SHARED = ("cst", "ist", "ast", "central")


def read_start(typed: str, now: datetime) -> datetime:
    """A wait such as `in 1h 30m`, a Discord timestamp, or a time with its zone and any day."""
    text = _tidied(plain_text(typed, _LONGEST_TEXT) or "")
    if text in ("now", "asap"):
        raise Refusal(_("Players need time to join. Leave “starts” out, and press Start."))
    # In much of the world 20h is a time of day.
    if re.fullmatch(r"(in )?\d{1,9}|(0?[6-9]|1\d|2[0-3]) ?h", text):
        raise Refusal(
            _(
                "“{text}” could be a wait or a time. Write it like “in 30 min” or “20:00 UTC”.",
                text=excerpt(typed),
            )
        )
    try:
        if stamp := _STAMP.fullmatch(text):
            start = datetime.fromtimestamp(int(stamp[1] or stamp[2]), UTC)
        elif (wait := _wait(text)) is not None:
            start = now + wait
        else:
            start = _moment(text, now).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refusal(
            _(
                "I can't read “{text}” as a time. Try “in 30 min”, “20:00 UTC+1”, "
                "“friday 8pm New York” or “2027-03-20 18:00 UTC”.",
                text=excerpt(typed),
            )
        ) from None
    if start <= now:
        raise Refusal(_("That time has passed: it was {when}.", when=start))
    if start > now + FURTHEST_AHEAD:
        raise Refusal(
            ngettext(
                "A tournament can start at most {count} day ahead, and that is {when}.",
                "A tournament can start at most {count} days ahead, and that is {when}.",
                FURTHEST_AHEAD.days,
                when=start,
            )
        )
    return start


def _tidied(typed: str) -> str:
    text = re.sub(r"[−–—]", "-", plain(typed)).strip().strip("`\"'“”„«».! ")
    text = re.sub(r"(?<=\d),(?=\d ?[^\W\d])", ".", text)
    text = re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m", text)
    text = re.sub(r"(?<=\d)t(?=\d)|[,()_]", " ", text)
    text = in_english(" ".join(text.split()))
    return " ".join(re.sub(r"\b(noon|midday)\b", "12:00", text).split())


def _wait(text: str) -> timedelta | None:
    bare = re.sub(r"^(in |\+)| from now$", "", text)
    bare = re.sub(r"\b(an?|one) ", "1 ", bare.replace("half an hour", "30m"))
    if (short := re.fullmatch(r"(\d+) ?h ?(\d\d)", bare)) and (bare != text or int(short[1]) < 6):
        bare += "m"  # Otherwise it is as likely a time of day, as in 20h30.
    spans = _SPAN.findall(bare)
    if not spans or _SPAN.sub("", bare) or any(word not in _UNIT_OF for _count, word in spans):
        return None
    return sum((timedelta(**{_UNIT_OF[word]: float(n)}) for n, word in spans), timedelta())


def _moment(text: str, now: datetime) -> datetime:
    if "midnight" in text:
        raise Refusal(_("Midnight could begin or end that day. Write “23:59” or “00:00”."))
    if "next" in text:
        raise Refusal(_("“Next” means different weeks to different people. Give the date."))
    part = _PART_OF_DAY.search(text)
    text = _PART_OF_DAY.sub(" ", _with_minutes(text), count=1)
    # With a dot, as in 20.03, it may be the date, so any other is preferred.
    clock = min(_CLOCK.finditer(text), key=lambda each: "." in each[0][:3], default=None)
    if clock is None:
        raise ValueError(text)
    at = _time_of_day(clock, part[0] if part else None)
    rest = f"{text[: clock.start()]} | {text[clock.end() :]}"
    name, zone, rest = _zone_in(_without_fillers(rest))
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\|", " ", rest).split()
    days = _days(words, now.astimezone(zone).date())
    moments = [datetime.combine(day, at, zone) for day in days]
    moment = next((each for each in moments if each > now), moments[0])
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refusal(_("The clocks change at that time there, so give it in UTC."))
    in_force = moment.tzname() or ""
    names_a_season = name in _PLACE_OF and name not in _OF_NO_SEASON
    if names_a_season and in_force.isalpha() and in_force.casefold() != name:
        raise Refusal(
            _(
                "On that day {place} is on {in_force}, not {zone}. "
                "Write {in_force}, or an offset such as “UTC+2”.",
                place=_PLACE_OF[name],
                in_force=in_force,
                zone=name.upper(),
            )
        )
    return moment


def _with_minutes(text: str) -> str:
    """Each of `20 h 30`, `20:30 h`, `20h`, `at 20` and `8 evening` as a clock shows it."""
    text = re.sub(r"(?<![\d:.])(\d\d?) h (\d\d)(?![\d.])", r"\1:\2", text)
    text = re.sub(r"(?<=\d[:.h]\d\d) ?h\b", "", text)
    text = re.sub(r"(?<![\d:.+-])(?<!\bin )(\d\d?) ?h\b", r"\1:00", text)
    hour = rf"(?<=\bat )\d\d?(?= |$)|\b\d\d?(?= (?:{_PART_OF_DAY.pattern}))"
    return text if _CLOCK.search(text) else re.sub(hour, r"\g<0>:00", text, count=1)


def _time_of_day(clock: re.Match[str], part_of_day: str | None) -> time:
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3] or clock[4]
    if part_of_day:
        meant = [hour % 12 + 12 * (half == "pm")] if half else [hour, hour + 12]
        (hour,) = (each for each in meant if each in _HOURS_OF[part_of_day])
        return time(hour, minute)
    if half and not 1 <= hour <= 12:
        raise ValueError(clock[0])
    if half is None and len(clock[1]) == 1 and hour:
        typed = f"{hour}:{minute:02}"
        raise Refusal(_("{time} could be morning or evening. Add am or pm.", time=typed))
    return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)


def _without_fillers(text: str) -> str:
    return " ".join(re.sub(r"\b(at|on|the|of|this|time|in)\b", " ", text).split())


def _zone_in(text: str) -> tuple[str, tzinfo, str]:
    """What the zone was called, the zone, and the rest of the text."""
    before, _bar, after = text.partition("|")
    offsets = (o for o in _OFFSET.finditer(after) if not after[: o.start()][-1:].isalnum())
    if offset := next(offsets, None):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        may_be_a_range = re.fullmatch(r" ?-\d\d?(:\d\d)?", offset[0]) and "-" not in before
        if may_be_a_range or span > timedelta(hours=14):
            raise ValueError(offset[0])
        rest = f"{before} {after[: offset.start()]} {after[offset.end() :]}"
        return offset[0], timezone(span if offset[1] == "+" else -span), rest
    words = f"{before} {after}".split()
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            name = " ".join(words[start : start + length])
            if zone := _zone_called(name):
                return name, zone, " ".join(words[:start] + words[start + length :])
    raise Refusal(
        _(
            "I can't tell which time zone you mean. Add one, as in “20:00 UTC+1” or "
            "“8pm New York”, or give a wait, as in “in 2 hours”."
        )
    )


def _zone_called(name: str) -> tzinfo | None:
    if name in ("utc", "gmt", "z"):
        return UTC
    if name in _SHARED:
        raise Refusal(
            _(
                "{zone} is the name of several time zones. Give a city, or an offset such as "
                "“UTC-6”.",
                zone=name.upper(),
            )
        )
    key = _PLACE_OF.get(name) or _zone_keys().get(name)
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    """By full name and by city. `Etc/GMT+2` is left out, as it lies west of Greenwich."""
    keys = sorted(k for k in available_timezones() if "/" in k and not k.startswith("Etc/"))
    names = ((name, key) for key in keys for name in (key, key.rpartition("/")[2]))
    foreign = ((name, key) for name, key in foreign_cities().items() if key in keys)
    return {_without_fillers(_tidied(name)): key for name, key in (*foreign, *names)}


def _days(words: list[str], today: date) -> list[date]:
    """Those that the words could mean, soonest first."""
    if words in ([], ["today"], ["tonight"], ["tomorrow"]):
        ahead = {"today": [0], "tonight": [0], "tomorrow": [1]}[words[0]] if words else [0, 1]
        return [today + timedelta(days) for days in ahead]
    weekday = _index_in(_WEEKDAYS, words[0])
    if weekday is None:
        return _dates(words, today)
    if len(words) == 1:
        return [today + timedelta((weekday - today.weekday()) % 7 + week) for week in (0, 7)]
    days = [day for day in _dates(words[1:], today) if day.weekday() == weekday]
    if not days:
        raise Refusal(_("That date does not fall on that day of the week."))
    return days


def _dates(words: list[str], today: date) -> list[date]:
    text = " ".join(words)
    if iso := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return [date(*map(int, iso.groups()))]
    if figures := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4})?)?", text):
        month, day = sorted(map(int, figures.groups()[:2]))
        if month != day <= 12:
            raise Refusal(
                _("“{text}” could have the day or the month first. Name the month.", text=text)
            )
        years = [figures[3]] if figures[3] else []
    else:
        (month,) = (i + 1 for w in words if (i := _index_in(_MONTHS, w)) is not None)
        day_text, *years = (w.rstrip(".") for w in words if _index_in(_MONTHS, w) is None)
        day = int(day_text)
    if years:
        (year,) = years
        return [date(int(year), month, day)]
    both = (today.year, today.year + 1)
    days = [date(y, month, day) for y in both if day <= calendar.monthrange(y, month)[1]]
    if not days:
        raise ValueError(text)
    return days


def _index_in(names: str, word: str) -> int | None:
    word = word.rstrip(".")
    return next((i for i, n in enumerate(names.split()) if word[2:] and n.startswith(word)), None)
