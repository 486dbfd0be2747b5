"""Skill over time."""

from bot.game.rules import RULE_SETS
from bot.service.members import erasing
from bot.service.records import reviews
from bot.storage.records.reviews import skills_of
from tests.service.table import ALICE, BOB, CAROL, GUILD

QUICK = RULE_SETS["sea-battle-8"]


async def test_skills_are_the_members_own_in_order_and_of_one_measure(table):
    def skills(user_id, guild_id=GUILD, most=9):
        return table.db.read(lambda tx: skills_of(tx, user_id, guild_id, most, 1))

    expected = {ALICE: [], BOB: []}
    for winner, loser in [(ALICE, BOB), (BOB, ALICE), (ALICE, BOB)]:
        table.wait(hours=1)
        match = await table.won(winner, loser, rules=QUICK)
        assert await skills(ALICE) == expected[ALICE]
        found = await reviews.find(table.db, match.id, ALICE, GUILD)
        judged = await reviews.reviewed(table.db, table.queues, found)
        for seat, user_id in (await table.load(match)).members.items():
            expected[user_id].append((judged.reviews[seat].skill, len(judged.reviews[seat].shots)))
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
