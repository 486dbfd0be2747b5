"""What e766009 left under way is played to its end, and what it had posted is not posted again."""

from datetime import UTC, datetime

import pytest

from tests.chat.world import labels, text
from tests.released.playing import (
    click,
    fire_by_a_recorded_button,
    names_in,
    outcome,
    shots_in,
    tap_to_the_end,
)
from tests.released.record import E766009
from tests.released.upgraded import answer

FACTS = E766009.facts
RUNNING = {running["match"]: running for running in FACTS["running"]}
FRIENDS, SWISS = FACTS["friends"], FACTS["tournament"]
JOIN, LEAVE, PAGES, MANAGE = SWISS["controls"]
EVERY_BOARD = {each["match"]: each for each in (*RUNNING.values(), FRIENDS, SWISS["running"])}


@pytest.fixture
def release():
    return E766009


def running_in_the_swiss(upgraded):
    query = "SELECT id FROM matches WHERE origin = 'tournament' AND ending IS NULL ORDER BY id"
    return [match_id for (match_id,) in upgraded.sql(query)]


def holders_of_the_role(upgraded):
    members = upgraded.world.env.backend.get_guild(upgraded.world.guild.id).members
    role_id = upgraded.champions_role.id
    return [name for name, m in upgraded.members.items() if role_id in members[m.id].role_ids]


async def get_ready(upgraded, match_id):
    for name in names_in(upgraded, match_id):
        panel = answer(await click(upgraded, name, upgraded.board_now(match_id), "Place fleet"))
        await click(upgraded, name, panel, "Ready")


async def pass_until(world, *day):
    await world.skip(seconds=(datetime(*day, tzinfo=UTC) - world.env.now()).total_seconds())
    await world.wait(70)


# The release ends them after this many shots in all.
@pytest.mark.parametrize(
    ("match_id", "winner", "shots"),
    [(12, "alice", 40), (13, "bob", 30), (14, "bob", 27), (15, "alice", 39)],
)
async def test_a_match_between_members(upgraded, match_id, winner, shots):
    await fire_by_a_recorded_button(upgraded, RUNNING[match_id])
    await tap_to_the_end(upgraded, match_id, winner)
    assert len(shots_in(upgraded, match_id)) == shots
    assert upgraded.board_now(match_id).id == upgraded.board(match_id).id


async def test_the_match_against_the_ai(upgraded):
    sealed = (
        "SELECT level, ai_seed, salt, fleet FROM matches JOIN players ON match_id = id "
        "WHERE id = 16 AND seat = 1"
    )
    await fire_by_a_recorded_button(upgraded, RUNNING[16])
    assert [seat for seat, _ in shots_in(upgraded, 16)[9:]] == [0, 1]
    await tap_to_the_end(upgraded, 16, "alice")
    assert upgraded.sql(sealed) == E766009.recorded(sealed)


async def test_the_match_between_friends_needs_only_answers(upgraded):
    world, channel = upgraded.world, upgraded.channels["friends"]
    await fire_by_a_recorded_button(upgraded, FRIENDS)
    await tap_to_the_end(upgraded, 17, "bob")
    await world.wait(6)

    assert [post.id for post in world.public_messages(channel)] == [upgraded.board_now(17).id]
    assert not [call for call in world.env.http_requests if f"/channels/{channel.id}" in call.path]
    score = await upgraded.members["bob"].slash(channel, "stats")
    assert "alice:** 1 won, 0 lost" in text(answer(score))


@pytest.mark.parametrize("match_id", EVERY_BOARD)
async def test_the_other_recorded_buttons_of_a_board(upgraded, match_id):
    running = EVERY_BOARD[match_id]

    async def press(name):
        custom_id = next(each for each in running["controls"] if each.startswith(name))
        return await upgraded.press(running["to_move"], upgraded.board_now(match_id), custom_id)

    rows = [each for each in running["controls"] if each.startswith("row:")]
    for letter, custom_id in zip("ABCDEFGHIJ", rows, strict=True):
        await press(custom_id)
        assert f"{letter}10" in labels(upgraded.board_now(match_id))
    assert answer(await press("my_fleet:")).attachments
    if running is not SWISS["running"]:
        assert answer(await press("hint:")).attachments
        assert upgraded.sql("SELECT sum(hints_used) FROM players") == [(1,)]
    question = answer(await press("resign:"))
    await click(upgraded, running["to_move"], question, labels(question)[0])
    other = 1 - names_in(upgraded, match_id).index(running["to_move"])
    # Before a shot is fired, to concede is a loss only in the tournament.
    assert outcome(upgraded, match_id) == ("resigned", other if running["shots"] else None)


async def test_a_friend_refreshes_the_board_and_claims_a_win_once_time_is_up(upgraded):
    claim, refresh = FRIENDS["controls"][-2:]
    await upgraded.press("alice", upgraded.board(17), refresh)
    assert "A2" in labels(upgraded.board_now(17))
    await upgraded.press("alice", upgraded.board_now(17), claim)
    assert outcome(upgraded, 17) == (None, None)
    await upgraded.world.skip(hours=49)
    await upgraded.press("alice", upgraded.board_now(17), claim)
    assert outcome(upgraded, 17)[1] == 0


async def test_the_match_being_placed(upgraded):
    drafts = "SELECT fleet FROM players WHERE match_id = 18 ORDER BY seat"
    for name in ("alice", "bob"):
        await upgraded.press(name, upgraded.old_dm(name), "ready:18-c516599f:0")
    assert upgraded.sql(drafts) == E766009.recorded(drafts)
    await tap_to_the_end(upgraded, 18, "bob")


async def test_the_open_challenge(upgraded):
    await upgraded.press("emil", upgraded.board(19), "accept:19-6e1bda93")
    await get_ready(upgraded, 19)
    await tap_to_the_end(upgraded, 19, "emil")


async def test_the_swiss_is_played_to_its_champion(upgraded):
    world = upgraded.world
    await fire_by_a_recorded_button(upgraded, SWISS["running"])
    await tap_to_the_end(upgraded, 10, "bob")
    for name in names_in(upgraded, 11):
        await upgraded.press(name, upgraded.old_dm(name), "ready:11-91ffbd5c:0")
    await tap_to_the_end(upgraded, 11, "player3")
    await world.wait(12)
    for match_id, winner in ((10, "bob"), (11, "player3")):
        assert f"{winner} **wins!**" in text(upgraded.signposts[match_id])

    # Nobody meets twice, and nobody has a second bye.
    last_round = {frozenset(names_in(upgraded, m)): m for m in running_in_the_swiss(upgraded)}
    assert set(last_round) == {frozenset(("bob", "player4")), frozenset(("alice", "carol"))}
    for pair, match_id in last_round.items():
        await get_ready(upgraded, match_id)
        await tap_to_the_end(upgraded, match_id, min(pair))
    await world.restart(down_for=60)
    await world.wait(70)

    assert running_in_the_swiss(upgraded) == []
    bob = upgraded.members["bob"].mention
    assert len([post for post in upgraded.posts("games") if "champion" in post]) == 1
    assert "champion" in upgraded.posts("games")[-1]
    assert bob in upgraded.posts("games")[-1]
    assert "champion" in text(upgraded.tournament)
    (announcement,) = upgraded.posts("news")
    assert "**bob** won a tournament of 5 players" in announcement
    assert holders_of_the_role(upgraded) == ["bob"]


async def test_the_recorded_buttons_of_the_swiss(upgraded):
    async def press(name, custom_id):
        return answer(await upgraded.press(name, upgraded.tournament, custom_id))

    def carols_status():
        query = "SELECT status FROM entrants WHERE user_id = ? AND seed = 4"
        return upgraded.sql(query, upgraded.members["carol"].id)[0][0]

    page = text(await press("emil", PAGES))
    assert all(name in page for name in ("alice", "bob", "carol", "player3", "player4"))
    question = await press("carol", LEAVE)
    await click(upgraded, "carol", question, labels(question)[0])
    assert carols_status() != "in"
    await press("carol", JOIN)
    assert carols_status() == "in"

    assert not (await press("alice", MANAGE)).components
    panel = await press("olga", MANAGE)
    await click(upgraded, "olga", panel, "Cancel tournament")
    await click(upgraded, "olga", panel, labels(panel)[0])
    await upgraded.world.wait(12)
    assert running_in_the_swiss(upgraded) == []


async def test_the_upgrade_itself_posts_nothing_and_moves_no_role(upgraded):
    await upgraded.world.wait(70)
    assert upgraded.posts() == []
    assert holders_of_the_role(upgraded) == ["alice"]


async def test_the_posted_replay_is_pointed_to_and_not_posted_again(upgraded):
    pointer = answer(await upgraded.press("bob", upgraded.board(3), "replay:3-343e29b6"))
    assert pointer.ephemeral
    assert str(upgraded.replay.id) in text(pointer)
    assert upgraded.posts("games") == []


async def test_the_shared_result_is_not_shared_again(upgraded):
    refusal = answer(await upgraded.press("dora", upgraded.board(1), "daily_share:2026-01-01"))
    assert refusal.ephemeral
    assert upgraded.posts("games") == []


async def test_the_owed_announcements_are_each_made_once_when_due(upgraded):
    world = upgraded.world
    await pass_until(world, 2026, 1, 2)
    (daily,) = upgraded.posts("news")
    assert "dora" in daily
    assert "95" in daily
    await world.restart(down_for=60)
    await pass_until(world, 2026, 2, 1)
    (month,) = (post for post in upgraded.posts("news")[1:] if "January" in post)
    assert "alice" in month
    assert upgraded.posts("news").count(daily) == 1


async def test_a_chosen_language_and_text_boards_hold(upgraded):
    shown = answer(await upgraded.world.slash(upgraded.members["dora"], "assistant"))
    assert "Versenkt" in labels(shown)
    assert not shown.attachments
