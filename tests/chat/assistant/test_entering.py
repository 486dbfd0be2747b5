"""Enter a board, and what Paste asks."""

import pytest

from bot.game import parse_position
from tests.chat.assistant.test_assistant import copied, opened, rows_of
from tests.chat.world import controls, labels, text

ENTER = "Enter a board"
# Four wrecks of one cell, which Classic has no ship for.
GAMEPIGEON = "sunk: A1, A3, A5, A7\nmiss: J10"


async def tap(world, panel, *taps):
    for label in " ".join(taps).split():
        await world.click(world.alice, panel, label)


async def first_panel(world):
    return (await world.slash(world.alice, "assistant")).response


async def in_form(world, panel, label):
    shown = await world.click(world.alice, panel, label)
    return shown.modal["components"][0]["component"].get("value") or ""


def menus(panel):
    return [control for control in controls(panel) if "options" in control]


async def answer(world, panel, name, meaning):
    (menu,) = (m for m in menus(panel) if m["options"][0]["value"].endswith(f" {name}"))
    await world.choose(world.alice, panel, menu["placeholder"], f"{meaning} {name}")


async def test_a_game_under_way_is_tapped_in_across_a_restart(world):
    panel = await first_panel(world)
    await world.click(world.alice, panel, ENTER)
    await world.choose(world.alice, panel, "Choose the rule set", "sea-battle")
    assert "A1" not in labels(panel, enabled=True)
    await tap(world, panel, "A A10 A10 A9 Erase A9 Sunk C C1")
    await world.restart()
    panel = await first_panel(world)
    await world.click(world.alice, panel, ENTER)
    await tap(world, panel, "Sunk C C2 F Hit F6")
    assert "9 of 10 afloat" in panel.attachments[0].description
    lagging = rows_of(panel)[2][0]["custom_id"]
    await tap(world, panel, "Done")
    assert "Read as Sea Battle: 1 miss" in text(panel).replace("\n", " ")
    await world.press_id(world.alice, panel, lagging)
    entered = parse_position("rules: sea-battle\nmiss: A10\nsunk: C1-C2\nhit: F6")
    assert await copied(world, panel) == entered


async def test_correcting_a_board_keeps_its_names_and_can_be_undone(world):
    played = "rules: classic\nB2 miss\nE5 hit carrier\nA1 hit\nA2 sunk patrol boat"
    panel = await opened(world, "classic")
    await world.fill_in(world.alice, panel, "Paste", played)
    await world.click(world.alice, panel, ENTER)
    await tap(world, panel, "B B3 Erase B3 Done")
    assert await copied(world, panel) == parse_position(played)

    await world.click(world.alice, panel, ENTER)
    await tap(world, panel, "B B3 Done")
    corrected = "rules: classic\nmiss: B2 B3\nhit: carrier E5\nsunk: A1\nsunk: patrol boat A2"
    assert await copied(world, panel) == parse_position(corrected)
    await tap(world, panel, "Undo")
    assert await copied(world, panel) == parse_position(played)


async def test_impossible_marks_are_kept_and_may_be_of_another_game(world):
    panel = await opened(world, "classic")
    await world.click(world.alice, panel, ENTER)
    await tap(world, panel, "Sunk A A1 Done")
    assert "as Classic" in text(panel)
    assert "A1" in text(panel)
    assert "Line" not in text(panel)
    await world.click(world.alice, panel, "Change the marks")
    await tap(world, panel, "J J10 Done")
    assert "sea-battle-8" not in [option["value"] for option in menus(panel)[0]["options"]]
    await world.choose(world.alice, panel, "Choose the rule set", "sea-battle")
    assert await copied(world, panel) == parse_position("rules: sea-battle\nsunk: A1\nmiss: J10")


async def test_a_rule_set_that_is_closed_is_refused_before_the_first_mark(world):
    await world.started()
    panel = await first_panel(world)
    await world.click(world.alice, panel, ENTER)
    refusal = await world.choose(world.alice, panel, "Choose the rule set", "classic")
    assert "rated match" in text(refusal.response)
    assert "Done" not in labels(panel)


async def test_a_text_is_judged_by_no_rule_set_until_one_is_chosen(world):
    panel = await first_panel(world)
    assert await in_form(world, panel, "Paste") == ""
    await world.fill_in(world.alice, panel, "Paste", GAMEPIGEON)
    assert "Which rule set" in text(panel)
    await world.choose(world.alice, panel, "Choose the rule set", "classic")
    assert "couldn't read that as Classic" in text(panel)
    await world.choose(world.alice, panel, "Choose the rule set", "sea-battle")
    assert "6 of 10 afloat" in text(panel).replace("\n", " ")
    assert await in_form(world, panel, "Paste") == ""


@pytest.mark.parametrize("wrong", ["rules: salvo\nK1 miss", "rules: chess", "?" * 4000])
async def test_a_refused_text_is_kept(world, wrong):
    panel = await opened(world, "classic")
    await world.fill_in(world.alice, panel, "Paste", wrong)
    assert "Line" in text(panel)
    assert bool(menus(panel)) == ("rules:" not in wrong)
    assert await in_form(world, panel, "Edit the text") == wrong
    assert await in_form(world, panel, "Paste another") == ""
    await tap(world, panel, "Back")
    assert await in_form(world, panel, "Paste") == wrong


async def test_each_symbol_in_doubt_has_a_menu(world):
    meanings = {"§": "miss", "¶": "miss", "¤": "hit", "¢": "miss", "¥": "open"}
    grid = "\n".join(row.ljust(10, ".") for row in ["§¶", "", "..¤", "¢¥", *[""] * 6])
    longest = f"{grid}\n# ".ljust(4000, "-")
    panel = await opened(world, "classic")
    await world.fill_in(world.alice, panel, "Paste", longest)
    assert len(menus(panel)) == 4
    for _ in meanings:
        assert await in_form(world, panel, "Edit the text") == longest
        name = menus(panel)[-1]["options"][0]["value"].split()[1]
        await answer(world, panel, name, meanings[name])
    assert await copied(world, panel) == parse_position("rules: classic\nmiss: A1 A2 D1\nhit: C3")


async def test_a_ships_name_in_doubt_has_a_menu(world):
    panel = await opened(world, "classic")
    await world.fill_in(world.alice, panel, "Paste", "B2 Treffer Kreuzer\nB3 Treffer\nB4 Treffer")
    await answer(world, panel, "kreuzer", "4")
    assert "5 of 5 afloat" in text(panel).replace("\n", " ")
