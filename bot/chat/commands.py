"""Turns the features' routes into discord.py's command tree, and keeps Discord's copy current."""

import json
import logging
import time
from collections.abc import Sequence
from functools import wraps
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.chat import discord_internals
from bot.chat.boundary import Boundary
from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.request import Request
from bot.chat.routes import Handler, Routes, SlashCommand, Suggester
from bot.chat.traffic import Traffic
from bot.chat.translator import Translator
from bot.errors import StorageError
from bot.service.errors import Refusal
from bot.service.transactions import Database
from bot.service.upkeep import registration
from bot.words import _

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_SET_BY_DISCORD = ("application_id", "version", "name_localized", "description_localized")
_FIRST_RETRY_SECONDS = 60
_LAST_RETRY_SECONDS = 3600


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(
        self,
        client: discord.Client,
        boundary: Boundary,
        traffic: Traffic,
        features: Sequence[Routes],
    ) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._boundary, self._traffic = boundary, traffic
        self._retry_at: float | None = None
        self._retry_seconds = _FIRST_RETRY_SECONDS
        for feature in features:
            for command in feature.commands:
                self.add_command(self._build(command))
            for name, handler in feature.member_menus.items():
                self.add_command(self._member_menu(name, handler))

    def allow_user_installs(self) -> None:
        """Only if the application does: otherwise Discord would refuse every command."""
        self.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
        self.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        )

    async def interaction_check(self, _interaction: discord.Interaction, /) -> bool:
        """What cannot be answered is not done."""
        return not self._traffic.is_blocked

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Reached only by what goes wrong before a handler is called."""

        async def report(_request: Request) -> None:
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Refusal(_("That command has changed. Restart Discord and try again."))
            raise error

        await self._boundary.run(interaction, report)

    @property
    def is_due_a_retry(self) -> bool:
        return self._retry_at is not None and self._retry_at <= time.monotonic()

    async def sync_if_changed(self, db: Database) -> None:
        """A failure stops nothing: buttons, and the commands that Discord has, still work."""
        self._retry_at = None
        try:
            await self._sync_if_changed(db)
        except Exception as error:
            log.warning(
                "The slash commands could not be sent to Discord (%s). Retrying in %d min.",
                str(error) or "no answer",
                self._retry_seconds // 60,
                exc_info=not isinstance(error, (*UNDELIVERED, StorageError)),
            )
            self._retry_at = time.monotonic() + self._retry_seconds
            self._retry_seconds = min(2 * self._retry_seconds, _LAST_RETRY_SECONDS)

    async def _sync_if_changed(self, db: Database) -> None:
        application_id = self.client.application_id
        assert application_id is not None
        ours = await discord_internals.command_payloads(self, Translator())
        digest = sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        theirs = await discord_internals.fetch_commands(self.client)
        # Switching on Activities adds an entry point, and Discord refuses a list that omits it.
        commands = ours + [
            {field: value for field, value in command.items() if field not in _SET_BY_DISCORD}
            for command in theirs
            if command.get("type") == _ENTRY_POINT
        ]
        # The names are checked too, in case something else has used this application since.
        same_names = {c["name"] for c in theirs} == {c["name"] for c in commands}
        if same_names and await registration.synced_digest(db, application_id) == digest:
            return
        await discord_internals.replace_commands(self.client, commands)
        await registration.record_sync(db, application_id, digest)
        log.info("Sent %d commands to Discord.", len(ours))

    def _build(self, command: SlashCommand) -> app_commands.Command[Any, ..., None]:
        @wraps(command.handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            await self._boundary.run(
                interaction, lambda request: command.handler(request, **options)
            )

        built: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=command.name, description=command.description, callback=callback
        )
        if built.allowed_contexts and not built.allowed_contexts.dm_channel:
            # It needs the bot in the server, and would inherit whatever it does not rule out.
            built.allowed_contexts.private_channel = False
            built.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        for option, suggester in command.suggesters.items():
            self._autocomplete(built, option, suggester)
        return built

    def _member_menu(self, name: str, handler: Handler) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, member: discord.User) -> None:
            await self._boundary.run(interaction, lambda request: handler(request, member))

        return app_commands.ContextMenu(name=name, callback=callback)

    def _autocomplete(
        self, command: app_commands.Command[Any, ..., None], option: str, suggester: Suggester
    ) -> None:
        @command.autocomplete(option)
        async def suggest(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            return await self._boundary.suggest(interaction, suggester, typed)
