"""The service layer on a real database, with a clock that the test moves."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import text

from bot.game.servers import Shards
from bot.service.matches import ai, challenges, endings, firing, placing
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms
from bot.service.matches.views import public_view
from bot.service.solver_queue import SolverQueues
from bot.service.upkeep import upkeep
from bot.solver.levels import LEVELS
from bot.storage.engine.database import Database
from bot.storage.engine.upgrade import upgrade
from bot.storage.matches import matches

# Too large for 32 bits, like real ids. The server is on shard 1 of 2.
GUILD, CHANNEL = (2**40 + 1) << 22, 2**61
ALICE, BOB, CAROL = (2**62 + n for n in (1, 2, 3))
HERE = Place(GUILD, CHANNEL)
ONE_SHARD = Shards(1, (0,))


class Table:
    def __init__(self, url):
        self.now = datetime(2026, 3, 31, 12, tzinfo=UTC)
        self.db = Database(url, lambda: self.now)
        # As a second process would have: its own connections and its own writer.
        self.other_db = Database(url, lambda: self.now)
        self.queues = SolverQueues()
        upgrade(self.db.url)

    async def close(self):
        self.queues.close()
        await self.db.close()
        await self.other_db.close()

    def wait(self, **span):
        self.now += timedelta(**span)

    async def sql(self, statement):
        def run(tx):
            result = tx.connection.execute(text(statement))
            return [tuple(row) for row in result] if result.returns_rows else None

        return await self.db.write(run)

    async def load(self, match):
        """The stored record behind a view, hidden fleets and all."""
        return await self.db.read(lambda tx: matches.load(tx, match.id))

    async def sweep(self, shards=ONE_SHARD, shown=None, db=None):
        return await upkeep.find_chores(db or self.db, shards, shown or {}, 40)

    async def started(self, one=ALICE, other=BOB, place=HERE, **options):
        match, *_ = await challenges.challenge(self.db, place, one, other, ChosenTerms(**options))
        await challenges.accept(self.db, match.id, other)
        for user_id in (one, other):
            match = (await placing.confirm(self.db, match.id, user_id, 0)).match
        return await self.load(match)

    async def shoot(self, match, *, hit):
        return await self.load(await firing.fire(self.db, match.id, *next_shot(match, hit=hit)))

    async def under_way(self, *arguments, **options):
        match = await self.started(*arguments, **options)
        while not match.both_have_fired:
            match = await self.shoot(match, hit=False)
        return match

    async def won(self, winner=ALICE, loser=BOB, place=HERE, **options):
        match = await self.under_way(winner, loser, place, **options)
        return await self.load(await endings.resign(self.db, match.id, loser, True))

    async def solo(self, level="cadet"):
        """With the member to fire."""
        match = await challenges.start_solo(self.db, self.queues, HERE, ALICE, LEVELS[level], None)
        return await self.answered((await placing.confirm(self.db, match.id, ALICE, 0)).match)

    async def answered(self, match, db=None):
        """Once the AI has played any turn that it owes."""
        seen = public_view(await self.load(match))
        async for _ in ai.after_ai_turn(db or self.db, self.queues, seen):
            pass
        return await self.load(match)


def next_shot(match, *, hit):
    seat = match.game.turn
    ships = match.game.fleets[1 - seat].ship_at
    cell = next(c for c in match.game.positions[seat].open_cells if (c in ships) == hit)
    return match.members.get(seat), str(cell)
