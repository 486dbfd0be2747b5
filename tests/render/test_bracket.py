import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.game.tournaments import knockout
from bot.game.tournaments.pairing import Decision, rounds_for
from bot.render.bracket import bracket_picture, sheets
from bot.render.palette import GOLD


def played_out(players):
    history = []
    for _ in range(rounds_for(players)):
        pairings = knockout.pair(players, history, Random(0))
        won = {"decision": Decision.PLAYED}
        history += [p if p.decision else replace(p, **won, winner=p.other) for p in pairings]
    return history


@pytest.mark.parametrize("players", [3, 8, 9, 33, 128])
def test_every_pairing_is_on_a_sheet_that_fits_a_phone(players):
    history, rounds = played_out(players), rounds_for(players)
    names = {seed: f"{seed} {'W' * 28}" for seed in range(1, players + 1)}
    all_sheets = sheets(rounds, rounds)
    assert all(any(sheet.holds(pairing) for sheet in all_sheets) for pairing in history)
    assert all_sheets[0].holds(history[-1])
    for sheet in (all_sheets[0], all_sheets[-1]):
        picture = bracket_picture(sheet, history, names)
        image = Image.open(io.BytesIO(picture.data)).convert("RGB")
        assert image.width == 720
        assert image.height <= 540
        # Down the first column's edge, one gold bar for each winner, with a gap between any two.
        edge = "".join("#" if image.getpixel((7, y)) == GOLD else " " for y in range(image.height))
        assert len(edge.split()) == len(sheet.columns[sheet.first_round])
        assert not picture.alt.endswith("…")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("🐙 Žofia 🐙", "Žofia"),
        ("\U0001d4d0\U0001d4f7\U0001d4ea", "Ana"),
        ("Jose\u0301", "José"),
        *((name, "Seed 1") for name in ("さくら1", "🐙", "Lin 李")),
    ],
)
def test_a_name_is_drawn_as_on_a_board_or_else_left_to_the_words(name, shown):
    history = played_out(4)
    [sheet] = sheets(2, 1)
    one, other = (bracket_picture(sheet, history, {1: each}) for each in (name, shown))
    assert one.data == other.data != bracket_picture(sheet, history, {1: "Bob"}).data
