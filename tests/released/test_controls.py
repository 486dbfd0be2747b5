"""The buttons that the release put on a match and on its placement panel still do their jobs."""

from typing import NamedTuple

import pytest

from tests.chat.world import text
from tests.released.playing import click
from tests.released.upgraded import answer

FLEET = "A1 across; B1 across; C1 across; D1 across; E1 across"


class Press(NamedTuple):
    """With no `stores`, a row that the press must bring about, it must show a screen."""

    custom_id: str
    stores: str | None = None
    choice: str | None = None
    typed: str | None = None


def drafted(start):
    return f"players WHERE match_id = 11 AND seat = 0 AND fleet LIKE '{start}%'"


# Who presses, and where: on a match's message, or in their DMs.
VISITS = {
    "accept": ("bob", 12, [Press("accept:12", "players WHERE match_id = 12 AND user_id = {bob}")]),
    "cancel": ("carol", 12, [Press("cancel:12", "matches WHERE id = 12 AND stage != 'challenge'")]),
    "afterwards": ("alice", 4, [
        Press("review:4", "reviews WHERE match_id = 4"),
        Press("replay:4"),
    ]),
    "before firing": ("alice", 11, [Press("place:11"), Press("resign:11:0")]),
    "placing": ("alice", "dm", [
        Press("pick_ship:11", choice="1"),
        Press("move_ship:11:0:-1:0", drafted("B9v")),
        Press("move_ship:11:0:0:1", drafted("B10v")),
        Press("rotate_ship:11:2", drafted("B10v G2> __v")),
        Press("type_fleet:11:0"),
        Press("fleet_form:11:0", drafted("A1> B1>"), typed=FLEET),
        Press("save_fleet:11:0", "saved_fleets WHERE user_id = {alice} AND fleet LIKE 'A1> B1>%'"),
        Press("shuffle:11:0", "players WHERE match_id = 11 AND draft_number = 5"),
        Press("load_fleet:11:0", drafted("A1> B1> C1>")),
        Press("ready:11:6", "players WHERE match_id = 11 AND ready"),
    ]),
    "firing": ("alice", 5, [
        Press("row:5:9:3"),
        Press("my_fleet:5:9"),
        Press("hint:5:9", "players WHERE match_id = 5 AND hints_used = 1"),
        Press("resign:5:9"),
        Press("fire:5:9:B2", "shots WHERE match_id = 5 AND number = 10 AND cell = 'B2'"),
    ]),
}  # fmt: skip


def is_screen(result):
    """A refusal is a private line of words and nothing more."""
    if result.modal:
        return True
    shown = answer(result)
    return bool(shown.components or shown.embeds or shown.attachments)


@pytest.mark.parametrize("visit", VISITS)
async def test_released_ids_do_their_jobs(upgraded, visit):
    name, where, presses = VISITS[visit]
    ids = {name: member.id for name, member in upgraded.members.items()}
    for custom_id, stores, choice, typed in presses:
        message = upgraded.old_dm(name) if where == "dm" else upgraded.board(where)
        query = stores and f"SELECT 1 FROM {stores.format(**ids)}"
        assert not (query and upgraded.sql(query)), f"{custom_id} has nothing left to do"
        result = await upgraded.press(name, message, custom_id, choice=choice, typed=typed)
        did_its_job = upgraded.sql(query) if query else is_screen(result)
        assert did_its_job, f"{custom_id}: {text(answer(result))}"


async def test_decline(upgraded):
    """The record has no challenge to a named member, so this one is new."""
    world = upgraded.world
    challenge = await world.slash(upgraded.members["admin"], "challenge", opponent=world.bob)
    upgraded.sql("UPDATE matches SET token = NULL")  # As the release would have stored it.
    await upgraded.press("bob", answer(challenge), "decline:13")
    assert upgraded.sql("SELECT 1 FROM matches WHERE id = 13 AND stage = 'challenge'") == []


async def test_rematch(upgraded):
    # A challenge that could not be accepted is refused, and she is playing in that channel.
    question = answer(await upgraded.world.slash(upgraded.members["alice"], "resign"))
    await click(upgraded, "alice", question, "Yes, resign")
    await upgraded.press("alice", upgraded.board(4), "rematch:4")
    assert upgraded.sql("SELECT 1 FROM matches WHERE rematch_of = 4")


async def test_an_id_that_was_never_released_would_not_pass_for_one(upgraded):
    assert not is_screen(await upgraded.press("alice", upgraded.old_message(), "scuttle:5"))
