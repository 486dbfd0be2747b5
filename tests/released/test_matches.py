"""Matches that the release began are played to their end, by its button ids on its messages."""

import pytest

from tests.chat.world import labels
from tests.released.playing import fire_by_a_recorded_button, outcome, ship_cells, shots_in
from tests.released.record import D34AB9D

RUNNING = {running["match"]: running for running in D34AB9D.facts["running"]}
SEATS = ("alice", "bob")
recorded = D34AB9D.recorded


async def play_out(upgraded, match_id, names=SEATS):
    """Nobody misses. Each tries in turn, so the bot alone decides whose shot it takes."""
    ((rules,),) = upgraded.sql("SELECT rules FROM matches WHERE id = ?", match_id)
    fleets = dict(upgraded.sql("SELECT seat, fleet FROM players WHERE match_id = ?", match_id))
    while outcome(upgraded, match_id) == (None, None):
        shots = shots_in(upgraded, match_id)
        for seat, name in enumerate(names):
            cell = next(c for c in ship_cells(fleets[1 - seat], rules) if (seat, c) not in shots)
            custom_id = f"fire:{match_id}:{len(shots)}:{cell}"
            await upgraded.press(name, upgraded.board(match_id), custom_id)
            if shots_in(upgraded, match_id) != shots:
                break
        assert shots_in(upgraded, match_id)[len(shots) :][:1] == [(seat, cell)]
    assert "Rematch" in labels(upgraded.board(match_id))


# The release ends them with these winners, after this many shots in all.
@pytest.mark.parametrize(
    ("match_id", "winner", "shots"), [(5, 0, 38), (6, 0, 35), (7, 0, 35), (8, 1, 29), (9, 0, 30)]
)
async def test_a_match_between_members(upgraded, match_id, winner, shots):
    await fire_by_a_recorded_button(upgraded, RUNNING[match_id])
    await play_out(upgraded, match_id)
    assert outcome(upgraded, match_id) == ("fleet_sunk", winner)
    assert len(shots_in(upgraded, match_id)) == shots


async def test_a_rated_match_goes_on_from_the_stored_ratings(upgraded):
    await play_out(upgraded, 5)
    query = "SELECT rating_before, rating_after FROM players WHERE match_id = 5 ORDER BY seat"
    assert upgraded.sql(query) == [(963, 1039), (1069, 1022)]


async def test_the_match_against_the_ai(upgraded):
    sealed = (
        "SELECT level, ai_seed, salt, fleet FROM matches JOIN players ON match_id = id "
        "WHERE id = 10 AND seat = 1"
    )
    await fire_by_a_recorded_button(upgraded, RUNNING[10])
    assert [seat for seat, _ in shots_in(upgraded, 10)[9:]] == [0, 1]
    await play_out(upgraded, 10, ["alice"])
    assert outcome(upgraded, 10)[0] == "fleet_sunk"
    assert upgraded.sql(sealed) == recorded(sealed)


@pytest.mark.parametrize("match_id", RUNNING)
async def test_every_recorded_row_button_offers_its_row(upgraded, match_id):
    running, board = RUNNING[match_id], upgraded.board(match_id)
    rows = [each for each in running["controls"] if each.startswith("row:")]
    for letter, custom_id in zip("ABCDEFGHIJ", rows, strict=False):
        await upgraded.press(running["to_move"], board, custom_id)
        assert f"{letter}1" in labels(board)


async def test_the_match_being_placed(upgraded):
    drafts = "SELECT fleet FROM players WHERE match_id = 11 ORDER BY seat"
    for name in SEATS:
        await upgraded.press(name, upgraded.old_dm(name), "ready:11:0")
    assert upgraded.sql(drafts) == recorded(drafts)
    assert "A1" in labels(upgraded.board(11))
    await play_out(upgraded, 11)
    assert outcome(upgraded, 11) == ("fleet_sunk", 0)


async def test_the_open_challenge(upgraded):
    world = upgraded.world
    await upgraded.press("bob", upgraded.board(12), "accept:12")
    for member in (world.carol, world.bob):
        await world.click(member, world.dm(member), "Ready")
    await play_out(upgraded, 12, ["carol", "bob"])
    assert outcome(upgraded, 12)[0] == "fleet_sunk"


async def test_a_stored_clock_still_runs_out(upgraded):
    endings = "SELECT id, winner FROM matches WHERE id IN (5, 6, 10) AND ending IS NOT NULL"
    await upgraded.world.skip(hours=23)
    assert upgraded.sql(endings) == []
    await upgraded.world.skip(hours=2)
    await upgraded.world.wait(30)
    assert upgraded.sql("SELECT sum(had_overtime) FROM players WHERE match_id IN (5, 6)") == [(2,)]
    await upgraded.world.skip(hours=24, minutes=1)
    await upgraded.world.wait(30)
    assert sorted(upgraded.sql(endings)) == [(5, 1), (6, 0)]
