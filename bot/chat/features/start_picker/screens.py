"""Menus for a start's day, time and zone, and a button for each reading of a typed one.

Nothing is stored: every id carries `then`, the id of the control that takes the result.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from babel.dates import format_skeleton
from babel.units import format_unit
from discord import ButtonStyle

from bot.chat.features.start_picker.zones import SEVERAL_ZONES, search_button, zone_menu, zone_name
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Menu, Row
from bot.chat.ui.limits import size
from bot.chat.ui.markdown import bold, small, timestamp
from bot.chat.ui.screen import Screen
from bot.game.tournaments.start import Start
from bot.service.start_times.reading import FURTHEST_AHEAD, objection_to
from bot.words import Language, Local, Text, _, joined, layout

LOCAL_FORMAT = "%y%m%d%H%M"
_DAYS_IN_A_MENU, _MOST_READINGS = 21, 8
_LONGEST_ID = 100


class Picker(NamedTuple):
    """`then` is a control's id with `;` for `:`. It is pressed with a moment and a zone added."""

    then: str
    now: datetime

    def time_screen(self, local: datetime, *notes: Text) -> Screen:
        # By way of UTC, so that an hour which the clocks skip shows as what it becomes.
        start = Start(local.astimezone(UTC), local.tzinfo)
        local = start.at.astimezone(local.tzinfo)
        objection = objection_to(start.at, self.now)
        hours = [(local.replace(hour=hour), _("Hour: {hour}", hour=hour)) for hour in range(24)]
        minutes = [
            (local.replace(minute=minute), _("Minutes: {minutes}", minutes=str(minute).zfill(2)))
            for minute in sorted({*range(0, 60, 5), local.minute})
        ]
        zone_id = self.zone_id(f"{local:%Y-%m-%d %H:%M}")
        take = Button(_("Use this time"), self._take_id(start), ButtonStyle.success, not objection)
        lines = [*notes, bold(_label(start, self.now)), objection or _said_back(start)]
        return Screen(
            joined("\n", lines),
            rows=[
                [self._menu(_("Day"), "day", local, self._days(local))],
                [self._menu(_("Hour"), "hour", local, hours)],
                [self._menu(_("Minutes"), "minute", local, minutes)],
                [zone_menu(zone_id, local.tzinfo, start.at)],
                [take, search_button(zone_id)],
            ],
        )

    def zone_screen(self, typed: str, found: Sequence[tzinfo], *notes: Text) -> Screen:
        zone_id = self.zone_id(typed)
        ask = SEVERAL_ZONES if found else _("Choose a time zone, and then the day and the time.")
        return Screen(
            joined("\n", (*notes, bold(ask))),
            rows=[[zone_menu(zone_id, None, self.now, found)], [search_button(zone_id)]],
        )

    def readings_screen(
        self, typed: str, readings: Sequence[Start], zone: tzinfo | None, *notes: Text
    ) -> Screen:
        readings = readings[:_MOST_READINGS]
        lines, buttons = [*notes, _("Did you mean:")], []
        for start in readings:
            label = _label(start, self.now)
            lines += (bold(label), _said_back(start))
            buttons.append(Button(label, self._take_id(start), ButtonStyle.primary))
        zone = next((start.zone for start in readings if start.zone), zone)
        local = readings[0].at.astimezone(zone).strftime(LOCAL_FORMAT)
        other_id = self._time_id(zone, local) if zone else self.zone_id(typed)
        rows: list[Row] = [buttons[at : at + 2] for at in range(0, len(buttons), 2)]
        rows.append([Button(_("Pick another time"), other_id)])
        return Screen(joined("\n", lines), rows=rows)

    def zone_id(self, typed: str) -> str:
        """With the text to read in the chosen zone, if it fits. A wide colon reads as any other."""
        with_text = Control.PICK_ZONE.id(self.then, typed.replace(":", "："))
        fits = size(search_button(with_text).custom_id) <= _LONGEST_ID
        return with_text if fits else Control.PICK_ZONE.id(self.then, "")

    def _time_id(self, zone: tzinfo | None, last: str) -> str:
        return Control.PICK_START.id(self.then, _written(zone), last)

    def _take_id(self, start: Start) -> str:
        return f"{self.then.replace(';', ':')}:{int(start.at.timestamp())}:{_written(start.zone)}"

    def _menu(
        self, name: Text, tag: str, local: datetime, options: Sequence[tuple[datetime, Text]]
    ) -> Menu:
        """Each option's value is the whole time that choosing it gives."""
        written = [(moment.strftime(LOCAL_FORMAT), label) for moment, label in options]
        return Menu(name, self._time_id(local.tzinfo, tag), written, local.strftime(LOCAL_FORMAT))

    def _days(self, local: datetime) -> list[tuple[datetime, Text]]:
        """The page that holds the chosen day, with a way to the pages on each side."""
        ahead = (local.date() - self.now.astimezone(local.tzinfo).date()).days
        days = [local + timedelta(each - ahead) for each in range(FURTHEST_AHEAD.days + 1)]
        first = max(0, ahead - ahead % _DAYS_IN_A_MENU)
        after = first + _DAYS_IN_A_MENU
        return [
            *((day, _("Earlier days…")) for day in days[:first][-1:]),
            *((day, _written_as("MMMMEEEEd", day)) for day in days[first:after]),
            *((day, _("Later days…")) for day in days[after:][:1]),
        ]


def _written(zone: tzinfo | None) -> str:
    return str(zone or "").replace(":", "")


def _said_back(start: Start) -> Text:
    return small(_("Where you are: {date}", date=timestamp(start.at, "F")))


def _label(start: Start, now: datetime) -> Text:
    if start.zone is None:
        return _("In {wait}", wait=_span(start.at - now))
    local = start.at.astimezone(start.zone)
    # An hour that the clocks repeat needs more than its place to tell it from its twin.
    is_repeated = local.utcoffset() != local.replace(fold=1 - local.fold).utcoffset()
    zone = local.tzname() if is_repeated else zone_name(start.zone)
    return layout("{} · {} · {}", _written_as("MMMEd", local), f"{local:%H:%M}", zone)


def _written_as(skeleton: str, local: datetime) -> Text:
    return Local(lambda language: format_skeleton(skeleton, local.date(), locale=language.locale))


def _span(wait: timedelta) -> Text:
    hours, minutes = divmod(round(wait.total_seconds() / 60), 60)

    def write(language: Language) -> str:
        counts = {"duration-hour": hours, "duration-minute": minutes}.items()
        return " ".join(format_unit(n, u, "short", locale=language.locale) for u, n in counts if n)

    return Local(write)
