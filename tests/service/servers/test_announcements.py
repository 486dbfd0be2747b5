"""The clock starts at noon on 31 March 2026."""

from datetime import date

import pytest

from bot.game.posts import ANNOUNCEMENTS, Kind
from bot.service import posts
from bot.service.posts import Claimed
from bot.service.puzzles import daily
from bot.service.servers import admin, announcements, presence
from bot.storage import puzzles
from tests.service.table import ALICE, BOB, CHANNEL, GUILD, ONE_SHARD


@pytest.fixture(autouse=True)
async def switched_on(table):
    await presence.reconcile(table.db, ONE_SHARD, {GUILD: True})
    await admin.announce_in(table.db, GUILD, CHANNEL)


async def told(table):
    subjects = []
    while due := await posts.due(table.db, ONE_SHARD, ANNOUNCEMENTS, 20):
        for post in due:
            if not announcements.is_old_news(post, table.now):
                subjects.append(f"{post.key.kind} {post.key.subject}")
            await announcements.conclude(table.db, post.key)
    return sorted(subjects)


async def solve(table, user_id, guild_id=GUILD, shots=None):
    day = (await daily.open_puzzle(table.db, user_id, guild_id, resume=False)).day
    cells = list((await table.db.read(lambda tx: puzzles.load(tx, day))).fleet.ship_at)[:shots]
    score = None if shots else len(cells)
    await table.db.write(lambda tx: puzzles.save_attempt(tx, user_id, day, cells, score))


async def test_each_day_and_month_comes_once_and_a_long_stop_brings_only_the_latest(table):
    assert await told(table) == []
    table.wait(hours=12)
    assert await told(table) == ["daily 2026-03-31", "month 2026-03-01"]
    table.wait(hours=-1)
    assert await told(table) == []
    table.wait(hours=2)
    assert await told(table) == []
    await admin.start_season(table.db, GUILD, 2)
    table.wait(days=92)
    assert await told(table) == ["daily 2026-07-01", "month 2026-06-01"]
    table.wait(days=45)
    assert await told(table) == ["daily 2026-08-15"]


async def test_nothing_from_while_it_was_off_is_told(table):
    await admin.announce_in(table.db, GUILD, None)
    await admin.start_season(table.db, GUILD, 2)
    table.wait(hours=13)
    await admin.announce_in(table.db, GUILD, CHANNEL)
    assert await told(table) == []
    await admin.start_season(table.db, GUILD, 3)
    assert await told(table) == ["season 2"]


async def test_each_claim_lasts_twice_as_long_as_the_last(table):
    await admin.start_season(table.db, GUILD, 2)
    for seconds in (30, 60, 120):
        (post,) = await posts.due(table.db, ONE_SHARD, ANNOUNCEMENTS, 20)
        await posts.claim(table.db, post.key)
        table.wait(seconds=seconds - 1)
        assert await posts.due(table.db, ONE_SHARD, ANNOUNCEMENTS, 20) == []
        with pytest.raises(Claimed):
            await posts.claim(table.other_db, post.key)
        table.wait(seconds=1)


async def test_a_new_channel_ends_a_claim_for_the_old_one_but_not_a_send(table):
    table.wait(hours=12)
    due = await posts.due(table.db, ONE_SHARD, ANNOUNCEMENTS, 20)
    claims = {post.key.kind: await posts.claim(table.db, post.key) for post in due}
    await posts.begin_sending(table.db, claims[Kind.DAILY], CHANNEL, "words")
    await admin.announce_in(table.db, GUILD, CHANNEL + 1)
    with pytest.raises(Claimed):
        await posts.begin_sending(table.db, claims[Kind.MONTH], CHANNEL, "words")
    assert await told(table) == ["month 2026-03-01"]
    table.wait(seconds=30)
    assert (await posts.claim(table.db, claims[Kind.DAILY].key)).channel_id == CHANNEL


async def test_the_servers_streak_counts_days_that_any_member_finished(table):
    for user_id, guild_id, shots in [
        (ALICE, GUILD, None),
        (ALICE, GUILD, 3),
        (ALICE, GUILD, None),
        (BOB, GUILD, None),
        (BOB, GUILD + 1, None),
    ]:
        table.wait(days=1)
        await solve(table, user_id, guild_id, shots)
    days = [date(2026, 4, day) for day in range(1, 6)]
    streaks = [(await announcements.daily_news(table.db, GUILD, day)).streak for day in days]
    assert streaks == [1, 0, 1, 2, 0]
