from datetime import timedelta

import pytest

from bot.game.matches.display import Shown
from bot.game.matches.stages import Ending
from bot.game.matches.terms import Pace
from bot.game.rules import RULE_SETS
from bot.game.servers import Shards
from bot.service.matches import endings, messages
from bot.service.servers import presence
from bot.service.upkeep import upkeep
from tests.service.table import GUILD, ONE_SHARD


async def test_a_slow_turn_runs_out_after_a_day_with_two_reminders(table):
    match = await table.under_way(pace=Pace.SLOW)
    reminded_at = []
    for hour in range(24):
        assert await upkeep.expire(table.db, match.id) is None
        if await upkeep.claim_reminder(table.db, match.id):
            reminded_at.append(hour)
        table.wait(hours=1)
    assert reminded_at == [0, 22]
    assert (await upkeep.expire(table.db, match.id)).conclusion is None
    table.wait(hours=24)
    ended = await table.load(await upkeep.expire(table.db, match.id))
    assert (ended.ending, ended.winner) == (Ending.OUT_OF_TIME, 1 - match.game.turn)


async def test_a_salvo_shares_one_clock_but_always_leaves_a_minute(table):
    match = await table.started(rules=RULE_SETS["salvo"])
    deadline = match.clock.deadline
    table.wait(seconds=30)
    match = await table.shoot(match, hit=False)
    assert match.clock.deadline == deadline
    table.wait(seconds=145)
    match = await table.shoot(match, hit=False)
    assert match.clock.deadline == table.now + timedelta(minutes=1)


async def test_a_process_sweeps_and_gives_back_only_on_its_own_shards(table):
    match = await table.under_way()
    theirs, ours = Shards(2, (0,)), Shards(2, (1,))
    for shards in (theirs, ours):
        await table.sweep(shards)
    table.wait(hours=1)
    assert await table.sweep(theirs) == ([], [], [], None, upkeep.IDLE_INTERVAL, None)
    assert (await table.load(match)).clock.deadline == match.clock.deadline

    chores = await table.sweep(ours)
    assert (chores.expired, chores.to_catch_up) == ([], [match.id])
    assert (await table.load(match)).clock.deadline == match.clock.deadline + timedelta(hours=1)


async def test_time_is_given_back_across_a_change_of_shard_count(table):
    match = await table.under_way()
    await table.sweep(ONE_SHARD)
    table.wait(hours=1)
    await table.sweep(Shards(2, (0, 1)))
    assert (await table.load(match)).clock.deadline == match.clock.deadline + timedelta(hours=1)


async def test_a_clock_started_after_the_outage_gets_nothing_extra(table):
    match = await table.under_way()
    await table.sweep()
    table.wait(hours=5)
    match = await table.shoot(match, hit=False)
    await table.sweep()
    assert (await table.load(match)).clock.deadline == table.now + timedelta(minutes=3)


@pytest.mark.parametrize(("message", "age", "owed"), [(7, 0, 0), (7, 1, 1), (6, 0, 1)])
async def test_only_the_current_version_on_the_live_message_settles_a_board(
    table, message, age, owed
):
    match = await table.under_way()
    await messages.adopt_board(table.db, match.id, match.display.channel_id, 7)
    await table.sweep(shown={match.id: Shown(7, match.display.version)})
    chores = await table.sweep(shown={match.id: Shown(message, match.display.version - age)})
    assert chores.to_catch_up == [match.id] * owed


async def test_a_removed_server_is_erased_on_day_thirty(table):
    await table.won()
    await presence.note_removed(table.db, GUILD)
    table.wait(days=29)
    await presence.erase_if_still_removed(table.db, GUILD)
    assert await table.sql("SELECT count(*) FROM shots") == [(2,)]
    table.wait(days=1)
    await presence.erase_if_still_removed(table.db, (await table.sweep()).guild_to_erase)
    for name in ("guilds", "matches", "players", "shots", "standings"):
        assert await table.sql(f"SELECT * FROM {name}") == []


@pytest.mark.parametrize("swept_first", [False, True])
@pytest.mark.parametrize("step", [-3, 0, 3])
async def test_an_outage_across_restarts_is_given_back_once(table, swept_first, step):
    match = await table.under_way()
    await table.sweep()

    async def restart(*, available):
        table.wait(hours=1)
        if swept_first:
            await table.sweep()
        await presence.reconcile(table.db, ONE_SHARD, {GUILD: available})
        assert (await table.sweep()).expired == []

    await restart(available=False)
    table.wait(hours=step)
    assert (await table.sweep()).expired == []
    await restart(available=False)
    await restart(available=True)
    assert (await table.load(match)).clock.deadline == table.now + timedelta(minutes=3)


async def test_a_rounds_limit_is_shared_and_what_one_kind_leaves_goes_to_the_next(table):
    for _ in range(6):
        await table.started(pace=Pace.SLOW)
    await table.sql("UPDATE matches SET catch_up_at = NULL, remind_at = 0")

    async def found():
        chores = await upkeep.find_chores(table.db, ONE_SHARD, {}, 4)
        return len(chores.expired), len(chores.to_remind)

    assert await found() == (0, 4)
    await table.sql("UPDATE matches SET deadline = 0 WHERE id = 1")
    assert await found() == (1, 3)
    await table.sql("UPDATE matches SET deadline = 0")
    assert await found() == (2, 2)


async def test_after_an_outage_the_boards_that_cannot_wait_are_redrawn_first(table):
    slow = [await table.started(pace=Pace.SLOW) for _ in range(3)]
    live, solo = await table.started(), await table.solo()
    await table.sweep()
    table.wait(minutes=2)

    async def redrawn(limit):
        await table.sql("UPDATE matches SET remind_at = NULL")
        return (await upkeep.find_chores(table.db, ONE_SHARD, {}, limit)).to_catch_up

    assert await redrawn(2) == [solo.id, live.id]
    table.wait(seconds=1)
    ended = await endings.end_match(table.db, slow[2].id, Ending.STOPPED_BY_ADMIN)
    table.wait(seconds=5)
    assert await redrawn(1) == [ended.id]
    assert sorted(await redrawn(5)) == [slow[0].id, slow[1].id]
