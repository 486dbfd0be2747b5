"""Kills a real `battleship run` again and again during play, and looks for anything lost.

python -m tests.process.crash [--kills 50] [--seed 0]
"""

import argparse
import asyncio
import sqlite3
import sys
from collections import Counter
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from bot.game.matches.stages import Stage
from bot.game.rules import RULE_SETS
from bot.solver.warmup import warm_up
from tests.process.crash_audit import Audit
from tests.process.crash_players import Table
from tests.process.crash_posts import CASES, MOMENTS, kill_at_a_post
from tests.process.crash_tournament import Tournaments
from tests.process.member import Member, fire_anywhere, reply_to, resign, shown_move, to_move
from tests.process.private_board import open_private_board
from tests.process.running import BATTLESHIP, BotProcess
from tests.process.seeding import TO_THE_LAST_SHOT, seeding
from tests.process.standin.server import StandIn
from tests.process.stored import Stored
from tests.process.waiting import until

_SABOTEUR = (sys.executable, "-P", Path(__file__).with_name("saboteur.py"))
# The moment, the table written to, and how many such commits may go before.
_KILLS = (
    ("at random", None, 0),
    ("after", "shots", 40),
    ("before", "shots", 40),
    ("at random", None, 0),
    ("after", "matches", 60),
    ("before", "matches", 60),
    ("after", "standings", 1),
    ("before", "standings", 1),
    ("after", "pairings", 4),
    ("before", "pairings", 4),
    ("after", "tournaments", 12),
    ("before", "tournaments", 12),
)
_LONGEST_LIFE_SECONDS = 8
_AT_ONCE = 4
# Room for one page in SQLite's log but not two, so that a commit is cut off part-way.
_BYTES_LEFT_ON_DISK = 6000


class CrashTest:
    def __init__(self, discord, folder, stored, seed, launch):
        self._launch = launch
        self.kills, self.problems = Counter(), []
        self.audit = Audit(discord, stored)
        self._discord, self._folder, self._stored = discord, folder, stored
        self._random = Random(seed)
        self._guild = discord.add_guild()
        table = partial(Table, discord, stored, self._random)
        self._tables = [
            table(self._channel(), rules, is_solo=number % 3 == 2, fires_ahead=number % 2 == 0)
            for number, rules in enumerate([*RULE_SETS, *reversed(RULE_SETS)])
        ]
        for kind in ("dm", "group", "server"):
            channel = discord.add_conversation(Member(discord), kind)
            self._tables.append(table(channel, "salvo", is_solo=False, fires_ahead=kind != "group"))
        self.tournaments = Tournaments(discord, stored, self._random)

    async def kill_during_play(self, moment, table, most_commits):
        count = self._random.randint(1, most_commits) if table else None
        async with self._life((*_SABOTEUR, moment, table, count) if table else BATTLESHIP) as bot:
            playing = [
                asyncio.create_task(each.play()) for each in (*self._tables, self.tournaments)
            ]
            await bot.exits_within(_LONGEST_LIFE_SECONDS if table else self._random.uniform(0.2, 4))
            self.kills["at random" if bot.is_running else f"{moment} a commit to {table}"] += 1
        for task in playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def kill_at_the_worst_moments(self):
        """Leaves an owed AI turn and an unshown win behind, and nobody to press anything."""
        last_shot = await self._seed(shots=TO_THE_LAST_SHOT)
        solo = await self._seed(shots=10, level="captain")
        for moment, table, seeded, stage, moves in (
            ("before", "standings", last_shot, Stage.FIRING, 0),
            ("after", "standings", last_shot, Stage.OVER, 1),
            ("after", "shots", solo, Stage.FIRING, 1),
        ):
            shooter = to_move(seeded.board, seeded.members)
            before = self._stored.match(seeded.id)
            async with self._life((*_SABOTEUR, moment, table, 1)) as bot:
                await shooter.press(seeded.board, best_button(seeded.board, before))
                await bot.exit_code()
            self.kills[f"{moment} a commit to {table}"] += 1
            after = self._stored.match(seeded.id)
            if (after.stage, after.move) != (stage, before.move + moves):
                self.problems.append(
                    f"killed {moment} a commit, match {after.id} is {after.stage} at {after.move}"
                )

    async def kill_at_a_shot_ahead(self):
        """Either side of its commit, and then after that of the shot which brings it into play."""
        seeded = await self._seed(shots=10)
        first = to_move(seeded.board, seeded.members)
        (second,) = set(seeded.members) - {first}
        move = self._stored.match(seeded.id).move
        for moment, table, member, expected in (
            ("before", "players", second, (move, 0)),
            ("after", "players", second, (move, 1)),
            ("after", "shots", first, (move + 2, 0)),
        ):
            async with self._life((*_SABOTEUR, moment, table, 1)) as bot:
                private = await open_private_board(seeded.board, member)
                if not private.controls("ahead_fire"):
                    await reply_to(await member.press(private, "ahead_row"))
                await member.press(private, "ahead_fire")
                await bot.exit_code()
            self.kills[f"{moment} a commit to {table}"] += 1
            match = self._stored.match(seeded.id)
            if (found := (match.move, len(match.seat_of(second.id).ahead))) != expected:
                self.problems.append(f"killed {moment} a commit, the move and lead are {found}")

    async def recover(self):
        """Returns how many matches were behind, which the bot must put right unprompted."""
        behind, spare = self.audit.behind(), await self._seed(shots=20)
        async with self._life(BATTLESHIP, expected_errors="Cannot use the database") as bot:
            await self._refresh_between_friends()
            self.problems += await self.tournaments.settled()
            with suppress(TimeoutError):
                await until(lambda: not self.audit.behind(), "the bot to catch up", seconds=75)
            self.problems += self.audit.behind()
            await self._refuses_cleanly(spare, "a locked database", self._stored.locked())
            if hasattr(psutil.Process, "rlimit"):
                await self._refuses_cleanly(spare, "a full disk", self._full_disk(bot))
            else:
                print("A full disk is tested on Linux only.")
            if not self.problems:
                self.problems += await self.tournaments.play_out()
                # A few at a time, or the stand-in's own backlog would count as the bot's lateness.
                matches = list(self.audit.matches().values())
                for at in range(0, len(matches), _AT_ONCE):
                    await asyncio.gather(*map(self._play_out, matches[at : at + _AT_ONCE]))
        return len(behind)

    async def _refresh_between_friends(self):
        """There the bot cannot act unprompted, so one press must be enough."""
        for channel in list(self._discord.channels.values()):
            for board in list(channel.messages.values()) if channel.installer else ():
                controls = board.controls("refresh") or board.controls("accept")
                if controls and not board.viewer and board.id in channel.messages:
                    refresh = {"type": 2, "custom_id": f"refresh:{_arguments(controls[0])}"}
                    await reply_to(await Member(self._discord).press(board, refresh))

    async def _refuses_cleanly(self, seeded, trouble, causing_it):
        board, before = seeded.board, self._stored.match(seeded.id)
        shooter = to_move(board, seeded.members)
        with causing_it:
            told = await reply_to(await shooter.press(board, "fire"))
            after = self._stored.match(seeded.id)
        if told.viewer != shooter.id or "database" not in told.text:
            self.problems.append(f"with {trouble}, the player was told {told.text!r}")
        if (after.game, after.display.version, after.seats) != (
            before.game,
            before.display.version,
            before.seats,
        ):
            self.problems.append(f"with {trouble}, the match was changed")
        await reply_to(await shooter.press(board, "fire"))
        if shown_move(board) != before.move + 1:
            self.problems.append(f"after {trouble}, the same shot did not go through")

    @contextmanager
    def _full_disk(self, bot):
        process = psutil.Process(bot.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (_BYTES_LEFT_ON_DISK, usual[1]))
        with closing(sqlite3.connect(self._stored.url, timeout=60)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        try:
            yield
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)

    async def _play_out(self, match):
        """No match is stuck: its board takes the next step, and it can be ended."""
        if match.stage is Stage.OVER:
            return
        if match.display.message_id is None:  # Between friends, and killed before it was posted.
            return
        board = self._board_of(match)
        members = [Member(self._discord, user_id) for user_id in match.members.values()]
        if match.stage is Stage.CHALLENGE:
            await reply_to(await members[0].press(board, "cancel"))
        elif match.stage is Stage.FIRING:
            await reply_to(await fire_anywhere(board, to_move(board, members)))
            if self._stored.match(match.id).move <= match.move:
                self.problems.append(f"match {match.id} took no further shot")
        if self._stored.match(match.id).stage.is_running:
            await self._resign(self._stored.match(match.id), members[0])
        if self._stored.match(match.id).stage is not Stage.OVER:
            self.problems.append(f"match {match.id} could not be ended")

    def _board_of(self, match):
        return self._discord.channels[match.display.channel_id].messages[match.display.message_id]

    async def _resign(self, match, member):
        channel = self._discord.channels[match.display.channel_id]
        await until(lambda: len(channel.showing("refresh")) <= 1, "older copies to go")
        await resign(self._board_of(self._stored.match(match.id)), member)

    @asynccontextmanager
    async def _life(self, command, expected_errors=None):
        async with self._launch(self._discord, self._folder, command) as bot:
            await bot.connected()
            yield bot
        self.problems += [e for e in bot.errors if not (expected_errors and expected_errors in e)]

    async def _seed(self, **details):
        async with seeding(self._discord, self._stored.url) as seeder:
            seeded = await seeder.match(self._channel(), **details)
        self.audit.seeded_moves[seeded.id] = shown_move(seeded.board)
        return seeded

    def _channel(self):
        return self._discord.add_channel(self._guild)


def best_button(board, match):
    """The button for a cell with a ship on it, as if its row had been tapped."""
    game = match.game
    afloat = game.fleets[1 - game.turn].ship_at.keys() & game.positions[game.turn].open_cells
    button = board.controls("row")[0]
    return button | {"custom_id": f"fire:{_arguments(button).rpartition(':')[0]}:{min(afloat)}"}


def _arguments(control):
    return control["custom_id"].partition(":")[2]


async def crash_test(folder, kills, seed=0, launch=BotProcess):
    """Prints what was done, and returns the problems found."""
    async with StandIn() as discord:
        with Stored(folder / "battleship.db") as stored:
            test = CrashTest(discord, folder, stored, seed, launch)
            for kill in islice(cycle(_KILLS), kills):
                await test.kill_during_play(*kill)
            await test.kill_at_a_shot_ahead()
            await test.kill_at_the_worst_moments()
            behind = await test.recover()
            matches = test.audit.matches().values()
            print(test.tournaments.summary())
            problems = [*test.problems, *test.audit.losses(), *discord.violations]
    print(f"{test.kills.total()} kills:")
    for kind, count in sorted(test.kills.items()):
        print(f"{count:4} {kind}")
    shots = sum(match.move for match in matches) - test.audit.seeded_moves.total()
    print(
        f"{len(matches)} matches, {sum(bool(match.ai) for match in matches)} against the AI and "
        f"{sum(match.seats[0].rating_after is not None for match in matches)} rated; "
        f"{len(discord.interactions)} interactions, {shots} shots stored, "
        f"{len(test.audit.sights)} boards and {len(test.audit.private_sights)} private boards "
        f"seen; {behind} matches behind at the last start."
    )
    return problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="during play; more follow")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    with TemporaryDirectory() as folder:
        problems = asyncio.run(crash_test(Path(folder), options.kills, options.seed))
        for number, (name, moment) in enumerate(product(CASES, MOMENTS)):
            own = Path(folder, str(number))
            problems += asyncio.run(kill_at_a_post(own, name, moment, BotProcess))
        print(f"{len(CASES) * len(MOMENTS)} more kills, either side of {len(CASES)} kinds of post.")
    for problem in problems:
        print("FAIL", problem)
    print(f"{len(problems)} problems." if problems else "Nothing was lost, doubled or stuck.")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
