"""How the terms of `vocabulary` fit together. A wording is terms, each followed by a space."""

import re
from collections.abc import Iterator
from datetime import timedelta

# What a wording says, by the names of the groups in `_CLAUSES`.
Said = dict[str, str]

_SPAN = re.compile(r"(?:(\d{1,6}(?:\.\d{1,3})?) |a )(weeks|days|hours|minutes|seconds) (?:and )?")
_WAIT = re.compile(rf"(?:in |\+ )?(?:{_SPAN.pattern})+(?:later )?")
_HOUR, _HALF, _ON = r"(?:at )?(?P<hour>\d\d?)", r"(?:(?P<half>am|pm) )?", r"(?:on ){0,2}"
_CLAUSES = [
    re.compile(pattern)
    for pattern in (
        rf"{_HOUR} (?:oclock )?{_HALF}",
        rf"{_HOUR} oclock (?P<minute>\d\d|\d(?= minutes)) (?:minutes )?{_HALF}",
        rf"{_HOUR}[:.]?(?P<minute>\d\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)? "
        rf"(?:oclock |hours )?{_HALF}",
        r"(?:at |of |on )?(?P<part>noon|midnight|part=\S+) ",
        r"part=\S+ (?:at )?(?P<part>midnight) ",
        r"(?P<relative>today|tomorrow) ",
        r"(?P<relative>this) (?=part=)",
        rf"{_ON}(?:this ){{0,2}}(?:(?P<next>next) )?weekday=(?P<weekday>\d) ",
        r"(?<=weekday=\d )(?P<next>next) ",
        rf"{_ON}(?P<day>\d\d?) (?:th )?(?:of )?month=(?P<month>\d+) ",
        rf"{_ON}month=(?P<month>\d+) {_ON}(?P<day>\d\d?) (?:th )?",
        rf"(?:(?=on |\d+ th )|(?<=weekday=\d )){_ON}(?P<day>\d\d?) (?:th )?",
        rf"{_ON}(?P<iso>)(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?) ",
        rf"{_ON}(?P<swappable>)(?P<day>\d\d?)[-/.](?P<month>\d\d?)"
        r"(?:[-/.](?P<year>\d{4}))? (?:th )?",
        r"(?:of )?(?P<year>20[2-9]\d) (?:year )?",
        r"(?:in |of |time (?:of )?)?zone=(?P<zone>\S+) (?![+-] \d)(?:time )?",
        # By itself, the -10 of "8pm-10" is more likely the end of a range.
        r"(?:zone=UTC:\w* |(?=\+|- \d{4} )|(?P<like_a_range>))(?P<zone>[+-]) "
        r"(?P<zone_hours>\d\d?)(?::?(?P<zone_minutes>[0-5]\d))? ",
        r"(?<= )- ",
    )
]


def wait_in(wording: str) -> timedelta | None:
    if lacks_its_unit(wording) or re.fullmatch(r"((in |\+ )\d+|[0-5]) hours \d\d ", wording):
        wording += "minutes "
    if not _WAIT.fullmatch(wording):
        return None
    spans = (timedelta(**{unit: float(count or 1)}) for count, unit in _SPAN.findall(wording))
    return sum(spans, timedelta())


def lacks_its_unit(wording: str) -> bool:
    return bool(re.fullmatch(r"(in )?\d{1,6} ", wording))


def begins_like_a_clock(wording: str) -> bool:
    """Nobody means 01:30 by 1h30, but in much of the world 20h30 is a time of day."""
    return bool(re.match(r"(0\d|[6-9]|1\d|2[0-3])(\.?\d\d)? ", wording))


def sayings_of(wording: str, at: int = 0, so_far: Said | None = None) -> Iterator[Said]:
    """Each way to cut all of it into clauses, in any order, of which none repeats another."""
    so_far = so_far or {}
    if at == len(wording):
        yield so_far
    for found in filter(None, (clause.match(wording, at) for clause in _CLAUSES)):
        said = {name: value for name, value in found.groupdict().items() if value is not None}
        if so_far.keys().isdisjoint(said):
            yield from sayings_of(wording, found.end(), so_far | said)
