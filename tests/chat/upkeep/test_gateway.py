import pytest

from bot.chat.gateway import LoginBudget, pause_after


@pytest.mark.parametrize("shard_count", [1, 4, 16])
def test_a_day_of_lost_sessions_stays_within_discords_logins(shard_count):
    budget, logins = LoginBudget(shard_count), 0
    for shard_id in range(shard_count):
        now = 0
        while (now := now + budget.wait(shard_id, now)) < 86_400:
            budget.spend(shard_id, now)
            logins += 1
        assert budget.wait(shard_id, now + 3600) == 0
    assert 700 < logins < 1000


def test_pauses_grow_to_a_minute_however_long_the_outage():
    assert pause_after(1) <= 1
    assert all(30 <= pause_after(failures) <= 60 for failures in (7, 100, 100_000))
