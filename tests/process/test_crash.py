from tests.process.crash import crash_test
from tests.process.forked import ForkedBot


async def test_nothing_is_lost_to_kills_a_locked_database_or_a_full_disk(tmp_path):
    assert await crash_test(tmp_path, kills=2, launch=ForkedBot) == []
