"""The page of `/settings` for the server's language and time zone."""

from collections.abc import Sequence
from datetime import tzinfo

from bot.chat.features.settings.screens import BACK
from bot.chat.features.start_picker.zones import SEVERAL_ZONES, search_button, zone_menu, zone_name
from bot.chat.request import Request
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.language_menu import language_menu
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.service.servers import admin
from bot.words import Text, _


async def language_and_time_page(request: Request, found: Sequence[tzinfo] = ()) -> Screen:
    """`found` are the zones that a search has left to choose from."""
    settings = await admin.settings_of(request.db, request.guild_id)
    zone, now, zone_id = settings.time_zone, request.db.clock(), Control.SET_TIME_ZONE.id()
    clock = f"{now.astimezone(zone):%H:%M}"
    lines: list[Text] = [
        _("The language is for what everyone here sees. Private answers are in each member's own."),
        "",
        _("**Time zone:** {zone}, where it is {time}", zone=zone_name(zone), time=clock)
        if zone
        else _("**Time zone:** none"),
        _("With one, “friday 20:00” is enough for a tournament's start."),
    ]
    if found:
        lines += ["", bold(SEVERAL_ZONES)]
    clear = Button(_("No time zone"), Control.CLEAR_TIME_ZONE.id(), enabled=zone is not None)
    return Screen(
        title=_("Language and time"),
        lines=lines,
        rows=[
            [language_menu(Control.SET_LANGUAGE.id(), settings.language)],
            [zone_menu(zone_id, zone, now, found)],
            [search_button(zone_id), clear, BACK],
        ],
    )
