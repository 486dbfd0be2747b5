"""Asking a member which of their matches a command is for."""

from collections.abc import Callable

from bot.chat.delivery.notes import Note
from bot.chat.request import Request
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import name_of, own_match_line
from bot.game.occupants import Member, Vacant
from bot.service.matches.meant import Meant
from bot.service.matches.views import MatchView
from bot.words import Text, joined, layout

# As many as a message can describe.
_MOST = 10


async def meant_or_ask(
    request: Request, meant: Meant, question: Text, button_id: Callable[[MatchView], str]
) -> MatchView | None:
    """None once the member has been asked. Each button then does what the command would have."""
    if meant.match is None:
        screen = choice_screen(question, meant.others, request.user_id, button_id)
        await request.privately(screen, Note.QUESTION)
    return meant.match


def choice_screen(
    question: Text, matches: list[MatchView], user_id: int, button_id: Callable[[MatchView], str]
) -> Screen:
    lines, buttons = [question], []
    for number, match in enumerate(matches[:_MOST], start=1):
        seat = match.seat_of(user_id)
        opponent = match.seats[1 - seat.number].occupant
        has_no_name = opponent == Vacant() or (isinstance(opponent, Member) and not opponent.name)
        name = match.rules.label if has_no_name else name_of(opponent)
        lines.append(layout("`{}.` {}", number, own_match_line(match.rules.label, match, seat)))
        buttons.append(Button(layout("{}. {}", number, name), button_id(match)))
    return Screen(joined("\n", lines), rows=[buttons[:5], buttons[5:]])
