"""A few of the kills that `make crash-test` makes at every kind of post."""

import pytest

from tests.process.crash_posts import kill_at_a_post
from tests.process.forked import ForkedBot


@pytest.mark.parametrize(
    ("name", "moment"),
    [
        ("a share", "after"),
        ("a replay", "before"),
        ("a round's news", "after"),
        ("a result's ping", "after"),
    ],
)
async def test_a_post_is_neither_lost_nor_doubled(tmp_path, name, moment):
    assert await kill_at_a_post(tmp_path / "bot", name, moment, ForkedBot) == []
