"""The load test's matches, and the players who fire in them at a steady rate."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import NamedTuple

import psutil

from bot.game.matches import clocks
from bot.game.rules import RULE_SETS
from bot.solver.levels import LEVELS
from bot.storage.matches import matches
from tests.process.member import reply_to, to_move
from tests.process.standin.endpoints import UPDATE

MATCHES_A_SERVER = 50
_ONE_SOLO_IN = 5
_ONE_AHEAD_IN = 4
_DEEPEST = {"member": 120, "solo": 70}


async def seed_running(discord, seeder, count, shard_count=1):
    """Every rule set and AI level in turn, each match in its own channel and at its own depth."""
    random, levels, rules = Random(0), cycle(LEVELS), cycle(RULE_SETS)
    solo_rules = cycle(name for name in RULE_SETS for _ in LEVELS)
    seeded = []
    for number in range(count):
        if number % MATCHES_A_SERVER == 0:
            guild = discord.add_guild(number // MATCHES_A_SERVER % shard_count, shard_count)
        is_solo = number % _ONE_SOLO_IN == 0
        seeded.append(
            await seeder.match(
                discord.add_channel(guild),
                shots=random.randrange(_DEEPEST["solo" if is_solo else "member"]),
                rules=next(solo_rules if is_solo else rules),
                level=next(levels) if is_solo else None,
            )
        )
    return seeded


def restart_clocks(tx, seeded, now):
    """Seeding takes a while, and no player should start the test already late."""
    for match in (matches.load(tx, each.id) for each in seeded):
        matches.save(tx, clocks.start(match, now))


@dataclass
class Phase:
    """`waits` holds the seconds from each press to its redrawn board, in the order sent."""

    waits: list
    failures: int
    rate: float
    cpu_ms_a_shot: float
    requests_a_shot: float
    other_requests: dict = field(default_factory=dict)

    def milliseconds(self, share):
        return _milliseconds(self.waits, share)

    @property
    def p99_by_stretch(self):
        step = round(10 * self.rate)
        starts = range(0, len(self.waits) - step // 2, step)
        return [_milliseconds(self.waits[at : at + step], 0.99) for at in starts]


def _milliseconds(waits, share):
    return 1000 * sorted(waits)[min(int(share * len(waits)), len(waits) - 1)]


class _Ahead(NamedTuple):
    member: object
    board: object


class Players:
    """They keep to the rate however slow the answers are, and take the matches in turn."""

    def __init__(self, discord, seeded):
        self._discord = discord
        self._random = Random(0)
        self._waiting = deque(self._random.sample(seeded, len(seeded)))
        self.ahead = {}

    async def open_private_boards(self):
        """In some matches between members, the one who is waiting fires ahead from now on."""
        between_members = [match for match in self._waiting if not match.is_solo]
        for match in between_members[::_ONE_AHEAD_IN]:
            (member,) = (each for each in match.members if not each.is_to_move(match.board))
            board = await reply_to(await member.press(match.board, "ahead"))
            self.ahead[match.id] = _Ahead(member, board)

    async def fire(self, bots, rate, seconds, *, solo=True):
        cpu, requests = _cpu_seconds(bots), self._discord.requests.copy()
        started, shots = time.monotonic(), []
        for number in range(round(rate * seconds)):
            await asyncio.sleep(started + number / rate - time.monotonic())
            shots.append(asyncio.create_task(self._shoot(self._next_match(solo))))
        elapsed = time.monotonic() - started + 1 / rate
        presses = await asyncio.gather(*shots)
        requests = self._discord.requests - requests
        return Phase(
            waits=[press.seconds_to_answer or float("inf") for press in presses],
            failures=sum(not _redrew_the_board(press) for press in presses),
            rate=len(presses) / elapsed,
            cpu_ms_a_shot=1000 * (_cpu_seconds(bots) - cpu) / len(presses),
            requests_a_shot=requests.total() / len(presses),
            other_requests={r: n for r, n in requests.items() if "callback" not in r},
        )

    def _next_match(self, solo):
        for _ in range(len(self._waiting)):
            self._waiting.rotate(-1)
            match = self._waiting[-1]
            if (solo or not match.is_solo) and self._choices(match):
                return self._waiting.pop()
        raise RuntimeError("No match is ready for a shot: too few matches, or too slow a bot.")

    def _choices(self, match):
        """Who could fire now, on which board, and with which buttons."""
        ahead, found = self.ahead.get(match.id), []
        if cells := match.board.controls("fire"):
            shooter = to_move(match.board, match.members)
            if not (ahead and shooter is ahead.member):
                found.append((shooter, match.board, cells))
        if ahead and match.board.controls("row") and (cells := ahead.board.controls("ahead_fire")):
            found.append((ahead.member, ahead.board, cells))
        return found

    async def _shoot(self, match):
        member, board, cells = self._random.choice(self._choices(match))
        press = await member.press(board, self._random.choice(cells))
        try:
            await reply_to(press, seconds=30)
        except TimeoutError:
            return press
        self._waiting.append(match)
        return press


def _redrew_the_board(press):
    is_update = press.was_deferred or (press.answer or {}).get("type") == UPDATE
    # A private board that ends the match shows the result in words.
    shows_it = press.reply and (press.reply.attachments or press.reply.controls("replay"))
    return is_update and press.reply is press.pressed and bool(shows_it)


def _cpu_seconds(bots):
    times = [psutil.Process(bot.pid).cpu_times() for bot in bots]
    return sum(each.user + each.system for each in times)
