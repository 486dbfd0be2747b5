"""Makes up for what simcord's page does differently from Discord.

Only simcord's `backend` allows this, and it is not public. So pyproject.toml caps simcord, and
the demo's tests fail when one of these names goes.
"""

import asyncio
import itertools
import re
from collections.abc import Callable
from typing import Any

import discord
from simcord import ChannelHandle, Env, Preview

# The simulated clock stands still, so nobody runs out of time. Each action nudges it on,
# or the limit on actions in ten seconds would be reached for good.
_SECONDS_AN_ACTION = 0.4
_UNUSED_FLAG = 1 << 30


def forward_posts(env: Env, unseen: ChannelHandle, shown: ChannelHandle) -> None:
    """The page shows one channel."""
    forwarding: set[asyncio.Task[discord.Message]] = set()

    def watch(event: str, payload: Any) -> None:
        if event == "MESSAGE_CREATE" and int(payload["channel_id"]) == unseen.id:
            source, target = (
                env.bot.get_partial_messageable(each.id, guild_id=int(payload["guild_id"]))
                for each in (unseen, shown)
            )
            post = source.get_partial_message(int(payload["id"]))
            forwarding.add(task := asyncio.create_task(post.forward(target)))
            task.add_done_callback(forwarding.discard)

    env.backend.subscribers.append(watch)


def watch_interactions(preview: Preview, locale: str) -> None:
    """Gives each the locale, as the simulator sends English, and nudges the clock."""
    env = preview.env

    def watch(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload.update(locale=locale, guild_locale=locale)
            env.backend.advance_clock(_SECONDS_AN_ACTION)
            preview.capture_time = env.now()

    env.backend.subscribers.insert(0, watch)


async def refresh(preview: Preview) -> None:
    """The page redraws only the messages that have changed, which would leave old countdowns."""
    await preview.env.settle()
    for message in preview.env.backend.messages[preview.channel.id].values():
        message.flags ^= _UNUSED_FLAG
    await preview.refresh()


def mend_messages(env: Env) -> None:
    """The page would show a channel in an embed as its number, and old picks in an edited menu.

    It keeps a menu's pick under the control's id, or else its place, whatever takes that place.
    """
    backend, ids = env.backend, itertools.count(1)

    def name_channel(mention: re.Match[str]) -> str:
        return f"#{backend.get_channel(int(mention[1])).name}"

    def mending(store: Callable[..., Any]) -> Callable[..., Any]:
        def store_mended(*arguments: Any, **options: Any) -> Any:
            message = store(*arguments, **options)
            for row in message.components:
                for control in row["components"]:
                    if control["type"] != discord.ComponentType.button.value:
                        control["id"] = next(ids)
            for embed in message.embeds:
                if "description" in embed:
                    embed["description"] = re.sub(r"<#(\d+)>", name_channel, embed["description"])
            return message

        return store_mended

    for name in ("create_message", "edit_message"):
        setattr(backend, name, mending(getattr(backend, name)))
