import asyncio

from bot.chat.member_queues import MemberQueues


async def test_a_members_burst_runs_in_turn_while_others_go_straight_in():
    queues, inside, seen = MemberQueues(), [], []

    async def act(user_id):
        async with queues.front_of(user_id):
            inside.append(user_id)
            await asyncio.sleep(0)
            seen.append(sorted(inside))
            inside.remove(user_id)

    await asyncio.gather(*map(act, [1, 1, 1, 2]))
    assert seen[0] == [1, 2]
    assert all(each.count(1) <= 1 for each in seen)


async def test_an_action_that_waits_lets_the_next_one_by():
    queues = MemberQueues()
    async with asyncio.timeout(60), queues.front_of(1), queues.front_of(1):
        assert len(queues._locks) == 1
