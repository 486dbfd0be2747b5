"""Delivery where the bot is not: friends' DMs, and servers that have only a member's own install.

There it can only answer. Each press brings a token that reaches the pressed message, and a few
follow-ups, for 15 minutes. Tokens are held in memory alone, as the next press brings another.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.reply import Reply
from bot.chat.features.challenges.screens import UNSEEN
from bot.chat.features.match.screens import match_screen
from bot.chat.recent import Recent
from bot.game.stages import Ending, Stage
from bot.service import endings, messages, upkeep
from bot.service.transactions import Database
from bot.service.upkeep import Reminder
from bot.service.views import MatchView

log = logging.getLogger(__name__)

_MOST_HELD = 500


class ByPress:
    def __init__(self, db: Database, on_shown: Callable[[MatchView], None]) -> None:
        self._db, self._on_shown = db, on_shown
        # For each match, the request whose token reaches its board, and that board's id.
        self._held: Recent[int, tuple[Reply, int]] = Recent(_MOST_HELD)
        # Whom no token could ping, and of which version. The next press takes that along.
        self._unpinged: Recent[int, tuple[Sequence[int], int]] = Recent(_MOST_HELD)

    async def update(self, reply: Reply, match: MatchView) -> None:
        pressed = reply.interaction.message
        assert pressed is not None
        if pressed.flags.ephemeral and not match.is_solo:
            # A copy that Discord made private must never take the public board's place.
            with suppress(*UNDELIVERED):
                await reply.update(match_screen(match), match)
            await self.redraw(match, None)
            return
        if (held := self._holder(match)) and held[1] == pressed.id:
            del self._held[match.id]  # This press has a newer token for the same message.
        pings = await self._pings_due(match, reply)
        # Only a new message can ping. Making that the board leaves no trail of pings behind.
        is_old_copy = pressed.id < (match.display.message_id or 0)
        try:
            if (pings or is_old_copy) and not pressed.flags.ephemeral:
                await reply.defer()
                if await self._move_down(reply, match, pings):
                    with suppress(*UNDELIVERED):
                        await reply.dismiss()
                    return
            await reply.update(match_screen(match), match)
            await self._adopt(reply, match, pressed.id)
        except UNDELIVERED as error:
            self._give_up(match, error)

    async def post(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        pings = pings or await self._pings_due(match, reply)
        try:
            message_id = await reply.publicly(replace(match_screen(match), pings=pings), match)
            if not reply.was_forced_private or match.is_solo:
                await self._adopt(reply, match, message_id)
            elif match.stage is Stage.CHALLENGE:
                await endings.end_match(self._db, match.id, Ending.CANCELLED, reply.user_id)
                await reply.edit(message_id, UNSEEN, match)
            else:
                await self.redraw(match, None)
        except UNDELIVERED as error:
            self._give_up(match, error)

    async def redraw(self, match: MatchView, answered: Reply | None) -> None:
        await self._show(match, answered, await self._pings_due(match, answered))

    async def remind(self, reminder: Reminder) -> None:
        if reminder.to_ping:
            await self._show(reminder.match, None, reminder.to_ping)

    async def keep_hold(self, reply: Reply, match: MatchView) -> None:
        await self.update(reply, match)

    async def put_right(self, reply: Reply, match: MatchView) -> None:
        pressed, held = reply.interaction.message, self._holder(match)
        is_double_tap = pressed and held and held[1] > pressed.id
        if not is_double_tap:
            await self.update(reply, match)

    async def _show(self, match: MatchView, answered: Reply | None, pings: Sequence[int]) -> None:
        held = self._holder(match)
        is_here = answered and answered.interaction.channel_id == match.display.channel_id
        messenger = answered if is_here else held and held[0]
        try:
            if messenger and (pings or not held) and await self._move_down(messenger, match, pings):
                return
            if held:
                await held[0].edit(held[1], match_screen(match), match)
        except UNDELIVERED as error:
            self._give_up(match, error)
        else:
            self._on_shown(match)
        if pings:
            self._unpinged[match.id] = (pings, match.display.version)

    async def _move_down(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> bool:
        """Send the board as a follow-up. False if that cannot be done for all to see."""
        if not reply.can_follow_up:
            return False
        message_id = await reply.publicly(replace(match_screen(match), pings=pings), match)
        if reply.was_forced_private and not match.is_solo:
            await reply.delete(message_id)
            return False
        await self._adopt(reply, match, message_id)
        return True

    async def _adopt(self, reply: Reply, match: MatchView, message_id: int) -> None:
        earlier = self._holder(match)
        if earlier and earlier[1] > message_id:  # Overtaken by a newer board.
            with suppress(*UNDELIVERED):
                await reply.delete(message_id)
            return
        self._held[match.id] = (reply, message_id)
        if message_id != match.display.message_id:
            await messages.adopt_board(self._db, match.id, message_id)
        self._on_shown(replace(match, display=replace(match.display, message_id=message_id)))
        if earlier and earlier[1] != message_id:
            with suppress(*UNDELIVERED):
                await earlier[0].delete(earlier[1])

    def _holder(self, match: MatchView) -> tuple[Reply, int] | None:
        held = self._held.get(match.id)
        return held if held and held[0].has_live_token else None

    async def _pings_due(self, match: MatchView, asker: Reply | None) -> list[int]:
        reminder = await upkeep.claim_reminder(self._db, match.id) if match.is_ping_due else None
        owed, version = self._unpinged.pop(match.id, ((), None))
        to_ping = reminder.to_ping if reminder else owed if version == match.display.version else ()
        return [user_id for user_id in to_ping if not (asker and user_id == asker.user_id)]

    def _give_up(self, match: MatchView, error: Exception) -> None:
        log.info("Match %d will be shown at its next press: %s", match.id, error)
        self._held.pop(match.id, None)
        self._on_shown(match)
