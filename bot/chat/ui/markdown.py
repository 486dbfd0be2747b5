"""Messages as Discord's markdown. Every value is escaped, unless its type says otherwise."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

import discord

from bot.game.occupants import Member
from bot.service.errors import Channel, Command
from bot.words import Layout, Text, layout

# Marks that act anywhere, those that act at the start of a line, and what makes a link.
_ACTIVE = re.compile(
    r"[\\*_~|`<\[\]]|^[#>+-]|(?<=^\d)\.(?= )|:(?=//)|(?<=\w\w)/(?=\w)", re.MULTILINE
)


class Markdown(str):
    """The bot's own markup, which is sent as it is."""


def marked_up(value: object) -> str:
    match value:
        case Markdown():
            return value
        case Member(user_id, None):
            return f"<@{user_id}>"
        case Member(_, str(name)):
            return _isolated(_escaped(name))
        case Channel(channel_id):
            return f"<#{channel_id}>"
        case Command():
            return f"`{value}`"
        case datetime():
            # Discord shows this as "in 3 minutes", and keeps it current.
            return timestamp(value, "R")
    return _escaped(str(value))


def bold(words: object) -> Layout:
    return layout("**{}**", words)


def small(words: Text) -> Layout:
    return layout("-# {}", words)


def subheading(words: Text) -> Layout:
    return layout("### {}", words)


def timestamp(moment: datetime, style: discord.utils.TimestampStyle) -> Markdown:
    """Discord writes it in each reader's own language and time zone."""
    return Markdown(discord.utils.format_dt(moment, style))


def code_block(body: str) -> Markdown:
    return Markdown(f"```\n{body}\n```")


@lru_cache(maxsize=512)
def _escaped(words: str) -> str:
    """Kept from acting as markdown, a mention or a link."""
    escaped = _ACTIVE.sub(r"\\\g<0>", words).replace("<@", "<\N{ZERO WIDTH SPACE}@")
    return discord.utils.escape_mentions(escaped)


def _isolated(name: str) -> str:
    """A name that runs right to left must not take its neighbours with it."""
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return name
    return f"\u2068{name}\u2069"
