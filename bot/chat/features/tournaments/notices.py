"""Sending a tournament's calls and news once each, even if a crash lost the note of one."""

import logging

import discord

from bot.chat.delivery import history
from bot.chat.delivery.failures import Code, code_of, is_passing, log_failure
from bot.chat.delivery.outbox import Outbox
from bot.chat.features.tournaments.screens import bare_screen
from bot.chat.recent import Recent
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.tournaments.tournament import Tournament
from bot.service.matches.views import MatchView

log = logging.getLogger(__name__)

CHANNEL_IS_GONE = (Code.UNKNOWN_CHANNEL, Code.THREAD_LOCKED, Code.THREAD_ARCHIVED)
_MOST_REMEMBERED = 5000


def is_shut_out(error: Exception) -> bool:
    """Whether Discord will take nothing in the channel, rather than just not this message."""
    is_forbidden = isinstance(error, discord.Forbidden) and error.code != Code.BLOCKED_BY_AUTOMOD
    return is_forbidden or code_of(error) in CHANNEL_IS_GONE


class Notices:
    """Looks in the channel first, until this process has seen a tournament with nothing owed."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._settled: Recent[int, None] = Recent(_MOST_REMEMBERED)

    def note_settled(self, tournament_id: int) -> None:
        self._settled[tournament_id] = None

    def note_in_doubt(self, tournament_id: int) -> None:
        self._settled.pop(tournament_id, None)

    async def find_unnoted_message(self, tournament: Tournament) -> int | None:
        """The answer to `/tournament`, which may have got through just before a crash."""

        def is_it(message: discord.Message) -> bool:
            return Control.TOURNAMENT_JOIN.id(tournament.id) in history.control_ids(message)

        client = self._outbox.client
        return await history.posted_around(
            client, tournament.channel_id, tournament.created_at, is_it
        )

    async def send(
        self, tournament: Tournament, notice: Screen, *once: object, match: MatchView | None = None
    ) -> None:
        """Below the tournament's message, or below that of one of its matches.

        A notice that Discord rejects holds nothing up, and its players are pinged without it.
        """
        above = match.display if match else tournament
        below = None if tournament.id in self._settled else above.message_id
        style = await self._outbox.style_in(tournament.guild_id, tournament.channel_id)
        for screen in (notice, bare_screen(tournament, notice.pings)):
            try:
                await self._outbox.send(above.channel_id, screen, style, *once, unless_below=below)
                return
            except discord.HTTPException as error:
                if is_passing(error) or is_shut_out(error):
                    raise
                log_failure(
                    log, logging.WARNING, f"Tournament {tournament.id} lost a notice", error
                )

    async def send_direct(
        self, tournament: Tournament, user_id: int, notice: Screen, *once: object
    ) -> None:
        # An id is a time, so a message of another channel's can mark a place in a DM.
        below = None if tournament.id in self._settled else tournament.message_id
        await self._outbox.send_direct(user_id, notice, *once, unless_below=below)
