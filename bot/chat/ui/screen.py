"""A message's content, drawn as an embed with a picture or, failing that, as plain text."""

import asyncio
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from bot.chat import permissions
from bot.chat.ui.controls import Row, View
from bot.chat.ui.markdown import bold, marked_up, small
from bot.game.occupants import Member
from bot.render.picture import Picture
from bot.words import ENGLISH, Language, Text, _, values_in

SEA_BLUE = 0x2F80ED
_CONTENT_LIMIT = 2000


class Art(NamedTuple):
    """The same thing two ways. Only the one that is needed is made."""

    picture: Callable[[Language], Picture]
    text: Callable[[Language], Text]


class Style(NamedTuple):
    """`lacking` lists permissions that the bot does not have where the message goes."""

    lacking: Sequence[str] = ()
    prefers_text: bool = False
    language: Language = ENGLISH


@dataclass(frozen=True)
class Screen:
    """`heading` stands above the embed, and is the only place where `pings` can reach."""

    heading: Text = ""
    title: Text = ""
    lines: Sequence[Text] = ()
    art: Art | None = None
    small_print: Sequence[Text] = ()
    rows: Sequence[Row] = ()
    colour: int = SEA_BLUE
    pings: Sequence[int] = ()
    download: tuple[str, bytes] | None = None

    async def to_send(self, style: Style) -> dict[str, Any]:
        """The arguments of a discord.py call that sends this."""
        language = style.language
        content, embeds, files = language.say(self.heading, marked_up), [], []
        # Phones show a mention in an embed as a bare number, so such words go above it.
        words_above = any(isinstance(value, Member) for value in values_in(*self.lines))
        if style.lacking or (style.prefers_text if self.art else words_above):
            content = self._words(language, *self._text_ending(style))
        elif self.title or self.lines or self.art:
            embed = discord.Embed(colour=self.colour)
            if words_above:
                content = self._words(language)
            else:
                embed.title = language.say(self.title) or None
                embed.description = "\n".join(_marked_up(self.lines, language)) or None
            if self.small_print:
                embed.set_footer(text="\n".join(map(language.say, self.small_print)))
            if self.art:
                picture = await asyncio.to_thread(self.art.picture, language)
                name = f"battleship.{picture.extension}"
                files.append(discord.File(io.BytesIO(picture.data), name, description=picture.alt))
                embed.set_image(url=f"attachment://{name}")
            embeds.append(embed)
        if self.download:
            files.append(discord.File(io.BytesIO(self.download[1]), self.download[0]))
        pinged = [discord.Object(user_id) for user_id in self.pings]
        return {
            "content": content or None,
            "embeds": embeds,
            "files": files,
            "view": View(self.rows, language),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=pinged or False, roles=False, replied_user=False
            ),
        }

    async def to_edit(self, style: Style) -> dict[str, Any]:
        """The arguments of a discord.py call that turns an existing message into this."""
        arguments = await self.to_send(style)
        arguments["attachments"] = arguments.pop("files")
        return arguments

    def _words(self, language: Language, *ending: Text) -> str:
        top = [words for words in (self.heading, self.title and bold(self.title)) if words]
        lines, last = _marked_up([*top, *self.lines], language), _marked_up(ending, language)
        while lines and len("\n".join([*lines, *last])) > _CONTENT_LIMIT:
            lines.pop()
        return "\n".join([*lines, *last])

    def _text_ending(self, style: Style) -> Iterator[Text]:
        if self.art:
            yield self.art.text(style.language)
        yield from map(small, self.small_print)
        if self.art and style.lacking:
            needed = permissions.named(style.lacking)
            yield small(_("This is text because I don't have {needed} here.", needed=needed))


def _marked_up(lines: Sequence[Text], language: Language) -> list[str]:
    return [language.say(line, marked_up) for line in lines]
