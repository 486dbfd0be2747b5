"""The message that a threaded match leaves in its channel, which shows the result at the end.

A tournament's thread is archived then. Any other may go on to a rematch.
"""

import asyncio
import logging

import discord

from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing, log_failure
from bot.chat.features.challenges.screens import signpost_screen
from bot.chat.sweep import SweepRound
from bot.chat.ui.screen import Screen
from bot.errors import UnreadableMatch
from bot.game.matches.display import Signpost
from bot.game.matches.stages import Origin
from bot.service.matches import access, messages
from bot.words import _

log = logging.getLogger(__name__)

# Discord takes about five edits in a channel in the five seconds of a round.
_MOST_A_ROUND = 5


async def show_results(sweep: SweepRound) -> bool:
    outdated = await messages.outdated_signposts(sweep.db, sweep.shards, _MOST_A_ROUND)
    await asyncio.gather(*(_show_result(sweep, signpost) for signpost in outdated))
    return bool(outdated)


async def _show_result(sweep: SweepRound, signpost: Signpost) -> None:
    try:
        match = await access.find_match(sweep.db, signpost.match_id)
    except UnreadableMatch:
        match = None
    is_to_be_archived = match is not None and match.origin is Origin.TOURNAMENT
    if is_to_be_archived and match and match.display.catch_up_at:
        return  # Its board comes first, as nothing can be edited in an archived thread.
    thread_id = signpost.message_id
    screen = signpost_screen(match, thread_id) if match else Screen(_("This match is over."))
    outbox = sweep.publisher.outbox
    style = await outbox.style_in(signpost.guild_id, signpost.channel_id)
    arguments = await screen.to_edit(style)
    try:
        await outbox.message(signpost.channel_id, signpost.message_id).edit(**arguments)
    except UNDELIVERED as error:
        log_failure(log, logging.INFO, f"Match {signpost.match_id:d} kept its signpost", error)
        if is_passing(error) or code_of(error) == Code.OLD_MESSAGE_EDIT_CAP:
            return
    if not is_to_be_archived or await _archive(outbox.client, thread_id):
        await messages.drop_signpost(sweep.db, signpost.match_id)


async def _archive(client: discord.Client, thread_id: int) -> bool:
    """False if it is worth another try. A word or a press reopens it, but only for an hour."""
    try:
        thread = await client.fetch_channel(thread_id)
        if isinstance(thread, discord.Thread) and not thread.archived:
            await thread.edit(archived=True, auto_archive_duration=60)
    except UNDELIVERED as error:
        log_failure(log, logging.INFO, f"The thread {thread_id} stays open", error)
        return not is_passing(error)
    return True
