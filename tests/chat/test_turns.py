import asyncio

from bot.chat.turns import Turns


async def test_a_members_burst_runs_in_turn_while_others_go_straight_in():
    turns, inside, seen = Turns(), [], []

    async def act(user_id):
        async with turns.of(user_id):
            inside.append(user_id)
            await asyncio.sleep(0)
            seen.append(sorted(inside))
            inside.remove(user_id)

    await asyncio.gather(*map(act, [1, 1, 1, 2]))
    assert seen[0] == [1, 2]
    assert all(each.count(1) <= 1 for each in seen)


async def test_an_action_that_waits_lets_the_next_one_by():
    turns = Turns()
    async with asyncio.timeout(60), turns.of(1), turns.of(1):
        assert len(turns._locks) == 1
