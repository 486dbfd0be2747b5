"""What people call time zones, from Babel and tzdata: cities, countries and abbreviations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.languages import NAMES

# Offered in menus. The first to keep a shared time, such as Eastern Time, also stands for it.
COMMON_ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City"),
    *("America/New_York", "America/Bogota", "America/Santiago", "America/Argentina/Buenos_Aires"),
    *("America/Sao_Paulo", "UTC", "Europe/London", "Europe/Lisbon", "Europe/Berlin"),
    *("Europe/Paris", "Europe/Madrid", "Europe/Athens", "Europe/Moscow", "Asia/Kolkata"),
    *("Asia/Singapore", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)
# Names that the data lacks, or gives to only one of the zones that go by them.
_ALSO = {
    "UTC": "utc, gmt, z",
    "America/Mexico_City": "hora central",
    "America/Toronto": "ontario, quebec",
    "Asia/Riyadh": "ast",
    "Asia/Shanghai": "cst",
    "Australia/Sydney": "canberra",
    "Europe/Berlin": "central",
    "Europe/London": "uk, england, scotland, wales",
    "Europe/Istanbul": "turkey",
    "Europe/Moscow": "мск, москве, московскому",
}
# In a start time these more often mean something else, or somewhere else.
MISLEADING = "at, hat, center, christmas, easter, wake, georgia, cordoba, la rioja, san juan"
# Each English knows only the abbreviations of its own part of the world.
_LOCALES = (*NAMES, "en_GB", "en_AU", "en_SG")
# Far enough ahead for only a zone's present rules to apply.
_YEAR = 2037


class Named(NamedTuple):
    """`season` is "standard" for a name such as EST, "daylight" for EDT, and empty for ET."""

    key: str
    season: str = ""

    @property
    def in_season(self) -> datetime:
        """A moment at which the name applies, which gives its offset and its abbreviation."""
        moments = sorted(_seasons(self.key), key=_offset_at)
        return moments[self.season == "daylight"]


def every_name() -> Iterator[tuple[str, Named]]:
    """Slow: it reads several hundred files."""
    keys = available_timezones()
    locales = [Locale.parse(code) for code in _LOCALES]
    # `Etc/GMT+2` is left out, as it lies west of Greenwich.
    for key in (key for key in keys if "/" in key and not key.startswith("Etc/")):
        yield key, Named(key)
        yield from ((name, Named(key)) for name in _places_in(key, locales))
    yield from ((name, Named(key)) for key, names in _ALSO.items() for name in names.split(", "))
    yield from ((each.time_zones["Etc/UTC"]["long"]["standard"], Named("UTC")) for each in locales)
    shared = _shared_times(keys)
    given = {pair for time in shared for pair in _names_of(time, shared[time], locales)}
    yield from given
    taken = {name for name, _zone in given}
    for key in {key for zones in shared.values() for key in zones}:
        yield from (pair for pair in _abbreviations_of(key) if pair[0] not in taken)


def distinct(zones: Iterable[Named]) -> list[Named]:
    """One for each way of setting the clocks, the best known first."""
    first: dict[tuple[timedelta, ...], Named] = {}
    for zone in sorted(zones, key=lambda zone: (_rank(zone.key), not zone.season, zone)):
        first.setdefault(_offsets(zone.key), zone)
    return list(first.values())


def city_of(key: str, locale: Locale) -> str:
    city: str = locale.time_zones.get(key, {}).get("city", "")
    return city or key.rpartition("/")[2].replace("_", " ")


def _places_in(key: str, locales: list[Locale]) -> set[str]:
    if key in get_global("zone_aliases"):
        # Europe/Kiev ends in a place, but Brazil/West does not.
        is_city = key.startswith(("Africa/", "America/", "Asia/", "Europe/"))
        return {city_of(key, Locale("en"))} if is_city else set()
    country = get_global("zone_territories").get(key, "AQ")
    if country == "AQ":  # Antarctica's stations are named for people.
        return set()
    names = ((city_of(key, each), each.territories[country]) for each in locales)
    return {key.rpartition("/")[2], *(name for pair in names for name in pair)}


def _shared_times(keys: set[str]) -> dict[str, list[str]]:
    """The zones that stand for each of what Babel calls meta zones."""
    members = defaultdict(list)
    for key, time in get_global("meta_zones").items():
        if key in keys and time != "GMT":
            members[time].append(key)
    leading = {time: [k for k in COMMON_ZONES if k in zones][:1] for time, zones in members.items()}
    return {"GMT": ["UTC"]} | {time: leading[time] or zones for time, zones in members.items()}


def _names_of(time: str, keys: list[str], locales: list[Locale]) -> Iterator[tuple[str, Named]]:
    forms = (form for each in locales for form in each.meta_zones.get(time, {}).values())
    for season, name in {pair for form in forms for pair in form.items()}:
        # Britain's winter goes by GMT, which is UTC in summer too.
        for key in ["UTC"] if (time, season) == ("British", "standard") else keys:
            if season != "daylight" or len(set(_offsets(key))) > 1:
                zone = Named(key, season.replace("generic", ""))
                yield from ((name, zone), (name.removesuffix(" Time"), zone))


def _abbreviations_of(key: str) -> Iterator[tuple[str, Named]]:
    for zone in (Named(key, "standard"), Named(key, "daylight")):
        if (name := zone.in_season.tzname() or "").isalpha():
            yield name, zone


def _rank(key: str) -> tuple[int, bool]:
    """After those named here come Windows's, which has one for each large part of a country."""
    return (*COMMON_ZONES, *_ALSO, key).index(key), key not in get_global(
        "windows_zone_mapping"
    ).values()


@cache
def _offsets(key: str) -> tuple[timedelta, ...]:
    return tuple(map(_offset_at, _seasons(key)))


def _seasons(key: str) -> list[datetime]:
    return [datetime(_YEAR, month, 15, tzinfo=ZoneInfo(key)) for month in (1, 7)]


def _offset_at(moment: datetime) -> timedelta:
    return moment.utcoffset() or timedelta()
