"""Players who carry on through every crash, tapping twice and out of turn."""

import asyncio
from contextlib import suppress

from tests.process.member import Member, private_with, reply_to, shown_move
from tests.process.stored import match_id_of

_SECONDS_TO_GIVE_UP = 2
_LEVELS = ("cadet", "captain", "commodore", "admiral")


class Table:
    """One channel, where the same host plays match after match against newcomers or the AI."""

    def __init__(self, discord, stored, random, channel, rules, *, is_solo, fires_ahead):
        self._discord, self._channel, self._stored = discord, channel, stored
        self._random, self._rules, self._is_solo = random, rules, is_solo
        self._fires_ahead = fires_ahead and not is_solo
        self._host = Member(discord, channel.installer)
        self._members = {self._host.id: self._host}

    async def play(self):
        """Runs until it is cancelled. Whatever goes unanswered is simply tried again."""
        while True:
            await asyncio.sleep(self._random.uniform(0.05, 0.3))
            with suppress(TimeoutError):
                await self._act()

    async def _act(self):
        boards = self._channel.showing("resign") or self._channel.showing("accept")
        if not boards:
            await self._start()
            return
        board = boards[-1]
        match = self._stored.match(match_id_of(board))
        players = [self._members[user_id] for user_id in match.members.values()]
        if board.controls("accept"):
            await self._answered(
                players[1].press(board, "accept"), players[1].press(board, "accept")
            )
        elif board.controls("place"):
            await self._place(board, self._random.choice(players))
        elif not board.controls("row") or self._random.random() < 0.04:
            await self._answered(self._look_again(board, self._host))
        elif not board.controls("fire"):
            await self._answered(*(player.press(board, "row") for player in players))
        elif match.both_have_fired and self._random.random() < 0.06:
            await self._resign(board, self._random.choice(players))
        elif self._fires_ahead and self._random.random() < 0.4:
            await self._fire_ahead(board, self._random.choice(players))
        else:
            await self._fire(board, match, players)

    def _look_again(self, board, member):
        if board.controls("refresh"):
            return member.press(board, "refresh")
        return member.command(self._channel, "board")

    async def _start(self):
        if self._is_solo:
            name, options = "solo", {"level": self._random.choice(_LEVELS)}
        else:
            guest = Member(self._discord)
            self._members[guest.id] = guest
            name, options = "challenge", {"opponent": guest.id}
        await self._answered(self._host.command(self._channel, name, rules=self._rules, **options))

    async def _place(self, board, member):
        await self._answered(member.press(board, "place"))
        if panel := private_with(self._channel, member, "ready"):
            await self._answered(member.press(panel, "ready"), member.press(panel, "ready"))

    async def _resign(self, board, member):
        await self._answered(member.press(board, "resign"))
        if question := private_with(self._channel, member, "confirm_resign"):
            await self._answered(*(member.press(question, "confirm_resign") for _ in range(2)))

    async def _fire(self, board, match, players):
        """A tap, then at once the same again, another cell, or the opponent's tap."""
        shooter = next((p for p in players if p.is_to_move(board)), players[0])
        cells = board.controls("fire")
        ships = {str(c) for c in match.seats[1 - match.seat_of(shooter.id).number].fleet.ship_at}
        aimed = self._random.choice([cell for cell in cells if cell["label"] in ships] or cells)
        second = self._random.choice([aimed, self._random.choice(cells)])
        move = shown_move(board)
        taps = (shooter.press(board, aimed), self._random.choice(players).press(board, second))
        await self._answered(*taps)
        if shown_move(board) == move and self._random.random() < 0.5:
            await self._answered(self._look_again(board, shooter))
        elif board.controls("row") and self._random.random() < 0.3:
            row = self._random.choice(board.controls("row"))
            await self._answered(self._random.choice(players).press(board, row))

    async def _fire_ahead(self, board, member):
        """A few shots, each tapped twice, on a private board that may be from an earlier life."""
        if not private_with(self._channel, member, "ahead_row") or self._random.random() < 0.3:
            await self._answered(member.press(board, "ahead"))
        for _ in range(self._random.randint(1, 4)):
            if not (private := private_with(self._channel, member, "ahead_row")):
                return
            controls = private.controls("ahead_fire") or private.controls("ahead_row")
            first = self._random.choice(controls)
            second = self._random.choice([first, self._random.choice(controls)])
            await self._answered(member.press(private, first), member.press(private, second))

    async def _answered(self, *actions):
        sent = [await action for action in actions]
        replies = [await reply_to(each, _SECONDS_TO_GIVE_UP) for each in sent]
        return replies[0]
