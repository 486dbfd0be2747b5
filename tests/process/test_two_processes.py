from bot.game.matches.stages import Ending
from bot.game.occupants import AI_SEAT
from tests.process.forked import ForkedBot
from tests.process.member import (
    Member,
    board_in,
    reply_to,
    shown_move,
    start_match,
    to_move,
)
from tests.process.private_board import fire_privately, open_private_board, targets
from tests.process.seeding import seeding
from tests.process.standin.endpoints import EDIT, SEND
from tests.process.stored import Stored, match_id_of
from tests.process.unhurried import UNHURRIED
from tests.process.waiting import until


async def test_two_processes_share_matches_on_postgres(postgres_url, discord, tmp_path):
    guild = discord.add_guild(shard_id=1, shard_count=2)
    channel, solo_channel = discord.add_channel(guild), discord.add_channel(guild)
    members = [Member(discord), Member(discord)]
    shared = {"DATABASE_URL": postgres_url.replace("postgresql:", "postgres:"), "SHARD_COUNT": "2"}
    async with (
        ForkedBot(discord, tmp_path, SHARD_IDS="0", **shared) as for_dms,
        ForkedBot(discord, tmp_path, SHARD_IDS="1", **shared) as for_guild,
    ):
        await for_dms.logged("Connected")
        await for_guild.logged("Connected")
        with Stored(postgres_url) as stored:
            board = await start_match(channel, *members)
            assert heard_by(discord, 0) == 2  # The two presses of Ready, and nothing else.
            for move in range(4):
                assert await fire_when_shown(board, members, move) == move + 1

            await reply_to(await members[0].command(solo_channel, "solo", level="cadet"))
            await members[0].get_ready()
            solo = await board_in(solo_channel)
            drawn = await fire_when_shown(solo, members[:1], shown_move(solo))
            assert drawn == stored.match(match_id_of(solo)).move >= 2

            async with seeding(discord, postgres_url) as seeder:
                owed = await seeder.match(discord.add_channel(guild), shots=6, level="cadet")
                before = await seeder.leave_ai_to_move(owed)
            await until(lambda: shown_move(board) == 4, "the last shot")
            late, match_id = to_move(board, members), match_id_of(board)
            await until(
                lambda: not stored.match(match_id).display.catch_up_at, "the board to settle"
            )
            stored.change("UPDATE players SET had_overtime = true")
            stored.change(f"UPDATE matches SET deadline = 0 WHERE id = {match_id}")
            await until(lambda: board.controls("rematch"), "the loss on time")
            await until(lambda: shown_move(owed.board) == before.move + 1, "the owed turn")
            await until(lambda: not stored.match(owed.id).display.catch_up_at, "one more round")

            ended = stored.match(match_id)
            assert ended.ending is Ending.OUT_OF_TIME
            assert ended.members.get(ended.conclusion.by) == late.id
            assert set(stored.rows("SELECT wins, losses FROM standings")) == {(1, 0), (0, 1)}
            after = stored.match(owed.id)
            assert after.game.shooters == (*before.game.shooters, AI_SEAT)
            assert after.display.version == before.display.version + 1
        assert not for_dms.errors + for_guild.errors, for_dms.log + for_guild.log


async def test_a_private_board_in_a_dm_plays_a_match_on_the_other_process(
    postgres_url, discord, tmp_path
):
    guild = discord.add_guild(shard_id=1, shard_count=2)
    channel, here, by_dm = discord.add_channel(guild), Member(discord), Member(discord)
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}

    async def settled(action):
        """Returns its requests to a channel. Each step that changes the match must come here.

        A process stores what it drew up to five seconds later. If the other has drawn a newer
        board by then, it cannot tell which came last, and redraws.
        """
        before = discord.requests.copy()
        await action
        await until(is_settled, "the match to settle")
        return {r: n for r, n in (discord.requests - before).items() if "/channels/" in r}

    def is_settled():
        match = stored.match(1)
        return not (match.display.catch_up_at or (match.clock and match.clock.has_news))

    async with (
        ForkedBot(discord, tmp_path, UNHURRIED, SHARD_IDS="0", **shared) as for_dms,
        ForkedBot(discord, tmp_path, UNHURRIED, SHARD_IDS="1", **shared) as for_guild,
    ):
        await for_dms.logged("Connected")
        await for_guild.logged("Connected")
        with Stored(postgres_url) as stored:
            terms = {"opponent": by_dm.id, "rules": "sea-battle-8", "pace": "slow"}
            await settled(reply_to(await here.command(channel, "challenge", **terms)))
            await settled(reply_to(await by_dm.press(await board_in(channel, "accept"), "accept")))
            for member in (here, by_dm):
                await settled(member.get_ready())
            board = await board_in(channel)
            in_dm = await open_private_board(await board_in(by_dm.dm, "ahead"), by_dm)
            in_channel = await open_private_board(board, here)
            water = targets(stored, board, here)[1]
            dm_ships, dm_water = targets(stored, board, by_dm)
            if here.is_to_move(board):
                await settled(fire_privately(in_channel, here, [water.pop()]))
            move = stored.match(1).move
            assert shown_move(board) == move

            # Two cells of each ship that has more, so that no wreck rules out any water.
            fleet = stored.match(1).seat_of(by_dm.id).fleet
            hits = [cell for ship in fleet.placements[:4] for cell in ship.cells[:2]]
            assert await settled(fire_privately(in_channel, here, [*hits, water[0]])) == {}
            drawn = []
            discord.watchers.append(lambda m: m is board and drawn.append(shown_move(board)))
            used = await settled(fire_privately(in_dm, by_dm, dm_water[:1]))
            assert (drawn, used[EDIT], used.get(SEND)) == ([move + 10], 1, None)

            await settled(fire_privately(in_dm, by_dm, dm_water[1:2]))
            assert await settled(fire_privately(in_dm, by_dm, dm_ships)) == {}
            drawn.clear()
            await settled(fire_privately(in_channel, here, water[1:2]))
            (ping,) = await until(lambda: channel.showing("replay"), "the result's ping", 30)
            await until(lambda: not stored.rows("SELECT 1 FROM posts"), "the ledger to be cleared")
            assert (drawn, ping.pinged) == ([None], [by_dm.id])
            assert channel.showing("replay") == [ping]
            assert stored.match(1).move == move + 12 + len(dm_ships)
        assert not for_dms.errors + for_guild.errors, for_dms.log + for_guild.log


async def fire_when_shown(board, members, move):
    """Returns the latest move that the board had shown when the press was answered.

    Shots this quick can overtake the redraw after Ready, which then covers them for a moment.
    """
    await until(lambda: shown_move(board) == move, f"move {move}")
    shooter, drawn = to_move(board, members), []
    watchers = shooter.discord.watchers
    watchers.append(lambda message: message is board and drawn.append(shown_move(board) or 0))
    await reply_to(await shooter.press(board, "fire"))
    watchers.pop()
    return max(drawn)


def heard_by(discord, shard_id):
    return sum(
        "INTERACTION_CREATE" in frame for _, frame in discord.gateway.sessions[shard_id].sent
    )


async def test_a_process_takes_only_its_shards_share_of_a_backlog(discord, tmp_path):
    """Discord's limit on requests is for all of a bot's processes together."""
    guild, file = discord.add_guild(shard_id=0, shard_count=10), tmp_path / "battleship.db"
    async with seeding(discord, file) as seeder:
        for _ in range(8):
            await seeder.match(discord.add_channel(guild), shots=6)
    taken = "SELECT count(*) FROM matches WHERE catch_up_at > 0 GROUP BY catch_up_at"
    with Stored(file) as stored:
        stored.change("UPDATE matches SET catch_up_at = 0")
        async with ForkedBot(discord, tmp_path, SHARD_COUNT="10", SHARD_IDS="0"):
            rounds = await until(lambda: stored.rows(taken), "a round of the sweep")
    assert max(rounds) <= (5,)
