"""Delivery where the bot is in the channel. What it cannot show is left to the sweep."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import (
    UNDELIVERED,
    Code,
    code_of,
    is_malformed,
    is_passing,
    log_failure,
)
from bot.chat.delivery.match_screens import MOVED_DOWN, MatchScreens
from bot.chat.delivery.outbox import Outbox, board_nonce
from bot.chat.delivery.pings import Pings
from bot.chat.delivery.redraw_queue import RedrawQueue
from bot.chat.delivery.reply import Reply
from bot.chat.ui.screen import Style
from bot.game.matches.stages import Ending, Stage
from bot.game.posts import Key, Kind
from bot.service.matches import access, endings, messages
from bot.service.matches.views import MatchView
from bot.service.posts import Claimed
from bot.service.transactions import Database
from bot.service.upkeep import upkeep
from bot.service.upkeep.upkeep import Reminder

log = logging.getLogger(__name__)

_FATAL: dict[int | None, Ending] = {
    Code.UNKNOWN_CHANNEL: Ending.CHANNEL_DELETED,
    Code.THREAD_LOCKED: Ending.THREAD_LOCKED,
    # A send reopens an archived thread, so this answer to one means that it is locked.
    Code.THREAD_ARCHIVED: Ending.THREAD_LOCKED,
}
_CHANNEL_IS_LOST = (Ending.CHANNEL_DELETED, Ending.THREAD_LOCKED, Ending.BOT_REMOVED)


class ByChannel:
    def __init__(
        self,
        outbox: Outbox,
        db: Database,
        screens: MatchScreens,
        on_shown: Callable[[MatchView], None],
    ) -> None:
        self._outbox, self._db, self._screens, self._on_shown = outbox, db, screens, on_shown
        self._pings = Pings(outbox, db, screens)
        self._redraws = RedrawQueue(db.clock)

    async def update(self, reply: Reply, match: MatchView) -> None:
        pressed = reply.interaction.message
        assert pressed is not None
        if pressed.id < (match.display.message_id or 0):
            await self._drop_old_copy(reply, pressed, match)
            await self.redraw(match)
            return
        try:
            await reply.update(self._screens.board(match), match)
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, pressed.id)

    async def post(
        self, reply: Reply, match: MatchView, pings: Sequence[int], role: int | None
    ) -> None:
        try:
            message_id = await reply.publicly(
                replace(self._screens.board(match), pings=pings, role_ping=role), match
            )
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, message_id)

    async def move_down(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        screen, pressed = replace(self._screens.board(match), pings=pings), None
        try:
            if reply.is_on_public_message:
                pressed = reply.interaction.message
                await reply.update(MOVED_DOWN, match)
                message_id = await reply.publicly(screen, match)
            else:
                channel_id, style = match.display.channel_id, self._outbox.style_of(match)
                message_id = await self._outbox.send(channel_id, screen, style, *board_nonce(match))
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._adopt(match, message_id, keep=pressed.id if pressed else None)

    async def redraw(self, match: MatchView, answered: Reply | None = None) -> None:
        async with self._redraws.turn(match) as newest:
            shown = newest and await self._draw_latest(newest)
        if shown:
            await self._update_pings(shown)
            await self._redraw_if_overtaken(shown)

    async def check_board(self, match: MatchView) -> None:
        display = match.display
        if display.message_id and display.catch_up_at is None:
            with suppress(*UNDELIVERED):
                await self._outbox.touch(display.channel_id, display.message_id)
                return
        await self.redraw(match)

    async def renew_board_token(self, reply: Reply, match: MatchView) -> None:
        """The channel is always within reach."""

    async def redraw_stale_board(self, reply: Reply, match: MatchView) -> None:
        """A stale press on the board is a double tap, unless the sweep thinks all is shown."""
        pressed, display = reply.interaction.message, match.display
        if pressed and pressed.id == display.message_id and display.catch_up_at is None:
            # A redraw could give up on an ended match, and send its players the news again.
            await (self.update(reply, match) if match.conclusion else self.redraw(match))

    async def remind(self, reminder: Reminder) -> None:
        if ended := await self._pings.send(reminder):
            await self.redraw(ended)

    async def show_signpost(self, match: MatchView, channel_id: int, thread_id: int) -> None:
        """On the message that the match's thread hangs from, which has the thread's id."""
        screen, style = self._screens.signpost(match, thread_id), self._outbox.style_of(match)
        try:
            await self._outbox.edit(channel_id, thread_id, screen, style)
        except UNDELIVERED as error:
            log_failure(log, logging.INFO, f"Match {match.id:d} did not get its signpost", error)

    async def _draw_latest(self, asked: MatchView) -> MatchView | None:
        """Returns what is now shown. An ended match may be erased or unreadable by now."""
        match = asked if asked.stage is Stage.OVER else await access.find_match(self._db, asked.id)
        if match is None:
            return None
        if match.conclusion and match.conclusion.ending in _CHANNEL_IS_LOST:
            await self._give_up_showing(match)
            return None
        try:
            message_id = await self._draw_as_permitted(match)
        except UNDELIVERED as error:
            await self._recover(match, error)
            return None
        return await self._adopt(match, message_id)

    async def _redraw_if_overtaken(self, drawn: MatchView) -> None:
        """An edit may paint over a shot or a signpost that was shown while it was on its way."""
        if drawn.stage is not Stage.OVER and (match := await access.find_match(self._db, drawn.id)):
            if match.display.channel_id != drawn.display.channel_id:
                await self.show_signpost(match, drawn.display.channel_id, match.display.channel_id)
            if match.progress != drawn.progress:
                await self.redraw(match)

    async def _redraw_instead(self, match: MatchView, error: Exception) -> None:
        log_failure(log, logging.INFO, f"Match {match.id:d} was not shown in an answer", error)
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
        screen = self._screens.board(match)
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
        elif is_passing(error) or (is_malformed(error) and _can_be_lost_on_time(match)):
            log_failure(log, logging.WARNING, f"Match {match.id:d} will be redrawn later", error)
            await upkeep.hold_clock(self._db, match.id)
        else:
            # Answers to interactions need no permission, so play can go on without this.
            log_failure(log, logging.WARNING, f"Match {match.id:d} cannot be redrawn", error)
            await self._give_up_showing(match)

    async def _give_up_showing(self, match: MatchView) -> None:
        if match.stage is Stage.OVER and match.was_accepted:
            news = self._screens.result(match, self._outbox.guild_name(match))
            for user_id in match.member_ids:
                key = Key(match.guild_id or 0, Kind.MATCH_OVER, str(int(match.id)), user_id)
                try:
                    await self._outbox.send_direct(user_id, news, key=key)
                except (Claimed, ConnectionError):
                    return  # The sweep comes back to it.
        self._on_shown(match)

    async def _after_showing(self, match: MatchView, message_id: int) -> None:
        await self._update_pings(await self._adopt(match, message_id))

    async def _adopt(
        self, match: MatchView, message_id: int | None, keep: int | None = None
    ) -> MatchView:
        if message_id is not None and message_id != match.display.message_id:
            channel_id = match.display.channel_id
            spare = await messages.adopt_board(self._db, match.id, channel_id, message_id)
            match = replace(match, display=replace(match.display, message_id=message_id))
            await self._outbox.delete(channel_id, None if spare == keep else spare)
        self._on_shown(match)
        return match

    async def _update_pings(self, match: MatchView) -> None:
        await self._pings.remove_outdated(match)
        if match.is_ping_due and (reminder := await upkeep.claim_reminder(self._db, match.id)):
            await self.remind(reminder)

    async def _drop_old_copy(self, reply: Reply, copy: discord.Message, match: MatchView) -> None:
        try:
            await reply.defer()
            if copy.id == match.display.channel_id:
                await self.show_signpost(match, copy.channel.id, copy.id)
            elif copy.channel.id == match.display.channel_id:
                await copy.delete()
        except UNDELIVERED as error:
            log_failure(log, logging.DEBUG, "An old copy of a board was not deleted", error)


def _can_be_lost_on_time(match: MatchView) -> bool:
    return match.stage.is_running and not match.is_solo
