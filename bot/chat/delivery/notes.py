"""Private notes that have a job to do, and are removed once they have done it.

Only the token of the interaction that showed a note can remove it, so they are remembered in
memory. One that a restart forgets is merely left for its reader to dismiss.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

import discord

from bot.chat.bounded_dict import BoundedDict
from bot.chat.delivery.failures import UNDELIVERED, log_failure

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 500
TOKEN_LIFE = timedelta(minutes=14)


class Note(Enum):
    """A member has at most one of each kind in a channel."""

    REFUSAL = auto()
    QUESTION = auto()
    PANEL = auto()
    FLEET = auto()
    HINT = auto()
    SEARCH = auto()
    RECEIPT = auto()


class _Shown(NamedTuple):
    interaction: discord.Interaction
    message_id: int
    delete: Callable[[], Awaitable[None]]


class Notes:
    def __init__(self) -> None:
        self._shown: BoundedDict[tuple[int, int | None, Note], _Shown] = BoundedDict(
            _MOST_REMEMBERED
        )

    async def replace(
        self,
        interaction: discord.Interaction,
        kind: Note,
        message_id: int,
        delete: Callable[[], Awaitable[None]],
    ) -> None:
        """This message is now the note of this kind."""
        for other in Note:  # It may have been a note of another kind until now.
            key = (interaction.user.id, interaction.channel_id, other)
            if (
                other is not kind
                and key in self._shown
                and self._shown[key].message_id == message_id
            ):
                del self._shown[key]
        key = (interaction.user.id, interaction.channel_id, kind)
        earlier = self._shown.get(key)
        self._shown[key] = _Shown(interaction, message_id, delete)
        if earlier and earlier.message_id != message_id:
            await _delete(earlier, interaction)

    async def remove(self, interaction: discord.Interaction, kinds: Iterable[Note]) -> None:
        """Only notes from before this interaction: one since may be about a double tap."""
        for kind in kinds:
            key = (interaction.user.id, interaction.channel_id, kind)
            if key in self._shown and self._shown[key].interaction.id < interaction.id:
                await _delete(self._shown.pop(key), interaction)


async def _delete(note: _Shown, latest: discord.Interaction) -> None:
    if latest.created_at - note.interaction.created_at < TOKEN_LIFE:
        try:
            await note.delete()
        except UNDELIVERED as error:
            log_failure(log, logging.DEBUG, "A private note was not removed", error)
