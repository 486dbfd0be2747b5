"""Runs every registered command and presses every control, so that each screen is validated.

A control is reached by replaying the way to it as a new member in a new server, so that no
press spoils another. The bot speaks a made-up language, whose words are as long as the English,
so that any unmarked English stands out. TOUR_LANGUAGE=de has it speak German instead.
"""

import os
import shutil
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import pytest

from bot.chat.ui.control_ids import Control
from bot.languages import FOLDER
from bot.service.matches import challenges, endings, firing, placing
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms
from bot.service.puzzles import daily
from bot.storage import puzzles
from tests.languages.made_up import command_speaking, write_catalogues
from tests.languages.overhearing import english_in
from tests.process.member import Member, reply_to, resign, shown_move, start_with_friend
from tests.process.seeding import seeding
from tests.process.standin.endpoints import OPEN_FORM
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

_TEXT_MENU, _CHANNEL_MENU = 3, 8
_REQUIRED_OPTIONS = {"cell": "A1"}
_SLASH_COMMAND = 1
_MOST_CHOICES = 8
# These need more members or matches than are set up here; tests/chat presses them.
_OUT_OF_REACH = {Control.LEADERBOARD_PAGE, Control.HISTORY_PAGE}


_REAL_LANGUAGE = os.environ.get("TOUR_LANGUAGE")


@pytest.fixture(scope="module")
def shared_command(tmp_path_factory):
    folder = write_catalogues(tmp_path_factory.mktemp("languages"))
    source = FOLDER / f"{_REAL_LANGUAGE}.po" if _REAL_LANGUAGE else folder / "de.po"
    return command_speaking(shutil.copy(source, folder / "en.po"))


@pytest.fixture(autouse=True)
def no_english(live):
    heard = {}
    live.discord.listeners[:] = [lambda _route, body: heard.update(english_in(body))]
    yield
    assert _REAL_LANGUAGE or heard == {}, "\n".join(f"{w}: {t!r}" for w, t in heard.items())


class Way(NamedTuple):
    history: Callable
    command: str | None
    presses: tuple = ()


async def newcomer(live, channel, member):
    pass


async def challenged(live, channel, member):
    await reply_to(await Member(live.discord).command(channel, "challenge", opponent=member.id))


async def with_a_saved_fleet(live, channel, member):
    place, other = Place(channel.guild.id, channel.id), Member(live.discord)
    async with seeding(live.discord, live.stored.url) as seeder:
        match, *_ = await challenges.challenge(seeder, place, member.id, other.id, ChosenTerms())
        await challenges.accept(seeder, match.id, other.id)
        await placing.save_for_later(seeder, match.id, member.id)
        await placing.rearrange(seeder, match.id, member.id, placing.shuffled)


async def with_a_friend(live, channel, member):
    channel.guild.channels.remove(channel)
    channel.guild, channel.installer = None, member.id
    await start_with_friend(channel, member, Member(live.discord))


async def kept_waiting_by_a_friend(live, channel, member):
    """Claim win takes the place of Refresh."""
    await with_a_friend(live, channel, member)
    live.stored.change(f"UPDATE matches SET deadline = 0 WHERE channel_id = {channel.id}")
    await until(lambda: channel.showing(Control.CLAIM), "time to run out")


async def against_a_member(live, channel, member):
    """With the other to move."""
    async with seeding(live.discord, live.stored.url) as seeder:
        seeded = await seeder.match(channel, shots=4, members=[member, Member(live.discord)])
        if member.is_to_move(seeded.board):
            cell = seeded.board.controls(Control.FIRE)[0]["label"]
            await seeder.show(await firing.fire(seeder, seeded.id, member.id, cell), seeded.board)
    return seeded


async def with_the_fleet_sunk_ahead(live, channel, member):
    seeded = await against_a_member(live, channel, member)
    async with seeding(live.discord, live.stored.url) as seeder:
        await seeder.sink_ahead(seeded, member)
    return seeded


async def told_the_result(live, channel, member):
    seeded = await with_the_fleet_sunk_ahead(live, channel, member)
    await resign(seeded.board, seeded.members[1])
    await until(lambda: any(m.pinged == [member.id] for m in channel.showing("replay")), "the ping")


async def beaten_by_the_ai(live, channel, member):
    async with seeding(live.discord, live.stored.url) as seeder:
        solo = await seeder.match(channel, shots=8, members=[member], level="cadet")
        await seeder.show(await endings.resign(seeder, solo.id, member.id, True), solo.board)


async def veteran(live, channel, member):
    """With a finished match, and a running one in which to move."""
    async with seeding(live.discord, live.stored.url) as seeder:
        finished = await seeder.match(channel, shots=40, members=[member, Member(live.discord)])
        ended = await endings.resign(seeder, finished.id, member.id, knows_it_counts=True)
        await seeder.show(ended, finished.board)
        await seeder.match(channel, shots=20, members=[member], level="cadet")


async def with_the_puzzle_solved(live, channel, member):
    async with seeding(live.discord, live.stored.url) as seeder:
        day = (await daily.open_puzzle(seeder, member.id, channel.guild.id)).day
        puzzle = puzzles.load(seeder.tx, day)
        for move, cell in enumerate(puzzle.fleet.ship_at):
            await daily.fire(seeder, member.id, puzzle.day, move, str(cell))


async def in_a_tournament(live, channel, member, others=2, **options):
    message = await reply_to(await member.command(channel, "tournament", **options))
    for player in (*(Member(live.discord) for _ in range(others)), member):
        await reply_to(await player.press(message, Control.TOURNAMENT_JOIN))
    await until(lambda: f"**{others + 1} " in message.text, "the entries")
    return message


async def in_a_large_field(live, channel, member):
    await in_a_tournament(live, channel, member, others=24)


async def in_a_knockout(live, channel, member):
    message = await in_a_tournament(live, channel, member, format="knockout")
    await reply_to(await member.press(message, Control.TOURNAMENT_START))
    await until(lambda: message.attachments, "the bracket")


async def in_a_series(live, channel, member):
    await in_a_tournament(live, channel, member, starts="in 2 hours", repeat="weekly")


async def in_a_timed_tournament(live, channel, member):
    await in_a_tournament(live, channel, member, starts="in 2 hours")


async def after_a_tournament(live, channel, member):
    await in_a_knockout(live, channel, member)
    ended = f"UPDATE tournaments SET close = 'cancelled', ended_at = {time.time() * 1000:.0f}"
    live.stored.change(f"{ended} WHERE channel_id = {channel.id}")
    page = await reply_to(await member.command(channel, "leaderboard"))
    await reply_to(await member.press(page, Control.LEADERBOARD_CHOICE, ["titles"]))


async def with_an_unclear_start(live, channel, member):
    await reply_to(await member.command(channel, "tournament", starts="10:30 UTC"))


def pasting(text):
    async def history(live, channel, member):
        panel = await reply_to(await member.command(channel, "assistant"))
        form = await member.press(panel, Control.ASSIST_PASTE)
        await reply_to(form)
        await reply_to(await member.submit(form, text))

    return history


async def test_every_command_and_control_is_answered_as_discord_allows(live):
    ways = deque(
        Way(history, command)
        for history in (newcomer, veteran)
        for command, details in live.discord.commands.items()
        if details["type"] == _SLASH_COMMAND
    )
    ways += [
        Way(challenged, None),
        Way(against_a_member, "fire", (Control.AHEAD,)),
        Way(with_a_friend, None),
        Way(kept_waiting_by_a_friend, None),
        Way(with_the_fleet_sunk_ahead, None, (Control.AHEAD,)),
        Way(told_the_result, None),
        Way(beaten_by_the_ai, None),
        Way(with_the_puzzle_solved, "daily"),
        Way(with_a_saved_fleet, "board", (Control.PLACE,)),
        Way(veteran, "assistant", (Control.ASSIST_START, Control.ASSIST_ANYWAY)),
        Way(in_a_large_field, None, (Control.TOURNAMENT_PAGES,)),
        Way(in_a_tournament, None, (Control.TOURNAMENT_MANAGE, Control.TOURNAMENT_ASK_REMOVE)),
        Way(in_a_knockout, None, (Control.TOURNAMENT_LEAVE,)),
        Way(in_a_knockout, None, (Control.TOURNAMENT_MANAGE,)),
        Way(in_a_series, None, (Control.TOURNAMENT_MANAGE,)),
        Way(in_a_timed_tournament, None, (Control.TOURNAMENT_MANAGE,)),
        Way(with_an_unclear_start, None),
        Way(after_a_tournament, None),
        Way(pasting("D4 miss"), None),
        Way(pasting("rules: classic\n" + "0000000001\n" * 10), None),
        Way(veteran, "settings", (Control.ADMIN_MATCHES,)),
    ]
    found = set()
    while ways:
        way = ways.popleft()
        for name in sorted(await follow(live, way) - found):
            found.add(name)
            ways.append(way._replace(presses=(*way.presses, name)))
    used = {str(asked).partition(":")[0] for asked in live.discord.interactions.values()}
    assert set(Control) - used <= _OUT_OF_REACH


async def test_autocomplete_and_a_match_in_its_own_thread(live):
    channel, member = await live.new_channel(), Member(live.discord)
    settings = await reply_to(await member.command(channel, "settings"))
    await reply_to(await member.press(settings, "set_threads"))
    await reply_to(await member.command(channel, "solo", level="cadet"))
    await member.get_ready()
    (thread,) = (each for each in channel.guild.channels if each.parent)
    await until(lambda: thread.showing("fire"), "the board")
    typing = await member.autocomplete(thread, "fire", cell="")
    await reply_to(typing)
    assert len(typing.answer["data"]["choices"]) == 25
    assert shown_move(await reply_to(await member.command(thread, "fire", cell="d4"))) >= 2


async def follow(live, way):
    """Returns the names of the controls that are on offer at the end."""
    channel, member = await live.new_channel(), Member(live.discord)
    await way.history(live, channel, member)
    if way.command:
        options = live.discord.commands[way.command].get("options", ())
        required = {o["name"]: _REQUIRED_OPTIONS[o["name"]] for o in options if o.get("required")}
        await reply_to(await member.command(channel, way.command, **required))
    for number, name in enumerate(way.presses, start=1):
        offering = [m for m in channel.messages.values() if m.controls(name)]
        assert offering, f"No {name} on the way {way}"
        await use(member, offering[-1], name, every_choice=number == len(way.presses))
    return {
        control["custom_id"].partition(":")[0]
        for message in channel.messages.values()
        for control in message.controls()
    }


async def use(member, message, name, every_choice):
    """Every menu of that name with each of its choices, but only the first such button."""
    most = _MOST_CHOICES if every_choice else 1
    for control in message.controls(name)[:most]:
        for values in _choices(control, member, message)[:most]:
            press = await member.press(message, control, values)
            await reply_to(press)
            if press.answer["type"] == OPEN_FORM:
                await reply_to(await member.submit(press, "*Z99*"))
                await reply_to(await member.submit(press))
        if "label" in control:
            break


def _choices(control, member, message):
    if "label" in control:
        return [None]
    if control["type"] == _TEXT_MENU:
        return [[option["value"]] for option in control["options"]]
    return [[message.channel.id if control["type"] == _CHANNEL_MENU else member.id]]
