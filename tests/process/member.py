"""A member at Discord's client: commands, presses and forms, and the steps of a match."""

import asyncio
import re

from tests.process.standin import payloads
from tests.process.standin.endpoints import AUTOCOMPLETE, COMMAND, FORM, PRESS
from tests.process.standin.state import Interaction, snowflake
from tests.process.waiting import PATIENCE_SECONDS, until

_INTEGER_OPTION, _USER_OPTION = 4, 6
_USER_MENU = 2


class Member:
    """Each action returns its interaction at once; `reply_to` waits for the answer."""

    def __init__(self, discord, user_id=None):
        self.discord = discord
        self.id = user_id or snowflake()

    @property
    def dm(self):
        return self.discord.dm_with(self.id)

    def is_to_move(self, board):
        """By the badge on the turn's line, where names are cut short or left out."""
        turn = re.search(r"^(\S) .*\*\*your turn", board.text, re.MULTILINE)
        return bool(turn and re.search(rf"{turn[1]} (member|<@){self.id}", board.text))

    async def command(self, channel, name, **options):
        return await self._send(COMMAND, channel, self._invocation(channel, name, options))

    async def from_menu(self, channel, name, target):
        """An entry of the Apps menu on another member."""
        data = {"id": self.discord.commands[name]["id"], "name": name, "type": _USER_MENU}
        data |= {"target_id": str(target.id), "resolved": payloads.resolved([target.id], channel)}
        return await self._send(COMMAND, channel, data)

    async def autocomplete(self, channel, name, **typed):
        data = self._invocation(channel, name, typed)
        data["options"][-1]["focused"] = True
        return await self._send(AUTOCOMPLETE, channel, data)

    async def press(self, message, control, values=None):
        """`control` is one of `message.controls()`, or the name of the first such."""
        if isinstance(control, str):
            assert message.controls(control), f"No {control} control on {message.text!r}"
            control = message.controls(control)[0]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values is not None:
            data["values"] = [str(value) for value in values]
        return await self._send(PRESS, message.channel, data, message)

    async def submit(self, opened, text=None):
        """Send the form that an interaction opened, by default with the text that it came with."""
        form = opened.answer["data"]
        (field,) = (label["component"] for label in form["components"])
        typed = {"type": 4, "custom_id": field["custom_id"], "value": text or field.get("value")}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": typed}]}
        return await self._send(FORM, opened.channel, data, opened.pressed)

    async def get_ready(self):
        """Accept the fleet on the panel that comes by DM."""
        panels = await until(lambda: self.dm.showing("ready"), "the placement panel")
        return await reply_to(await self.press(panels[-1], "ready"))

    async def _send(self, kind, channel, data, pressed=None):
        return await self.discord.deliver(Interaction(kind, self.id, channel, data, pressed))

    def _invocation(self, channel, name, options):
        command = self.discord.commands[name]
        if channel.installer:
            assert self.id == channel.installer, "Only the installer has the commands."
            assert 1 in command["integration_types"], f"/{name} is not offered there."
        kinds = {option["name"]: option["type"] for option in command.get("options", ())}
        users = [value for option, value in options.items() if kinds[option] == _USER_OPTION]
        return {
            "id": command["id"],
            "name": name,
            "type": 1,
            "options": [
                {"name": option, "type": kinds[option], "value": _written(value, kinds[option])}
                for option, value in options.items()
            ],
            "resolved": payloads.resolved(users, channel),
        }


def _written(value, kind):
    return int(value) if kind == _INTEGER_OPTION else str(value)


async def reply_to(interaction, seconds=PATIENCE_SECONDS):
    """The message that an interaction was answered with, after a deferral if there was one."""
    # Python 3.11's wait_for loses a cancellation that comes together with the answer.
    try:
        async with asyncio.timeout(min(seconds, 10)):
            await interaction.acknowledged.wait()
        async with asyncio.timeout(seconds):
            await interaction.answered.wait()
    except TimeoutError:
        raise TimeoutError(f"{interaction} was not answered.") from None
    return interaction.reply


def shown_move(board):
    """The move that a board's buttons were drawn for, or None if it offers no shot."""
    return move_of(board.controls())


def move_of(controls, otherwise=None):
    ids = (control["custom_id"].split(":") for control in controls)
    return next((int(parts[2]) for parts in ids if parts[0] == "row"), otherwise)


def labelled(message, name, label):
    return next((each for each in message.controls(name) if each["label"] == label), None)


def to_move(board, members):
    return next(member for member in members if member.is_to_move(board))


async def fire_anywhere(board, member):
    """The first cell on offer, after a tap on another row if this one is spent."""
    if not board.controls("fire"):
        await reply_to(await member.press(board, "row"))
    return await member.press(board, "fire")


async def board_in(channel, control="fire"):
    return (await until(lambda: channel.showing(control), f"a message with {control}"))[-1]


async def accepted(channel, challenger, opponent, **options):
    await reply_to(await challenger.command(channel, "challenge", opponent=opponent.id, **options))
    await reply_to(await opponent.press(await board_in(channel, "accept"), "accept"))


async def start_match(channel, challenger, opponent, **options):
    """From the challenge to the first turn. Returns the board."""
    await accepted(channel, challenger, opponent, **options)
    await challenger.get_ready()
    await opponent.get_ready()
    return await board_in(channel)


async def resign(board, member):
    earlier = private_with(board.channel, member, "confirm_resign")
    await reply_to(await member.press(board, "resign"))

    def new_question():
        latest = private_with(board.channel, member, "confirm_resign")
        return latest is not earlier and latest

    question = await until(new_question, "the question")
    await reply_to(await member.press(question, "confirm_resign"))
    await until(lambda: board.controls("rematch"), "the end of the match")


async def place_by_buttons(channel, member):
    """On the panel that the board opens, as in a tournament, or where no DM can reach."""
    press = await member.press(await board_in(channel, "place"), "place")
    panel = await until(lambda: private_with(channel, member, "ready"), "the panel")
    await reply_to(press)
    await reply_to(await member.press(panel, "ready"))


def private_with(channel, member, control):
    notes = [m for m in channel.messages.values() if m.viewer == member.id and m.controls(control)]
    return notes[-1] if notes else None


async def start_with_friend(channel, installer, friend, **options):
    """Where the bot can only answer. Returns the board."""
    await accepted(channel, installer, friend, **options)
    for member in (friend, installer):
        await place_by_buttons(channel, member)
    return await only_board(channel, "fire")


async def only_board(channel, control, move=None):
    """Once any older copy has gone."""

    def settled():
        running = [*channel.showing("refresh"), *channel.showing("claim")]
        boards = running or channel.showing(control)
        is_current = len(boards) == 1 and boards[0].controls(control)
        return is_current and move in (None, shown_move(boards[0])) and boards[0]

    return await until(settled, f"one board with {control}", seconds=30)
