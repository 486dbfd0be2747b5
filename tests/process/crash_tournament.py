"""Tournament after tournament in the crash test, and what must be true of them afterwards."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.game.matches.stages import Stage
from tests.process.member import Member, reply_to
from tests.process.waiting import until

_SECONDS_TO_GIVE_UP = 2
_OWED = "SELECT 1 FROM posts WHERE kind = 'end'"
_NIGHT_IS_DUE = "SELECT 1 FROM series WHERE due_at = 0"
_UNDECIDED = "SELECT 1 FROM pairings WHERE decision IS NULL"
_SECONDS_HELD = 1.5
# The options, and how many play. With no options it is a night that the series opens.
_EVENTS = (
    ({"format": "swiss", "starts": "in 2 hours", "repeat": "weekly"}, 4),
    (None, 3),
    ({"format": "knockout"}, 5),
    (None, 4),
    ({"format": "swiss"}, 5),
)


def _event(number):
    return _EVENTS[number and 1 + (number - 1) % (len(_EVENTS) - 1)]


class Tournaments:
    def __init__(self, discord, stored, random):
        self._discord, self._stored, self._random = discord, stored, random
        self._channel = discord.add_channel(discord.add_guild())
        self._organiser = Member(discord)
        self._players = [Member(discord) for _ in range(5)]
        self._nights_brought_forward = 0
        self._held, self._let_go, self._broken_holds = set(), set(), set()

    async def play(self):
        """Runs until it is cancelled. Whatever goes unanswered is simply tried again."""
        while True:
            await self._act()

    async def play_out(self):
        """Returns the problems found, once the last one has a champion."""
        with suppress(TimeoutError):
            async with asyncio.timeout(180):
                while not self._is_at_an_end():
                    await self._act(stop_at_the_end=len(self._all()) > 1)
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
        return (
            f"{len(self._all())} tournaments, {self._nights_brought_forward} of them opened by a "
            f"series, with {rounds} rounds paired and {len(self._held)} held."
        )

    def _all(self):
        return self._stored.rows("SELECT * FROM tournaments ORDER BY created_at")

    def _is_at_an_end(self):
        is_busy = self._stored.rows(_OWED) or self._stored.rows(_NIGHT_IS_DUE)
        return not is_busy and len(self._all()) > 1 and self._all()[-1].close

    async def _act(self, stop_at_the_end=False):
        await asyncio.sleep(self._random.uniform(0.05, 0.3))
        if self._stored.rows(_NIGHT_IS_DUE):
            return
        held_so_far = self._all()
        latest = (held_so_far or [None])[-1]
        with suppress(TimeoutError):
            if latest is None or latest.close:
                if not stop_at_the_end:
                    await self._open(_event(len(held_so_far))[0])
            elif latest.round == 1 and latest.id not in self._held:
                await self._hold(latest)
            elif latest.round:
                await self._play_round(latest)
            elif message := self._channel.messages.get(latest.message_id):
                await self._sign_up(message, _event(len(held_so_far) - 1)[1])

    async def _sign_up(self, message, players):
        """By the buttons as first seen: a start from before the kill may redraw it meanwhile."""
        joins, starts = map(message.controls, ("tournament_join", "tournament_start"))
        if joins and starts:
            for player in self._players[:players]:
                await self._answered(player.press(message, joins[0]))
            await self._answered(*(self._organiser.press(message, starts[0]) for _ in range(2)))

    async def _open(self, options):
        if options:
            await self._answered(self._organiser.command(self._channel, "tournament", **options))
            return
        # As if six days had passed.
        night = (datetime.now(UTC) + timedelta(hours=2)).replace(tzinfo=None, microsecond=0)
        self._stored.change(f"UPDATE series SET night = '{night.isoformat()}', due_at = 0")
        self._nights_brought_forward += 1

    async def _hold(self, tournament):
        if tournament.is_held:
            self._held.add(tournament.id)
        else:
            await self._press_hold(tournament, 1)

    async def _play_round(self, tournament):
        if tournament.id not in self._let_go and (tournament.round, tournament.is_held) != (1, 1):
            self._broken_holds.add(tournament.id)
        if running := self._running():
            await asyncio.gather(*map(self._move_on, running))
        elif tournament.is_held and not self._stored.rows(_UNDECIDED):
            await asyncio.sleep(_SECONDS_HELD)
            if (now := self._all()[-1]).is_held and now.round != 1:
                self._broken_holds.add(tournament.id)
            self._let_go.add(tournament.id)
            await self._press_hold(tournament, 0)

    async def _press_hold(self, tournament, is_held):
        message = self._channel.messages[tournament.message_id]
        panel = await self._answered(self._organiser.press(message, "tournament_manage"))
        button = {"type": 2, "custom_id": f"tournament_hold:{tournament.id}:{is_held}"}
        await self._answered(*(self._organiser.press(panel, button) for _ in range(2)))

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
        rows = self._stored.rows
        # A private question or panel names the two players too.
        public = {m.id: m.text for m in self._channel.messages.values() if not m.viewer}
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
        for tournament_id in self._broken_holds:
            yield f"tournament {tournament_id} went on while it was held"
        nights = sum(each.is_weekly for each in self._all()) - 1
        if not nights or nights != self._nights_brought_forward or not rows("SELECT 1 FROM series"):
            yield f"the series opened {nights} of {self._nights_brought_forward} nights, or stopped"
        begun = rows("SELECT id FROM matches WHERE origin = 'tournament' ORDER BY id")
        if begun != rows("SELECT match_id FROM pairings WHERE match_id IS NOT NULL ORDER BY 1"):
            yield "a tournament's match belongs to no pairing"
        displays = [self._stored.match(match_id).display for (match_id,) in begun]
        # A thread has the id of its signpost.
        wanted = Counter(d.channel_id if d.parent_id else d.message_id for d in displays)
        found = Counter(each for each, text in public.items() if " vs " in text.partition("\n")[0])
        for each in (wanted - found) + (found - wanted):
            yield f"a tournament match's message is missing or spare: {public.get(each, each)!r}"
        ends = sum("is the champion" in text.partition("\n")[0] for text in public.values())
        if ends != len(self._all()):
            yield f"{len(self._all())} tournaments ended with {ends} messages"
