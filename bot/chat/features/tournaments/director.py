"""Runs tournaments in Discord: takes each step that one is owed, one at a time."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

import discord

from bot.chat import permissions
from bot.chat.bounded_dict import BoundedDict
from bot.chat.client import BattleshipBot
from bot.chat.delivery import opening
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of, is_passing, log_failure
from bot.chat.delivery.publisher import Publisher
from bot.chat.features.announcements import roles
from bot.chat.features.tournaments import screens
from bot.chat.features.tournaments.overview import tournament_screen
from bot.chat.tasks import Tasks
from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Screen
from bot.errors import UnreadableMatch
from bot.game.posts import Key, Kind
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.languages import code_for
from bot.service.matches import access
from bot.service.matches.views import MatchView
from bot.service.members import languages
from bot.service.posts import Claimed
from bot.service.tournaments import receipts, rounds, tournaments
from bot.service.tournaments.notices import key_of
from bot.service.tournaments.steps import (
    CHECK_MESSAGE_AFTER,
    Notify,
    Open,
    Pair,
    Show,
    ShowCalledOff,
    Step,
    Tell,
    TellEnd,
    next_step,
    running_id,
)
from bot.service.transactions import Database
from bot.words import joined

log = logging.getLogger(__name__)

# A channel takes five messages in five seconds, and an opening is about five requests of the 50 a
# second that the whole bot has. The first few go at once, which is all of a small round.
_AT_ONCE = 4
_APART = timedelta(seconds=1.1)
_SECONDS_BETWEEN_REDRAWS = 10
# Something that locks or deletes every thread must not have a match replayed for ever.
_THREADS_A_MATCH = 3
_MOST_REMEMBERED = 5000
_CHANNEL_IS_GONE = (Code.UNKNOWN_CHANNEL, Code.THREAD_LOCKED, Code.THREAD_ARCHIVED)


def call_director(client: discord.Client, tournament_id: int) -> None:
    """Returns at once. If the call is lost, the sweep makes it again."""
    assert isinstance(client, BattleshipBot)
    client.tournaments.attend(tournament_id)


def redraw_tournament(client: discord.Client, guild_id: int) -> None:
    """The server's open one, if it has any. Returns at once."""
    assert isinstance(client, BattleshipBot)
    client.tournaments.redraw_in(guild_id)


class Director:
    def __init__(
        self, db: Database, publisher: Publisher, tasks: Tasks, on_change: Callable[[], None]
    ) -> None:
        self._db, self._publisher, self._tasks = db, publisher, tasks
        self._outbox, self._on_change = publisher.outbox, on_change
        # Those being attended to, with whether they have been called for again since.
        self._attending: dict[int, bool] = {}
        self._message_seen_at: BoundedDict[int, datetime] = BoundedDict(_MOST_REMEMBERED)
        # Shared by all tournaments, as several may well start on the hour.
        self._free_at = db.clock() - _APART * _AT_ONCE

    def attend(self, tournament_id: int) -> None:
        if tournament_id not in self._attending and not self._tasks.is_draining:
            self._tasks.start(self._attend(tournament_id))
        self._attending[tournament_id] = True

    def match_ended(self, guild_id: int) -> None:
        """That may finish a round, and the sweep could be seconds away."""
        if self._outbox.client.get_guild(guild_id) and not self._tasks.is_draining:
            self._tasks.start(self._attend_in(guild_id))

    def redraw_in(self, guild_id: int) -> None:
        if not self._tasks.is_draining:
            self._tasks.start(self._attend_in(guild_id, redraw=True))

    async def _attend_in(self, guild_id: int, *, redraw: bool = False) -> None:
        if tournament_id := await running_id(self._db, guild_id):
            if redraw:
                await tournaments.ask_for_redraw(self._db, tournament_id)
            self.attend(tournament_id)

    async def _attend(self, tournament_id: int) -> None:
        try:
            while self._attending[tournament_id]:
                self._attending[tournament_id] = False
                await self._take_steps(tournament_id)
        finally:
            del self._attending[tournament_id]
            self._on_change()

    async def _take_steps(self, tournament_id: int) -> None:
        redraw_at = 0.0
        while not self._tasks.is_draining:
            show_first = time.monotonic() >= redraw_at
            step = await next_step(self._db, tournament_id, show_first=show_first)
            if step is None:
                if not await self._has_lost_its_message(tournament_id):
                    return
                await tournaments.ask_for_redraw(self._db, tournament_id)
                continue
            try:
                await self._take(step)
            except (Claimed, *UNDELIVERED) as error:
                log.warning("Tournament %d is held up: %s", tournament_id, error)
                if not _is_shut_out(error):
                    await receipts.put_off(self._db, tournament_id)
                    return
                is_gone = code_of(error) in _CHANNEL_IS_GONE
                if not await receipts.note_refused(self._db, tournament_id, is_for_good=is_gone):
                    return
            if isinstance(step, Show):
                redraw_at = time.monotonic() + _SECONDS_BETWEEN_REDRAWS

    async def _has_lost_its_message(self, tournament_id: int) -> bool:
        now, seen_at = self._db.clock(), self._message_seen_at.get(tournament_id)
        if seen_at and abs(now - seen_at) < CHECK_MESSAGE_AFTER / 2:
            return False
        self._message_seen_at[tournament_id] = now
        tournament = await tournaments.load(self._db, tournament_id)
        if tournament is None or tournament.close:
            return False
        if tournament.message_id is None:
            return True
        try:
            await self._outbox.touch(tournament.channel_id, tournament.message_id)
        except UNDELIVERED as error:
            return code_of(error) in (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL)
        return False

    async def _take(self, step: Step) -> None:
        match step:
            case Pair(tournament):
                await rounds.pair(self._db, tournament)
            case Show(tournament, is_owed):
                await self._show(tournament, is_owed)
            case Tell(tournament, news):
                await self._post(tournament, news.key, screens.news_screen(tournament, news))
                await receipts.note_told(self._db, tournament, news.key)
            case Notify(tournament, notice):
                await self._post(tournament, notice.key, screens.notice_screen(tournament, notice))
                await receipts.note_told(self._db, tournament, notice.key)
            case Open(tournament, fixture):
                try:
                    await self._open(tournament, fixture)
                except UnreadableMatch as error:
                    log.exception("Calling off match %d.", error.match_id)
                    await self._publisher.write_off(error.match_id)
            case ShowCalledOff(matches):
                for match in matches:
                    await self._publisher.redraw(match)
                await self._wait_for_a_turn()
            case TellEnd(tournament, key):
                await self._tell_end(tournament, key)

    async def _show(self, tournament: Tournament, is_owed: bool) -> None:
        message_id = tournament.message_id
        try:
            if tournament.close not in (Close.CHANNEL_LOST, Close.BOT_REMOVED):
                message_id = await self._draw(tournament, is_owed)
        except discord.HTTPException as error:
            if is_passing(error) or (_is_shut_out(error) and not tournament.close):
                raise
            # Such as a name that AutoMod dislikes, which must not stop everyone else's matches.
            log_failure(log, logging.WARNING, f"Tournament {tournament.id} was not redrawn", error)
        self._message_seen_at[tournament.id] = self._db.clock()
        spare = await receipts.note_shown(self._db, tournament, message_id)
        await self._outbox.delete(tournament.channel_id, spare)

    async def _draw(self, tournament: Tournament, is_owed: bool) -> int | None:
        channel_id, old_id = tournament.channel_id, tournament.message_id
        screen = tournament_screen(tournament)
        style = await self._outbox.style_in(tournament.guild_id, channel_id)
        if not is_owed:
            if old_id and await self._outbox.edit(channel_id, old_id, screen, style):
                return old_id
            await receipts.owe_message(self._db, tournament)
        key = key_of(tournament, Kind.TOURNAMENT)
        posted = await self._outbox.post(key, channel_id, screen, style, below=old_id)
        if posted and not posted.is_new:  # It was drawn before a crash, so may be behind.
            await self._outbox.edit(channel_id, posted.message_id, screen, style)
        return posted.message_id if posted else old_id

    async def _post(
        self, tournament: Tournament, key: Key, notice: Screen, match: MatchView | None = None
    ) -> None:
        """Below the tournament's message, or below that of one of its matches.

        A notice that Discord rejects holds nothing up, and its players are pinged without it.
        """
        above = match.display if match else tournament
        style = await self._outbox.style_in(tournament.guild_id, tournament.channel_id)
        for screen in (notice, screens.bare_screen(tournament, notice)):
            try:
                await self._outbox.post(key, above.channel_id, screen, style, above.message_id)
                return
            except discord.HTTPException as error:
                if is_passing(error) or _is_shut_out(error):
                    raise
                log_failure(log, logging.WARNING, f"Tournament {tournament.id} lost a post", error)

    async def _open(self, tournament: Tournament, fixture: Fixture) -> None:
        db, publisher, match_id = self._db, self._publisher, fixture.match_id
        assert match_id is not None
        if guild := self._outbox.client.get_guild(tournament.guild_id):
            # A press in a DM may reach a process that does not know the server.
            await languages.give_to_match(db, match_id, code_for(guild.preferred_locale.value))
        if fixture.replays < _THREADS_A_MATCH and self._may_open_threads(tournament):
            await opening.open_thread(publisher, db, match_id)
        match = await access.find_match(db, match_id)
        if match and match.stage.is_running:
            key = key_of(tournament, Kind.CALL, match_id)
            if match.display.channel_id == tournament.channel_id:
                await publisher.redraw(match)
                call = screens.call_screen(tournament, fixture, match.id, pings=True)
                await self._post(tournament, key, call, match)
            elif fixture.replays:
                # The board that opened the thread is their call, and lacks only the reason.
                call = screens.call_screen(tournament, fixture, match.id, pings=False)
                with suppress(*UNDELIVERED):
                    await self._post(tournament, key, call, match)
        await receipts.note_opened(db, tournament, match_id)
        await self._wait_for_a_turn()

    def _may_open_threads(self, tournament: Tournament) -> bool:
        channel = self._outbox.client.get_channel(tournament.channel_id)
        if not (isinstance(channel, discord.TextChannel) and channel.guild.me):
            return False
        granted = channel.permissions_for(channel.guild.me)
        return not permissions.missing(granted, permissions.TO_OPEN_THREADS)

    async def _tell_end(self, tournament: Tournament, key: Key) -> None:
        needs_dms = False
        if key.user_id:
            guild = self._outbox.client.get_guild(tournament.guild_id)
            screen = screens.end_by_dm_screen(tournament, guild.name if guild else None)
            await self._outbox.send_direct(key.user_id, screen, key=key)
            await self._wait_for_a_turn()
        else:
            try:
                await self._post(tournament, key, await self._end_screen(tournament))
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
                needs_dms = True
        await receipts.note_end_told(self._db, tournament, key, needs_dms=needs_dms)

    async def _end_screen(self, tournament: Tournament) -> Screen:
        screen = screens.end_screen(tournament)
        guild = self._outbox.client.get_guild(tournament.guild_id)
        if not (tournament.champion and guild and await roles.is_held_up(self._db, guild)):
            return screen
        return replace(screen, heading=joined("\n", (screen.heading, small(roles.HELD_UP))))

    async def _wait_for_a_turn(self) -> None:
        now = self._db.clock()
        # Bounded above too, in case the host's clock is set back.
        longest = now + _APART * len(self._attending)
        self._free_at = min(max(self._free_at, now - _APART * _AT_ONCE) + _APART, longest)
        if self._free_at > now:
            await asyncio.sleep((self._free_at - now).total_seconds())


def _is_shut_out(error: Exception) -> bool:
    """Whether Discord will take nothing in the channel, rather than just not this message."""
    is_forbidden = isinstance(error, discord.Forbidden) and error.code != Code.BLOCKED_BY_AUTOMOD
    return is_forbidden or code_of(error) in _CHANNEL_IS_GONE
