"""The menu with which a member or a server overrides the language that it has in Discord."""

from bot.chat.ui.controls import Menu
from bot.languages import NAMES
from bot.words import Text, _

_AS_IN_DISCORD = "discord"


def language_menu(custom_id: str, chosen: str | None) -> Menu:
    options: dict[str, Text] = {_AS_IN_DISCORD: _("Language: as in Discord"), **NAMES}
    return Menu(_("Language"), custom_id, options.items(), chosen or _AS_IN_DISCORD)


def language_picked(choices: list[str]) -> str | None:
    return choices[0] if choices[0] in NAMES else None
