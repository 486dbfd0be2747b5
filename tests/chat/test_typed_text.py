"""What members type: all of it is read, none of it inside a transaction, and none is lost."""

import sys
from pathlib import Path

import pytest

import bot
from bot.game import parse_position
from bot.game.notation.positions import board_text
from bot.storage.engine.database import Database
from tests.chat.assistant.test_assistant import copied, opened
from tests.chat.world import labels, private, text

PLAYED = "rules: classic\nB2 miss\nA1 miss\n"
# Every reader of cells, fleets, positions and rule sets starts with one of these.
READERS = {"words_of", "lines_of", "words_in", "read_start"}


async def in_form(world, panel, label):
    shown = await world.click(world.alice, panel, label)
    return shown.modal["components"][0]["component"]["value"]


async def midgame(world):
    panel = await opened(world, "classic")
    await world.fill_in(world.alice, panel, "Paste", PLAYED)
    return panel


async def test_a_grid_that_says_nothing_new_keeps_the_order_of_the_shots(world):
    panel, grid = await midgame(world), board_text(parse_position(PLAYED))
    for same in (grid, "# mine\n" + grid.replace(" o", " O")):
        await world.fill_in(world.alice, panel, "Paste", same)
        assert await copied(world, panel) == parse_position(PLAYED)


async def test_a_board_with_every_hit_on_it_is_won(world):
    panel = await opened(world, "classic")
    rows = ["XXXX#", "#XXX", "XX#", "X#X", "#X"]
    board = "\n".join(row.ljust(10, ".") for row in rows + [""] * 5)
    await world.fill_in(world.alice, panel, "Paste", board)
    assert panel.embeds[0].title == "Every ship sunk"
    assert "Miss" not in labels(panel, enabled=True)


async def test_a_fleet_that_is_too_long_is_refused_and_kept(world):
    await world.accepted(rules="sea-battle")
    await world.fill_in(world.alice, world.dm(world.alice), "Type", "ﷺ" * 4000)
    assert "too long" in text(world.dm(world.alice))
    assert await in_form(world, world.dm(world.alice), "Type") == "ﷺ" * 4000


async def test_a_cell_is_refused_by_the_size_of_its_own_board(world):
    first, _ = await world.started(rules="sea-battle-8")
    for cell, cause in (("K1", "A to H"), ("I1", "A to H"), ("A9", "1 to 8"), ("ﷺ" * 6000, "cell")):
        assert cause in private(await world.slash(first, "fire", cell=cell))
    assert await first.autocomplete(world.channel, "fire", "cell", "ﷺ" * 6000) == []


@pytest.fixture
def readers_called(monkeypatch):
    """The readers that ran on the event loop, by whether a transaction had called them."""
    called, root = {True: set(), False: set()}, str(Path(bot.__file__).parent)
    transact = Database._transact

    def watched(db, engine, work, now):
        def in_transaction(tx):
            return work(tx)

        return transact(db, engine, in_transaction, now)

    def note(frame, _event, _argument):
        code = frame.f_code
        if code.co_name in READERS and code.co_filename.startswith(root):
            while frame and frame.f_code.co_name != "in_transaction":
                frame = frame.f_back
            called[frame is not None].add(code.co_name)

    monkeypatch.setattr(Database, "_transact", watched)
    earlier = sys.gettrace()
    sys.settrace(note)
    yield called
    sys.settrace(earlier)


async def test_no_text_is_read_inside_a_transaction(world, readers_called):
    panel = await midgame(world)
    await world.fill_in(world.alice, panel, "Paste", "K1 miss")
    for label in ("Back", "Enter a board", "J", "J1", "Done", "Miss"):
        await world.click(world.alice, panel, label)
    await world.slash(world.alice, "assistant")

    await world.tap(world.carol, "A1", (await world.slash(world.carol, "daily")).response)
    await world.slash(world.join("dan", manage_guild=True), "tournament", starts="in 2 hours")
    assert world.sql("SELECT count(*) FROM tournaments") == [(1,)]

    await world.accepted(rules="salvo")
    for typed in ("carrier K1", "A1 h; B1 h; C1 h; D1 h; E1 h"):
        await world.fill_in(world.alice, world.dm(world.alice), "Type", typed)
    for label in ("Save", "Shuffle", "Load saved", "Ready"):
        await world.click(world.alice, world.dm(world.alice), label)
    await world.click(world.bob, world.dm(world.bob), "Ready")
    shooter, _cell = await world.next_shot(hit=False)
    await shooter.autocomplete(world.channel, "fire", "cell", "J1 J")
    await world.slash(shooter, "fire", cell="J1 J2")
    await world.tap(shooter, "J3")
    assert (await world.match()).move == 3

    assert "words_of" in readers_called[False]
    assert not readers_called[True]
