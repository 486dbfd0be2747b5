"""A member's data, and the steps to erase it."""

from discord import ButtonStyle

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.words import _

_ERASE = Button(_("Erase my data"), Control.FORGET_ASK.id(), ButtonStyle.danger)

ERASING = question_screen(
    _(
        "Erase your results, ratings, streaks and saved fleets in **every** server, and what "
        "the AI has learned of you? Your running matches are resigned. This can't be undone."
    ),
    _("Yes, erase everything"),
    Control.FORGET_CONFIRM.id(),
    _("Keep my data"),
)
ERASED = Screen(_("Your data is erased. You are welcome back any time."))
TOO_LARGE = Screen(
    _(
        "Your data is too large for Discord, even zipped. Whoever hosts this bot can get it for "
        "you. You can still erase it."
    ),
    rows=[[_ERASE]],
)
NOT_SENT = Screen(
    _("I couldn't send your data just now. Try again for the file, or erase it without one."),
    rows=[[_ERASE]],
)


def export_screen(file: tuple[str, bytes]) -> Screen:
    words = _("This file holds everything that I store about you.")
    return Screen(words, rows=[[_ERASE]], download=file)
