"""Getting a match under way, with no interaction: its thread, and its players' panels."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final

import discord

from bot.chat.delivery.failures import UNDELIVERED, Code
from bot.chat.delivery.outbox import Outbox, board_nonce
from bot.chat.delivery.publisher import Publisher
from bot.chat.features.challenges.screens import signpost_screen
from bot.chat.features.match.screens import match_screen
from bot.chat.features.placing.screens import placing_screen
from bot.chat.ui.screen import Screen, Style
from bot.chat.ui.wording import name_of, numbered, versus
from bot.game.occupants import Member
from bot.service import access, messages, placing
from bot.service.errors import Refusal
from bot.service.transactions import Database
from bot.service.views import MatchView
from bot.words import Text, _

log = logging.getLogger(__name__)

# The longest that Discord allows. The default, a day, is only one slow turn.
_A_WEEK_IN_MINUTES: Final = 10080
_LONGEST_THREAD_NAME = 100


async def open_thread(
    publisher: Publisher, db: Database, match_id: int, lacking: Sequence[str] | None = None
) -> MatchView | None:
    """Move a match into a thread that hangs from its message, or from a new one if it has none.

    Returns the match once it is there. Otherwise it simply stays in the channel. A second call
    does no harm, and takes up what a crash cut short.
    """
    match = await access.find_match(db, match_id)
    if match is None or match.display.parent_id is not None:
        return match
    outbox, channel_id = publisher.outbox, match.display.channel_id
    style = outbox.style_of(match)
    if lacking is not None:
        style = style._replace(lacking=lacking)
    # Mentioning the players is what adds them to the thread.
    screen = replace(match_screen(match), pings=match.member_ids)
    try:
        signpost_id = match.display.message_id
        if signpost_id is None:
            # The board's own nonce: after a crash here, the sweep may come first and send that.
            once = board_nonce(match)
            signpost_id = await outbox.send(channel_id, Screen(versus(match)), style, *once)
            # So that, if no thread can be had, the board takes this message's place.
            await outbox.delete(channel_id, await messages.adopt_board(db, match.id, signpost_id))
        signpost = outbox.message(channel_id, signpost_id, match.guild_id)
        thread_id = await _thread_from(signpost, match, style)
        board_id = await outbox.send(thread_id, screen, style, "board", match.id)
    except UNDELIVERED as error:
        log.info("Match %d did not get its thread: %s", match.id, error)
        return None
    left_behind = await messages.move_to_thread(db, match.id, thread_id, board_id)
    if left_behind != signpost_id:
        await outbox.delete(channel_id, left_behind)
    try:
        await outbox.edit(channel_id, signpost_id, signpost_screen(match, thread_id), style)
    except UNDELIVERED as error:
        log.info("Match %d did not get its signpost: %s", match.id, error)
    moved = await access.find_match(db, match_id)
    if moved and moved.conclusion:  # Just now, so that edit may have painted over the result.
        await messages.reopen_signpost(db, match_id)
    return moved


async def send_panels(publisher: Publisher, db: Database, match: MatchView) -> None:
    """By DM. The match's message then points those whose DMs are closed to its own button."""
    closed = []
    for user_id in match.member_ids:
        with suppress(Refusal):  # Called off already.
            if not await _send_panel(publisher.outbox, db, match.id, user_id):
                closed.append(user_id)
    if closed and (noted := await placing.note_closed_dms(db, match.id, closed)):
        await publisher.redraw(noted)


async def _send_panel(outbox: Outbox, db: Database, match_id: int, user_id: int) -> bool:
    draft = await placing.view(db, match_id, user_id)
    panel = placing_screen(draft, outbox.guild_name(draft.match), 0, "")
    return await outbox.send_direct(user_id, panel, "panel", match_id)


async def _thread_from(signpost: discord.PartialMessage, match: MatchView, style: Style) -> int:
    async def create(name: Text) -> None:
        await signpost.create_thread(
            name=style.language.say(name)[:_LONGEST_THREAD_NAME],
            auto_archive_duration=_A_WEEK_IN_MINUTES,
        )

    try:
        await create(_thread_name(match))
    except discord.HTTPException as error:
        if error.code in (Code.BLOCKED_BY_AUTOMOD, Code.TITLE_BLOCKED_BY_AUTOMOD, Code.MALFORMED):
            await create(numbered(match))  # A player's name may hold a word that is banned there.
        elif error.code != Code.ALREADY_HAS_A_THREAD:
            raise
    return signpost.id  # A thread has the id of the message that it hangs from.


def _thread_name(match: MatchView) -> Text:
    one, other = (
        seat.occupant.name if isinstance(seat.occupant, Member) else name_of(seat.occupant)
        for seat in match.seats
    )
    if one is None or other is None:
        return numbered(match)
    if match.is_solo:
        return _("{one} vs {other} (AI)", one=one, other=other)
    return _("{one} vs {other}", one=one, other=other)
