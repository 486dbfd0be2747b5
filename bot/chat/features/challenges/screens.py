"""A challenge, and the signpost to a match that has moved to a thread."""

from discord import ButtonStyle

from bot.chat.features.match.ending import UNRATED_NOTES, verdict
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import HINT_LABELS, pace_in_words, versus
from bot.game.matches.stages import Ending, Origin
from bot.game.matches.terms import Hints
from bot.game.occupants import Member, Vacant
from bot.service.errors import Channel
from bot.service.matches.challenges import StillWaiting
from bot.service.matches.views import MatchView
from bot.service.records.ratings import COUNTED_WINS_A_DAY
from bot.words import Text, _, joined, layout, ngettext


def challenge_screen(match: MatchView) -> Screen:
    challenger, invited = (seat.occupant for seat in match.seats)
    buttons = [Button(_("Accept"), Control.ACCEPT.id(match.id), ButtonStyle.success)]
    if isinstance(invited, Member):
        buttons.append(Button(_("Decline"), Control.DECLINE.id(match.id)))
    buttons.append(Button(_("Cancel"), Control.CANCEL.id(match.id)))
    if isinstance(invited, Vacant):
        heading = _("{one} challenges anyone here to Battleship!", one=challenger)
    elif match.origin is Origin.REMATCH:
        heading = _("{one} challenges {other} to a rematch!", one=challenger, other=invited)
    else:
        heading = _("{one} challenges {other} to Battleship!", one=challenger, other=invited)
    return Screen(
        heading,
        match.rules.label,
        [*terms_lines(match), _("The challenge expires {when}.", when=match.deadline)],
        rows=[buttons],
    )


def still_waiting_screen(refusal: StillWaiting) -> Screen:
    """With a button, as the challenge's own message may be far away, deleted or never shown."""
    label = _("Cancel the oldest") if len(refusal.match_ids) > 1 else _("Cancel it")
    return Screen(refusal.message, rows=[[Button(label, Control.CANCEL.id(refusal.match_ids[0]))]])


def terms_lines(match: MatchView) -> list[Text]:
    terms = match.terms
    hints = _("Unlimited hints") if terms.hints is Hints.UNLIMITED else HINT_LABELS[terms.hints]
    if match.unrated:
        rating = UNRATED_NOTES[match.unrated]
    elif isinstance(match.seats[1].occupant, Vacant):
        rating = ngettext(
            "Rated, unless one of you has beaten the other {count} time today.",
            "Rated, unless one of you has beaten the other {count} times today.",
            COUNTED_WINS_A_DAY,
        )
    else:
        rating = _("Rated.")
    pace = pace_in_words(terms.pace, match.seats[0].time_left)
    return [layout("{}. {}.", pace, hints), rating]


def signpost_screen(match: MatchView, thread_id: int) -> Screen:
    lines: list[Text]
    end, thread = match.conclusion, Channel(thread_id)
    if end is None:
        lines = [_("This match has its own thread: {thread}", thread=thread)]
    elif end.ending is Ending.CHANNEL_DELETED:
        lines = [verdict(match)]
    else:
        lines = [verdict(match), _("The match is in {channel}.", channel=thread)]
    return Screen(joined("\n", (versus(match), *lines)))
