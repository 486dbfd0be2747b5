"""For more walks: WALK_SEEDS=1-50 WALK_STEPS=400 pytest tests/chat/test_random_walk.py"""

import os
import random
from collections import Counter

import pytest

from tests.chat.simulator import alter_interactions
from tests.chat.walk import Walk
from tests.chat.walk_audit import Audit, watch_pictures

_FIRST, _, _LAST = os.environ.get("WALK_SEEDS", "3").partition("-")
_STEPS = int(os.environ.get("WALK_STEPS", "120"))


@pytest.mark.parametrize("seed", range(int(_FIRST), int(_LAST or _FIRST) + 1))
async def test_whatever_members_do_nothing_breaks_sticks_or_leaks(
    world, seed, luck, monkeypatch, logged_errors
):
    luck.seed(-seed - 1)
    walk = Walk(world, random.Random(seed))
    alter_interactions(monkeypatch, walk.among_friends)
    audit = Audit(walk, watch_pictures(monkeypatch))
    try:
        for step in walk.steps(_STEPS):
            await step()
            assert not logged_errors
            await audit.check()
        await audit.check_that_everything_ends()
    except Exception as error:
        error.add_note("\n".join(["The last things done:", *walk.diary[-20:]]))
        raise

    endings = Counter(str(match.ending) for match in audit.matches.values())
    print(f"{len(walk.diary)} actions, {len(walk.pressed)} kinds of control, {dict(endings)}")
    print("Tournaments:", world.sql("SELECT format, is_weekly, round, close FROM tournaments"))
    assert audit.fleets_seen_by_owners, "The audit cannot see a fleet."
    assert audit.searches_seen_by_owners, "The audit cannot see a shot ahead."
