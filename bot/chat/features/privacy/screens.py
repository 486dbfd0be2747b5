"""A member's data, and the steps to erase it."""

from discord import ButtonStyle

from bot.chat import permissions
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import Screen
from bot.words import _

_ERASE = Button(_("Erase my data"), Control.FORGET_ASK.id(), ButtonStyle.danger)

ERASING = Screen(
    _(
        "Erase your results, ratings, streaks and saved fleets in **every** server, and what "
        "the AI has learned of you? Your running matches are resigned. This can't be undone."
    ),
    rows=[
        [
            Button(_("Yes, erase everything"), Control.FORGET_CONFIRM.id(), ButtonStyle.danger),
            Button(_("Keep my data"), Control.DISMISS.id()),
        ]
    ],
)
ERASED = Screen(_("Your data is erased. You are welcome back any time."))


def export_screen(data: bytes) -> Screen:
    words = _("This file holds everything that I store about you.")
    return Screen(words, rows=[[_ERASE]], download=("battleship-data.json", data))


def no_export_screen(lacking: list[str]) -> Screen:
    words = _(
        "I can't attach your data here without {needed}. Use `/forget-me` in my DMs for it.",
        needed=permissions.named(lacking),
    )
    return Screen(words, rows=[[_ERASE]])
