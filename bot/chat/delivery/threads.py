"""Making a thread, which a rate limit can hold up for minutes."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot.chat.delivery.failures import UNDELIVERED, log_failure
from bot.chat.tasks import Tasks

log = logging.getLogger(__name__)

_SECONDS_TO_WAIT = 3

Making = asyncio.Task[discord.Thread | None]


class Threads:
    """A late request is left to finish: cancelling one can leave discord.py unable to send."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        # The requests that are late, each with its channel.
        self._late: dict[Making, int] = {}

    def are_held_up_in(self, channel_id: int) -> bool:
        return channel_id in self._late.values()

    async def make(
        self, channel_id: int, request: Coroutine[Any, Any, discord.Thread | None]
    ) -> Making | None:
        """Waits a few seconds. Returns the request if it is still unanswered then."""
        making = asyncio.create_task(request)
        await asyncio.wait([making], timeout=_SECONDS_TO_WAIT)
        if making.done():
            making.result()
            return None
        log.warning("Discord is holding up threads in channel %d. Matches stay in it.", channel_id)
        self._late[making] = channel_id
        making.add_done_callback(self._note_answered)
        return making

    def give_up(self, late: Making) -> None:
        """Its match stays in the channel, so the thread is archived when it comes.

        Deleting it would need Manage Threads.
        """
        self._tasks.start(_archive(late), must_finish=False)

    def _note_answered(self, late: Making) -> None:
        channel_id = self._late.pop(late)
        if not late.cancelled() and (error := late.exception()):
            log_failure(log, logging.INFO, f"No thread was made in channel {channel_id}", error)


async def _archive(late: Making) -> None:
    await asyncio.wait([late])
    if not (late.cancelled() or late.exception()) and (thread := late.result()):
        try:
            await thread.edit(archived=True)
        except UNDELIVERED as error:
            log_failure(log, logging.INFO, f"The unused thread {thread.id} stays open", error)
