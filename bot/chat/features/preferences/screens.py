"""A member's preferences."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import Screen
from bot.service.members import Preferences
from bot.words import _

# For each preference and value: what it says, and the button that changes it.
_SWITCHES = {
    "text_boards": {
        True: (_("**Boards that only you see:** text"), _("Use pictures")),
        False: (_("**Boards that only you see:** pictures"), _("Use text boards")),
    },
    "pings": {
        True: (_("**A ping when it's your turn:** on"), _("Turn pings off")),
        False: (_("**A ping when it's your turn:** off"), _("Turn pings on")),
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
        rows=[buttons],
    )
