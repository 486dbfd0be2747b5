"""A challenge, lists of them, and the signpost to a match that has moved to a thread."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.features.match.ending import UNRATED_NOTES, verdict
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import (
    HINT_LABELS,
    PACE_LABELS,
    channel_of,
    dotted,
    name_of,
    pace_in_words,
    versus,
    way_to,
)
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
    label = _("Cancel the oldest") if len(refusal.match_ids) > 1 else _("Cancel it")
    return Screen(refusal.message, rows=[[Button(label, Control.CANCEL.id(refusal.match_ids[0]))]])


def listed_challenges(
    challenges: Sequence[MatchView], reader_id: int | None = None
) -> tuple[list[Text], list[Row]]:
    """Up to ten, each with a button to accept it or, if it is the reader's own, to cancel it."""
    lines: list[Text] = []
    buttons = []
    for number, match in enumerate(challenges, start=1):
        challenger, invited = (seat.occupant for seat in match.seats)
        if reader_id and challenger == Member(reader_id):
            button = Button(_("Cancel"), Control.CANCEL.id(match.id))
        else:
            button = Button(_("Accept"), Control.ACCEPT.id(match.id), ButtonStyle.success)
        pairing = _("{one} vs {other}", one=challenger, other=name_of(invited))
        line: Text = bold(challenger if isinstance(invited, Vacant) else pairing)
        if len(challenges) > 1:
            line = layout("`{}.` {}", number, line)
            button = button._replace(label=layout("{} {}", button.label, number))
        place = [channel_of(match)] if match.guild_id else []
        terms = (match.rules.label, PACE_LABELS[match.terms.pace], _hints_in_words(match))
        lines.append(layout("{}\n{}", line, dotted(*place, *terms)))
        buttons.append(button)
    return lines, [row for row in (buttons[:5], buttons[5:]) if row]


def alternatives_screen(challenges: Sequence[MatchView]) -> Screen:
    lines, rows = listed_challenges(challenges[:5])
    advice = _("Your challenge is posted. Or play at once, on other terms:")
    return Screen(joined("\n", (advice, *lines)), rows=rows)


def accepted_screen(match: MatchView) -> Screen:
    place = Button(_("Place fleet"), Control.PLACE.id(match.id), ButtonStyle.primary)
    return Screen(joined("\n", (versus(match), *way_to(match))), rows=[[place]])


def _hints_in_words(match: MatchView) -> Text:
    hints = match.terms.hints
    return _("Unlimited hints") if hints is Hints.UNLIMITED else HINT_LABELS[hints]


def terms_lines(match: MatchView) -> list[Text]:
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
    pace = pace_in_words(match.terms.pace, match.seats[0].time_left)
    return [layout("{}. {}.", pace, _hints_in_words(match)), rating]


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
