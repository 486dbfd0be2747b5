import asyncio
import threading
from datetime import UTC, datetime, timedelta

import pytest

from bot.service.errors import Refusal
from bot.service.matches import challenges
from bot.service.members.throttle import ACTIONS, Throttle
from bot.service.solver_queue import SolverBusy, SolverQueue
from tests.service.table import ALICE, HERE


async def test_a_full_queue_refuses_at_once_and_recovers():
    queue, gate = SolverQueue("test", capacity=2), threading.Event()
    waiting = [asyncio.create_task(queue.run(gate.wait, compiled=False)) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(SolverBusy):
        await queue.run(int, compiled=False)
    gate.set()
    await asyncio.gather(*waiting)
    assert await queue.run(int, "7", compiled=False) == 7
    queue.close()


async def test_stuck_solver_work_holds_up_no_shot(table):
    gate = threading.Event()
    queues = (table.queues.moves, table.queues.advice, table.queues.studies)
    stuck = asyncio.gather(*(queue.run(gate.wait, compiled=False) for queue in queues))
    try:
        assert (await asyncio.wait_for(table.under_way(), 60)).move == 2
    finally:
        gate.set()
        await stuck


async def test_those_who_ask_together_share_one_run():
    queue, runs = SolverQueue("test", capacity=2), []
    await asyncio.gather(*(queue.run_shared("key", runs.append, n) for n in range(5)))
    await queue.run_shared("key", runs.append, 9)
    assert runs == [0, 9]
    queue.close()


def test_the_throttle_forgets_members_who_have_gone_quiet():
    throttle, start = Throttle(), datetime(2026, 1, 1, tzinfo=UTC)
    for user_id in range(1000):
        throttle.admit(user_id, start + timedelta(seconds=user_id))
    assert len(throttle._counts) == len(throttle._recent) == 10


def test_the_action_limit_is_the_same_after_the_clock_is_set_back():
    throttle, start = Throttle(), datetime(2026, 1, 1, tzinfo=UTC)
    for _ in range(ACTIONS):
        throttle.admit(1, start)
    with pytest.raises(Refusal):
        throttle.admit(1, start - timedelta(hours=1))
    for second in range(10, 200):
        throttle.admit(1, start - timedelta(hours=1, seconds=-second))


async def test_a_rematch_ends_by_claim_only_where_the_bot_can_only_answer(table):
    """A server may add the bot between a match and its rematch."""
    without_bot = HERE._replace(guild_id=None, answers_only=True)
    last = await table.won(place=without_bot, by_claim=True)
    rematch, *_ = await challenges.rematch(table.db, last.id, HERE, ALICE)
    assert not rematch.terms.by_claim
