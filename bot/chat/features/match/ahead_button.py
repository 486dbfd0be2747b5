"""The way to the private board, from the match, its pings and the placing panel."""

from discord import ButtonStyle

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.match_id import MatchId
from bot.service.matches.views import MatchView
from bot.words import _

NO_NEED_TO_WAIT = _("No need to wait: **Fire ahead** lets you take all your shots now, in private.")


def is_urged(match: MatchView) -> bool:
    """Where turns are slow, or both players had better play at once."""
    allowed = ALLOWANCES[match.terms.pace]
    return not match.is_solo and (allowed.is_strict or not allowed.is_quick)


def ahead_button(match_id: MatchId, *, stands_out: bool = True) -> Button:
    style = ButtonStyle.success if stands_out else ButtonStyle.secondary
    return Button(_("Fire ahead"), Control.AHEAD.id(match_id), style)
