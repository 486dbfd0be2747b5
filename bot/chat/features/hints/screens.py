"""The private answer to `/hint`."""

from discord import ButtonStyle

from bot.chat.ui.art import heat_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import SEA_BLUE, Screen
from bot.chat.ui.wording import PRIVATE_COLOUR, PRIVATE_HEADING, percent
from bot.service.matches.hints import Hint
from bot.words import Text, _, joined, ngettext


def hint_screen(hint: Hint) -> Screen:
    match, advice = hint.match, hint.advice
    chances = advice.heatmap.probabilities
    best, *runners_up = advice.shots
    lines = [advice.reason]
    if runners_up:
        listed = (f"{cell} ({percent(chances[cell.row][cell.column])})" for cell in runners_up)
        lines.append(_("Next best: {cells}.", cells=joined(", ", listed)))
    buttons = [
        Button(
            _("Fire {cell}", cell=cell),
            Control.AHEAD_FIRE.id(match.id, len(hint.position.shots), cell)
            if hint.is_ahead
            else Control.FIRE_FROM_NOTE.id(match.id, match.move, cell),
            ButtonStyle.primary if cell == best else ButtonStyle.secondary,
        )
        for cell in advice.shots
    ]
    notes: list[Text] = []
    if (left := hint.hints_left) is not None:
        notes.append(ngettext("You have {count} hint left.", "You have {count} hints left.", left))
    return Screen(
        PRIVATE_HEADING if hint.is_ahead else "",
        title=_("Hint: fire at {cell}", cell=best),
        lines=lines,
        art=heat_art(hint.position, chances, advice.shots),
        small_print=notes,
        rows=[buttons],
        colour=PRIVATE_COLOUR if hint.is_ahead else SEA_BLUE,
    )
