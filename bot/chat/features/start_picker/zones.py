"""Choosing a time zone: a menu of the common ones, and a search for any other.

The menu, the search's button and its form all lead to one control.
"""

import asyncio
from collections.abc import Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from babel import Locale

from bot.chat.request import Request
from bot.chat.ui.controls import Button, Form, Menu
from bot.game.errors import excerpt
from bot.game.tournaments.start import zone_written_as
from bot.service.errors import Refusal
from bot.service.start_times.vocabulary import zones_called
from bot.service.start_times.zone_names import COMMON_ZONES, city_of
from bot.words import Local, Text, _, layout

SEVERAL_ZONES = _("That place has several time zones. Choose one from the menu.")
_MOST_OPTIONS = 25


def zone_name(zone: tzinfo | None) -> Text:
    return Local(lambda language: city_of(str(zone), Locale.parse(language.locale)))


def zone_menu(
    custom_id: str, chosen: tzinfo | None, at: datetime, found: Sequence[tzinfo] = ()
) -> Menu:
    """Of the zones `found`, or else the common ones, with their offsets `at` that moment."""
    zones = {str(zone): zone for zone in (chosen, *map(ZoneInfo, COMMON_ZONES)) if zone}
    listed = found[:_MOST_OPTIONS] or zones.values()
    moments = sorted(map(at.astimezone, listed), key=lambda moment: moment.replace(tzinfo=None))
    options = [(str(moment.tzinfo), _label(moment)) for moment in moments]
    return Menu(_("Time zone"), custom_id, options, None if found else str(chosen))


def search_button(custom_id: str) -> Button:
    # The handler's last argument, as no two controls of a message may have one id.
    return Button(_("Another place"), f"{custom_id}:1")


async def open_search(request: Request, custom_id: str) -> None:
    advice = _("A country, or a large city that keeps the same time.")
    await request.open_form(Form(custom_id, _("Time zone"), _("City or country"), advice, ""))


async def zones_picked(request: Request) -> list[tzinfo]:
    """The one from the menu, or each that has the name typed in the form. None from a button."""
    if not request.typed:
        return [zone_written_as(choice) for choice in request.choices]
    zones = await asyncio.to_thread(zones_called, request.typed)
    if not zones:
        raise Refusal(
            _(
                "I don't know “{place}”. Try its country, or a larger city.",
                place=excerpt(request.typed),
            )
        )
    return [ZoneInfo(zone.key) for zone in zones]


def _label(moment: datetime) -> Text:
    key = str(moment.tzinfo)
    if key.startswith("UTC"):
        return key
    hours, minutes = f"{moment:%z}"[:3], f"{moment:%z}"[3:]
    offset = f"UTC{int(hours):+}:{minutes}".removesuffix(":00")
    return layout("{} ({})", zone_name(moment.tzinfo), offset)
