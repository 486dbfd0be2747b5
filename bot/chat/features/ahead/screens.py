"""The private board on which a player fires ahead. Like the match's, it keeps one height."""

from bot.chat.features.match.ahead_button import NO_NEED_TO_WAIT, ahead_button
from bot.chat.features.match.board_button import board_button
from bot.chat.features.match.ending import afterwards_row, verdict
from bot.chat.ui.art import text_board
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Row, aiming_rows, hint_row
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import (
    PRIVATE_BOARD,
    PRIVATE_COLOUR,
    PRIVATE_HEADING,
    UNUSED_LINE,
    shot_in_words,
    versus,
    who,
)
from bot.game.matches.match_id import MatchId
from bot.game.occupants import Member
from bot.render.boards import target_picture
from bot.service.matches.searches import Search
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined, layout, ngettext


def search_screen(search: Search, row: int | None = None) -> Screen:
    match, position = search.match, search.position
    if match.conclusion:
        return Screen(joined("\n", (versus(match), verdict(match))), rows=afterwards_row(match))
    shots = position.shots
    latest = shot_in_words(shots[-1], match.rules) if shots else _("Take your first shot.")
    art = Art(
        lambda language: target_picture(
            position, title=PRIVATE_BOARD, is_private=True, language=language
        ),
        lambda _language: text_board(position),
        is_quick=True,
    )
    if position.is_finished:
        return Screen(PRIVATE_HEADING, lines=_all_done(search), art=art, colour=PRIVATE_COLOUR)
    return Screen(
        PRIVATE_HEADING,
        lines=[
            _(
                "Fire at {opponent}'s fleet now. The match plays your shots as your turns come. "
                "**Every shot is final.**",
                opponent=who(match, 1 - search.seat),
            ),
            UNUSED_LINE,
            latest,
            *_lead(search),
        ],
        art=art,
        small_print=[
            _("Stop when you like: Fire ahead brings you back."),
            _("Tap a row, then a cell."),
        ],
        rows=_rows(search, row),
        colour=PRIVATE_COLOUR,
    )


def not_your_turn_screen(refusal: Text, match_id: MatchId) -> Screen:
    return Screen(joined("\n", (refusal, NO_NEED_TO_WAIT)), rows=[[ahead_button(match_id)]])


def result_screen(match: MatchView, user_id: int) -> Screen:
    """For a player who was ahead, and so may not be watching."""
    news = _("{player}, your match is over.", player=Member(user_id))
    buttons = [*(each for row in afterwards_row(match) for each in row), board_button(match.id)]
    return Screen(joined("\n", (news, verdict(match))), rows=[buttons], pings=[user_id])


def _lead(search: Search) -> tuple[Text, Text]:
    """The time has a line to itself, as Discord writes it in the reader's own language."""
    match, count = search.match, search.shots_ahead
    if not match.seats[search.seat].is_awaited:
        return ngettext("**{count} shot** ahead", "**{count} shots** ahead", count), UNUSED_LINE
    if match.deadline:
        return _("**Your turn** ends"), layout("⏳ {}", match.deadline)
    return _("**Your turn**"), UNUSED_LINE


def _all_done(search: Search) -> list[Text]:
    return [
        ngettext(
            "You have sunk the whole fleet in **{count} shot**.",
            "You have sunk the whole fleet in **{count} shots**.",
            len(search.position.shots),
        ),
        _(
            "There is nothing more to do. {opponent} wins only by sinking yours in an earlier "
            "turn.",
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
    hint = hint_row(match.terms.hints, Control.AHEAD_HINT.id(match.id), enabled=search.offers_hint)
    return [*aiming, hint] if hint else aiming
