"""Asking before something that cannot be taken back."""

from discord import ButtonStyle

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import Screen
from bot.words import Text


def question_screen(
    question: Text, yes: Text, yes_id: str, no: Text, no_id: str = Control.DISMISS.id()
) -> Screen:
    return Screen(question, rows=[[Button(yes, yes_id, ButtonStyle.danger), Button(no, no_id)]])
