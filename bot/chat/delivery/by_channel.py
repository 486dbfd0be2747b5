"""Delivery where the bot is in the channel. What it cannot show is left to the sweep."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing
from bot.chat.delivery.outbox import Outbox, board_nonce
from bot.chat.delivery.pings import Pings
from bot.chat.delivery.reply import Reply
from bot.chat.features.match.ending import news_screen
from bot.chat.features.match.screens import match_screen
from bot.chat.ui.screen import Style
from bot.game.stages import Ending, Stage
from bot.service import access, endings, messages, upkeep
from bot.service.transactions import Database
from bot.service.upkeep import Reminder
from bot.service.views import MatchView

log = logging.getLogger(__name__)

_FATAL: dict[int | None, Ending] = {
    Code.UNKNOWN_CHANNEL: Ending.CHANNEL_DELETED,
    Code.THREAD_LOCKED: Ending.THREAD_LOCKED,
    # A send reopens an archived thread, so this answer to one means that it is locked.
    Code.THREAD_ARCHIVED: Ending.THREAD_LOCKED,
}
_CHANNEL_IS_LOST = (Ending.CHANNEL_DELETED, Ending.THREAD_LOCKED, Ending.BOT_REMOVED)


class ByChannel:
    def __init__(self, outbox: Outbox, db: Database, on_shown: Callable[[MatchView], None]) -> None:
        self._outbox, self._db, self._on_shown = outbox, db, on_shown
        self._pings = Pings(outbox, db)

    async def update(self, reply: Reply, match: MatchView) -> None:
        pressed = reply.interaction.message
        assert pressed is not None
        if pressed.id < (match.display.message_id or 0):
            await self._drop_old_copy(reply, pressed, match)
            await self.redraw(match)
            return
        try:
            await reply.update(match_screen(match), match)
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, pressed.id)

    async def post(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        try:
            message_id = await reply.publicly(replace(match_screen(match), pings=pings), match)
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, message_id)

    async def redraw(self, match: MatchView, answered: Reply | None = None) -> None:
        if match.conclusion and match.conclusion.ending in _CHANNEL_IS_LOST:
            await self._give_up_showing(match)
            return
        try:
            message_id = await self._draw_as_permitted(match)
        except UNDELIVERED as error:
            await self._recover(match, error)
        else:
            await self._after_showing(match, message_id)
            await self._redraw_if_overtaken(match)

    async def keep_hold(self, reply: Reply, match: MatchView) -> None:
        """The channel is always within reach."""

    async def put_right(self, reply: Reply, match: MatchView) -> None:
        """A stale press on the board is a double tap, unless the sweep thinks all is shown."""
        pressed, display = reply.interaction.message, match.display
        if pressed and pressed.id == display.message_id and display.catch_up_at is None:
            # A redraw could give up on an ended match, and send its players the news again.
            await (self.update(reply, match) if match.conclusion else self.redraw(match))

    async def remind(self, reminder: Reminder) -> None:
        if ended := await self._pings.send(reminder):
            await self.redraw(ended)

    async def _redraw_if_overtaken(self, drawn: MatchView) -> None:
        """A shot answered while an edit was on its way may have been painted over by it."""
        if drawn.stage is not Stage.OVER:
            match = await access.find_match(self._db, drawn.id)
            if match and _progress(match) != _progress(drawn):
                await self.redraw(match)

    async def _redraw_instead(self, match: MatchView, error: Exception) -> None:
        log.info("Match %d could not be shown through its interaction: %s", match.id, error)
        await self.redraw(match)

    async def _draw_as_permitted(self, match: MatchView) -> int | None:
        style = self._outbox.style_of(match)
        try:
            return await self._draw(match, style)
        except discord.Forbidden as error:
            if error.code != Code.MISSING_PERMISSION or style.lacking:
                raise
        return await self._draw(match, style._replace(lacking=permissions.TO_SHOW_PICTURES))

    async def _draw(self, match: MatchView, style: Style) -> int | None:
        screen = match_screen(match)
        channel_id, message_id = match.display.channel_id, match.display.message_id
        if message_id is not None:
            if await self._outbox.edit(channel_id, message_id, screen, style):
                return message_id
            stored = await access.find_match(self._db, match.id)
            if stored and stored.display.message_id != message_id:
                return message_id  # Just replaced; the sweep will check the new copy.
        if match.stage is Stage.OVER and not match.was_accepted:
            return message_id
        return await self._outbox.send(channel_id, screen, style, *board_nonce(match))

    async def _recover(self, match: MatchView, error: Exception) -> None:
        code = code_of(error)
        if code in _FATAL:
            ended = await endings.end_match(self._db, match.id, _FATAL[code])
            if ended or match.stage is Stage.OVER:
                await self._give_up_showing(ended or match)
        elif is_passing(error):
            log.warning("Match %d was not redrawn, and will be tried again: %s", match.id, error)
            await upkeep.wait_for_discord(self._db, match.id)
        else:
            # Answers to interactions need no permission, so play can go on without this.
            log.warning("Discord refuses to redraw match %d: %s", match.id, error)
            await self._give_up_showing(match)

    async def _give_up_showing(self, match: MatchView) -> None:
        if match.stage is Stage.OVER and match.was_accepted:
            news = news_screen(match, self._outbox.guild_name(match))
            for user_id in match.member_ids:
                await self._outbox.send_direct(user_id, news, "over", match.id)
        self._on_shown(match)

    async def _after_showing(self, match: MatchView, message_id: int | None) -> None:
        if message_id is not None and message_id != match.display.message_id:
            spare = await messages.adopt_board(self._db, match.id, message_id)
            match = replace(match, display=replace(match.display, message_id=message_id))
            await self._outbox.delete(match.display.channel_id, spare)
        self._on_shown(match)
        await self._pings.remove_outdated(match)
        if match.is_ping_due and (reminder := await upkeep.claim_reminder(self._db, match.id)):
            await self.remind(reminder)

    async def _drop_old_copy(self, reply: Reply, copy: discord.Message, match: MatchView) -> None:
        try:
            await reply.defer()
            if copy.channel.id == match.display.channel_id:  # Or it is the thread's signpost.
                await copy.delete()
        except UNDELIVERED as error:
            log.debug("An old copy of a board was not deleted: %s", error)


def _progress(match: MatchView) -> tuple[Stage, int, int | None]:
    return match.stage, match.move, match.display.aimed_row
