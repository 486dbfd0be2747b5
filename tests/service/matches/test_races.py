"""Two processes doing the same thing at once."""

import asyncio

import pytest

from bot.game.rules import RULE_SETS
from bot.service.errors import Refusal
from bot.service.matches import ai, challenges, endings, firing, placing
from bot.service.matches.challenges import ChosenTerms
from bot.service.matches.views import public_view
from bot.service.puzzles import daily
from bot.service.upkeep import upkeep
from tests.service.table import ALICE, BOB, CAROL, GUILD, HERE, next_shot

pytestmark = pytest.mark.parametrize(
    "database_url", ["sqlite", "postgres", "pgbouncer"], indirect=True
)


async def race(table, *actions):
    """Run each action in both processes at once. Returns the results of those not refused."""
    attempts = [action(db) for db in (table.db, table.other_db) for action in actions]
    results = await asyncio.gather(*attempts, return_exceptions=True)
    assert not [r for r in results if isinstance(r, Exception) and not isinstance(r, Refusal)]
    return [result for result in results if result and not isinstance(result, Refusal)]


async def test_one_shot_lands_for_each_move(table):
    match = await table.started()
    for move in range(4):
        taps = [next_shot(match, hit=hit) for hit in (True, False)]
        (seen,) = await race(
            table, *(lambda db, t=tap, m=match: firing.fire(db, m.id, *t, m.move) for tap in taps)
        )
        assert await table.sql("SELECT count(*) FROM shots") == [(move + 1,)]
        match = await table.load(match)
        assert public_view(match) == seen


async def test_a_member_gets_into_only_one_match_in_a_channel(table):
    offers = [
        (await challenges.challenge(table.db, HERE, by, None, ChosenTerms(RULE_SETS[rules]))).match
        for by, rules in ((BOB, "classic"), (CAROL, "salvo"))
    ]
    accepts = [lambda db, o=offer: challenges.accept(db, o.id, ALICE) for offer in offers]
    assert len(await race(table, *accepts)) == 1


async def test_both_ready_at_once_starts_the_match(table):
    match, *_ = await challenges.challenge(table.db, HERE, ALICE, BOB, ChosenTerms())
    await challenges.accept(table.db, match.id, BOB)
    await asyncio.gather(
        placing.confirm(table.db, match.id, ALICE, 0),
        placing.confirm(table.other_db, match.id, BOB, 0),
    )
    assert (await table.load(match)).stage == "firing"


async def test_a_match_ends_and_is_rated_once(table):
    match = await table.under_way()
    table.wait(minutes=4)
    assert len(await race(table, lambda db: upkeep.expire(db, match.id))) == 1
    table.wait(minutes=4)
    ended = await race(
        table,
        lambda db: upkeep.expire(db, match.id),
        lambda db: endings.resign(db, match.id, ALICE, True),
    )
    assert len(ended) == 1
    assert await table.sql("SELECT DISTINCT wins + losses FROM standings") == [(1,)]


async def test_a_reminder_and_a_redraw_are_each_claimed_once(table):
    match = await table.under_way()
    table.wait(seconds=61)
    assert len(await race(table, lambda db: upkeep.claim_reminder(db, match.id))) == 1
    rounds = await race(table, lambda db: table.sweep(db=db))
    assert sorted(chores.to_catch_up for chores in rounds) == [[], [match.id]]


async def test_an_ai_turn_is_played_once(table):
    match = await table.shoot(await table.solo("captain"), hit=False)
    played = await race(table, lambda db: table.answered(match, db))
    assert [m.move for m in [*played, await table.load(match)]] == [match.move + 1] * 3


@pytest.mark.parametrize("meanwhile", ["plays on", "resigns"])
async def test_an_ai_turn_that_was_overtaken_changes_nothing(table, monkeypatch, meanwhile):
    """Once the member has played on, a turn is owed again, but not the one that was thought of."""
    match = await table.shoot(await table.solo("captain"), hit=False)
    think, overtaken = table.queues.moves.run, []

    async def think_slowly(*arguments, **options):
        monkeypatch.setattr(table.queues.moves, "run", think)
        played = await think(*arguments, **options)
        if meanwhile == "plays on":
            await table.shoot(await table.answered(match, table.other_db), hit=True)
        else:
            await endings.resign(table.other_db, match.id, ALICE, match.leaving_is_a_loss(0))
        overtaken.append(await table.load(match))
        return played

    monkeypatch.setattr(table.queues.moves, "run", think_slowly)
    shown = [view async for view in ai.after_ai_turn(table.db, table.queues, public_view(match))]
    assert [await table.load(match)] == overtaken
    assert shown[-1] == public_view(overtaken[0])


async def test_everyone_gets_the_same_puzzle(table):
    opens = [lambda db, u=user: daily.open_puzzle(db, u, GUILD) for user in (ALICE, BOB)]
    assert len({attempt.day for attempt in await race(table, *opens)}) == 1
    assert await table.sql("SELECT count(*) FROM puzzles") == [(1,)]
