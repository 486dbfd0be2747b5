"""The one sender of the ledger's posts, which also finds one whose receipt a crash lost.

An answer to an interaction takes no nonce, and Discord remembers any other for only minutes. So a
send that is in doubt is looked for in its channel, by a fingerprint of what it said.
"""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any, NamedTuple

import discord

from bot.chat.delivery.failures import is_passing
from bot.game.posts import Key, Post
from bot.service import posts
from bot.service.transactions import Database

# Either side of a send, for slow retries and for a host's clock that differs from Discord's.
_LEEWAY = timedelta(minutes=5)
_MOST_TO_READ = 1000


class Letter(NamedTuple):
    """`arguments` are a screen's, and `carry` sends them and returns the message's id.

    No message up to `below` is taken for this one, even if it says the same.
    """

    channel_id: int
    arguments: dict[str, Any]
    carry: Callable[[Post], Awaitable[int]]
    below: int | None = None
    # Where the bot can only answer it cannot read either, so a send in doubt is made again.
    can_be_sought: bool = True


class Posted(NamedTuple):
    """The ids are 0 where an earlier version did not keep them."""

    channel_id: int
    message_id: int
    is_new: bool


async def post_once(
    client: discord.Client, db: Database, key: Key, write: Callable[[], Awaitable[Letter | None]]
) -> Posted | None:
    """None if it is not owed, or there is nothing to say. Raises `Claimed` if it is under way."""
    held = await posts.claim(db, key)
    if held is None:
        return None
    if held.message_id is not None:
        return Posted(held.channel_id or 0, held.message_id, is_new=False)
    has_begun = False
    try:
        if (letter := await write()) is None:
            return None
        said = letter.arguments
        fingerprint = _fingerprint(said["content"], said["embeds"], said["view"].to_components())
        posted = await _find(client, held, letter, held.fingerprint or fingerprint)
        if posted is None:
            await posts.begin_sending(db, held, letter.channel_id, fingerprint)
            has_begun = True
            posted = Posted(letter.channel_id, await letter.carry(held), is_new=True)
    except Exception as error:
        await posts.release(db, held, was_refused=has_begun and not is_passing(error))
        raise
    await posts.note_sent(db, key, posted.channel_id, posted.message_id)
    return posted


async def _find(client: discord.Client, held: Post, letter: Letter, sought: str) -> Posted | None:
    """None too where the bot may not read the history."""
    if held.sent_at is None or not letter.can_be_sought:
        return None
    channel = client.get_partial_messageable(held.channel_id or letter.channel_id)
    after, before = held.sent_at - _LEEWAY, held.sent_at + _LEEWAY
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in channel.history(limit=_MOST_TO_READ, after=after, before=before):
            if message.author == client.user and message.id > (letter.below or 0):
                rows = (row.to_dict() for row in message.components)
                if _fingerprint(message.content, message.embeds, rows) == sought:
                    return Posted(channel.id, message.id, is_new=False)
    return None


def _fingerprint(content: str | None, embeds: list[discord.Embed], rows: Iterable[Any]) -> str:
    """Of its letters and digits alone, as Discord trims spaces."""
    parts = [content, *(control.get("custom_id") for row in rows for control in row["components"])]
    for embed in embeds:
        picture = (embed.image.url or "").partition("?")[0].rpartition("/")[2]
        parts += [embed.title, embed.description, picture]
    said = "".join(filter(None, parts))
    return sha256("".join(filter(str.isalnum, said)).encode()).hexdigest()[:16]
