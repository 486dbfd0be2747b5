"""Getting a start from an organiser, typed or picked.

The picker's own controls change nothing, so they check nobody. The control that takes the
result, `then`, checks who pressed it and calls `picked`.
"""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from bot.chat.features.start_picker.screens import LOCAL_FORMAT, Picker
from bot.chat.features.start_picker.zones import open_search, zones_picked
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Screen
from bot.game.tournaments.start import Start, zone_written_as
from bot.service.errors import Refusal
from bot.service.servers import admin
from bot.service.start_times.reading import UnclearStart, objection_to, read_start
from bot.service.start_times.vocabulary import LONGEST_TEXT
from bot.words import Text, _

routes = Routes()


async def read_or_ask(request: Request, typed: str, then: str) -> Start | None:
    """None if it has answered with a question, whose last press goes to `then`."""
    zone = await _server_zone(request)
    try:
        return await asyncio.to_thread(read_start, typed, request.db.clock(), zone)
    except Refusal as refusal:
        await request.privately(_question(_picker(request, then), typed, refusal, zone))
        return None


async def picker_screen(request: Request, then: str, current: Start | None) -> Screen:
    picker = _picker(request, then)
    zone = (current and current.zone) or await _server_zone(request)
    if current and zone:
        return picker.time_screen(current.at.astimezone(zone))
    return _first_screen(picker, "", zone)


def picked(request: Request, timestamp: int, zone: str) -> Start:
    """From the arguments that the picker adds to `then`. The press may have come late."""
    at = datetime.fromtimestamp(timestamp, UTC)
    if objection := objection_to(at, request.db.clock()):
        raise Refusal(objection)
    return Start(at, zone_written_as(zone) if zone else None)


@routes.control(Control.PICK_START)
async def pick_time(request: Request, then: str, zone: str, local: str) -> None:
    """A menu gives the time as its choice, and a button in its id."""
    local = next(iter(request.choices), local)
    moment = datetime.strptime(local, LOCAL_FORMAT).replace(tzinfo=zone_written_as(zone))
    await request.update(_picker(request, then).time_screen(moment))


@routes.control(Control.PICK_ZONE)
async def pick_zone(request: Request, then: str, typed: str, is_search: bool = False) -> None:
    picker, typed = _picker(request, then), typed.replace("：", ":")
    if is_search:
        await open_search(request, picker.zone_id(typed))
        return
    zones = await zones_picked(request)
    if len(zones) == 1:
        await request.update(await asyncio.to_thread(_read_in, zones[0], picker, typed))
    else:
        await request.update(picker.zone_screen(typed, zones))


def _read_in(zone: tzinfo, picker: Picker, typed: str) -> Screen:
    if not typed:
        return _first_screen(picker, "", zone)
    try:
        start = read_start(typed, picker.now, zone)
    except Refusal as refusal:
        return _question(picker, typed, refusal, zone)
    return picker.time_screen(start.at.astimezone(start.zone or zone))


def _question(picker: Picker, typed: str, refusal: Refusal, zone: tzinfo | None) -> Screen:
    shown = " ".join(typed[:LONGEST_TEXT].split())
    notes = (small(_("You wrote: {text}", text=shown)), refusal.message, "")
    if isinstance(refusal, UnclearStart) and refusal.readings:
        return picker.readings_screen(shown, refusal.readings, zone, *notes)
    return _first_screen(picker, shown, zone, notes)


def _first_screen(
    picker: Picker, typed: str, zone: tzinfo | None, notes: Sequence[Text] = ()
) -> Screen:
    if zone is None:
        return picker.zone_screen(typed, (), *notes)
    soon = (picker.now + timedelta(minutes=90)).astimezone(zone)
    return picker.time_screen(soon.replace(minute=0, second=0, microsecond=0), *notes)


def _picker(request: Request, then: str) -> Picker:
    return Picker(then.replace(":", ";"), request.db.clock())


async def _server_zone(request: Request) -> tzinfo | None:
    return (await admin.settings_of(request.db, request.guild_id)).time_zone
