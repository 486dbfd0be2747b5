"""Plays one match on a real process, from the challenge to the leaderboard.

python -m tests.process.one_match [PATH_TO_BATTLESHIP [POSTGRES_URL]]

With a server's URL, it plays on a new database there, behind PgBouncer.
"""

import asyncio
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.game.rules import RULE_SETS
from bot.storage.codec import decode_fleet
from tests.process.member import Member, board_in, reply_to, start_match, to_move
from tests.process.running import BATTLESHIP, BotProcess
from tests.process.standin.server import StandIn
from tests.process.stored import Stored
from tests.storage.postgres import new_database, pgbouncer

_RULES = RULE_SETS["classic"]


async def play_one_match(folder, command=BATTLESHIP, database_url=None):
    settings = {"DATABASE_URL": database_url} if database_url else {}
    async with StandIn() as discord:
        channel = discord.add_channel(discord.add_guild())
        members = [Member(discord), Member(discord)]
        async with BotProcess(discord, folder, command, **settings) as bot:
            await bot.connected()
            board = await start_match(channel, *members, rules=_RULES.name)
            winner = to_move(board, members)
            # The winner uses /fire and the loser the buttons, so each keeps to the action limit.
            (loser,) = set(members) - {winner}
            for cell in _ship_cells(database_url or Path(folder, "battleship.db"), loser):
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


def _ship_cells(database_url, member):
    with Stored(database_url) as stored:
        ((fleet,),) = stored.rows("SELECT fleet FROM players WHERE user_id = :id", id=member.id)
    return list(decode_fleet(fleet, _RULES).ship_at)


if __name__ == "__main__":
    chosen = [Path(sys.argv[1]).absolute()] if sys.argv[1:] else BATTLESHIP
    with TemporaryDirectory() as temporary, ExitStack() as servers:
        url = None
        if sys.argv[2:]:
            url = servers.enter_context(pgbouncer(servers.enter_context(new_database(sys.argv[2]))))
        asyncio.run(play_one_match(temporary, chosen, url))
    print("Played a match from the challenge to the leaderboard.")
