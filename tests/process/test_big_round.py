from tests.process.big_round import big_round
from tests.process.forked import ForkedBot


async def test_a_round_opens_within_discords_limits_on_two_processes(
    discord, tmp_path, postgres_url
):
    assert await big_round(discord, tmp_path, 14, postgres_url, ForkedBot) == []
