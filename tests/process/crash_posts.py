"""Kills the bot as it sends each kind of post, either side of Discord's taking it."""

import json
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Terms
from bot.game.posts import Key, Kind
from bot.game.records import EVERY, Leaderboard, Standing, month_period
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Choices, Plan
from bot.game.tournaments.series import Series
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Close
from bot.service.matches import endings
from bot.service.matches.access import Place
from bot.service.posts import owe
from bot.service.puzzles import daily
from bot.service.servers import admin
from bot.service.tournaments import entries, planning, results, tournaments
from bot.storage import posts, puzzles, series
from bot.storage.records import standings
from bot.storage.tournaments import note_change
from tests.process.member import Member, reply_to
from tests.process.seeding import seeding
from tests.process.standin.server import StandIn
from tests.process.standin.state import Refused
from tests.process.stored import Stored
from tests.process.waiting import until

MOMENTS = ("before", "after")


class Scene:
    def __init__(self, discord):
        self.discord, self.guild = discord, discord.add_guild()
        self.channel, self.elsewhere = (discord.add_channel(self.guild) for _ in range(2))
        self.member = Member(discord)

    def count(self, words):
        messages = (m for each in self.discord.channels.values() for m in each.messages.values())
        return sum(words in message.text for message in messages if not message.viewer)

    async def solve(self, seeder):
        day = (await daily.open_puzzle(seeder, self.member.id, self.guild.id)).day
        puzzle = puzzles.load(seeder.tx, day)
        puzzles.save(seeder.tx, puzzle._replace(par=40))
        for move, cell in enumerate(puzzle.fleet.ship_at):
            await daily.fire(seeder, self.member.id, day, move, str(cell))
        return day

    async def announce(self, seeder, kind, subject, period=None):
        await admin.announce_in(seeder, self.guild.id, self.elsewhere.id)
        if period:
            table = Leaderboard(self.guild.id, period, EVERY)
            standings.save_all(seeder.tx, {(table, 5): Standing(5, rating=1100, wins=1)})
        key = Key(self.guild.id, kind, str(subject))
        posts.drop(seeder.tx, key)  # So that it is due now, and not at midnight.
        owe(seeder.tx, key)

    async def sign_up(self, seeder, start=None):
        place = Place(self.guild.id, self.channel.id)
        made = await planning.create(seeder, place, Choices(), start)
        for _ in range(3):
            await entries.join(seeder, made.id, self.guild.id, Member(self.discord).id)
        return made.id


async def _daily(scene, seeder):
    await scene.announce(seeder, Kind.DAILY, await scene.solve(seeder))


async def _month(scene, seeder):
    month = seeder.tx.now.date().replace(day=1)
    await scene.announce(seeder, Kind.MONTH, month, month_period(month))


async def _season(scene, seeder):
    await scene.announce(seeder, Kind.SEASON, 1, "season-1")


async def _champion(scene, seeder):
    await admin.announce_in(seeder, scene.guild.id, scene.elsewhere.id)
    started = await tournaments.find(seeder, await _start(scene, seeder), scene.guild.id)
    results.close(seeder.tx, started, Close.PLAYED_OUT, champion=1)


async def _start(scene, seeder):
    number = await scene.sign_up(seeder)
    await tournaments.start(seeder, number, scene.guild.id)
    return number


async def _start_in_a_thread(scene, seeder):
    """There a match can have no thread of its own, whose board would be its call."""
    scene.channel = scene.discord.add_channel(scene.guild, parent=scene.channel)
    await _start(scene, seeder)


async def _remind(scene, seeder):
    start = Start(seeder.tx.now + timedelta(hours=1))
    note_change(seeder.tx, await scene.sign_up(seeder, start), remind_at=seeder.tx.now)


async def _change_the_terms(scene, seeder):
    number = await scene.sign_up(seeder)
    await planning.change_terms(seeder, number, scene.guild.id, Choices(rounds=1))


async def _hold(scene, seeder):
    await tournaments.hold(seeder, await _start(scene, seeder), scene.guild.id, is_held=True)


async def _await_a_night(scene, seeder):
    await admin.announce_in(seeder, scene.guild.id, None)
    plan, night = Plan(Format.SWISS, Terms()), seeder.tx.now + timedelta(minutes=10)
    series.save(seeder.tx, Series(scene.guild.id, scene.channel.id, None, plan, night))


async def _clash(scene, seeder):
    await scene.sign_up(seeder)
    await _await_a_night(scene, seeder)


async def _lose_the_channel(scene, seeder):
    await scene.sign_up(seeder)
    await tournaments.lose_channel(seeder, scene.guild.id, scene.channel.id)


async def _lose_a_match(scene, seeder):
    await endings.end_match(seeder, (await seeder.match(scene.channel)).id, Ending.CHANNEL_DELETED)


async def _finish_a_match(scene, seeder):
    members = [scene.member, Member(scene.discord)]
    match = await seeder.match(scene.channel, shots=4, members=members)
    await seeder.show(await endings.resign(seeder, match.id, scene.member.id, True), match.board)


async def _leave_a_player_who_is_ahead(scene, seeder):
    match = await seeder.match(scene.channel)
    ahead, other = sorted(match.members, key=lambda member: member.is_to_move(match.board))
    await seeder.sink_ahead(match, ahead)
    await seeder.show(await endings.resign(seeder, match.id, other.id, True), match.board)


async def _nothing(*_):
    pass


async def _run_tournament(scene, channel):
    if channel is scene.channel:  # Not again: the bot posts it unasked.
        await scene.member.command(channel, "tournament")


def _pressing(command, control):
    async def ask(scene, channel):
        panel = await reply_to(await scene.member.command(channel, command))
        return await scene.member.press(panel, control)

    return ask


class Case(NamedTuple):
    """`ask` is called before the kill, and after it from another channel."""

    words: str
    seed: Callable
    ask: Callable = _nothing
    copies: int = 1


CASES = {
    "daily results": Case("Daily puzzle results", _daily),
    "a month's podium": Case("The podium for", _month),
    "a season's podium": Case("The podium for", _season),
    "a champion's announcement": Case("A new champion", _champion),
    "a tournament's message": Case("Nobody has joined yet", _nothing, _run_tournament),
    "a series' sign-up": Case("It is held every week", _await_a_night),
    "a skipped night": Case("is skipped", _clash),
    "a reminder": Case("⏰", _remind),
    "a change of terms": Case("has made a change", _change_the_terms),
    "a held round": Case("holding the next round. · ", _hold),
    "a round's news": Case("has a bye", _start),
    "a call to a match": Case("place your fleets and press", _start_in_a_thread),
    "a tournament's end": Case("They won with", _champion),
    "a tournament's end by DM": Case("no longer post in its", _lose_the_channel, copies=3),
    "a match's end by DM": Case("was deleted", _lose_a_match, copies=2),
    "a result's ping": Case("your match is over", _leave_a_player_who_is_ahead),
    "a share": Case("sank the fleet in", Scene.solve, _pressing("daily", "daily_share")),
    "a replay": Case("Replay: ", _finish_a_match, _pressing("review", "replay")),
}


async def kill_at_a_post(folder, name, moment, launch):
    """Returns the problems found."""
    case, is_killed = CASES[name], False

    def kill(route, body):
        nonlocal is_killed
        # A private answer may say the same.
        said = json.dumps(body, ensure_ascii=False)
        if (
            not (is_killed or '"flags": 64' in said or route.startswith("PUT"))
            and case.words in said
        ):
            is_killed = True
            os.kill(doomed.pid, signal.SIGKILL)
            if moment == "before":
                raise Refused(503, 0, "Unavailable")

    folder.mkdir()
    async with StandIn() as discord:
        scene = Scene(discord)
        async with seeding(discord, folder / "battleship.db") as seeder:
            await case.seed(scene, seeder)
        discord.listeners.append(kill)
        async with launch(discord, folder) as doomed:
            await doomed.connected()
            await case.ask(scene, scene.channel)
            await doomed.exit_code()
        at_the_kill = scene.count(case.words)
        with Stored(folder / "battleship.db") as stored:
            # As after a long stop: the claims have run out, and Discord has forgotten the nonces.
            stored.change(
                "UPDATE posts SET due_at = 0 WHERE tries > 0 AND message_id IS NULL",
                "UPDATE matches SET catch_up_at = 0 WHERE catch_up_at IS NOT NULL",
            )
            for channel in discord.channels.values():
                channel.nonces.clear()

            def is_done():
                unsent = "SELECT 1 FROM posts WHERE tries > 0 AND message_id IS NULL"
                return scene.count(case.words) >= case.copies and not stored.rows(unsent)

            async with launch(discord, folder) as successor:
                await successor.connected()
                if asked := await case.ask(scene, scene.elsewhere):
                    await reply_to(asked)
                with suppress(TimeoutError):
                    await until(is_done, name, seconds=45)
        counts, wanted = (at_the_kill, scene.count(case.words)), (moment == "after", case.copies)
        wrong = [f"killed {moment} {name}, there were {counts} copies"] * (counts != wanted)
        return [*wrong, *doomed.errors, *successor.errors, *discord.violations]
