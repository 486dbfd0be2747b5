"""`/preferences`."""

from typing import Literal

from bot.chat.features.preferences.screens import preferences_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.language_menu import language_picked
from bot.service.members import preferences
from bot.words import N_

routes = Routes()

Switch = Literal["text_boards", "prose_boards", "pings", "challenges"]


@routes.command(
    "preferences",
    N_("Choose your language and how boards are shown, and turn pings or challenges off"),
)
async def preferences_command(request: Request) -> None:
    chosen = await preferences.preferences_of(request.db, request.user_id)
    await request.privately(preferences_screen(chosen))


@routes.control(Control.PREFERENCE)
async def change(request: Request, name: Switch, wanted: bool) -> None:
    chosen = await preferences.change_preferences(request.db, request.user_id, **{name: wanted})
    await request.update(preferences_screen(chosen))


@routes.control(Control.OWN_LANGUAGE)
async def choose_language(request: Request) -> None:
    language = language_picked(request.choices)
    chosen = await preferences.change_preferences(request.db, request.user_id, language=language)
    await request.update(preferences_screen(chosen))
