"""Getting a match under way, with no interaction: its thread, and its players' panels."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final

import discord

from bot.chat.delivery.failures import UNDELIVERED, Code, log_failure
from bot.chat.delivery.outbox import board_nonce
from bot.chat.delivery.publisher import Publisher
from bot.chat.ui.screen import Screen, Style
from bot.chat.ui.wording import name_of, numbered, versus
from bot.game.occupants import Member
from bot.service.errors import Refusal
from bot.service.matches import access, messages, placing
from bot.service.matches.views import MatchView
from bot.service.transactions import Database
from bot.words import Text, _

log = logging.getLogger(__name__)

# The longest that Discord allows. The default, a day, is only one slow turn.
_A_WEEK_IN_MINUTES: Final = 10080
_LONGEST_THREAD_NAME = 100


async def open_thread(
    publisher: Publisher, db: Database, match_id: int, lacking: Sequence[str] | None = None
) -> MatchView | None:
    """Move a match into a thread that hangs from its message, or from a new one if it has none.

    Returns the match once it is there. If no thread can be had within seconds, it simply stays
    in the channel. A second call does no harm, and takes up what a crash cut short.
    """
    match = await access.find_match(db, match_id)
    if match is None or match.display.parent_id is not None:
        return match
    outbox, channel_id = publisher.outbox, match.display.channel_id
    if publisher.threads.are_held_up_in(channel_id):
        return None
    style = outbox.style_of(match)
    if lacking is not None:
        style = style._replace(lacking=lacking)
    # Mentioning the players is what adds them to the thread.
    screen = replace(publisher.screens.board(match), pings=match.member_ids)
    late = None
    try:
        signpost_id = match.display.message_id
        if signpost_id is None:
            # The board's own nonce: after a crash here, the sweep may come first and send that.
            once = board_nonce(match)
            signpost_id = await outbox.send(channel_id, Screen(versus(match)), style, *once)
            # So that, if no thread can be had, the board takes this message's place.
            spare = await messages.adopt_board(db, match.id, channel_id, signpost_id)
            await outbox.delete(channel_id, spare)
        signpost = outbox.message(channel_id, signpost_id, match.guild_id)
        late = await publisher.threads.make(channel_id, _thread_from(signpost, match, style))
        # A thread has the id of the message that it hangs from. A late one may well be there:
        # discord.py also sleeps after a success that uses up the limit.
        thread_id = signpost_id
        board_id = await outbox.send(thread_id, screen, style, "board", match.id)
    except UNDELIVERED as error:
        log_failure(log, logging.INFO, f"Match {match.id:d} did not get its thread", error)
        if late:
            publisher.threads.give_up(late)
        return None
    left_behind = await messages.move_to_thread(db, match.id, thread_id, board_id)
    if left_behind != signpost_id:
        await outbox.delete(channel_id, left_behind)
    await publisher.show_signpost(match, channel_id, thread_id)
    moved = await access.find_match(db, match_id)
    if moved and moved.conclusion:  # Just now, so that edit may have painted over the result.
        await messages.reopen_signpost(db, match_id)
    if moved and moved.display.version != match.display.version:  # They did not wait for it.
        await publisher.redraw(moved)
    return moved


async def send_panels(publisher: Publisher, db: Database, match: MatchView) -> None:
    """By DM. The match's message then points those whom none reached to its own button."""
    unreached = []
    for user_id in match.member_ids:
        with suppress(Refusal):  # Called off already.
            if not await _send_panel(publisher, db, match.id, user_id):
                unreached.append(user_id)
    if unreached and (noted := await placing.note_closed_dms(db, match.id, unreached)):
        await publisher.redraw(noted)


async def _send_panel(publisher: Publisher, db: Database, match_id: int, user_id: int) -> bool:
    draft = await placing.view(db, match_id, user_id)
    panel = publisher.screens.placing_panel(draft, publisher.outbox.guild_name(draft.match))
    return await publisher.outbox.send_direct(user_id, panel, "panel", match_id)


async def _thread_from(
    signpost: discord.PartialMessage, match: MatchView, style: Style
) -> discord.Thread | None:
    """None if it has one already."""

    async def create(name: Text) -> discord.Thread:
        return await signpost.create_thread(
            name=style.language.say(name)[:_LONGEST_THREAD_NAME],
            auto_archive_duration=_A_WEEK_IN_MINUTES,
        )

    try:
        return await create(_thread_name(match))
    except discord.HTTPException as error:
        if error.code in (Code.BLOCKED_BY_AUTOMOD, Code.TITLE_BLOCKED_BY_AUTOMOD, Code.MALFORMED):
            return await create(numbered(match))  # A player's name may hold a banned word.
        if error.code != Code.ALREADY_HAS_A_THREAD:
            raise
    return None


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
