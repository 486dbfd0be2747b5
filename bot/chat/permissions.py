"""What the bot needs in a channel, by the names that Discord's settings use."""

from collections.abc import Iterable

import discord

from bot.chat.ui.markdown import Markdown
from bot.words import Text, _, joined, layout

NAMES = {
    "view_channel": _("View Channel"),
    "connect": _("Connect"),
    "send_messages": _("Send Messages"),
    "embed_links": _("Embed Links"),
    "attach_files": _("Attach Files"),
    "read_message_history": _("Read Message History"),
    "create_public_threads": _("Create Public Threads"),
    "send_messages_in_threads": _("Send Messages in Threads"),
}
TO_SHOW_PICTURES = ("embed_links", "attach_files")
TO_OPEN_THREADS = ("read_message_history", "create_public_threads", "send_messages_in_threads")
TO_INVITE = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=TO_INVITE, scopes=["bot"])


def invitation(application_id: int) -> Text:
    return _(
        "This server has my commands but not me, so I can't run a match here. "
        "An admin can [invite me]({link}).",
        link=Markdown(invite_url(application_id)),
    )


def to_post(channel: object) -> tuple[str, ...]:
    if isinstance(channel, discord.Thread):
        return ("view_channel", "send_messages_in_threads")
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return ("view_channel", "connect", "send_messages")
    return ("view_channel", "send_messages")


def missing(granted: discord.Permissions, needed: tuple[str, ...]) -> list[str]:
    return [flag for flag in needed if not getattr(granted, flag)]


def lacking(granted: discord.Permissions, channel: object) -> list[str]:
    """What is missing for matches with pictures in this channel."""
    # Without leave to post, Discord reports the rest as missing too, which would mislead.
    return missing(granted, to_post(channel))[:1] or missing(granted, TO_SHOW_PICTURES)


def named(flags: Iterable[str]) -> Text:
    return joined(", ", (layout("**{}**", NAMES[flag]) for flag in flags))
