"""Answering one interaction, whether or not it has had to be deferred."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.delivery.audience import Audience, LanguageCache
from bot.chat.delivery.display_names import People
from bot.chat.delivery.notes import TOKEN_LIFE, Note, Notes
from bot.chat.delivery.posts import Letter, Posted, post_once
from bot.chat.ui.controls import Form
from bot.chat.ui.screen import Screen, Style
from bot.game.posts import Key
from bot.service.errors import Refusal
from bot.service.matches.views import MatchView
from bot.service.transactions import Database
from bot.words import Text, _

# Where the bot is absent, Discord allows five. One is kept back for a refusal.
_FOLLOW_UPS = 4


class Reply:
    def __init__(
        self,
        interaction: discord.Interaction,
        db: Database,
        notes: Notes,
        language_cache: LanguageCache,
    ) -> None:
        self.interaction = interaction
        self.db = db
        self.user_id = interaction.user.id
        # None outside a server, and in one that has only a member's own install.
        self.guild_id_if_any = None if self.answers_only else interaction.guild_id
        self.people = People(interaction, db, self.guild_id_if_any)
        self.audience = Audience(interaction, db, language_cache, self.guild_id_if_any)
        self.was_forced_private = False
        self._follow_ups = 0
        self._original_id: int | None = None
        self._notes = notes
        self._response = interaction.response
        # Held around every answer, so that the deferring timer never answers as well.
        self._answering = asyncio.Lock()
        self._shows_thinking = False

    @property
    def is_without_bot(self) -> bool:
        """Whether this is a server that has only the commands, as Discord's own link may add."""
        guild_id = self.interaction.guild_id
        return guild_id is not None and self.interaction.client.get_guild(guild_id) is None

    @property
    def answers_only(self) -> bool:
        """Whether the bot is here only through a member's own install."""
        asked = self.interaction
        if asked.guild_id is None:
            return asked.context.private_channel
        return self.is_without_bot and (
            asked.is_user_integration() or not asked.is_guild_integration()
        )

    @property
    def is_on_public_message(self) -> bool:
        pressed = self.interaction.message
        return pressed is not None and not pressed.flags.ephemeral

    @property
    def has_live_token(self) -> bool:
        return self.db.clock() - self.interaction.created_at < TOKEN_LIFE

    @property
    def can_follow_up(self) -> bool:
        return self._follow_ups < _FOLLOW_UPS and not self.was_forced_private

    @property
    def lacking(self) -> list[str]:
        """The permissions that the bot is missing here. An answer needs none of them."""
        if self.guild_id_if_any is None:
            return []
        return permissions.lacking(self.interaction.app_permissions, self.interaction.channel)

    async def defer(self, *, thinking: bool = False) -> None:
        """Acknowledge now and answer later. After `thinking`, the answer is a new message."""
        thinking = thinking or self.interaction.message is None
        async with self._answering:
            if not self._response.is_done():
                await self._response.defer(ephemeral=True, thinking=thinking)
                self._shows_thinking = thinking

    async def privately(self, screen: Screen | Text, note: Note | None = None) -> None:
        """As a `note`, it takes the place of the member's last one of that kind here."""
        if not isinstance(screen, Screen):
            screen = Screen(screen)
        arguments = await screen.to_send(await self._private_style(screen))
        async with self._answering:
            if not self._response.is_done():
                answer = await self._response.send_message(**arguments, ephemeral=True)
                message_id = self._original_id = answer.message_id
            elif self._shows_thinking:
                arguments["attachments"] = arguments.pop("files")
                shown = await self.interaction.edit_original_response(**arguments)
                message_id = self._original_id = shown.id
                self._shows_thinking = False
            else:
                message_id = (await self._follow_up(**arguments, ephemeral=True)).id
        if note and message_id:
            await self._keep_as(note, message_id)

    async def update_note(self, screen: Screen, note: Note, about: MatchView | None = None) -> None:
        """As `update`. A message that was sent by DM stays, as it buries no board."""
        await self._edit(await screen.to_edit(await self._private_style(screen, about)))
        if (pressed := self.interaction.message) and pressed.flags.ephemeral:
            await self._keep_as(note, pressed.id)

    async def remove_notes(self, *kinds: Note) -> None:
        await self._notes.remove(self.interaction, kinds)

    async def dismiss(self) -> None:
        """Remove the private message that the pressed control is on."""
        await self.defer()
        await self.interaction.delete_original_response()

    async def publicly(self, screen: Screen, match: MatchView | None = None) -> int:
        """Returns the new message's id. A match's own message is in that match's language."""
        style = await self._public_style(screen, match)
        return await self._answer_publicly(await screen.to_send(style), style)

    async def post(self, key: Key, draw: Callable[[], Awaitable[Screen]]) -> Posted | None:
        """Answer with one of the ledger's posts, unless it has been posted."""

        async def write() -> Letter:
            screen = await draw()
            style = await self._public_style(screen, None)
            arguments = await screen.to_send(style)
            assert self.interaction.channel_id is not None
            return Letter(
                self.interaction.channel_id,
                arguments,
                lambda _post: self._answer_publicly(arguments, style),
                can_be_sought=not self.answers_only,
            )

        return await post_once(self.interaction.client, self.db, key, write)

    async def _answer_publicly(self, arguments: dict[str, Any], style: Style) -> int:
        async with self._answering:
            if not self._response.is_done():
                answer = await self._response.send_message(**arguments)
                shown = answer.resource
                if not isinstance(shown, discord.InteractionMessage):
                    shown = await self.interaction.original_response()
                # The receipt need not say so.
                self.was_forced_private = answer.is_ephemeral() or shown.flags.ephemeral
                self._original_id = shown.id
                return shown.id
            # A deferral is private, in case of a refusal, and the first follow-up would
            # inherit that. So it is filled in first, and removed afterwards.
            if self._shows_thinking:
                await self.interaction.edit_original_response(
                    content=style.language.say(_("Done."))
                )
            message = await self._follow_up(**arguments)
            self.was_forced_private = message.flags.ephemeral
            if self._shows_thinking:
                self._shows_thinking = False
                await self.interaction.delete_original_response()
            return message.id

    async def update(self, screen: Screen, match: MatchView | None = None) -> None:
        """Replace the message that the pressed control is on."""
        if match or (self.guild_id_if_any and self.is_on_public_message):
            style = await self._public_style(screen, match)
        else:
            style = await self._private_style(screen)
        await self._edit(await screen.to_edit(style))

    async def edit(self, message_id: int, screen: Screen, match: MatchView | None = None) -> None:
        """A public message that this interaction has answered with, or has been pressed on."""
        arguments = await screen.to_edit(await self._public_style(screen, match))
        if self._is_original(message_id):
            await self.interaction.edit_original_response(**arguments)
        else:
            await self.interaction.followup.edit_message(message_id, **arguments)

    async def delete(self, message_id: int) -> None:
        if self._is_original(message_id):
            await self.interaction.delete_original_response()
        else:
            await self.interaction.followup.delete_message(message_id)

    async def open_form(self, form: Form) -> None:
        modal = form.modal(await self.audience.private_language())
        async with self._answering:
            if self._response.is_done():
                raise Refusal(_("I was too slow to open the form. Please press the button again."))
            await self._response.send_modal(modal)

    async def remember(self) -> None:
        """Keep the names and the language that came with this, for messages that answer nothing."""
        await self.people.remember()
        await self.audience.remember()

    def _is_original(self, message_id: int) -> bool:
        pressed = self.interaction.message
        return message_id == self._original_id or (pressed is not None and message_id == pressed.id)

    async def _keep_as(self, note: Note, message_id: int) -> None:
        await self._notes.replace(
            self.interaction, note, message_id, partial(self.delete, message_id)
        )

    async def _follow_up(self, **arguments: Any) -> discord.WebhookMessage:
        self._follow_ups += 1
        message: discord.WebhookMessage = await self.interaction.followup.send(
            **arguments, wait=True
        )
        return message

    async def _edit(self, arguments: dict[str, Any]) -> None:
        async with self._answering:
            if self._response.is_done():
                await self.interaction.edit_original_response(**arguments)
            else:
                await self._response.edit_message(**arguments)

    async def _public_style(self, screen: Screen, match: MatchView | None) -> Style:
        language = await self.audience.public_language(match)
        return Style(language, names=await self.people.names_for(screen, match))

    async def _private_style(self, screen: Screen, about: MatchView | None = None) -> Style:
        style = await self.audience.private_style()
        return style._replace(names=await self.people.names_for(screen, about))
