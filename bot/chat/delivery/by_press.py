"""Delivery where the bot is not: friends' DMs, and servers that have only a member's own install.

There it can only answer. Each press brings a token that reaches the pressed message, and a few
follow-ups, for 15 minutes. Tokens are held in memory alone, as the next press brings another.

Only a new message can ping, and Discord shows a follow-up as a reply to the pressed message, or
under "Original message was deleted" once that is gone. So a board is never deleted for a message
that hangs from it: it stays, with a ping below, or shrinks to a line above the new board.

A press on a private board cannot reach the match's, so a long sitting there uses one token for
every redraw. Once that has no follow-up left, a ping hangs from the private board instead.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.chat.bounded_dict import BoundedDict
from bot.chat.delivery.failures import UNDELIVERED, is_malformed, is_passing, log_failure
from bot.chat.delivery.match_screens import MOVED_DOWN, MatchScreens
from bot.chat.delivery.notes import TOKEN_LIFE
from bot.chat.delivery.redraw_queue import RedrawQueue
from bot.chat.delivery.reply import Reply
from bot.chat.ui.screen import Screen
from bot.game.matches.stages import Ending, Stage
from bot.game.posts import Key, Kind
from bot.service import posts
from bot.service.matches import access, endings, messages
from bot.service.matches.views import MatchView
from bot.service.transactions import Database
from bot.service.upkeep import upkeep
from bot.service.upkeep.upkeep import Reminder
from bot.words import _

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 500
_UNSEEN = Screen(
    _(
        "Only you can see my answers here, so I have withdrawn your challenge. You need the "
        "**Use External Apps** permission in this channel. Try a DM with your friend instead."
    )
)


class _Ping(NamedTuple):
    sender: Reply
    message_id: int
    version: int


class ByPress:
    def __init__(
        self, db: Database, screens: MatchScreens, on_shown: Callable[[MatchView], None]
    ) -> None:
        self._db, self._screens, self._on_shown = db, screens, on_shown
        # For each match, the request whose token reaches its board, and that board's id.
        self._board_tokens: BoundedDict[int, tuple[Reply, int]] = BoundedDict(_MOST_REMEMBERED)
        self._pings: BoundedDict[int, _Ping] = BoundedDict(_MOST_REMEMBERED)
        # Pings that wait for a redraw, or for the next press if no token can carry them.
        self._unsent: BoundedDict[int, Reminder] = BoundedDict(_MOST_REMEMBERED)
        self._redraws = RedrawQueue(db.clock)
        # The latest of the requests whose redraws are waiting.
        self._askers: BoundedDict[int, Reply] = BoundedDict(_MOST_REMEMBERED)

    async def update(self, reply: Reply, match: MatchView) -> None:
        pressed = reply.interaction.message
        assert pressed is not None
        if pressed.flags.ephemeral and not match.is_solo:
            # A copy that Discord made private must never take the public board's place.
            try:
                await reply.update(self._screens.board(match), match)
            except UNDELIVERED as error:
                log_failure(log, logging.DEBUG, "A private copy of a board stays behind", error)
            await self.redraw(match, None)
            return
        due = await self._reminder_due(match, reply)
        is_old_copy = pressed.id < (match.display.message_id or 0)
        # By now chat may have buried it, and its last ping may be past removing.
        is_far_up = reply.interaction.created_at - pressed.created_at >= TOKEN_LIFE
        try:
            if (is_old_copy or (due and is_far_up)) and not pressed.flags.ephemeral:
                await reply.defer()
                if await self._send_board(reply, match, due.to_ping if due else ()):
                    await _retire(reply, pressed.id, match)
                    await self._ping(match, None, reply)
                    return
            await reply.update(self._screens.board(match), match)
            await self._adopt(reply, match, pressed.id)
        except UNDELIVERED as error:
            await self._give_up(match, error)
        await self._ping(match, due, reply)

    async def post(
        self, reply: Reply, match: MatchView, pings: Sequence[int], role: int | None
    ) -> None:
        if reply.interaction.message and not reply.is_on_public_message and self._live_token(match):
            # A new board would hang from a private note, which is about to go.
            await self.redraw(match, reply)
            return
        if not pings and (due := await self._reminder_due(match, reply)):
            pings = due.to_ping
        try:
            message_id = await reply.publicly(
                replace(self._screens.board(match), pings=pings, role_ping=role), match
            )
            if not reply.was_forced_private or match.is_solo:
                await self._adopt(reply, match, message_id)
                await self._ping(match, None, reply)
            elif match.stage is Stage.CHALLENGE:
                await endings.end_match(self._db, match.id, Ending.CANCELLED, reply.user_id)
                await reply.edit(message_id, _UNSEEN, match)
            else:
                await self.redraw(match, None)
        except UNDELIVERED as error:
            await self._give_up(match, error)

    async def move_down(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        pressed = reply.interaction.message if reply.is_on_public_message else None
        try:
            await reply.defer()
            if not await self._send_board(reply, match, pings):
                await (self.update(reply, match) if pressed else self.redraw(match, None))
            elif pressed:
                await _retire(reply, pressed.id, match)
        except UNDELIVERED as error:
            await self._give_up(match, error)

    async def redraw(self, match: MatchView, answered: Reply | None) -> None:
        if answered:
            self._askers[match.id] = answered
        async with self._redraws.turn(match) as newest:
            if newest is None:
                return
            answered = self._askers.pop(match.id, None)
            # A press on the board may have been answered during the wait.
            if not newest.conclusion:
                newest = await access.find_match(self._db, match.id) or newest
            await self._show(newest, answered, await self._reminder_due(newest, answered))
        # The edit may have painted over a press that was answered while it was on its way.
        latest = None if newest.conclusion else await access.find_match(self._db, match.id)
        if latest and latest.progress != newest.progress:
            await self.redraw(latest, None)

    async def check_board(self, match: MatchView) -> None:
        await self.redraw(match, None)

    async def remind(self, reminder: Reminder) -> None:
        if reminder.to_ping:
            self._unsent[reminder.match.id] = reminder
            await self.redraw(reminder.match, None)

    async def renew_board_token(self, reply: Reply, match: MatchView) -> None:
        await self.update(reply, match)

    async def redraw_stale_board(self, reply: Reply, match: MatchView) -> None:
        pressed, held = reply.interaction.message, self._live_token(match)
        is_double_tap = pressed and held and held[1] > pressed.id
        if not is_double_tap:
            await self.update(reply, match)

    async def _show(self, match: MatchView, answered: Reply | None, due: Reminder | None) -> None:
        try:
            if held := self._live_token(match):
                await held[0].edit(held[1], self._screens.board(match), match)
            elif (
                answered
                and _is_beside(answered, match)
                and await self._send_board(answered, match, due.to_ping if due else ())
            ):
                due = None
        except UNDELIVERED as error:
            await self._give_up(match, error)
        else:
            self._on_shown(match)
        await self._ping(match, due, answered)

    async def _send_board(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> bool:
        screen = replace(self._screens.board(match), pings=pings)
        if message_id := await _follow_up(reply, screen, match):
            await self._adopt(reply, match, message_id)
        return message_id is not None

    async def _adopt(self, reply: Reply, match: MatchView, message_id: int) -> None:
        earlier = self._live_token(match)
        if earlier and earlier[1] > message_id:  # Overtaken by a newer board.
            await _retire(reply, message_id, match)
            return
        self._board_tokens[match.id] = (reply, message_id)
        ping = self._pings.get(match.id)
        was_ping = ping is not None and ping.message_id == message_id
        if was_ping:
            del self._pings[match.id]
        if message_id != match.display.message_id:
            await messages.adopt_board(self._db, match.id, match.display.channel_id, message_id)
            await self._replace_ping(match, None)
        self._on_shown(replace(match, display=replace(match.display, message_id=message_id)))
        pressed = reply.interaction.message
        if earlier and earlier[1] not in (message_id, pressed and pressed.id):
            await (_shrink(*earlier, match) if was_ping else _delete(*earlier))

    async def _ping(self, match: MatchView, due: Reminder | None, asker: Reply | None) -> None:
        """Below the board, in place of the last ping. With none due, an outdated one just goes."""
        sender, version, message_id = self._sender(match, asker), match.display.version, None
        if match.conclusion and sender:
            await self._tell_result(sender, match, asker)
        if due and sender:
            screen = self._screens.ping(due)
            try:
                message_id = await _follow_up(sender, screen, match)
            except UNDELIVERED as error:
                log_failure(log, logging.INFO, f"Match {match.id:d} did not get its ping", error)
            if message_id:
                await self._replace_ping(match, _Ping(sender, message_id, version))
                return
        if due:
            self._unsent[match.id] = due
        if (last := self._pings.get(match.id)) and last.version < version:
            await self._replace_ping(match, None)

    def _sender(self, match: MatchView, asker: Reply | None) -> Reply | None:
        """Whose token is to carry a ping. None while the board cannot be kept up to date."""
        if (held := self._live_token(match)) is None:
            return None
        is_spent = not held[0].can_follow_up
        return asker if is_spent and asker and _is_beside(asker, match) else held[0]

    async def _tell_result(self, sender: Reply, match: MatchView, asker: Reply | None) -> None:
        """To a player who was ahead, unless the press is their own."""
        for user_id in match.member_ids:
            key = Key(0, Kind.RESULT, str(int(match.id)), user_id)

            async def draw(user_id: int = user_id) -> Screen:
                return self._screens.result_ping(match, user_id)

            with suppress(posts.Claimed, *UNDELIVERED):
                is_watching = asker and user_id == asker.user_id
                if is_watching or (sender.can_follow_up and await sender.post(key, draw)):
                    await posts.drop(self._db, key)

    async def _replace_ping(self, match: MatchView, ping: _Ping | None) -> None:
        spare = self._pings.pop(match.id, None)
        if spare and spare.version > match.display.version:  # A later turn's has overtaken it.
            ping, spare = spare, ping
        if ping:
            self._pings[match.id] = ping
        if spare:
            await _delete(spare.sender, spare.message_id)

    def _live_token(self, match: MatchView) -> tuple[Reply, int] | None:
        held = self._board_tokens.get(match.id)
        return held if held and held[0].has_live_token else None

    async def _reminder_due(self, match: MatchView, asker: Reply | None) -> Reminder | None:
        due = await upkeep.claim_reminder(self._db, match.id) if match.is_ping_due else None
        unsent = self._unsent.pop(match.id, None)
        if unsent and unsent.match.display.version == match.display.version:
            due = due or unsent
        if due is None:
            return None
        to_ping = [user_id for user_id in due.to_ping if not (asker and user_id == asker.user_id)]
        return due._replace(to_ping=to_ping) if to_ping else None

    async def _give_up(self, match: MatchView, error: Exception) -> None:
        log_failure(log, logging.INFO, f"Match {match.id:d} waits for its next press", error)
        if is_passing(error) or is_malformed(error):
            await upkeep.hold_clock(self._db, match.id)
            if self._live_token(match) and is_passing(error):
                return  # The sweep tries again with it.
        self._board_tokens.pop(match.id, None)
        self._on_shown(match)


def _is_beside(reply: Reply, match: MatchView) -> bool:
    return reply.interaction.channel_id == match.display.channel_id


async def _follow_up(reply: Reply, screen: Screen, match: MatchView) -> int | None:
    """The new message's id, or None if it cannot be sent for all to see."""
    if not reply.can_follow_up:
        return None
    message_id = await reply.publicly(screen, match)
    if reply.was_forced_private and not match.is_solo:
        await reply.delete(message_id)
        return None
    return message_id


async def _retire(reply: Reply, message_id: int, match: MatchView) -> None:
    """An old board. One that was pressed may have the new one hanging from it."""
    pressed = reply.interaction.message
    if pressed and pressed.id == message_id:
        try:
            await reply.update(MOVED_DOWN, match)
        except UNDELIVERED as error:
            log_failure(log, logging.DEBUG, "An old copy of a board stays", error)
    else:
        await _delete(reply, message_id)


async def _shrink(reply: Reply, message_id: int, match: MatchView) -> None:
    """An old board, whose ping has become the new one."""
    with suppress(*UNDELIVERED):
        await reply.edit(message_id, MOVED_DOWN, match)


async def _delete(reply: Reply, message_id: int) -> None:
    if reply.has_live_token:
        with suppress(*UNDELIVERED):
            await reply.delete(message_id)
