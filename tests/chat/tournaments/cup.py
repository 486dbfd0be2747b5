"""A tournament in the simulated server, played through its buttons."""

from bot.game.matches.stages import Stage
from bot.storage import tournaments
from tests.chat.world import labels, text


def pinged(message):
    return {user.id for user in message.mentions}


class Cup:
    def __init__(self, world):
        self.world = world
        self.organiser = world.join("olga", manage_events=True)
        self.members = [world.alice, world.bob, world.carol]

    async def open(self, players=3, **options):
        world = self.world
        self.members += [world.join(f"player{n}") for n in range(len(self.members), players)]
        await world.slash(self.organiser, "tournament", **options)
        for member in self.members[:players]:
            await self.press(member, "Join")

    async def start(self, players=3, **options):
        await self.open(players, **options)
        await self.press(self.organiser, "Start")

    async def stored(self):
        [(latest,)] = self.world.sql("SELECT id FROM tournaments ORDER BY created_at DESC LIMIT 1")
        return await self.world.db.read(lambda tx: tournaments.load(tx, latest))

    async def message(self):
        stored = await self.stored()
        return self.world.simulator.message(stored.channel_id, stored.message_id)

    async def press(self, member, label):
        return await self.world.click(member, await self.message(), label)

    async def confirm(self, member, asked):
        return await self.world.click(member, asked.response, labels(asked.response)[0])

    def saying(self, words):
        return [m for m in self.world.public_messages() if words in text(m)]

    async def running(self):
        """This round's matches, each with its two members by seat."""
        found = []
        for fixture in (await self.stored()).this_round:
            if fixture.match_id and not fixture.decision:
                match = await self.world.match(fixture.match_id)
                found.append((match, *map(self.member, match.members.values())))
        return found

    def member(self, user_id):
        return next(member for member in self.members if member.id == user_id)

    async def ready(self, *members):
        for member in members:
            match_id = (await self.stored()).fixture_of(member.id).match_id
            shown = await self.world.click(member, await self.world.board(match_id), "Place fleet")
            await self.world.click(member, shown.response, "Ready")

    async def cancel(self):
        panel = (await self.press(self.organiser, "Manage")).response
        for label in ("Cancel tournament", "Yes, cancel it"):
            await self.world.click(self.organiser, panel, label)

    async def resign(self, match, loser):
        board = await self.world.board(match.id)
        way_out = "Resign" if "Resign" in labels(board) else "Concede"
        await self.confirm(loser, await self.world.click(loser, board, way_out))

    async def play_round(self):
        """Whoever joined first wins."""
        for match, *pair in await self.running():
            if match.stage is Stage.PLACING:
                await self.ready(
                    *(m for m, s in zip(pair, match.seats, strict=True) if not s.ready)
                )
            await self.resign(match, max(pair, key=self.members.index))
        await self.world.wait(2)

    async def play_out(self):
        for _ in range((await self.stored()).rounds):
            await self.play_round()
        return await self.stored()
