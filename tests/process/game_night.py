"""Plays a whole Swiss on the stand-in, times it, and counts what its players were sent.

python -m tests.process.game_night [--players 32] [--stalling 16] [--rounds 5]

The real bot runs in this process, on a clock that jumps over waits. Those who stall take all but
two seconds of their time to place, and then of their bank. The others fire every two seconds.
"""

import argparse
import asyncio
import logging
import re
import sys
import time
from collections import Counter
from datetime import timedelta
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.game.matches.stages import Stage
from bot.settings import Settings
from bot.solver.warmup import warm_up
from tests.process.member import Member, reply_to
from tests.process.skipping_clock import SkippingClock
from tests.process.standin.limits import Limits
from tests.process.standin.server import StandIn
from tests.process.stored import Stored
from tests.process.waiting import until

_SECONDS = 2
_CALLED = (
    "SELECT matches.id FROM matches WHERE message_id IS NOT NULL AND parent_id IS NOT NULL"
    " AND stage != 'over'"
)


class Night:
    def __init__(self, discord, channel, stored, players, stalling):
        self._discord, self._channel, self._stored = discord, channel, stored
        self._members = [Member(discord) for _ in range(players)]
        # Every other seed, so that they meet each other, which is what takes longest.
        self._stalling = {m.id for m in (self._members[::2] + self._members[1::2])[:stalling]}
        self._random, self._sent = Random(0), {}
        discord.watchers.append(lambda message: self._sent.setdefault(message, message.content))

    async def play(self, rounds):
        """Prints its figures, and returns the problems."""
        options = {"starts": "in 15 min"} | ({"rounds": rounds} if rounds else {})
        organiser = Member(self._discord)
        message = await reply_to(await organiser.command(self._channel, "tournament", **options))
        for member in self._members:
            await reply_to(await member.press(message, "tournament_join"))
        await until(lambda: f"{len(self._members)} players" in message.text, "the entries")
        starts_at, promised = (int(re.search(rf"<t:(\d+):{s}>", message.text)[1]) for s in "Ft")
        async with asyncio.TaskGroup() as playing:
            begun = set()
            while not any("champion" in content for content in self._sent.values()):
                assert time.time() < promised + 600, "The tournament is stuck."
                for match_id in {each for (each,) in self._stored.rows(_CALLED)} - begun:
                    begun.add(match_id)
                    playing.create_task(self._play_match(match_id))
                await asyncio.sleep(1)
        ended_at = time.time()
        await asyncio.sleep(30)
        ((played,),) = self._stored.rows("SELECT round FROM tournaments")
        print(
            f"{len(self._members)} players, {len(self._stalling)} of them stalling, played "
            f"{played} rounds in {timedelta(seconds=round(ended_at - starts_at))}. The sign-up "
            f"promised {timedelta(seconds=promised - starts_at)}."
        )
        self._print_counts()
        return ["it ended later than it promised"] * (ended_at > promised)

    def _print_counts(self):
        public = [m for m in self._sent if m.channel.guild and not m.viewer]
        threads = [each for each in self._channel.guild.channels if each.parent]
        endings = Counter(ending for (ending,) in self._stored.rows("SELECT ending FROM matches"))
        print(
            f"{sum(not m.channel.guild for m in self._sent)} DMs, "
            f"{sum(len(m.pinged) for m in public)} mentions, {len(public)} posts, and "
            f"{sum(not each.is_archived for each in threads)} of {len(threads)} threads left open. "
            f"{self._discord.statuses[429]} requests were rate limited. Endings: {dict(endings)}"
        )

    async def _play_match(self, match_id):
        match = self._stored.match(match_id)
        await asyncio.gather(*(self._place(match_id, each) for each in match.members.values()))
        while (match := self._stored.match(match_id)).stage is not Stage.OVER:
            if match.stage is not Stage.FIRING:
                await asyncio.sleep(_SECONDS)
                continue
            user_id = match.members[match.game.turn]
            if await self._think(match, user_id):
                await self._fire(match, Member(self._discord, user_id))

    async def _place(self, match_id, user_id):
        member = Member(self._discord, user_id)
        await asyncio.sleep(_SECONDS)
        match = self._stored.match(match_id)
        panel = await reply_to(await member.press(self._board(match), "place"))
        await self._think(match, user_id)
        await reply_to(await member.press(panel, "ready"))

    async def _think(self, match, user_id):
        """Returns whether they act. Someone who stalls lets their last seconds run out."""
        spare = match.clock.deadline.timestamp() - time.time() - _SECONDS
        is_stalling = user_id in self._stalling
        await asyncio.sleep(max(spare, _SECONDS) if is_stalling else _SECONDS)
        return spare > _SECONDS or not is_stalling

    async def _fire(self, match, member):
        """Two shots in three hit, and the row needs no tap, which keeps the run short."""
        game, hits = match.game, self._random.random() < 2 / 3
        ships = game.fleets[1 - game.turn].ship_at
        cell = next(c for c in game.positions[game.turn].open_cells if (c in ships) == hits)
        button = {"type": 2, "custom_id": f"fire:{match.id.written}:{match.move}:{cell}"}
        await reply_to(await member.press(self._board(match), button))

    def _board(self, match):
        return self._discord.channels[match.display.channel_id].messages[match.display.message_id]


async def game_night(path, players, stalling, rounds):
    errors = BufferingHandler(capacity=10**6)
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    async with StandIn() as discord:
        discord.limits = Limits(time.monotonic)
        channel = discord.add_channel(discord.add_guild())
        addresses = {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway.url}
        async with create_bot(Settings.model_construct(database_url=str(path), **addresses)) as bot:
            tasks = [
                asyncio.create_task(each) for each in (bot.start(discord.token), _hum(discord))
            ]
            await until(lambda: bot.is_ready() and discord.commands, "the bot")
            with Stored(path) as stored:
                problems = await Night(discord, channel, stored, players, stalling).play(rounds)
        for task in tasks:
            task.cancel()
        return [*problems, *map(errors.format, errors.buffer), *discord.take_violations()]


async def _hum(discord):
    """Heartbeats keep real time, and discord.py takes a minute's silence for a lost connection."""
    while True:
        await asyncio.sleep(30)
        await discord.gateway.dispatch(None, "NOTHING", {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=32)
    parser.add_argument("--stalling", type=int, help="half of the players by default")
    parser.add_argument("--rounds", type=int, help="as many as the players need by default")
    options = parser.parse_args()
    stalling = options.players // 2 if options.stalling is None else options.stalling
    warm_up()
    with (
        TemporaryDirectory() as folder,
        asyncio.Runner(loop_factory=SkippingClock().new_loop) as loop,
    ):
        problems = loop.run(
            game_night(Path(folder, "battleship.db"), options.players, stalling, options.rounds)
        )
    for problem in problems:
        print("FAIL", problem)
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
