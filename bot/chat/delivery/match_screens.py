"""What delivery draws. The features own these screens, and `app.py` hands them in."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Screen
from bot.game.matches.match_id import MatchId
from bot.service.matches.placing import Draft
from bot.service.matches.views import MatchView
from bot.service.upkeep.upkeep import Reminder
from bot.words import Text, _

# What is left of a board that was pressed, once a new one hangs from it.
MOVED_DOWN = Screen(small(_("The match continues below.")))


class MatchScreens(NamedTuple):
    board: Callable[[MatchView], Screen]
    ping: Callable[[Reminder], Screen]
    # Given the id of a player who was ahead.
    result_ping: Callable[[MatchView, int], Screen]
    # Given the refusal.
    not_your_turn: Callable[[Text, MatchId], Screen]
    # Given the thread's id.
    signpost: Callable[[MatchView, int], Screen]
    # These two go by DM, and are given the server's name.
    placing_panel: Callable[[Draft, str | None], Screen]
    result: Callable[[MatchView, str | None], Screen]
