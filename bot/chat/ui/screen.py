"""A message's content, drawn as an embed with a picture or, failing that, as plain text."""

import asyncio
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, NamedTuple

import discord

from bot.chat import permissions
from bot.chat.ui import limits
from bot.chat.ui.controls import Row, view_of
from bot.chat.ui.markdown import bold, marked_up, small
from bot.game.occupants import Member
from bot.render.picture import Picture
from bot.words import Language, Text, _, joined, values_in

SEA_BLUE = 0x2F80ED


class Art(NamedTuple):
    """The same thing two ways. Only the one that is needed is made."""

    picture: Callable[[Language], Picture]
    text: Callable[[Language], Text]
    # Shown in an embed of its own, because two grids in one picture are too small to read.
    second_picture: Callable[[Language], Picture] | None = None
    # Takes a millisecond or two, too little to be worth a trip to a thread.
    is_quick: bool = False

    def draw(self, language: Language) -> list[Picture]:
        return [draw(language) for draw in (self.picture, self.second_picture) if draw]

    async def pictures(self, language: Language) -> list[Picture]:
        if self.is_quick:
            return self.draw(language)
        return await asyncio.to_thread(self.draw, language)


class Style(NamedTuple):
    """`lacking` lists permissions that the bot does not have where the message goes.

    `names` stand in for those that the screen has. None is a mention.
    """

    language: Language
    lacking: Sequence[str] = ()
    prefers_text: bool = False
    prefers_prose: bool = False
    names: Mapping[int, str | None] = MappingProxyType({})


@dataclass(frozen=True)
class Screen:
    """`heading` stands above the embed, and is the only place where `pings` can reach.

    A mention that does not ping can show as an unknown user, so anyone else goes by their name.
    """

    heading: Text = ""
    title: Text = ""
    lines: Sequence[Text] = ()
    art: Art | None = None
    small_print: Sequence[Text] = ()
    rows: Sequence[Row] = ()
    colour: int = SEA_BLUE
    pings: Sequence[int] = ()
    # A role's id. It is mentioned before the heading.
    role_ping: int | None = None
    # Mentioned even when they are not pinged.
    mentions: Sequence[int] = ()
    download: tuple[str, bytes] | None = None
    picture_name: str = "battleship"

    @cached_property
    def members(self) -> list[Member]:
        return [each for each in values_in(self.heading, *self.lines) if isinstance(each, Member)]

    async def to_send(self, style: Style) -> dict[str, Any]:
        """The arguments of a discord.py call that sends this."""
        language = style.language
        content, embeds = self._say(style, self.heading), []
        files: list[discord.File] = []
        # Phones show a mention in an embed as a bare number, so such words go above it.
        words_above = any(self._name(style, member) is None for member in self.members) and any(
            isinstance(each, Member) and self._name(style, each) is None
            for each in values_in(*self.lines)
        )
        if self.art and style.prefers_prose:
            prose = [picture.alt for picture in await self.art.pictures(language)]
            content = self._words(style, *prose, *map(small, self.small_print))
        elif style.lacking or (style.prefers_text if self.art else words_above):
            content = self._words(style, *self._text_ending(style))
        elif self.title or self.lines or self.art:
            embed = discord.Embed(colour=self.colour)
            if words_above:
                content = self._words(style)
            else:
                embed.title = limits.cut(language.say(self.title), limits.TITLE) or None
                description = self._say(style, joined("\n", self.lines))
                embed.description = limits.cut(description, limits.DESCRIPTION) or None
            if self.small_print:
                footer = "\n".join(map(language.say, self.small_print))
                embed.set_footer(text=limits.cut(footer, limits.FOOTER))
            embeds.append(embed)
            for picture in await self.art.pictures(language) if self.art else ():
                if files:
                    embeds.append(discord.Embed(colour=self.colour))
                name = f"{self.picture_name}{len(files) or ''}.{picture.extension}"
                alt = limits.cut(picture.alt, limits.ALT_TEXT)
                files.append(discord.File(io.BytesIO(picture.data), name, description=alt))
                embeds[-1].set_image(url=f"attachment://{name}")
        if self.download:
            files.append(discord.File(io.BytesIO(self.download[1]), self.download[0]))
        users = [discord.Object(user_id) for user_id in self.pings[: limits.PINGS]]
        roles = [discord.Object(self.role_ping)] if self.role_ping else []
        content = "".join(f"<@&{role.id}> " for role in roles) + content
        return {
            "content": limits.cut(content, limits.CONTENT) or None,
            "embeds": embeds,
            "files": files,
            "view": view_of(self.rows, language),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                users=users or False,
                roles=roles or False,
                replied_user=False,
            ),
        }

    async def to_edit(self, style: Style) -> dict[str, Any]:
        """The arguments of a discord.py call that turns an existing message into this."""
        arguments = await self.to_send(style)
        arguments["attachments"] = arguments.pop("files")
        return arguments

    def _name(self, style: Style, member: Member) -> str | None:
        """None for someone who is to be mentioned."""
        is_mentioned = member.user_id in (*self.pings, *self.mentions)
        return None if is_mentioned else style.names.get(member.user_id, member.name)

    def _say(self, style: Style, words: Text) -> str:
        def show(value: object) -> str:
            if isinstance(value, Member):
                value = Member(value.user_id, self._name(style, value))
            return marked_up(value)

        return style.language.say(words, show)

    def _words(self, style: Style, *ending: Text) -> str:
        """Where it is too long, the lines give way to the ending, which may be a board."""
        top = [words for words in (self.heading, self.title and bold(self.title)) if words]
        say = partial(self._say, style)
        first, last = ("\n".join(map(say, part)) for part in ([*top, *self.lines], ending))
        room = limits.CONTENT - limits.size(last) - 1
        return "\n".join(filter(None, (limits.cut(first, room), last)))

    def _text_ending(self, style: Style) -> Iterator[Text]:
        if self.art:
            yield self.art.text(style.language)
        yield from map(small, self.small_print)
        if self.art and style.lacking:
            needed = permissions.named(style.lacking)
            yield small(_("This is text because I don't have {needed} here.", needed=needed))
