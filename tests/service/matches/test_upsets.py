"""What changes under an action: an erasure, the host's clock, or a damaged row."""

import pytest

from bot.game.matches.stages import Ending
from bot.service.errors import Refusal
from bot.service.matches import ai, challenges
from bot.service.matches.views import public_view
from bot.service.members import erasing
from bot.service.servers import admin
from tests.service.table import ALICE, BOB, GUILD, HERE


@pytest.mark.parametrize("while_thinking", [False, True])
async def test_a_match_erased_during_the_ais_turn_is_dropped(table, monkeypatch, while_thinking):
    owed = public_view(await table.shoot(await table.solo(), hit=False))
    think = table.queues.moves.run

    async def erase_and_think(*arguments, **options):
        await erasing.forget(table.db, ALICE)
        return await think(*arguments, **options)

    if while_thinking:
        monkeypatch.setattr(table.queues.moves, "run", erase_and_think)
    else:
        await erasing.forget(table.db, ALICE)
    assert [shown async for shown in ai.after_ai_turn(table.db, table.queues, owed)] == []


@pytest.mark.parametrize("step", [5, 600])
@pytest.mark.parametrize(("minutes", "to_ping"), [(29, ()), (31, (BOB,))])
async def test_the_quiet_after_a_no_lasts_as_long_when_the_clock_is_set_back(
    table, step, minutes, to_ping
):
    def challenge():
        return challenges.challenge(table.db, HERE, ALICE, BOB, challenges.ChosenTerms())

    won = await table.won()
    await challenges.decline(table.db, (await challenge()).match.id, BOB)
    table.wait(minutes=1)
    await table.sweep()
    table.wait(minutes=-step)
    await table.sweep()
    table.wait(minutes=minutes - 1)
    assert (await challenge()).to_ping == to_ping
    assert (await table.load(won)).conclusion == won.conclusion


async def test_an_admin_can_call_off_a_damaged_match_once_and_only_in_its_server(table):
    match = await table.under_way()
    await table.sql("UPDATE players SET fleet = 'nonsense'")
    with pytest.raises(Refusal):
        await admin.call_off(table.db, GUILD + 1, match.id, ALICE)
    ended = await admin.call_off(table.db, GUILD, match.id, ALICE)
    assert (ended.conclusion.ending, ended.conclusion.winner) == (Ending.UNREADABLE, None)
    with pytest.raises(Refusal):
        await admin.call_off(table.db, GUILD, match.id, ALICE)
