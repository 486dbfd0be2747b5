"""Finding out whether a post got through before a crash.

An answer to an interaction takes no nonce, and Discord remembers any other for only minutes.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import datetime, timedelta

import discord

# Either side of a send, for slow retries and for a host's clock that differs from Discord's.
_LEEWAY = timedelta(minutes=5)
_MOST_TO_READ = 1000
# One request. A notice that has scrolled further than this can bear repeating.
_LATEST = 100

Recogniser = Callable[[discord.Message], bool]


async def posted_around(
    client: discord.Client, channel_id: int, moment: datetime, is_it: Recogniser
) -> int | None:
    """The id of the bot's own message. None too where it may not read the history."""
    messages = client.get_partial_messageable(channel_id).history(
        limit=_MOST_TO_READ, after=moment - _LEEWAY, before=moment + _LEEWAY, oldest_first=True
    )
    return await _first_own(client, messages, is_it)


async def posted_below(
    client: discord.Client, channel_id: int, message_id: int, is_it: Recogniser
) -> int | None:
    """As `posted_around`, among the channel's latest messages."""
    messages = client.get_partial_messageable(channel_id).history(
        limit=_LATEST, after=discord.Object(message_id), oldest_first=False
    )
    return await _first_own(client, messages, is_it)


def control_ids(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id for row in rows for control in row.children]


async def _first_own(
    client: discord.Client, messages: AsyncIterator[discord.Message], is_it: Recogniser
) -> int | None:
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in messages:
            if message.author == client.user and is_it(message):
                return message.id
    return None
