"""Messages as Discord's markdown. Every value is escaped, unless its type says otherwise."""

from datetime import datetime
from functools import lru_cache

import discord

from bot.game.occupants import Member
from bot.service.errors import Channel, Command
from bot.words import Layout, Text, layout


class Markdown(str):
    """The bot's own markup, which is sent as it is."""


def marked_up(value: object) -> str:
    match value:
        case Markdown():
            return value
        case Member(user_id):
            return f"<@{user_id}>"
        case Channel(channel_id):
            return f"<#{channel_id}>"
        case Command():
            return f"`{value}`"
        case datetime():
            # Discord shows this as "in 3 minutes", and keeps it current.
            return discord.utils.format_dt(value, "R")
    return _escaped(str(value))


def bold(words: object) -> Layout:
    return layout("**{}**", words)


def small(words: Text) -> Layout:
    return layout("-# {}", words)


def subheading(words: Text) -> Layout:
    return layout("### {}", words)


def code_block(body: str) -> Markdown:
    return Markdown(f"```\n{body}\n```")


@lru_cache(maxsize=512)
def _escaped(words: str) -> str:
    """Kept from acting as markdown, a mention or a link."""
    escaped = discord.utils.escape_markdown(words, ignore_links=False)
    return discord.utils.escape_mentions(escaped).replace("<", r"\<").replace("://", r"\://")
