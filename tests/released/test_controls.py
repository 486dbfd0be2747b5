"""Every shape of id that the release put on a button, menu or form still does its job."""

from typing import NamedTuple

import pytest

from tests.chat.world import text
from tests.released.upgraded import answer

RELEASED_NAMES = """
accept decline cancel rematch place pick_ship move_ship rotate_ship shuffle type_fleet fleet_form
save_fleet load_fleet ready row fire my_fleet hint fire_as_hinted resign confirm_resign dismiss
help leaderboard_page leaderboard_choice habits history_page history_choice history_resign review
review_overview review_mistake review_shots replay daily_row daily_fire daily_today daily_share
daily_table assist_menu assist_start assist_aim assist_row assist_answer assist_undo assist_lens
assist_copy assist_paste assist_form settings set_channels set_rules set_pace set_hints set_threads
admin_matches ask_call_off call_off admin_results ask_remove_results remove_results ask_new_season
new_season preference forget_ask forget_confirm
"""
FLEET = "A1 across; B1 across; C1 across; D1 across; E1 across"


class Press(NamedTuple):
    """With no `stores`, a row that the press must bring about, it must show a screen."""

    custom_id: str
    stores: str | None = None
    choice: str | None = None
    typed: str | None = None


def ended(match_id):
    return f"matches WHERE id = {match_id} AND ending IS NOT NULL"


def drafted(start):
    return f"players WHERE match_id = 11 AND seat = 0 AND fleet LIKE '{start}%'"


def assisted(condition):
    return f"assistant_boards WHERE {condition}"


# Who presses, and where: on a match's message, in their DMs, or on any other message.
VISITS = {
    "accept": ("bob", 12, [Press("accept:12", "players WHERE match_id = 12 AND user_id = {bob}")]),
    "cancel": ("carol", 12, [Press("cancel:12", "matches WHERE id = 12 AND stage != 'challenge'")]),
    "rematch": ("alice", 4, [
        # A challenge that could not be accepted is refused, and she is playing in that channel.
        Press("confirm_resign:10:1", "matches WHERE id = 10 AND stage = 'over'"),
        Press("rematch:4", "matches WHERE rematch_of = 4"),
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
    "private answers": ("alice", "other", [
        Press("fire_as_hinted:5:9:J10", "shots WHERE match_id = 5 AND cell = 'J10'"),
        Press("confirm_resign:5:1", ended(5) + " AND winner = 1"),
        Press("confirm_resign:11:0", ended(11) + " AND winner IS NULL"),
    ]),
    "records": ("alice", "other", [
        Press("help", choice="commands"),
        Press("help", choice="sea-battle-9"),
        Press("leaderboard_page:{alice}:rating:season-2:all:0"),
        Press("leaderboard_page:{bob}:wins:all:classic:1"),
        Press("leaderboard_choice:{alice}::season-2:all", choice="fewest_shots"),
        Press("leaderboard_choice:{alice}::all:all", choice="streak"),
        Press("leaderboard_choice:{alice}:rating::all", choice="month"),
        Press("leaderboard_choice:{alice}:rating:all:", choice="sea-battle-8"),
        Press("habits"),
        Press("habits", choice="classic"),
        Press("history_page:1"),
        Press("history_choice", choice="3"),
        Press("history_resign", choice="6"),
    ]),
    "reviews": ("alice", "other", [
        Press("review:4", "reviews WHERE match_id = 4"),
        Press("review_overview:3"),
        Press("review_mistake:3:0"),
        Press("review_shots:3:0"),
        Press("replay:4"),
    ]),
    "daily": ("bob", "other", [
        Press("daily_today"),
        Press("daily_row:2026-01-01:5:2"),
        Press("daily_fire:2026-01-01:5:C10", "attempts WHERE cells LIKE '%A5 C10'"),
    ]),
    "daily result": ("carol", "other", [Press("daily_share:2026-01-01")]),
    "assistant": ("carol", "other", [
        Press("assist_aim"),
        Press("assist_row:2"),
        Press("assist_aim:C3"),
        Press("assist_answer:4:C3:miss", assisted("position LIKE '%C3 miss%'")),
        Press("assist_undo:5", assisted("position NOT LIKE '%C3%'")),
        Press("assist_lens", assisted("lens = 'info-gain'"), choice="info-gain"),
        Press("assist_menu"),
        Press("assist_start", assisted("position LIKE 'rules: classic%'"), choice="classic"),
        Press("assist_answer:8:E5:hit:0", assisted("position LIKE '%E5 hit carrier%'")),
        Press("assist_paste"),
        Press("assist_form", assisted("position LIKE '%B2 miss%'"), typed="rules: salvo\nB2 miss"),
    ]),
    "settings": ("admin", "other", [
        Press("settings"),
        Press("set_channels", "guilds WHERE channel_ids LIKE '%{games}%'", choice="{games}"),
        Press("set_rules", "guilds WHERE rules = 'salvo'", choice="salvo"),
        Press("set_pace", "guilds WHERE pace = 'slow'", choice="slow"),
        Press("set_hints", "guilds WHERE hints = 'none'", choice="none"),
        Press("set_threads:1", "guilds WHERE threads"),
        Press("set_threads:0", "guilds WHERE NOT threads"),
        Press("admin_matches"),
        Press("admin_matches", choice="{bob}"),
        Press("ask_call_off", choice="6"),
        Press("call_off:6", ended(6)),
        Press("admin_results"),
        Press("ask_remove_results", choice="{bob}"),
        Press("remove_results:{bob}", "guilds WHERE {bob} NOT IN (SELECT user_id FROM standings)"),
        Press("ask_new_season:3"),
        Press("new_season:3", "guilds WHERE season = 3"),
    ]),
    "own data": ("carol", "other", [
        Press("preference:text_boards:0", "members WHERE NOT text_boards"),
        Press("preference:pings:0", "members WHERE NOT pings"),
        Press("forget_ask"),
        Press("forget_confirm", "guilds WHERE {carol} NOT IN (SELECT user_id FROM attempts)"),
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
    ids["games"] = upgraded.world.channel.id
    for custom_id, stores, choice, typed in presses:
        if isinstance(where, int):
            message = upgraded.board(where)
        else:
            message = upgraded.old_dm(name) if where == "dm" else upgraded.old_message()
        query = stores and f"SELECT 1 FROM {stores.format(**ids)}"
        assert not (query and upgraded.sql(query)), f"{custom_id} has nothing left to do"
        result = await upgraded.press(
            name,
            message,
            custom_id.format(**ids),
            choice=choice and choice.format(**ids),
            typed=typed,
        )
        did_its_job = upgraded.sql(query) if query else is_screen(result)
        assert did_its_job, f"{custom_id}: {text(answer(result))}"


async def test_decline(upgraded):
    """The record has no challenge to a named member, so this one is new."""
    world = upgraded.world
    challenge = await world.slash(upgraded.members["admin"], "challenge", opponent=world.bob)
    upgraded.sql("UPDATE matches SET token = NULL")  # As the release would have stored it.
    await upgraded.press("bob", answer(challenge), "decline:13")
    assert upgraded.sql("SELECT 1 FROM matches WHERE id = 13 AND stage = 'challenge'") == []


async def test_dismiss(upgraded):
    question = upgraded.old_message()
    await upgraded.press("alice", question, "dismiss")
    assert question.id not in [message.id for message in upgraded.world.channel.history()]


async def test_an_id_that_was_never_released_would_not_pass_for_one(upgraded):
    assert not is_screen(await upgraded.press("alice", upgraded.old_message(), "scuttle:5"))


def test_no_released_name_is_left_out():
    pressed = {p.custom_id.partition(":")[0] for *_, presses in VISITS.values() for p in presses}
    pressed |= {"decline", "dismiss"}
    # These two answer in words alone, which test_records.py reads.
    assert pressed | {"assist_copy", "daily_table"} == set(RELEASED_NAMES.split())
