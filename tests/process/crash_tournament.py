"""Tournament after tournament in the crash test, and what must be true of them afterwards."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle

from bot.game.matches.stages import Stage
from tests.process.member import Member, reply_to
from tests.process.waiting import until

_SECONDS_TO_GIVE_UP = 2
_OWED = "SELECT 1 FROM posts WHERE kind = 'end'"
_EVENTS = (("swiss", 4), ("knockout", 5), ("swiss", 5))


class Tournaments:
    def __init__(self, discord, stored, random):
        self._discord, self._stored, self._random = discord, stored, random
        self._channel = discord.add_channel(discord.add_guild())
        self._organiser = Member(discord)
        self._events = cycle(_EVENTS)
        self._players = []

    async def play(self):
        """Runs until it is cancelled. Whatever goes unanswered is simply tried again."""
        while True:
            await self._act()

    async def play_out(self):
        """Returns the problems found, once the last one has a champion."""
        with suppress(TimeoutError):
            async with asyncio.timeout(120):
                while not (self._all() and self._all()[-1].close) or self._stored.rows(_OWED):
                    await self._act(stop_at_the_end=True)
        return list(self._problems())

    async def settled(self):
        def is_idle():
            # An open one is always due to have its message looked for, but not so soon as a retry.
            soon = (time.time() + 10) * 1000
            return all(each.due_at is None or each.due_at > soon for each in self._all())

        with suppress(TimeoutError):
            await until(is_idle, "the tournaments to catch up", seconds=75)
        return [] if is_idle() else ["a tournament is still owed a step"]

    def summary(self):
        ((rounds,),) = self._stored.rows("SELECT coalesce(sum(round), 0) FROM tournaments")
        return f"{len(self._all())} tournaments, with {rounds} rounds paired."

    def _all(self):
        return self._stored.rows("SELECT * FROM tournaments ORDER BY created_at")

    async def _act(self, stop_at_the_end=False):
        await asyncio.sleep(self._random.uniform(0.05, 0.3))
        latest = (self._all() or [None])[-1]
        with suppress(TimeoutError):
            if latest is None or (latest.close and not stop_at_the_end):
                kind, count = next(self._events)
                self._players = [Member(self._discord) for _ in range(count)]
                await self._answered(
                    self._organiser.command(self._channel, "tournament", format=kind)
                )
            elif latest.rounds:
                await asyncio.gather(*map(self._move_on, self._running()))
            elif message := self._channel.messages.get(latest.message_id):
                for player in self._players:
                    await self._answered(player.press(message, "tournament_join"))
                starts = (self._organiser.press(message, "tournament_start") for _ in range(2))
                await self._answered(*starts)

    def _running(self):
        open_now = "SELECT match_id FROM pairings WHERE match_id IS NOT NULL AND decision IS NULL"
        return [self._stored.match(match_id) for (match_id,) in self._stored.rows(open_now)]

    async def _move_on(self, match):
        channel = self._discord.channels[match.display.channel_id]
        board = channel.messages.get(match.display.message_id)
        if board is None or not board.controls("resign"):
            return
        seat = self._random.choice(match.awaited or match.seats)
        player = Member(self._discord, match.members[seat.number])
        if match.stage is Stage.PLACING and board.controls("place"):
            steps = ("place", "ready")
        else:
            steps = ("resign", "confirm_resign")
        with suppress(TimeoutError):
            shown = await self._answered(player.press(board, steps[0]))
            if shown and shown.controls(steps[1]):
                await self._answered(*(player.press(shown, steps[1]) for _ in range(2)))

    async def _answered(self, *actions):
        sent = [await action for action in actions]
        replies = [await reply_to(each, _SECONDS_TO_GIVE_UP) for each in sent]
        return replies[0]

    def _problems(self):
        rows, texts = self._stored.rows, [m.text for m in self._channel.messages.values()]
        for each in self._all():
            pairings = rows("SELECT * FROM pairings WHERE tournament_id = :id", id=each.id)
            seats = Counter((p.round, seed) for p in pairings for seed in (p.one, p.other) if seed)
            meetings = Counter(frozenset((p.one, p.other)) for p in pairings if p.match_id)
            if each.close != "played_out" or each.champion_seed is None:
                yield f"tournament {each.id} has no champion"
            if {p.round for p in pairings} != set(range(1, each.rounds + 1)):
                yield f"tournament {each.id} has the wrong rounds"
            if max([*seats.values(), *meetings.values()], default=1) > 1:
                yield f"tournament {each.id} has paired someone twice"
            for pairing in (p for p in pairings if p.match_id):
                winner = self._stored.match(pairing.match_id).winner
                if winner is None or pairing.winner != (pairing.one, pairing.other)[winner]:
                    yield f"match {pairing.match_id} and its pairing have different winners"
        begun = rows("SELECT id FROM matches WHERE origin = 'tournament' ORDER BY id")
        if begun != rows("SELECT match_id FROM pairings WHERE match_id IS NOT NULL ORDER BY 1"):
            yield "a tournament's match belongs to no pairing"
        if sum(" vs " in t.partition("\n")[0] for t in texts) != len(begun):
            yield "the channel does not have one message for each tournament match"
        ends = sum("is the champion" in text.partition("\n")[0] for text in texts)
        if ends != len(self._all()):
            yield f"{len(self._all())} tournaments ended with {ends} messages"
