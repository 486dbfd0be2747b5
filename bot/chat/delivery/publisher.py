"""Keeps a match's one public message in step with the database, whatever Discord does."""

from collections.abc import AsyncIterator, Awaitable, Callable, Container, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Protocol

import discord

from bot.chat.delivery.by_channel import ByChannel
from bot.chat.delivery.by_press import ByPress
from bot.chat.delivery.match_screens import MatchScreens
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.threads import Threads
from bot.chat.tasks import Tasks
from bot.game.matches.display import Shown
from bot.game.matches.stages import Ending
from bot.game.occupants import Member
from bot.service.matches import access, ai, endings
from bot.service.matches.views import MatchView
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database
from bot.service.upkeep import upkeep
from bot.service.upkeep.upkeep import Reminder

_SLOW_TO_SHOW = timedelta(seconds=1)


class Delivery(Protocol):
    """Nothing here raises for Discord's sake: what was not shown is left for later."""

    async def update(self, reply: Reply, match: MatchView) -> None:
        """Answer a press on the match's message by redrawing it."""

    async def post(
        self, reply: Reply, match: MatchView, pings: Sequence[int], role: int | None
    ) -> None:
        """Answer with the match at the bottom of the channel, and remove the copy above."""

    async def move_down(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        """As `post`, for a press on the match's message, or one that was answered privately."""

    async def redraw(self, match: MatchView, answered: Reply | None) -> None:
        """Redraw with no press to answer. `answered` is the request that changed the match."""

    async def check_board(self, match: MatchView) -> None:
        """As `redraw`, but a board that is up to date and within reach may be left as it is."""

    async def remind(self, reminder: Reminder) -> None: ...

    async def renew_board_token(self, reply: Reply, match: MatchView) -> None:
        """Comes before a private answer to a press, from which the match may soon be changed."""

    async def redraw_stale_board(self, reply: Reply, match: MatchView) -> None:
        """Comes before the refusal of a press that was drawn for an earlier state."""


class Publisher:
    """Hands each match to the delivery that can reach it.

    `on_match_over` is given a server's id once the end of a match in it has been shown.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        queues: SolverQueues,
        screens: MatchScreens,
        tasks: Tasks,
        on_change: Callable[[], None],
        on_match_over: Callable[[int], None],
    ) -> None:
        self.outbox = Outbox(client, db)
        self.screens = screens
        self.threads = Threads(tasks)
        self._db, self._queues, self._tasks = db, queues, tasks
        self._on_change, self._on_match_over = on_change, on_match_over
        self._by_channel = ByChannel(self.outbox, db, screens, self._note_shown)
        self._by_press = ByPress(db, screens, self._note_shown)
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
        async for state in ai.after_ai_turn(self._db, self._queues, match):
            await show(state)
            show = self.redraw

    @asynccontextmanager
    async def keeping_waiting(
        self, match: MatchView, user_ids: Container[int]
    ) -> AsyncIterator[None]:
        """Around showing a board. If that is slow and one of them is to move, they get it back."""
        began = self._db.clock()
        yield
        delay = self._db.clock() - began
        if delay > _SLOW_TO_SHOW and match.deadline and match.battle:
            to_move = match.seats[match.battle.turn].occupant
            if isinstance(to_move, Member) and to_move.user_id in user_ids:
                await upkeep.give_back(self._db, match.id, match.move, delay)

    async def show_shots(
        self, reply: Reply, match: MatchView, show: Callable[[MatchView], Awaitable[None]]
    ) -> None:
        """As `play_on`. A player who fired from elsewhere is not waiting for the board."""
        is_here = reply.interaction.channel_id == match.display.channel_id
        async with self.keeping_waiting(
            match, match.member_ids if is_here else _others(reply, match)
        ):
            await self.play_on(match, show)

    def show_shots_later(self, reply: Reply, match: MatchView) -> None:
        """A redraw may wait its turn, and the member's next press must not wait behind it."""

        async def show() -> None:
            async with self.keeping_waiting(match, _others(reply, match)):
                await self.redraw(match, reply)

        self._tasks.start(show())

    async def update(self, reply: Reply, match: MatchView) -> None:
        await self._delivery(match).update(reply, match)

    async def post(
        self, reply: Reply, match: MatchView, pings: Sequence[int] = (), role: int | None = None
    ) -> None:
        await self._delivery(match).post(reply, match, pings, role)

    async def move_down(self, reply: Reply, match: MatchView, pings: Sequence[int]) -> None:
        await self._delivery(match).move_down(reply, match, pings)

    def is_on_its_ping(self, reply: Reply, match: MatchView) -> bool:
        """Then `update` turns the ping into the board, where the player is looking."""
        pressed, display = reply.interaction.message, match.display
        if pressed is None or not _is_on_a_board(reply, match) or match.conclusion:
            return False
        return display.answers_only or pressed.id == display.ping_message_id

    async def redraw(self, match: MatchView, answered: Reply | None = None) -> None:
        self._on_change()
        await self._delivery(match).redraw(match, answered)

    async def check_board(self, match: MatchView) -> None:
        await self._delivery(match).check_board(match)

    async def show_signpost(self, match: MatchView, channel_id: int, thread_id: int) -> None:
        await self._by_channel.show_signpost(match, channel_id, thread_id)

    async def write_off(self, match_id: int) -> None:
        """Call off a match whose record cannot be read."""
        if match := await endings.end_match(self._db, match_id, Ending.UNREADABLE):
            await self.redraw(match)

    async def remind(self, reminder: Reminder) -> None:
        await self._delivery(reminder.match).remind(reminder)

    async def renew_board_token(self, reply: Reply, match: MatchView) -> None:
        if _is_on_a_board(reply, match):
            await self._delivery(match).renew_board_token(reply, match)

    async def redraw_stale_board(self, reply: Reply, match_id: int) -> None:
        match = await access.find_match(self._db, match_id) if reply.is_on_public_message else None
        if match and _is_on_a_board(reply, match):
            await self._delivery(match).redraw_stale_board(reply, match)

    def _delivery(self, match: MatchView) -> Delivery:
        return self._by_press if match.display.answers_only else self._by_channel

    def _note_shown(self, match: MatchView) -> None:
        if not match.ai_is_to_move:
            self._shown[match.id] = Shown(match.display.message_id, match.display.version)
        if match.conclusion and match.guild_id:
            self._on_match_over(match.guild_id)
        self._on_change()


def _others(reply: Reply, match: MatchView) -> set[int]:
    return set(match.member_ids) - {reply.user_id}


def _is_on_a_board(reply: Reply, match: MatchView) -> bool:
    """A panel sent by DM is no private note, yet it is not the board."""
    return reply.is_on_public_message and match.display.channel_id == reply.interaction.channel_id
