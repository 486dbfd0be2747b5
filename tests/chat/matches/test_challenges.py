import pytest

from bot.game.matches.stages import Ending, Stage
from bot.service.matches.starting import MAX_RUNNING_MATCHES
from tests.chat.world import labels, private, text


def pinged(world):
    """Whom each request so far was allowed to ping."""
    bodies = [
        request.json.get("data", request.json)
        for request in world.env.http_requests
        if isinstance(request.json, dict)
    ]
    allowed = [body["allowed_mentions"] for body in bodies if body and "allowed_mentions" in body]
    assert all(mentions["parse"] == [] for mentions in allowed)
    return [int(user) for mentions in allowed for user in mentions.get("users", [])]


async def test_a_brisk_match_pings_only_for_the_challenge_and_the_start_of_firing(world):
    await world.under_way()
    await world.resign(world.alice)
    assert pinged(world) == [world.bob.id, world.alice.id, world.bob.id]


async def test_each_button_is_for_one_member(world):
    challenge = (await world.slash(world.alice, "challenge", opponent=world.bob)).response
    for member, label, cause in [
        (world.alice, "Accept", "your own challenge"),
        (world.carol, "Accept", f"for {world.shown(world.bob)}"),
        (world.carol, "Decline", "Only the member who was challenged"),
        (world.bob, "Cancel", "Only the challenger"),
    ]:
        assert cause in private(await world.click(member, challenge, label))
    assert (await world.match()).stage is Stage.CHALLENGE


@pytest.mark.parametrize(
    ("who", "label", "ending"),
    [("bob", "Decline", Ending.DECLINED), ("alice", "Cancel", Ending.CANCELLED)],
)
async def test_a_closed_challenge_shrinks_to_a_line(world, who, label, ending):
    challenge = (await world.slash(world.alice, "challenge", opponent=world.bob)).response
    await world.click(getattr(world, who), challenge, label)
    assert (await world.match()).ending is ending
    assert ending.value in challenge.content
    assert not challenge.embeds
    assert not challenge.components


async def test_an_open_challenge_goes_to_the_first_to_accept(world):
    challenge = (await world.slash(world.alice, "challenge")).response
    assert labels(challenge) == ["Accept", "Cancel"]
    assert "Rated, unless" in text(challenge)
    await world.click(world.carol, challenge, "Accept")
    late = await world.press_id(world.bob, challenge, f"accept:{await world.ref()}")
    assert "already been accepted" in private(late)
    assert (await world.match()).members == {0: world.alice.id, 1: world.carol.id}


async def test_who_can_be_challenged(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    assert "yourself" in private(await world.slash(world.alice, "challenge", opponent=world.alice))
    assert "Other bots" in private(await world.slash(world.alice, "challenge", opponent=robot))
    assert "`/solo`" in private(await world.alice.user.slash("challenge"))
    assert world.sql("SELECT * FROM matches") == []

    await world.slash(world.alice, "challenge", opponent=world.bot_user)
    assert (await world.match()).ai.level == "captain"


async def test_an_unanswered_challenge_blocks_nobody_but_a_live_match_blocks_another(world):
    waiting = (await world.slash(world.carol, "challenge", opponent=world.alice)).response
    await world.accepted()
    assert "You are already playing" in private(await world.click(world.alice, waiting, "Accept"))
    assert "You are already playing" in private(await world.slash(world.bob, "challenge"))
    assert not (await world.slash(world.alice, "solo")).ephemeral


async def test_a_member_plays_at_most_ten_matches_of_a_kind(world):
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(MAX_RUNNING_MATCHES)]
    for channel in channels:
        await world.slash(world.alice, "solo", channel)
    assert "already in 10 matches" in private(await world.slash(world.alice, "solo"))
    await world.accepted()
    assert (await world.match()).stage is Stage.PLACING


async def test_a_rematch_keeps_the_terms_and_both_pressing_starts_it(world):
    await world.under_way(rules="sea-battle-8", pace="slow", hints="none")
    finished = await world.board()
    await world.resign(world.alice)

    assert "someone else's" in private(await world.click(world.carol, finished, "Rematch"))
    await world.click(world.alice, finished, "Rematch")
    assert "already asked" in private(await world.click(world.alice, finished, "Rematch"))
    await world.click(world.bob, finished, "Rematch")

    match = await world.match()
    assert (match.id, match.stage) == (2, Stage.PLACING)
    assert (match.terms.rules.name, match.terms.pace, match.terms.hints) == (
        "sea-battle-8",
        "slow",
        "none",
    )
    assert len(world.public_messages()) == 2


async def test_a_solo_rematch_starts_at_once(world):
    await world.started_solo(level="cadet")
    finished = await world.board()
    await world.resign(world.alice)
    await world.click(world.alice, finished, "Rematch")
    match = await world.match()
    assert (match.id, match.ai.level, match.stage) == (2, "cadet", Stage.PLACING)


async def test_the_challenge_says_when_repeated_wins_have_stopped_counting(world):
    for _ in range(3):
        await world.under_way()
        await world.resign(world.bob)
    challenge = await world.slash(world.bob, "challenge", opponent=world.alice)
    assert "Unrated: only 3 wins a day" in text(challenge.response)


async def test_challenging_again_and_again_pings_once(world):
    other_channel = world.guild.create_text_channel("other")
    for label, by in [("Cancel", world.alice), ("Decline", world.bob), ("Cancel", world.alice)]:
        challenge = (await world.slash(world.alice, "challenge", opponent=world.bob)).response
        again = await world.slash(world.alice, "challenge", other_channel, opponent=world.bob)
        assert "already challenged" in private(again)
        await world.click(by, challenge, label)
    assert pinged(world) == [world.bob.id]
    await world.skip(minutes=31)
    await world.slash(world.alice, "challenge", opponent=world.bob)
    assert pinged(world) == [world.bob.id] * 2


async def test_only_a_few_challenges_wait_at_once(world):
    for pace in ("blitz", "relaxed", "slow"):
        assert not (await world.slash(world.alice, "challenge", pace=pace)).ephemeral
    assert "3 challenges waiting" in private(await world.slash(world.alice, "challenge"))


async def test_a_member_can_turn_off_a_challenges_ping_or_challenges(world):
    panel = (await world.slash(world.bob, "preferences")).response
    await world.click(world.bob, panel, "Turn pings off")
    assert not (await world.slash(world.alice, "challenge", opponent=world.bob)).ephemeral
    assert pinged(world) == []
    await world.click(world.bob, panel, "Turn challenges off")
    refusal = private(await world.slash(world.carol, "challenge", opponent=world.bob))
    assert "bob has turned challenges off" in refusal


async def test_a_challenge_that_could_not_be_accepted_is_refused(world):
    await world.accepted()
    refusal = private(await world.slash(world.carol, "challenge", opponent=world.bob))
    assert "bob is already playing" in refusal


async def test_a_control_from_before_a_restore_does_not_reach_the_match_with_its_number(world):
    old = (await world.slash(world.alice, "challenge")).response
    for table in ("players", "matches", "sqlite_sequence"):
        world.sql(f"DELETE FROM {table}")
    await world.slash(world.carol, "challenge")
    assert (await world.match()).id == 1
    assert "no longer exists" in private(await world.click(world.bob, old, "Accept"))
    assert "no longer exists" in private(await world.press_id(world.bob, old, "accept:1"))
    assert (await world.match()).stage is Stage.CHALLENGE


@pytest.mark.parametrize("opponents", [["bob"], [None] * 3], ids=["to one member", "in all"])
async def test_a_challenge_whose_message_is_gone_can_still_be_cancelled(world, opponents):
    options = {"opponent": world.bob} if opponents[0] else {}
    for pace in ("blitz", "relaxed", "slow")[: len(opponents)]:
        challenge = (await world.slash(world.alice, "challenge", pace=pace, **options)).response
        world.simulator.delete_message(world.channel.id, challenge.id)
    refusal = (await world.slash(world.alice, "challenge", **options)).response
    (cancel,) = labels(refusal)
    assert "cancelled" in private(await world.click(world.alice, refusal, cancel))
    assert (await world.match(1)).ending is Ending.CANCELLED
    assert "Accept" in labels((await world.slash(world.alice, "challenge", **options)).response)


async def test_a_challenge_cancelled_from_a_refusal_is_closed_in_public_too(world):
    challenge = (await world.slash(world.alice, "challenge", opponent=world.bob)).response
    refusal = (
        await world.slash(world.alice, "challenge", opponent=world.bob, pace="slow")
    ).response
    await world.click(world.alice, refusal, "Cancel it")
    assert [message.id for message in world.public_messages()] == [challenge.id]
    assert "cancelled" in text(await world.board())


async def test_a_challenged_member_who_is_erased_has_declined(world):
    await world.slash(world.alice, "challenge", opponent=world.bob)
    offer = (await world.slash(world.bob, "forget-me")).response
    question = (await world.click(world.bob, offer, "Erase my data")).response
    await world.click(world.bob, question, "Yes, erase everything")
    assert "A former player declined" in text(await world.board())


async def test_a_late_press_on_what_has_become_the_signpost_leaves_it_standing(world):
    admin = world.join("admin", manage_guild=True)
    await world.click(admin, (await world.slash(admin, "settings")).response, "Turn threads on")
    await world.started()
    signpost = world.public_messages()[0]
    await world.press_id(world.alice, signpost, f"place:{await world.ref()}")
    assert signpost.id in [message.id for message in world.public_messages()]
