"""Keeps a match's one public message in step with the database, whatever Discord does."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import discord

from bot.chat import permissions
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.pings import Pings
from bot.chat.delivery.reply import Reply
from bot.chat.features.match.ending import news_screen
from bot.chat.features.match.screens import match_screen
from bot.chat.ui.screen import Style
from bot.game.stages import Ending, Stage
from bot.service import access, ai, endings, messages, upkeep
from bot.service.messages import Shown
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database
from bot.service.upkeep import Reminder
from bot.service.views import MatchView

log = logging.getLogger(__name__)

_NEEDS_A_NEW_MESSAGE = (Code.UNKNOWN_MESSAGE, Code.OLD_MESSAGE_EDIT_CAP, Code.THREAD_ARCHIVED)
_FATAL: dict[int | None, Ending] = {
    Code.UNKNOWN_CHANNEL: Ending.CHANNEL_DELETED,
    Code.THREAD_LOCKED: Ending.THREAD_LOCKED,
    # A send reopens an archived thread, so this answer to one means that it is locked.
    Code.THREAD_ARCHIVED: Ending.THREAD_LOCKED,
}
_CHANNEL_IS_LOST = (Ending.CHANNEL_DELETED, Ending.THREAD_LOCKED, Ending.BOT_REMOVED)


class Publisher:
    """Nothing here raises for Discord's sake: what was not shown is left to the sweep."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        queues: SolverQueues,
        on_change: Callable[[], None],
    ) -> None:
        self.outbox = Outbox(client)
        self._db, self._queues = db, queues
        self._pings = Pings(self.outbox, db)
        self._on_change = on_change
        # Stored by the next sweep, which spares each shot a second commit. Losing it
        # costs only a redraw.
        self._shown: dict[int, Shown] = {}

    def take_shown(self) -> dict[int, Shown]:
        shown, self._shown = self._shown, {}
        return shown

    async def play_on(
        self, match: MatchView, show: Callable[[MatchView], Awaitable[None]] | None = None
    ) -> None:
        """Show a match, by default with a redraw, together with whatever follows from it."""
        show = show or self.redraw
        async for state in ai.with_reply(self._db, self._queues, match):
            await show(state)
            show = self.redraw

    async def update(self, reply: Reply, match: MatchView) -> None:
        """Answer a press on the match's message by redrawing it: one request."""
        pressed = reply.interaction.message
        assert pressed is not None
        if pressed.id < (match.display.message_id or 0):
            await self._drop_old_copy(reply, pressed)
            await self.redraw(match)
            return
        try:
            await reply.update(match_screen(match), is_public=True)
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, pressed.id)

    async def post(self, reply: Reply, match: MatchView, pings: Sequence[int] = ()) -> None:
        """Answer with the match at the bottom of the channel, and remove the copy above."""
        try:
            message_id = await reply.publicly(replace(match_screen(match), pings=pings))
        except UNDELIVERED as error:
            await self._redraw_instead(match, error)
        else:
            await self._after_showing(match, message_id)

    async def redraw(self, match: MatchView) -> None:
        """Redraw with no interaction to answer."""
        self._on_change()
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

    async def redraw_if_stale(self, match_id: int, pressed_id: int) -> None:
        """A stale press on the board is a double tap, unless the sweep thinks all is shown."""
        match = await access.find_match(self._db, match_id)
        if match and match.display.message_id == pressed_id and match.display.catch_up_at is None:
            await self.redraw(match)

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
        style = self.outbox.style_in(match.display.channel_id)
        try:
            return await self._draw(match, style)
        except discord.Forbidden as error:
            if error.code != Code.MISSING_PERMISSION or style.lacking:
                raise
        return await self._draw(match, Style(permissions.TO_SHOW_PICTURES))

    async def _draw(self, match: MatchView, style: Style) -> int | None:
        if match.display.message_id is not None:
            arguments = await match_screen(match).to_edit(style)
            try:
                await self.outbox.message(match, match.display.message_id).edit(**arguments)
                return match.display.message_id
            except discord.HTTPException as error:
                if error.code not in _NEEDS_A_NEW_MESSAGE:
                    raise
            stored = await access.find_match(self._db, match.id)
            if stored and stored.display.message_id != match.display.message_id:
                return match.display.message_id  # Just replaced; the sweep will check the new copy.
        if match.stage is Stage.OVER and not match.was_accepted:
            return match.display.message_id
        once = ("board", match.id, match.display.message_id, match.display.version)
        return await self.outbox.send(match.display.channel_id, match_screen(match), style, *once)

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
            news = news_screen(match, self.outbox.guild_name(match))
            for user_id in match.member_ids:
                await self.outbox.send_direct(user_id, news, Style(), "over", match.id)
        self._note_shown(match)

    async def _after_showing(self, match: MatchView, message_id: int | None) -> None:
        if message_id is not None and message_id != match.display.message_id:
            spare = await messages.adopt_board(self._db, match.id, message_id)
            match = replace(match, display=replace(match.display, message_id=message_id))
            await self.outbox.delete(match, spare)
        self._note_shown(match)
        await self._pings.remove_outdated(match)
        if match.is_ping_due and (reminder := await upkeep.claim_reminder(self._db, match.id)):
            await self.remind(reminder)

    def _note_shown(self, match: MatchView) -> None:
        if not match.ai_is_to_move:
            self._shown[match.id] = Shown(match.display.message_id, match.display.version)
        self._on_change()

    async def _drop_old_copy(self, reply: Reply, copy: discord.Message) -> None:
        try:
            await reply.defer()
            await copy.delete()
        except UNDELIVERED as error:
            log.debug("An old copy of a board was not deleted: %s", error)


def _progress(match: MatchView) -> tuple[Stage, int, int | None]:
    return match.stage, match.move, match.display.aimed_row
