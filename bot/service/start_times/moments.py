"""The moments that a day, a time of day and a zone could mean."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.service.errors import Refusal
from bot.service.start_times.grammar import Said
from bot.service.start_times.zone_names import Named
from bot.words import Text, _

_HOURS_OF = {"noon": "12-16", "midnight": "24-25"}
# Any day of the month comes round within this many.
_DAYS_SEARCHED = 63


class Moments:
    """`found` holds each reading, and `doubts` why none of them can be taken without asking.

    Clauses that contradict each other raise a `Refusal`, and those that are no time at all a
    `ValueError`.
    """

    def __init__(self, said: Said, now: datetime, server_zone: tzinfo | None) -> None:
        self._said, self._now = said, now
        self.doubts: list[Text] = []
        self.found: list[datetime] = []
        zones, times = self._zones(server_zone), self._times()
        for zone, season in zones:
            for days in self._days(now.astimezone(zone or UTC).date()):
                for local in self._upcoming(days, times, zone or UTC):
                    self.found += self._instants(local, season) if zone else []

    def _times(self) -> list[timedelta]:
        """Since the day began."""
        said = self._said
        if "hour" not in said and said.get("part") not in _HOURS_OF:
            return self._without_time()
        clock = time(int(said.get("hour", 0)), int(said.get("minute", 0)))
        hours = self._hours(clock.hour) if "hour" in said else [12, 24]
        if "part" in said:
            hours = self._within_part(hours)
        elif len(hours) > 1:
            typed = f"{clock.hour}:{clock.minute:02}"
            self.doubts.append(_("{time} could be morning or evening.", time=typed))
        rest = timedelta(minutes=clock.minute, seconds=int(said.get("second", 0)))
        return [timedelta(hours=hour) + rest for hour in hours]

    def _without_time(self) -> list[timedelta]:
        lacking = _("Give the time of day too.")
        if "day" not in self._said or "part" in self._said:
            raise Refusal(lacking)
        self.doubts.append(lacking)  # The figures, as in 20.03, may also have been read as a time.
        return []

    def _hours(self, hour: int) -> list[int]:
        said = self._said
        if "half" in said:
            if not 1 <= hour <= 12:
                raise ValueError(hour)
            return [hour % 12 + 12 * (said["half"] == "pm")]
        if "part" in said:
            return [hour, hour + 12] if 1 <= hour <= 12 else [hour]
        is_of_24 = "iso" in said or said["hour"].startswith("0") or hour >= 12
        return [hour] if is_of_24 else [hour, hour + 12]

    def _within_part(self, hours: list[int]) -> list[int]:
        part = self._said["part"]
        begins, ends = map(int, _HOURS_OF.get(part, part).removeprefix("part=").split("-"))
        fitting = [h for hour in hours for h in (hour, hour + 24) if begins <= h < ends]
        if not fitting:
            raise Refusal(_("That time does not fall in that part of the day."))
        if fitting[0] < 24:
            return fitting
        self.doubts.append(
            _("Midnight could begin or end that day.")
            if part == "midnight"
            else _("That could be the night before that day, or the night after it.")
        )
        return [fitting[0] - 24, fitting[0]]

    def _zones(self, server_zone: tzinfo | None) -> list[tuple[tzinfo | None, datetime | None]]:
        """Each with a moment in the season that its name stands for, as EST does for winter."""
        said = self._said
        if "zone_hours" in said:
            minutes = 60 * int(said["zone_hours"]) + int(said.get("zone_minutes", 0))
            if minutes > 14 * 60 or ("like_a_range" in said and "iso" not in said):
                raise ValueError(minutes)
            return [(timezone(timedelta(minutes=int(f"{said['zone']}{minutes}"))), None)]
        if "zone" in said:
            named = [Named(*each.split(":")) for each in said["zone"].split(",")]
            if len(named) > 1:
                self.doubts.append(_("That is the name of several time zones."))
            return [(ZoneInfo(each.key), each.in_season if each.season else None) for each in named]
        if server_zone is None:
            self.doubts.append(_("I can't tell which time zone you mean."))
        return [(server_zone, None)]

    def _days(self, today: date) -> list[list[date]]:
        """For each reading, the days that fit it, soonest first."""
        said = self._said
        readings = self._dates(today) if "month" in said else [self._coming_days(today)]
        if "relative" in said:
            meant = today + timedelta(said["relative"] == "tomorrow")
            readings = [[day for day in days if day == meant] for days in readings]
        if "weekday" in said:
            weekday = int(said["weekday"])
            readings = [[day for day in days if day.weekday() == weekday] for days in readings]
        readings = list(filter(None, readings))
        if not readings:
            raise Refusal(_("That date does not fall on that day of the week."))
        if len(readings) > 1:
            self.doubts.append(_("That date could have the day or the month first."))
        return readings

    def _coming_days(self, today: date) -> list[date]:
        if "year" in self._said:
            raise ValueError(self._said["year"])
        days = [today + timedelta(ahead) for ahead in range(_DAYS_SEARCHED)]
        if "day" not in self._said:
            return days[:15]
        return [day for day in days if day.day == int(self._said["day"])]

    def _dates(self, today: date) -> list[list[date]]:
        said = self._said
        written = int(said["month"]), int(said["day"])
        orders = sorted({written, written[::-1]} if "swappable" in said else {written})
        years = [int(said["year"])] if "year" in said else [today.year, today.year + 1]
        readings = [list(_in_years(years, month, day)) for month, day in orders]
        if not any(readings):
            raise ValueError(written)
        return readings

    def _upcoming(self, days: list[date], times: list[timedelta], zone: tzinfo) -> list[datetime]:
        """Each time on the first of the days that is not too late for it."""
        is_next = "next" in self._said and "day" not in self._said
        if is_next:
            self.doubts.append(_("“Next” means different weeks to different people."))
        found = []
        for since_midnight in times:
            moments = [datetime.combine(day, time(), zone) + since_midnight for day in days]
            found += ([each for each in moments if each > self._now] or moments)[: 1 + is_next]
        return found

    def _instants(self, local: datetime, season: datetime | None) -> list[datetime]:
        if local.utcoffset() != local.replace(fold=1).utcoffset():
            self.doubts.append(_("The clocks change at that time there."))
            return [local, local.replace(fold=1)]
        if season is None or season.utcoffset() == local.utcoffset():
            return [local]
        self.doubts.append(
            _(
                "On that day {place} is on {in_force}, not {zone}.",
                place=str(local.tzinfo),
                in_force=local.tzname(),
                zone=season.tzname(),
            )
        )
        return [local, local.replace(tzinfo=timezone(season.utcoffset() or timedelta()))]


def _in_years(years: list[int], month: int, day: int) -> Iterator[date]:
    for year in years:
        with suppress(ValueError):
            yield date(year, month, day)
