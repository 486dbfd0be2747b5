from random import Random

import pytest

from bot.game import parse_position
from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.service.assistant import boards
from tests.chat.world import cells_named, controls, labels, private, text
from tests.game.notation.boards import parse_fleet


async def opened(world, rules):
    panel = (await world.slash(world.alice, "assistant")).response
    assert panel.ephemeral
    await world.choose(world.alice, panel, "Choose the rule set", rules)
    return panel


def rows_of(panel):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in panel.components]
    return [row["components"] for row in rows]


async def tap_once(world, panel, label):
    """Checks that a second tap in that row, wherever it fell, could change nothing."""
    (at,) = (n for n, row in enumerate(rows_of(panel)) if label in (c.get("label") for c in row))
    await world.click(world.alice, panel, label)
    live = [c["custom_id"] for c in rows_of(panel)[at] if not c.get("disabled")]
    assert not [each for each in live if each.startswith(("assist_answer", "assist_undo"))]


async def copied(world, panel):
    return parse_position(private(await world.click(world.alice, panel, "Copy")).strip("`"))


@pytest.mark.parametrize(
    ("name", "lens"),
    [
        ("classic", "true"),
        ("blind-salvo", "true"),
        ("sea-battle-8", "true"),
        ("classic", "density"),
        ("blind-salvo", "info-gain"),
    ],
)
async def test_a_whole_game_takes_one_tap_a_shot(world, name, lens):
    rules = RULE_SETS[name]
    fleet, position = random_fleet(rules, Random(1)), Position(rules)
    panel = await opened(world, name)
    await world.choose(world.alice, panel, "Show", lens)
    while not position.is_finished:
        (cell,) = cells_named(panel.embeds[0].title)
        position = fire_at(fleet, position, cell)
        _, outcome, ship = position.shots[-1]
        label = outcome.value.title()
        if ship is not None:
            label = {"Hit": "💥", "Sunk": "💀"}[label] + "{} {}".format(*rules.ships[ship])
        await tap_once(world, panel, label)
        assert {"Undo", "New game"} <= set(labels(panel, enabled=True))
    assert f"Every ship sunk, in {len(position.shots)} shots" in text(panel)
    assert await copied(world, panel) == position


async def test_another_cell_undo_and_new_game_across_a_restart(world):
    panel = await opened(world, "sea-battle")
    await world.click(world.alice, panel, "Other cell")
    assert {"Undo", "New game"} <= set(labels(panel))
    await world.tap(world.alice, "E5", panel)
    hit = next(c["custom_id"] for c in controls(panel) if c.get("label") == "Hit")
    await world.restart()
    await world.click(world.alice, panel, "Hit")
    await world.press_id(world.alice, panel, hit)
    await world.click(world.alice, panel, "Miss")
    await world.click(world.alice, panel, "Undo")
    one_hit = parse_position("rules: sea-battle\nE5 hit")
    assert await copied(world, panel) == one_hit

    await world.click(world.alice, panel, "New game")
    await world.choose(world.alice, panel, "Choose the rule set", "salvo")
    assert await copied(world, panel) == Position(RULE_SETS["salvo"])
    await world.click(world.alice, panel, "Undo")
    assert await copied(world, panel) == one_hit


async def test_the_three_lenses(world):
    panel = await opened(world, "sea-battle")
    pictures = {await panel.attachments[0].read()}
    for lens in ("density", "info-gain"):
        await world.choose(world.alice, panel, "Show", lens)
        pictures.add(await panel.attachments[0].read())
    assert len(pictures) == 3
    assert str(*cells_named(panel.embeds[0].title)) in ("E5", "E6", "F5", "F6")


async def test_what_no_fleet_fits_is_refused_and_the_board_is_kept(world):
    panel = await opened(world, "classic")
    position = "rules: classic\nA2 miss\nB1 miss\n"
    await world.fill_in(world.alice, panel, "Paste", position.upper())
    await world.click(world.alice, panel, "Other cell")
    await world.tap(world.alice, "A1", panel)
    refusal = private(await world.click(world.alice, panel, "💥Carrier 5"))
    assert "Carrier, 5 cells long, cannot lie on A1" in refusal

    wrong = position + "K1 miss"
    await world.fill_in(world.alice, panel, "Paste", wrong)
    assert "Line 4: There is no row K" in text(panel)
    await world.click(world.alice, panel, "Back")
    assert await copied(world, panel) == parse_position(position)


async def test_it_works_in_dms_but_not_during_a_rated_match_or_todays_puzzle(world):
    panel = (await world.alice.user.slash("assistant")).response
    await world.choose(world.alice, panel, "Choose the rule set", "classic")
    await world.started(hints="unlimited")
    await world.click(world.alice, panel, "Miss")
    assert "Last shot" in text(panel)

    await world.started(world.guild.create_text_channel("rated"))
    assert "rated match" in private(await world.click(world.alice, panel, "Miss"))
    assert "rated match" in private(await world.slash(world.alice, "assistant"))

    await world.tap(world.carol, "A1", (await world.slash(world.carol, "daily")).response)
    assert "midway through today's" in private(await world.slash(world.carol, "assistant"))


@pytest.mark.parametrize("rules", ["classic", "sea-battle-8"])
async def test_another_cell_is_safe_to_tap_twice_and_outlasts_a_change_of_view(world, rules):
    panel = await opened(world, rules)
    for cell in ("A1", "A8", "H1"):
        await world.click(world.alice, panel, "Other cell")
        solved = boards._suggestion.cache_info().misses
        await world.click(world.alice, panel, cell[0])
        await tap_once(world, panel, cell)
        assert boards._suggestion.cache_info().misses == solved
        await world.choose(world.alice, panel, "Show", "density")
        assert cell in panel.embeds[0].title
        await tap_once(world, panel, "Miss")


async def test_a_board_is_entered_and_played_on_without_names(world):
    panel = await opened(world, "classic")
    for label in ("Enter a board", "A", "A2", "Hit", "A1", "Done"):
        await world.click(world.alice, panel, label)
    assert panel.embeds[0].title == "Fire at B1"
    assert "Last shot" not in text(panel)
    assert "💀Patrol Boat 2" in labels(panel, enabled=True)
    await world.click(world.alice, panel, "Sunk")
    assert list((await copied(world, panel)).sunk) == [4]
    await world.click(world.alice, panel, "Undo")
    assert await copied(world, panel) == parse_position("rules: classic\nhit: A1\nmiss: A2")


async def test_a_fleet_is_suggested_with_a_picture(world):
    panel = await opened(world, "sea-battle-8")
    shown = (await world.click(world.alice, panel, "Suggest a fleet")).response
    fleet = parse_fleet(shown.embeds[0].description.replace("\\", ""), RULE_SETS["sea-battle-8"])
    assert str(fleet.placements[0]) in shown.attachments[0].description
    await world.choose(world.alice, shown, "Choose the rule set", "classic")
    assert "Carrier" in text(shown)


async def test_a_slow_match_closes_only_the_rule_sets_with_its_ships(world):
    await world.started(pace="slow")
    panel = await opened(world, "sea-battle-8")
    assert "Fire at" in text(panel)
    assert "rated match" in private(
        await world.fill_in(world.alice, panel, "Paste", "rules: salvo")
    )


async def test_help_against_the_ai_costs_nothing_until_it_is_agreed_to(world):
    await world.started_solo()
    panel = (await world.slash(world.alice, "assistant")).response
    warning = (await world.choose(world.alice, panel, "Choose the rule set", "salvo")).response
    assert "fewest shots" in text(warning)
    assert not warning.attachments
    assert (await world.match()).seats[0].hints_used == 0
    assert "Fire at" in private(await world.click(world.alice, warning, "Use it anyway"))
    assert (await world.match()).seats[0].hints_used == 1


async def test_help_after_midnight_gives_up_the_puzzle(world):
    puzzle = (await world.slash(world.alice, "daily")).response
    await world.tap(world.alice, "A1", puzzle)
    await world.skip(days=1)
    panel = (await world.slash(world.alice, "assistant")).response
    warning = (await world.choose(world.alice, panel, "Choose the rule set", "classic")).response
    assert "giving up" in text(warning)
    assert world.sql("SELECT cells FROM attempts") == [("A1",)]
    await world.click(world.alice, warning, "Use it anyway")
    assert world.sql("SELECT cells FROM attempts") == []


@pytest.mark.parametrize("rules", ["classic", "sea-battle-8"])
async def test_a_chosen_cell_always_has_its_answers_at_the_top(world, rules):
    """Rows wrap on a phone, where only the top is sure to be clear of the cells' place."""
    panel = await opened(world, rules)
    for cell in ("A1", "H8"):
        await world.click(world.alice, panel, "Other cell")
        assert bool(panel.attachments) == (rules != "classic")
        await world.tap(world.alice, cell, panel)
        assert panel.attachments
        assert rows_of(panel)[0][0]["label"] == "Miss"
        await tap_once(world, panel, "Miss")
        await world.choose(world.alice, panel, "Show", "density")
        assert rows_of(panel)[0][0]["label"] == "The answers are below this time"
