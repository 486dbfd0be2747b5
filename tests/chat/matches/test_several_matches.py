"""A member with several matches in a channel fires only in the one that they expect."""

import pytest

from bot.game.matches.stages import Stage
from tests.chat.world import labels, private, text

SOLO, LIVE = 1, 2


async def fired_by(world, member, *match_ids):
    found = [await world.match(each) for each in match_ids]
    return [match.game.fired_by(match.seat_of(member.id).number) for match in found]


async def alice_on_turn_beside_a_solo(world, **options):
    await world.started_solo(level="cadet")
    first, _ = await world.started(**options)
    if first is world.bob:
        await world.miss()


@pytest.mark.parametrize("meanwhile", ["solo", "slow"])
async def test_neither_the_ai_nor_a_slow_match_keeps_a_challenge_from_being_accepted(
    world, meanwhile
):
    waiting = (await world.slash(world.alice, "challenge")).response
    await (world.started_solo() if meanwhile == "solo" else world.started(pace="slow"))
    await world.click(world.bob, waiting, "Accept")
    assert (await world.match(1)).stage is Stage.PLACING
    assert (await world.match(2)).stage is Stage.FIRING


async def test_fire_stays_in_the_match_being_played_until_the_new_one_has_a_fleet(world):
    waiting = (await world.slash(world.alice, "challenge")).response
    await world.started_solo(level="cadet")
    await world.click(world.bob, waiting, "Accept")
    await world.slash(world.alice, "fire", cell="A1")
    assert await fired_by(world, world.alice, 2) == [1]


async def test_fire_asks_while_both_are_in_play_and_the_answer_fires_once(world):
    await alice_on_turn_beside_a_solo(world)
    question = (await world.slash(world.alice, "fire", cell="j-9")).response
    assert "In which match do you mean **J9**?" in text(question)
    assert labels(question) == ["1. bob", "2. Cadet"]
    assert await fired_by(world, world.alice, SOLO, LIVE) == [0, 0]
    await world.click(world.alice, question, "1. bob")
    assert await fired_by(world, world.alice, SOLO, LIVE) == [0, 1]
    assert world.notes(world.alice) == []


async def test_a_question_answered_after_its_match_has_moved_fires_nothing(world):
    await alice_on_turn_beside_a_solo(world)
    question = (await world.slash(world.alice, "fire", cell="J9")).response
    await world.carol.send(world.channel, "chatter")
    old = next(c for c in question.components[0]["components"] if c["label"] == "1. bob")
    await world.miss()
    await world.miss()
    await world.press_id(world.alice, await world.board(), old["custom_id"])
    assert await fired_by(world, world.alice, SOLO, LIVE) == [0, 1]


async def test_a_solo_put_aside_takes_no_shot_meant_for_a_live_match_even_out_of_turn(world):
    await alice_on_turn_beside_a_solo(world)
    await world.skip(seconds=90)
    _, cell = await world.next_shot(hit=False)
    await world.slash(world.alice, "fire", cell=str(cell))
    assert "turn" in private(await world.slash(world.alice, "fire", cell="J10"))
    assert await fired_by(world, world.alice, SOLO, LIVE) == [0, 1]


async def test_a_shot_typed_as_one_match_ends_does_not_land_in_another(world):
    await alice_on_turn_beside_a_solo(world)
    await world.skip(seconds=90)
    await world.resign(world.bob)
    await world.restart()
    question = (await world.slash(world.alice, "fire", cell="B2")).response
    assert "Your other match is over" in text(question)
    assert await fired_by(world, world.alice, SOLO) == [0]
    await world.click(world.alice, question, "1. Cadet")
    await world.slash(world.alice, "fire", cell="B3")
    assert await fired_by(world, world.alice, SOLO) == [2]


@pytest.mark.parametrize(
    ("command", "answer"),
    [("hint", "Hint: fire at"), ("resign", "alice vs 🟠 bob"), ("board", None)],
)
async def test_the_other_commands_ask_too(world, command, answer):
    await alice_on_turn_beside_a_solo(world)
    question = (await world.slash(world.alice, command)).response
    assert question.ephemeral
    result = await world.click(world.alice, question, "1. bob")
    if answer:
        assert answer in private(result)
    else:
        assert result.response.id == (await world.board(LIVE)).id


async def test_a_button_fires_in_its_own_match_whichever_is_lowest(world):
    await alice_on_turn_beside_a_solo(world)
    await world.tap(world.alice, "C3", await world.board(SOLO))
    assert await fired_by(world, world.alice, SOLO, LIVE) == [1, 0]


async def test_board_offers_the_matches_that_it_did_not_bring(world):
    await alice_on_turn_beside_a_solo(world)
    await world.skip(seconds=90)
    shown = await world.slash(world.alice, "board")
    assert shown.response.id == (await world.board(LIVE)).id
    await world.click(world.alice, shown.followups[-1], "1. Cadet")
    assert world.public_messages()[-1].id == (await world.board(SOLO)).id


async def test_a_second_solo_is_refused_with_a_way_to_the_first(world):
    await world.started_solo()
    await world.carol.send(world.channel, "chatter")
    refusal = (await world.slash(world.alice, "solo")).response
    assert "already playing the AI" in text(refusal)
    await world.click(world.alice, refusal, "Show the board")
    assert world.public_messages()[-1].id == (await world.board()).id
