"""A member's preferences."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.language_menu import language_menu
from bot.chat.ui.screen import Screen
from bot.game.members import Preferences
from bot.words import _

# For each preference and value: what it says, and the button that changes it.
_SWITCHES = {
    "text_boards": {
        True: (_("**Boards that only you see:** text"), _("Use pictures")),
        False: (_("**Boards that only you see:** pictures"), _("Use text boards")),
    },
    "prose_boards": {
        True: (_("**Boards in words, for a screen reader:** on"), _("Stop describing boards")),
        False: (_("**Boards in words, for a screen reader:** off"), _("Describe boards in words")),
    },
    "pings": {
        True: (_("**Pings for challenges and turns:** on"), _("Turn pings off")),
        False: (_("**Pings for challenges and turns:** off"), _("Turn pings on")),
    },
    "challenges": {
        True: (_("**Others may challenge you:** yes"), _("Turn challenges off")),
        False: (_("**Others may challenge you:** no"), _("Turn challenges on")),
    },
}


def preferences_screen(chosen: Preferences) -> Screen:
    lines, buttons = [], []
    for name, states in _SWITCHES.items():
        is_on = getattr(chosen, name)
        line, label = states[is_on]
        lines.append(line)
        buttons.append(Button(label, Control.PREFERENCE.id(name, not is_on)))
    return Screen(
        title=_("Your preferences"),
        lines=lines,
        small_print=[_("These hold in every server.")],
        rows=[
            buttons[:2],
            buttons[2:],
            [language_menu(Control.OWN_LANGUAGE.id(), chosen.language)],
        ],
    )
