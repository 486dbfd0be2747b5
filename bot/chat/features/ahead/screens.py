"""The private board on which a player fires ahead. Like the match's, it keeps one height."""

from discord import ButtonStyle

from bot.chat.features.match.ahead_button import NO_NEED_TO_WAIT, ahead_button
from bot.chat.features.match.ending import afterwards_row, verdict
from bot.chat.ui.art import text_board
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row, aiming_rows
from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import numbered, shot_in_words, versus, who
from bot.game.matches.match_id import MatchId
from bot.game.occupants import Member
from bot.render.boards import target_picture
from bot.service.matches.searches import Search
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined, layout, ngettext

# Neither side's colour, so that it is never taken for the match.
_PURPLE = 0x9B59B6
_PRIVATE = _("Your private board")


def search_screen(search: Search, row: int | None = None) -> Screen:
    match, position = search.match, search.position
    if match.conclusion:
        return Screen(joined("\n", (versus(match), verdict(match))), rows=afterwards_row(match))
    shots = position.shots
    latest = shot_in_words(shots[-1], match.rules) if shots else _("Take your first shot.")
    art = Art(
        lambda language: target_picture(position, title=_PRIVATE, language=language),
        lambda _language: text_board(position),
    )
    against = _("{one} vs {other}", one=numbered(match), other=who(match, 1 - search.seat))
    heading = joined("\n", (layout("🔒 **{}**", _PRIVATE), small(against)))
    if position.is_finished:
        return Screen(heading, lines=[latest, *_all_done(search)], art=art, colour=_PURPLE)
    return Screen(
        heading,
        lines=[
            _("Fire now, whoever's turn it is. **Every shot is final.**"),
            "",
            latest,
            _lead(search),
        ],
        art=art,
        small_print=[
            _("The match plays these shots for you, in order, as your turns come."),
            _("Stop when you like: Fire ahead, on the match, brings you back here."),
        ],
        rows=_rows(search, row),
        colour=_PURPLE,
    )


def not_your_turn_screen(refusal: Text, match_id: MatchId) -> Screen:
    return Screen(joined("\n", (refusal, NO_NEED_TO_WAIT)), rows=[[ahead_button(match_id)]])


def result_screen(match: MatchView, user_id: int) -> Screen:
    """For a player who was ahead, and so may not be watching."""
    news = _("{player}, your match is over.", player=Member(user_id))
    return Screen(joined("\n", (news, verdict(match))), rows=afterwards_row(match), pings=[user_id])


def _lead(search: Search) -> Text:
    if search.shots_ahead:
        return ngettext("**{count} shot** ahead", "**{count} shots** ahead", search.shots_ahead)
    if not search.match.seats[search.seat].is_awaited:
        return _("Level with the match")
    deadline = search.match.deadline
    return layout("{} ⏳ {}", _("Your turn"), deadline) if deadline else _("Your turn")


def _all_done(search: Search) -> list[Text]:
    return [
        ngettext(
            "You have sunk the whole fleet in **{count} shot**.",
            "You have sunk the whole fleet in **{count} shots**.",
            len(search.position.shots),
        ),
        _(
            "There is nothing more to do. {opponent} wins only by sinking yours in an earlier "
            "turn. Unless your pings are off, I'll tell you the result.",
            opponent=who(search.match, 1 - search.seat),
        ),
    ]


def _rows(search: Search, row: int | None) -> list[Row]:
    match, number = search.match, len(search.position.shots)
    aiming = aiming_rows(
        search.position,
        row,
        lambda index: Control.AHEAD_ROW.id(match.id, index),
        lambda cell: Control.AHEAD_FIRE.id(match.id, number, cell),
    )
    actions = [
        Button(_("Hint"), Control.AHEAD_HINT.id(match.id), enabled=search.hints_left != 0),
        Button(_("Close"), Control.DISMISS.id(), ButtonStyle.secondary),
    ]
    return [*aiming, actions]
