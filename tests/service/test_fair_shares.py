import asyncio
import threading

from bot.service.solver_queue import SolverBusy, SolverQueue, asker


async def test_a_member_who_floods_the_solver_waits_behind_everyone_else():
    queue, gate, served = SolverQueue("test", capacity=3), threading.Event(), []

    async def ask(user_id):
        asker.set(user_id)
        await queue.run(lambda: gate.wait() and served.append(user_id), compiled=False)

    asked = asyncio.gather(*map(ask, [1] * 30 + [2, 3]), return_exceptions=True)
    await asyncio.sleep(0)
    gate.set()
    results = await asked
    queue.close()
    assert served == [1, 2, 3, 1, 1]
    assert [isinstance(r, SolverBusy) for r in results] == [False] * 3 + [True] * 27 + [False] * 2
    assert not queue._jobs_of
