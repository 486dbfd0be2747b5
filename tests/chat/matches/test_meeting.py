"""Members who want a game find each other."""

import discord
import pytest

from bot.game.matches.stages import Ending, Stage
from tests.chat.matches.test_challenges import pinged
from tests.chat.world import labels, private, text


def stages(world):
    return [stage for (stage,) in world.sql("SELECT stage FROM matches ORDER BY id")]


def roles_pinged(world):
    bodies = [
        r.json.get("data", r.json) for r in world.env.http_requests if isinstance(r.json, dict)
    ]
    allowed = [body.get("allowed_mentions") or {} for body in bodies if body]
    return [int(role) for mentions in allowed for role in mentions.get("roles", [])]


async def choose_role(world, role, **permissions):
    admin = world.join("admin", manage_guild=True, **permissions)
    page = (await world.slash(admin, "settings")).response
    await world.click(admin, page, "Announcements")
    await world.choose(admin, page, "Role for open challenges", role)
    return text(page)


@pytest.mark.parametrize(
    ("first", "second"),
    [(None, None), ("bob", "alice"), (None, "alice"), ("bob", None)],
    ids=["both open", "crossed", "an open one's challenger", "the invited asks anyone"],
)
async def test_a_challenge_that_fits_a_waiting_one_accepts_it(world, first, second):
    for member, opponent in [(world.alice, first), (world.bob, second)]:
        named = {"opponent": getattr(world, opponent)} if opponent else {}
        await world.slash(member, "challenge", **named)
    assert stages(world) == ["placing"]
    assert (await world.match()).members == {0: world.alice.id, 1: world.bob.id}
    (board,) = world.public_messages()
    assert "Place fleet" in labels(board)
    assert pinged(world)[-1] == world.alice.id
    assert all("Ready" in labels(world.dm(member)) for member in (world.alice, world.bob))


async def test_nobody_is_given_an_opponent_whom_they_did_not_ask_for(world):
    await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.slash(world.carol, "challenge")
    await world.slash(world.alice, "challenge", world.guild.create_text_channel("other"))
    await world.slash(world.bob, "challenge", opponent=world.join("dave"))
    assert stages(world) == ["challenge"] * 4


async def test_a_challenge_on_other_terms_is_pointed_out_and_is_a_press_away(world):
    await world.slash(world.alice, "challenge", rules="salvo")
    (note,) = (await world.slash(world.bob, "challenge")).followups
    assert note.ephemeral
    assert "**alice**" in text(note)
    assert "Salvo" in text(note)
    await world.click(world.bob, note, "Accept")
    assert stages(world) == ["placing", "over"]
    assert world.public_messages()[-1].id == (await world.board(1)).id
    assert not any("Accept" in labels(message) for message in world.public_messages())


async def test_a_second_identical_challenge_replaces_the_first(world):
    await world.slash(world.alice, "challenge")
    await world.skip(minutes=9)
    again = (await world.slash(world.alice, "challenge")).response
    assert [message.id for message in world.public_messages()] == [again.id]
    await world.skip(minutes=9)
    await world.click(world.bob, again, "Accept")
    assert stages(world) == ["placing"]


async def test_board_brings_your_own_challenge_down(world):
    await world.slash(world.alice, "challenge")
    await world.carol.send(world.channel, "chatter")
    await world.slash(world.alice, "board")
    _chatter, challenge = world.public_messages()
    await world.click(world.bob, challenge, "Accept")
    assert stages(world) == ["placing"]


async def test_help_says_that_the_opponent_can_be_left_out(world):
    assert "Leave the opponent out" in private(await world.slash(world.alice, "help"))


async def test_matches_lists_open_challenges_first_and_accepts_one_from_another_channel(world):
    await world.slash(world.join("dave"), "solo")
    other = world.guild.create_text_channel("other")
    await world.slash(world.alice, "challenge", other)
    await world.slash(world.alice, "challenge", opponent=world.carol)
    assert labels((await world.slash(world.alice, "matches")).response)[:2] == [
        "Cancel 1",
        "Cancel 2",
    ]
    listing = (await world.slash(world.bob, "matches")).response
    assert text(listing).index("**alice**") < text(listing).index("dave vs")
    assert "carol" not in text(listing)

    await world.click(world.bob, listing, "Accept")
    assert other.mention in text(listing)
    assert (await world.match(2)).members == {0: world.alice.id, 1: world.bob.id}
    (board,) = world.public_messages(other)
    assert "Place fleet" in labels(board)
    assert pinged(world)[-1] == world.alice.id


async def test_a_challenge_out_of_sight_is_neither_listed_nor_accepted(world):
    hidden = {world.bob: discord.PermissionOverwrite(view_channel=False)}
    staff = world.guild.create_text_channel("staff", overwrites=hidden)
    await world.slash(world.alice, "challenge", staff)
    listing = (await world.slash(world.bob, "matches")).response
    assert "alice" not in text(listing)
    pressed = await world.press_id(world.bob, listing, f"accept:{await world.ref()}")
    assert "can't see" in private(pressed)
    assert stages(world) == ["challenge"]


async def test_a_match_closes_its_players_other_live_challenges_in_every_channel(world):
    other = world.guild.create_text_channel("other")
    live = (await world.slash(world.alice, "challenge", other)).response
    blitz = (await world.slash(world.bob, "challenge", pace="blitz")).response
    slow = (await world.slash(world.alice, "challenge", pace="slow")).response
    await world.accepted()
    for closed in (live, blitz):
        assert "Another match began first" in text(closed)
        assert not labels(closed)
    assert "Accept" in labels(slow)
    late = await world.press_id(world.carol, live, f"accept:{await world.ref(1)}")
    assert late.ephemeral
    assert (await world.match(1)).ending is Ending.CHALLENGER_BUSY


@pytest.mark.parametrize("threads", [False, True], ids=["in the channel", "in a thread"])
async def test_the_challenger_of_an_old_challenge_is_told_at_the_bottom(world, threads):
    if threads:
        admin = world.join("admin", manage_guild=True)
        await world.click(admin, (await world.slash(admin, "settings")).response, "Turn threads on")
    challenge = (await world.slash(world.alice, "challenge")).response
    await world.skip(minutes=5)
    await world.carol.send(world.channel, "chatter")
    await world.click(world.bob, challenge, "Accept")
    above, _chatter, below, *_threads_notice = world.public_messages()
    assert not labels(above)
    assert pinged(world)[0] == world.alice.id
    board = await world.board()
    assert "Place fleet" in labels(board)
    if threads:
        assert world.channel.threads[0].mention in text(below)
    else:
        assert below.id == board.id


async def test_every_ping_and_ready_note_leads_to_the_board(world):
    first, second = await world.started(pace="slow")
    for member in (first, second):
        glimpse = await world.click(member, world.dm(member), "Show the board")
        assert f"/{world.channel.id}/{(await world.board()).id})" in text(glimpse.response)
    await world.miss()
    await world.wait(6)
    await world.carol.send(world.channel, "chatter")
    ping = next(m for m in world.public_messages() if "Show the board" in labels(m))
    assert "someone else's" in private(await world.click(world.carol, ping, "Show the board"))
    await world.click(second, ping, "Show the board")
    assert (await world.board()).id == ping.id
    await world.miss()
    await world.wait(6)
    assert (await world.board()).id == ping.id
    assert (await world.match()).move == 2


async def test_an_open_challenge_pings_the_chosen_role_once_in_half_an_hour_a_channel(world):
    role = world.guild.create_role("sailors", mentionable=True)
    other = world.guild.create_text_channel("other")
    await world.slash(world.alice, "challenge", pace="slow")
    assert "sailors" in await choose_role(world, role)
    await world.slash(world.alice, "challenge", opponent=world.bob)
    assert roles_pinged(world) == []

    posted = (await world.slash(world.bob, "challenge", rules="salvo")).response
    assert posted.content.startswith(role.mention)
    await world.restart()
    await world.skip(minutes=29)
    await world.slash(world.carol, "challenge")
    assert roles_pinged(world) == [role.id]
    await world.slash(world.bob, "challenge", other)
    await world.skip(minutes=2)
    await world.slash(world.bob, "challenge", rules="salvo")
    assert roles_pinged(world) == [role.id] * 3


async def test_a_role_that_the_admin_could_not_ping_is_refused(world):
    role = world.guild.create_role("staff", mentionable=False)
    assert "can't be pinged" in await choose_role(world, role)
    await world.slash(world.alice, "challenge")
    assert roles_pinged(world) == []
    assert (await world.match()).stage is Stage.CHALLENGE
