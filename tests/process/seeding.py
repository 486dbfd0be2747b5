"""Matches put straight into the database by the bot's own service code, boards and all."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from random import Random

from bot.chat.features.match.screens import match_screen
from bot.chat.ui.screen import Style
from bot.game.matches.display import Shown
from bot.game.occupants import AI_SEAT
from bot.game.rules import RULE_SETS
from bot.service.matches import challenges, firing, messages, placing, searches
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms
from bot.service.matches.views import public_view
from bot.service.solver_queue import SolverQueue
from bot.solver import choose_shot
from bot.solver.levels import LEVELS
from bot.storage.engine.connections import open_engine
from bot.storage.engine.database import Transaction
from bot.storage.engine.upgrade import upgrade
from bot.storage.engine.urls import database_url, is_sqlite
from bot.storage.matches import matches
from bot.storage.members import names
from bot.words import ENGLISH
from tests.process.member import Member, fire_anywhere, to_move
from tests.process.standin.state import Message

TO_THE_LAST_SHOT = 10_000


@dataclass
class Seeded:
    id: int
    board: Message
    members: list
    is_solo: bool

    async def fire(self):
        """Whoever is to move presses the first cell on offer."""
        return await fire_anywhere(self.board, to_move(self.board, self.members))


class _InThisThread(SolverQueue):
    async def run(self, work, *arguments, compiled=True):
        return work(*arguments)


class Seeder:
    """Plays the database's part for the service, with one transaction for all its actions."""

    def __init__(self, discord, tx):
        self.tx = tx
        self.moves = _InThisThread("seeding", capacity=1)
        self._discord = discord
        self._random = Random(0)

    async def read(self, work):
        return work(self.tx)

    write = read

    async def match(self, channel, *, shots=0, rules="classic", level=None, members=None):
        """A match after about that many shots, with a member to fire and nobody yet the winner."""
        members = members or [Member(self._discord) for _ in range(1 if level else 2)]
        place = Place(channel.guild and channel.guild.id, channel.id)
        if level:
            match = await challenges.start_solo(
                self, self, place, members[0].id, LEVELS[level], RULE_SETS[rules]
            )
        else:
            match, *_ = await challenges.challenge(
                self, place, members[0].id, members[1].id, ChosenTerms(RULE_SETS[rules])
            )
            await challenges.accept(self, match.id, members[1].id)
        board = Message(channel)
        await messages.adopt_board(self, match.id, channel.id, board.id)
        for member in members:
            names.save(self.tx, place.guild_id, member.id, names.Names(*[f"member{member.id}"] * 2))
            await placing.confirm(self, match.id, member.id, 0)
        match = matches.load(self.tx, match.id)
        game = self._played(match, shots)
        if game.move:
            match = firing.record_shots(self.tx, match, game)
        await self.show(public_view(match), board)
        return Seeded(match.id, board, members, bool(match.ai))

    async def leave_ai_to_move(self, seeded):
        """As if the bot had died between a member's shot and the AI's reply."""
        cell = seeded.board.controls("fire")[0]["label"]
        await firing.fire(self, seeded.id, seeded.members[0].id, cell)
        return matches.load(self.tx, seeded.id)

    async def fire_ahead(self, match_id, member, cells):
        for cell in cells:
            number = len((await searches.view(self, match_id, member.id)).position.shots)
            await searches.fire(self, match_id, member.id, number, str(cell))

    async def sink_ahead(self, seeded, member):
        match = matches.load(self.tx, seeded.id)
        seat = match.seat_of(member.id).number
        ships, cells = match.game.fleets[1 - seat].ship_at, match.game.positions[seat].open_cells
        await self.fire_ahead(seeded.id, member, [cell for cell in cells if cell in ships])

    def _played(self, match, shots):
        """Members fire at random. The AI's past shots are a hunter's, and never its last."""
        game = members_turn = match.game
        while game.move < shots or (match.ai and game.turn == AI_SEAT):
            position = game.positions[game.turn]
            if match.ai and game.turn == AI_SEAT:
                after = game.fire(choose_shot(position, "parity", match.ai_secrets.seed))
            else:
                members_turn, after = game, game.fire(self._random.choice(position.open_cells))
            if after.winner is not None:
                return members_turn
            game = after
        return game

    async def show(self, match, board):
        """As the bot would, but without the picture."""
        drawn = await replace(match_screen(match), art=None).to_send(Style(ENGLISH))
        board.content = drawn["content"]
        board.embeds = [embed.to_dict() for embed in drawn["embeds"]]
        board.components = drawn["view"].to_components()
        board.channel.messages[board.id] = board
        await messages.confirm_shown(self, {match.id: Shown(board.id, match.display.version)})


@lru_cache(maxsize=1)
def _migrated_engine(url):
    """Kept, because an engine remembers the statements that it has compiled."""
    upgrade(database_url(url))
    # On PostgreSQL that waits for a running bot's rows, where a write would have to be retried.
    return open_engine(database_url(url), "write" if is_sqlite(database_url(url)) else "migrate")


@asynccontextmanager
async def seeding(discord, url):
    engine = _migrated_engine(str(url))
    try:
        with engine.begin() as connection:
            yield Seeder(discord, Transaction(connection, datetime.now(UTC)))
    finally:
        engine.dispose()
