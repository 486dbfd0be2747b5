"""The way to a match's board, from whatever tells a player about it."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.game.matches.match_id import MatchId
from bot.words import _


def board_button(match_id: MatchId) -> Button:
    return Button(_("Show the board"), Control.BOARD.id(match_id))
