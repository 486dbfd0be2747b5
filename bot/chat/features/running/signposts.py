"""The message that a threaded match leaves in its channel, which shows the result at the end."""

import asyncio
import logging

from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing, log_failure
from bot.chat.features.challenges.screens import signpost_screen
from bot.chat.sweep import SweepRound
from bot.chat.ui.screen import Screen
from bot.errors import UnreadableMatch
from bot.game.matches.display import Signpost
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
    await messages.drop_signpost(sweep.db, signpost.match_id)
