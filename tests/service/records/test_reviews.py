"""Skill over time, and claims on a replay."""

import pytest

from bot.game.posts import Showing
from bot.game.rules import RULE_SETS
from bot.service.errors import Refusal
from bot.service.members import erasing
from bot.service.records import replays, reviews
from bot.storage.records.reviews import skills_of
from tests.service.matches.test_races import race
from tests.service.table import ALICE, BOB, CAROL, GUILD

QUICK = RULE_SETS["sea-battle-8"]


async def test_skills_are_the_members_own_in_order_and_of_one_measure(table):
    def skills(user_id, guild_id=GUILD, most=9):
        return table.db.read(lambda tx: skills_of(tx, user_id, guild_id, most))

    expected = {ALICE: [], BOB: []}
    for winner, loser in [(ALICE, BOB), (BOB, ALICE), (ALICE, BOB)]:
        table.wait(hours=1)
        match = await table.won(winner, loser, rules=QUICK)
        assert await skills(ALICE) == expected[ALICE]
        found = await reviews.find(table.db, match.id, ALICE, GUILD)
        judged = await reviews.reviewed(table.db, table.queues, found)
        for seat, user_id in (await table.load(match)).members.items():
            expected[user_id].append((table.now, judged.reviews[seat].skill))
    assert await skills(ALICE) == await skills(ALICE, None) == expected[ALICE]
    assert await skills(BOB, most=2) == expected[BOB][1:]
    assert await skills(CAROL) == await skills(ALICE, GUILD + 1) == []

    # As the upgrade leaves a review from before grades.
    await table.sql(
        f"UPDATE reviews SET skill_0 = NULL, skill_1 = NULL WHERE match_id = {match.id}"
    )
    assert await skills(BOB, most=2) == expected[BOB][:2]
    await erasing.forget(table.db, ALICE)
    assert await skills(ALICE) == []


async def test_of_two_processes_one_may_post_the_replay(table):
    showing = Showing((await table.won(rules=QUICK)).id, None)
    (held,) = await race(table, *[lambda db: replays.claim(db, showing, 5)] * 2)
    held = await replays.claim(table.db, showing, 5, held)
    await replays.record(table.db, showing, held, 77)
    table.wait(days=9)
    assert (await replays.claim(table.other_db, showing, 6))[1:] == (5, 77)


async def test_a_claim_that_died_is_taken_over_and_its_holder_cannot_post(table):
    showing = Showing((await table.won(rules=QUICK)).id, None)
    stalled = await replays.claim(table.db, showing, 5)
    table.wait(minutes=2)
    held = await replays.claim(table.other_db, showing, 5)
    await replays.release(table.db, showing, stalled)
    with pytest.raises(Refusal, match="on its way"):
        await replays.claim(table.db, showing, 5, stalled)
    assert await replays.claim(table.other_db, showing, 5, held) == held
