"""The real bot on a real SQLite file, in a simulated server with a few members."""

import re
import sqlite3
from contextlib import asynccontextmanager
from datetime import timedelta

import discord
import simcord

from bot.app import create_bot
from bot.game.cells import board_cells
from bot.service.matches.views import public_view
from bot.service.solver_queue import compilation
from bot.settings import Settings
from bot.storage.engine.database import Database
from bot.storage.matches import matches
from tests.chat.simulator import PRESS, Simulator


def text(message):
    """Everything that a message says."""
    parts = [message.content]
    for embed in message.embeds:
        assert "<@" not in str(embed.to_dict()), "phones show a mention in an embed as a number"
        assert "-# " not in str(embed.to_dict()), "small print may show its marks in an embed"
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(part for part in parts if part).replace("\N{NO-BREAK SPACE}", " ")


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message, *, enabled=None):
    return [
        control["label"]
        for control in controls(message)
        if "label" in control and enabled in (None, not control.get("disabled"))
    ]


def private(result):
    """The words of an answer that only the member who asked can see."""
    message = result.followups[-1] if result.followups else result.response
    assert message.ephemeral
    return text(message)


class World:
    def __init__(self, env, path, bots):
        self.env, self.path, self.bots = env, path, bots
        self.simulator = Simulator(env)
        self.db, self._file = Database(str(path), env.now), sqlite3.connect(path)
        self.guild = env.create_guild("Harbour")
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.carol = map(self.join, ("alice", "bob", "carol"))

    @property
    def bot_user(self):
        return self.simulator.bot_user

    def join(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def member(self, user_id):
        return next(m for m in (self.alice, self.bob, self.carol) if m.id == user_id)

    def shown(self, member):
        """As a screen names them, when it does not ping."""
        return member.user.name

    def sql(self, statement, *values):
        with self._file as connection:
            return connection.execute(statement, values).fetchall()

    def move_to(self, path):
        """The bot follows at its next restart."""
        self._file.close()
        self.path, self._file = path, sqlite3.connect(path)

    async def close(self):
        self._file.close()
        await self.db.close()

    async def restart(self, down_for=0, **settings):
        await self.env.settle()
        bot = create_bot(Settings.model_construct(database_url=str(self.path), **settings))
        start = bot.setup_hook

        async def start_late():
            self.simulator.advance_clock(down_for)
            await start()

        bot.setup_hook = start_late
        self.bots.append(bot)
        await self.env.restart_bot(bot)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def skip(self, **span):
        """As `wait`, without sitting through every sweep: the bot counts as up all along."""
        seconds = timedelta(**span).total_seconds()
        await self.wait(6)
        self.sql("UPDATE heartbeats SET expected_by = expected_by + ?", seconds * 1000)
        self.simulator.advance_clock(seconds - 6)
        await self.wait(0)

    def pause(self):
        """Members are not so quick as a test, and the bot limits how quick they may be."""
        self.simulator.advance_clock(0.35)

    async def slash(self, member, name, channel=None, /, **options):
        self.pause()
        return await member.slash(channel or self.channel, name, **options)

    async def click(self, member, message, label):
        self.pause()
        return await self._actor(member, message).click(message, label=label)

    async def choose(self, member, message, placeholder, *values):
        self.pause()
        (menu,) = (c for c in controls(message) if c.get("placeholder", "").startswith(placeholder))
        actor = self._actor(member, message)
        return await actor.select(message, list(values), custom_id=menu["custom_id"])

    async def fill_in(self, member, message, label, words):
        shown = await self.click(member, message, label)
        return await self._actor(member, message).submit_modal(shown, {"text": words})

    async def press_id(self, member, message, custom_id):
        """Press a control that the message no longer has, as a phone that lags behind does."""
        self.pause()
        data = {"custom_id": custom_id, "component_type": 2}
        record = self.simulator.interact(member, channel_of(message), message.id, PRESS, data)
        await self.env.settle()
        return simcord.InteractionResult(self.env, record)

    async def emit(self, event, payload):
        self.simulator.emit(event, payload)
        await self.env.settle()

    def _actor(self, member, message):
        in_dm = self.simulator.guild_id_of(channel_of(message)) is None
        return getattr(member, "user", member) if in_dm else member

    def dm(self, member):
        return member.user.dm_channel.last_message

    def close_dms(self):
        for path in ("/users/@me/channels", *(f"/channels/{c}/messages" for c in self._dms())):
            self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def _dms(self):
        return self.simulator.dm_channels.values()

    def public_messages(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def notes(self, member):
        """The private messages that a member still has in the channel."""
        return [m for m in self.channel.history(viewer=member) if m.flags.ephemeral]

    async def match(self, match_id=None):
        """The stored record, hidden fleets and all; by default the latest."""
        match_id = match_id or self.sql("SELECT max(id) FROM matches")[0][0]
        return await self.db.read(lambda tx: matches.load(tx, match_id))

    async def ref(self, match_id=None):
        """A match as its controls name it."""
        return (await self.match(match_id)).id.written

    async def view(self):
        return public_view(await self.match())

    async def board(self, match_id=None):
        match = await self.match(match_id)
        return self.simulator.message(match.display.channel_id, match.display.message_id)

    async def accepted(self, channel=None, **options):
        challenge = await self.slash(self.alice, "challenge", channel, opponent=self.bob, **options)
        await self.click(self.bob, challenge.response, "Accept")

    async def started(self, channel=None, **options):
        """Alice against Bob, ready to fire. Returns them in the order that they fire."""
        await self.accepted(channel, **options)
        for member in (self.alice, self.bob):
            await self.click(member, self.dm(member), "Ready")
        first = (await self.match()).first_seat
        return (self.alice, self.bob)[first], (self.alice, self.bob)[1 - first]

    async def under_way(self, channel=None, **options):
        """As `started`, after one miss each."""
        first, second = await self.started(channel, **options)
        await self.miss()
        await self.miss()
        return first, second

    async def started_solo(self, **options):
        await self.slash(self.alice, "solo", **options)
        await self.click(self.alice, self.dm(self.alice), "Ready")

    async def tap(self, member, cell, board=None):
        board = board or await self.board()
        if str(cell) not in labels(board):
            await self.click(member, board, str(cell)[0])
        return await self.click(member, board, str(cell))

    async def next_shot(self, *, hit):
        """The member to move, and a cell that will hit or miss."""
        match = await self.match()
        seat = match.game.turn
        ships = match.game.fleets[1 - seat].ship_at
        cells = (cell for cell in match.game.positions[seat].open_cells if (cell in ships) == hit)
        return self.member(match.members.get(seat)), next(cells)

    async def miss(self):
        return await self.tap(*await self.next_shot(hit=False))

    async def play_out(self, winner):
        """The winner never misses after their first shot, and the other never hits."""
        while (match := await self.match()).ending is None:
            on_turn = match.members.get(match.game.turn) == winner.id
            await self.tap(*await self.next_shot(hit=on_turn and match.both_have_fired))
        return match

    async def resign(self, member):
        asked = await self.click(member, await self.board(), "Resign")
        return await self.click(member, asked.response, labels(asked.response)[0])


async def has_overrun(world):
    """Whether a clock has run out in the latest match, which the first time earns overtime."""
    return any(seat.had_overtime for seat in (await world.match()).seats)


def channel_of(message):
    return getattr(message, "channel_id", None) or message.channel.id


def cells_named(words):
    known = {str(cell): cell for cell in board_cells(10)}
    return [known[name] for name in re.findall(r"\b[A-J](?:10|[1-9])\b", words)]


@asynccontextmanager
async def running_world(path):
    compilation().result()
    bots = [create_bot(Settings.model_construct(database_url=str(path)))]
    env = simcord.Env(bots[0], settle_timeout=60)
    await env.start()
    world = World(env, path, bots)
    await env.settle()
    yield world
    await env.shutdown()
    await world.close()
    for bot in bots:
        await bot.close()
    env.raise_errors()
