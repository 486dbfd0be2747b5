"""What every handler is given."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.delivery.audience import LanguageCache
from bot.chat.delivery.notes import Notes
from bot.chat.delivery.publisher import Publisher
from bot.chat.delivery.reply import Reply
from bot.game.matches.match_id import MatchId
from bot.service.errors import Refusal
from bot.service.matches.access import Place
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database
from bot.words import _


class Request(Reply):
    """One command or press: who asked and where, the means to act, and the way to answer."""

    def __init__(
        self,
        interaction: discord.Interaction,
        db: Database,
        queues: SolverQueues,
        publisher: Publisher,
        notes: Notes,
        language_cache: LanguageCache,
    ) -> None:
        super().__init__(interaction, db, notes, language_cache)
        self.queues = queues
        self.publisher = publisher
        self._data: Mapping[str, Any] = interaction.data or {}

    @property
    def here(self) -> Place:
        channel = self.interaction.channel
        assert self.interaction.channel_id is not None
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place(
            self.guild_id_if_any,
            self.interaction.channel_id,
            parent_id,
            self.answers_only,
            self.audience.discords_code,
        )

    @property
    def pressed_at(self) -> datetime:
        """By Discord's clock, so before any delay on the way here."""
        return self.interaction.created_at

    @property
    def guild_id(self) -> int:
        if self.guild_id_if_any is None:
            raise Refusal(_("That works only in a server."))
        return self.guild_id_if_any

    @property
    def guild(self) -> discord.Guild:
        """For what needs the bot itself in the server, and not only its commands."""
        self.require_bot()
        guild = self.interaction.client.get_guild(self.guild_id)
        assert guild is not None
        return guild

    @property
    def lacking_to_post(self) -> list[str]:
        """The permissions that keep the bot from posting here unasked, even in plain text."""
        if self.guild_id_if_any is None:
            return []
        self.require_bot()
        return [flag for flag in self.lacking if flag not in permissions.TO_SHOW_PICTURES]

    @property
    def choices(self) -> list[str]:
        """What was picked in a menu."""
        return list(self._data.get("values", ()))

    @property
    def chosen_match(self) -> MatchId:
        return MatchId.read(self.choices[0])

    @property
    def typed(self) -> str:
        """What was typed in a form."""
        return "".join(_typed_values(self._data))

    def require_bot(self) -> None:
        if self.is_without_bot:
            raise Refusal(permissions.invitation(self.interaction.application_id))


def _typed_values(part: Mapping[str, Any]) -> Iterator[str]:
    yield part.get("value") or ""
    for inner in [part["component"]] if "component" in part else part.get("components", ()):
        yield from _typed_values(inner)
