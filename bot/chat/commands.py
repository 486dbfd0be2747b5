"""Turns the features' routes into discord.py's command tree, and keeps Discord's copy current."""

import json
import logging
from functools import wraps
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.chat.boundary import Boundary
from bot.chat.routes import Command, Request, Suggester
from bot.service import registration
from bot.service.errors import Refusal
from bot.service.transactions import Database
from bot.words import _

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, boundary: Boundary, commands: list[Command]) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._boundary = boundary
        for command in commands:
            self.add_command(self._build(command))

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

    async def sync_if_changed(self, db: Database) -> None:
        application_id = self.client.application_id
        assert application_id is not None
        ours = [command.to_dict(self) for command in self.get_commands()]
        digest = sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        # The names are checked too, in case something else has used this application since.
        if await registration.synced_digest(db, application_id) == digest:
            theirs = {command.name for command in await self.fetch_commands()}
            if theirs == {command["name"] for command in ours}:
                return
        await self.sync()
        await registration.record_sync(db, application_id, digest)
        log.info("Sent %d commands to Discord.", len(ours))

    def _build(self, command: Command) -> app_commands.Command[Any, ..., None]:
        @wraps(command.handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            await self._boundary.run(
                interaction, lambda request: command.handler(request, **options)
            )

        built: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=command.name, description=command.description, callback=callback
        )
        for option, suggester in command.suggesters.items():
            self._autocomplete(built, option, suggester)
        return built

    def _autocomplete(
        self, command: app_commands.Command[Any, ..., None], option: str, suggester: Suggester
    ) -> None:
        @command.autocomplete(option)
        async def suggest(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            return await self._boundary.suggest(interaction, suggester, typed)
