import re

from tests.process.crash import crash_test

# How soon a cold process answers depends on what else the machine is doing, so only
# `make crash-test`, which runs alone, holds it to Discord's three seconds.
LATE = re.compile(r"Unknown interaction: (?!None)")


async def test_nothing_is_lost_to_kills_a_locked_database_or_a_full_disk(tmp_path):
    problems = await crash_test(tmp_path, kills=2)
    assert [problem for problem in problems if not LATE.search(problem)] == []
