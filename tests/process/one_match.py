"""Plays one match on a real process, from the challenge to the leaderboard.

python -m tests.process.one_match [PATH_TO_BATTLESHIP]
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.game.rules import RULE_SETS
from bot.storage.codec import decode_fleet
from tests.process.member import Member, board_in, reply_to, start_match, to_move
from tests.process.running import BATTLESHIP, BotProcess
from tests.process.standin.server import StandIn

_RULES = RULE_SETS["classic"]


async def play_one_match(folder, command=BATTLESHIP):
    async with StandIn() as discord:
        channel = discord.add_channel(discord.add_guild())
        members = [Member(discord), Member(discord)]
        async with BotProcess(discord, folder, command) as bot:
            await bot.connected()
            board = await start_match(channel, *members, rules=_RULES.name)
            winner = to_move(board, members)
            # The winner uses /fire and the loser the buttons, so each keeps to the action limit.
            (loser,) = set(members) - {winner}
            for cell in _ship_cells(folder, loser):
                if to_move(board, members) is loser:
                    if not board.controls("fire"):  # The row on offer is spent.
                        await reply_to(await loser.press(board, "row"))
                    await reply_to(await loser.press(board, "fire"))
                await reply_to(await winner.command(channel, "fire", cell=cell))
                board = await board_in(channel, "rematch" if channel.showing("rematch") else "row")
            assert f"member{winner.id} **wins!**" in board.text, board.text
            assert board.attachments, "The result has no picture."
            table = (await reply_to(await loser.command(channel, "leaderboard"))).text
            assert table.index(str(winner.id)) < table.index(str(loser.id)), table
            bot.terminate()
            assert await bot.exit_code() == 0
            assert bot.errors == []
            assert discord.take_violations() == []


def _ship_cells(folder, member):
    with closing(sqlite3.connect(Path(folder, "battleship.db"))) as database:
        query = "SELECT fleet FROM players WHERE user_id = ?"
        (fleet,) = database.execute(query, [member.id]).fetchone()
    return list(decode_fleet(fleet, _RULES).ship_at)


if __name__ == "__main__":
    chosen = [Path(sys.argv[1]).absolute()] if sys.argv[1:] else BATTLESHIP
    with TemporaryDirectory() as temporary:
        asyncio.run(play_one_match(temporary, chosen))
    print("Played a match from the challenge to the leaderboard.")
