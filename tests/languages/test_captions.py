"""Every caption of every picture, in the real languages."""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pytest

from bot.chat.ui.wording import PRIVATE_BOARD
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.game.shots import Outcome
from bot.languages import NAMES, language_of
from bot.render import boards, bracket, canvas, charts, heatmaps, plot, replay
from bot.render.canvas import Box
from bot.render.captions import ENEMY_FLEET, YOUR_FLEET, titles_by_name
from bot.render.lettering import can_draw, left_edge, set_text
from bot.render.sheets import WIDTH
from tests.render.games import midway, played, rough_chances
from tests.render.test_bracket import played_out

# A picture is shown at under half size.
SMALLEST_LEGIBLE = 15
# Pictures differ by the fleet, and not by the rest of the rules.
ONE_OF_EACH_FLEET = {rules.ships: rules for rules in reversed(RULE_SETS.values())}.values()


class Caption(NamedTuple):
    text: str
    size: int
    box: Box


def drawings():
    for rules in ONE_OF_EACH_FLEET:
        middle, end = midway(rules), played(rules)[-1]
        told, fleet = middle.positions[0], middle.fleets[1]
        *picks, chosen = told.open_cells[:4]
        heat = partial(heatmaps.heatmap_picture, told, rough_chances(told))
        yield partial(heat, picks=picks, played=chosen)
        yield partial(heat, picks=picks[:1], percentages=False)
        yield partial(boards.final_picture, end)
        yield partial(boards.fleet_picture, fleet, told)
        yield partial(boards.fleet_picture, fleet, selected=len(rules.ships) - 1)
        yield partial(boards.fleet_picture, fleet)
        for position in (Position(rules), told, end.positions[end.winner]):
            yield partial(boards.target_picture, position)
        yield partial(boards.target_picture, told, title=PRIVATE_BOARD, is_private=True)
        yield partial(boards.match_picture, middle.positions, 0, turns=middle.last_turns(2))

    # A salvo's marks leave the least room for its last result.
    stages = played(RULE_SETS["salvo"])[1:]
    last_shots = {match.last_turns(1)[0][1][-1].outcome: match for match in stages[:60]}
    assert set(last_shots) == set(Outcome)
    for match, shooter in product(last_shots.values(), (0, 1)):
        titles = (YOUR_FLEET, ENEMY_FLEET) if shooter else titles_by_name(("Alexandra", "Bob"))
        turns = match.last_turns(2)
        yield partial(boards.match_picture, match.positions, shooter, turns=turns, titles=titles)

    end = played(DEFAULT_RULES)[-1]
    yield partial(boards.final_picture, end, titles=titles_by_name(("Alexandra", "Maximilian")))
    yield partial(replay.replay_picture, played(DEFAULT_RULES)[0])
    yield partial(heatmaps.habit_picture, rough_chances(Position(DEFAULT_RULES)))
    chances = [[0.3] * len(position.shots) for position in end.positions]
    yield partial(charts.progress_picture, end.positions, chances)
    for step in (timedelta(days=31), timedelta(days=366)):
        days = (datetime(2026, 9, 28, tzinfo=UTC) + step * count for count in range(4))
        yield partial(charts.rating_picture, [(day, 1000.0) for day in days])
    yield partial(charts.win_curves_picture, {"expert": [40, 50]}, DEFAULT_RULES.label)
    history = played_out(100)
    for first_round in (1, 3, 5):
        yield partial(bracket.bracket_picture, bracket.Sheet(first_round, 0, 1, 7), history, {})


def test_every_kind_of_picture_is_tried():
    modules = (boards, bracket, charts, heatmaps, replay)
    offered = {name for module in modules for name in vars(module) if name.endswith("_picture")}
    assert {draw.func.__name__ for draw in drawings()} == offered


@pytest.mark.parametrize("code", NAMES)
def test_every_caption_is_whole_legible_and_clear_of_the_others(code, monkeypatch):
    captions = []

    def note(write, surface, x, y, text, size, colour, align="left", *rest, **named):
        write(surface, x, y, text, size, colour, align, *rest, **named)
        # A narrower one is a piece, such as a grid's coordinates, to be pasted somewhere.
        if text and np.shape(getattr(surface, "pixels", None))[1:] in ((), (WIDTH,)):
            mask, top = set_text(text, size)
            height, width = mask.shape
            box = Box(left_edge(x, width, align), round(y) + top, width, height)
            captions.append(Caption(text, size, box))

    on_canvas = partial(note, canvas.Canvas.write)
    monkeypatch.setattr(canvas.Canvas, "write", lambda *given, **named: on_canvas(*given, **named))
    for module in (heatmaps, plot):
        monkeypatch.setattr(module, "write", partial(note, module.write))
    for module in (heatmaps, charts):
        monkeypatch.setattr(module, "png", lambda _image: b"")
    monkeypatch.setattr(plot.Plot, "stroke", lambda *_line, **_style: None)
    monkeypatch.setattr(plot.Plot, "finish", lambda _plot: None)

    faults = set()
    for draw in drawings():
        captions.clear()
        draw(language=language_of(code))
        worded = [each for each in captions if sum(map(str.isalpha, each.text)) > 1]
        assert worded
        for text, size, box in worded:
            if "…" in text or box.left < 0 or box.right > WIDTH:
                faults.add(f"cut: {text}")
            if size < SMALLEST_LEGIBLE:
                faults.add(f"{size} pixels: {text}")
            if not all(map(can_draw, text)):
                faults.add(f"not in the font: {text!r}")
        pairs = (*combinations(worded, 2), *product(worded, set(captions) - set(worded)))
        faults |= {f"{a.text} runs into {b.text}" for a, b in pairs if overlap(a.box, b.box)}
    assert sorted(faults) == []


def overlap(one, other):
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
