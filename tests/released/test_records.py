"""What members had earned or saved under the release is still theirs."""

import json
import re

import pytest

from tests.chat.world import controls, text
from tests.released.playing import click
from tests.released.record import D34AB9D, RELEASES
from tests.released.upgraded import answer

recorded = D34AB9D.recorded


def figures(words):
    """Each line's rating, wins and losses."""
    return re.findall(r"\b(\d{3,4})\b\D+(\d+)–(\d+)", words)


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_the_leaderboard_has_the_same_figures(upgraded, release):
    shown = await upgraded.world.slash(upgraded.members["alice"], "leaderboard")
    assert figures(text(answer(shown))) == figures(release.facts["leaderboard"]) != []


async def test_the_earlier_season_can_still_be_read(upgraded):
    world = upgraded.world
    table = answer(await world.slash(world.alice, "leaderboard"))
    (periods,) = (menu for menu in controls(table) if "season-1" in str(menu.get("options")))
    shown = await upgraded.press("alice", table, periods["custom_id"], choice="season-1")
    assert figures(text(answer(shown))) == [("1087", "2", "1"), ("1003", "1", "2")]


async def test_the_stored_review_is_shown_and_not_worked_out_again(upgraded):
    stored = "SELECT shots FROM reviews WHERE match_id = 3"
    overview = await upgraded.press("alice", upgraded.board(3), "review:3")
    assert {"67", "8.9", "41", "1.3"} <= set(re.findall(r"[\d.]+", text(answer(overview))))
    assert upgraded.sql(stored) == recorded(stored)

    # A chance that the solver would never give, so it can come only from the stored review.
    shots = json.loads(recorded(stored)[0][0])
    shots[0][0][2] = 0.17
    upgraded.sql("UPDATE reviews SET shots = ? WHERE match_id = 3", json.dumps(shots))
    listed = await click(upgraded, "alice", answer(overview), "Every shot")
    assert re.search(r"\bA1\b\D+17%", text(answer(listed)))


async def test_the_daily_attempt_goes_on_to_its_score(upgraded):
    ships = "D7 E7 F7 G7 H7 F1 F2 F3 F4 A6 B6 C6 C10 D10 E10 I6 I7"
    world = upgraded.world
    puzzle = answer(await world.slash(world.bob, "daily"))
    for cell in ships.split():
        await world.tap(world.bob, cell, puzzle)
    query = "SELECT cells, score FROM attempts WHERE user_id = ?"
    assert upgraded.sql(query, upgraded.members["bob"].id) == [(f"A1 A2 A3 A4 A5 {ships}", 22)]

    table = await world.click(world.bob, puzzle, "Server table")
    assert re.findall(r"\b(?:22|87)\b", text(answer(table))) == ["22", "87"]


async def test_the_assistants_board_goes_on(upgraded):
    world = upgraded.world
    panel = answer(await world.slash(world.carol, "assistant"))
    await world.click(world.carol, panel, "Other cell")
    await world.tap(world.carol, "I10", panel)
    await world.click(world.carol, panel, "Sunk")
    copied = await world.click(world.carol, panel, "Copy")
    assert "rules: sea-battle\nD10 miss\nH10 hit\nG10 miss\nI10 sunk" in text(answer(copied))


async def test_the_saved_fleet_can_be_loaded(upgraded):
    draft = "SELECT fleet FROM players WHERE match_id = 11 AND seat = 1"
    saved, panel = recorded("SELECT fleet FROM saved_fleets"), upgraded.old_dm("bob")
    await upgraded.press("bob", panel, "shuffle:11:0")
    assert upgraded.sql(draft) != saved
    await upgraded.press("bob", panel, "load_fleet:11:0")
    assert upgraded.sql(draft) == saved


async def test_a_preference_for_text_boards_holds(upgraded):
    pictures = {}
    for name in ("carol", "admin"):
        shown = await upgraded.world.slash(upgraded.members[name], "daily")
        pictures[name] = len(answer(shown).attachments)
    assert pictures == {"carol": 0, "admin": 1}
