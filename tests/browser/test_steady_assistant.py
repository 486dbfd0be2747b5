"""The assistant's answers change rows to dodge a second tap, so the rows must stay where they are.

`EVERY_BOARD=1` measures three rule sets in each language, with a picture and as text.
"""

import os
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from bot.chat.features.assistant.screens import board_screen, entered_screen, other_cell_screen
from bot.chat.features.assistant.sketching import Brush, sketch_screen
from bot.chat.permissions import TO_SHOW_PICTURES
from bot.chat.ui.screen import Style
from bot.game import Cell, Position, parse_position
from bot.game.members import AssistantBoard
from bot.game.rules import RULE_SETS
from bot.game.sketches import sketch_of
from bot.languages import NAMES, language_of
from bot.service.assistant.boards import Assisted
from bot.solver import advice, suggestions
from bot.solver.suggestions import Scoring, suggest
from bot.words import Message
from tests.browser.demo_page import CHROMIUM, demo_page
from tests.browser.test_steady_buttons import WIDTHS, extremes, longest_words
from tests.render.games import played

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Install Chromium or set CHROMIUM")

_BUTTONS = """messages => messages.map(message => {
    const from = message.getBoundingClientRect().top;
    return [...message.querySelectorAll("button.component-button")]
        .map(button => button.getBoundingClientRect())
        .map(({top, bottom}) => ({top: top - from, bottom: bottom - from}));
})"""
REASONS = [
    Message(words, (("rival", Cell(7, 9)), ("shot", Cell(6, 9))))
    for module in (advice, suggestions)
    for _, words, *_ in extract_from_file("python", Path(module.__file__))
    if "{shot}" in words
]


def assisted(position, **changes):
    suggestion = replace(suggest(position, Scoring.DENSITY), **changes)
    return Assisted(AssistantBoard(1, "", Scoring.DENSITY), suggestion, can_undo=True)


@cache
def panels(rules):
    """Those to pick the extremes from, and those that are always shown."""
    stages = longest_words(rules) if rules.names_hit_ship else played(rules)[:-1]
    sinkings = {len(stage.positions[0].sunk): stage.positions[0] for stage in reversed(stages)}
    varied = [
        board_screen(assisted(position, reason=reason))
        for position, reason in product(sinkings.values(), REASONS)
    ]
    first = assisted(Position(rules))
    entered = assisted(parse_position(f"rules: {rules.name}\nmiss: A1 A2"))
    always = [entered_screen(entered), board_screen(first, Cell(0, 0), below=True)]
    return varied, always if rules.names_sunk_ship else [*always, other_cell_screen(first, 0)]


def cases():
    if os.environ.get("EVERY_BOARD"):
        return product(["classic", "classic-apart", "sea-battle"], NAMES, ((), TO_SHOW_PICTURES))
    return [*product(["classic"], NAMES, [TO_SHOW_PICTURES]), ("sea-battle", "de", ())]


async def test_no_answer_moves_the_top_of_the_buttons():
    assert len(REASONS) >= 12
    moved = []
    async with demo_page() as demo:
        for name, code, lacking in cases():
            style, rules = Style(language_of(code), lacking), RULE_SETS[name]
            varied, always = panels(rules)
            await demo.show([*await extremes(varied, style), *always], style)
            for width in WIDTHS:
                tops = [rows[0][0] for rows in await demo.rows(width)]
                if len(set(tops)) > 1:
                    moved.append(f"{name}, {code}, {lacking}, {width} px: {tops}")
    assert not moved, "\n".join(moved)


async def test_the_ships_buttons_never_reach_where_the_next_answers_are():
    stages = longest_words(RULE_SETS["classic"])
    positions = {stages[at].positions[0] for at in (0, 19)}
    positions.add(Position(RULE_SETS["blind-salvo"]))  # Every ship's button says sunk.
    screens = [
        replace(board_screen(assisted(position), below=below), art=None)
        for below, position in product((False, True), positions)
    ]
    wrong = []
    async with demo_page() as demo:
        for code in NAMES:
            await demo.show(screens, Style(language_of(code)))
            for width in WIDTHS:
                heights = {sum(rows[0]) for rows in await demo.rows(width)}
                found = (await demo.messages.evaluate_all(_BUTTONS))[-len(screens) :]
                # Eight answers come first, or after five other buttons.
                lowest_above = max(each[7]["bottom"] for each in found[: len(positions)])
                highest_below = min(each[5]["top"] for each in found[len(positions) :])
                if len(heights) > 1 or lowest_above >= highest_below:
                    wrong.append(f"{code}, {width} px: {heights}, {lowest_above}, {highest_below}")
    assert not wrong, "\n".join(wrong)


async def test_no_tap_moves_a_button_while_a_board_is_entered():
    rules = RULE_SETS["sea-battle"]
    midway = sketch_of(played(rules)[-2].positions[0])
    screens = [sketch_screen(Position(rules))]
    screens += [sketch_screen(midway, brush, row) for row, brush in enumerate(Brush, 6)]
    moved = []
    async with demo_page() as demo:
        for code in NAMES:
            await demo.show([replace(each, art=None) for each in screens], Style(language_of(code)))
            moved += [(code, width) for width in WIDTHS if len(set(await demo.rows(width))) > 1]
    assert not moved


@pytest.mark.parametrize("code", NAMES)
async def test_no_word_of_a_reason_is_lost(code):
    language, rules = language_of(code), RULE_SETS["classic"]
    position = longest_words(rules)[19].positions[0]
    for reason in REASONS:
        screen = replace(board_screen(assisted(position, reason=reason)), art=None)
        (embed,) = (await screen.to_send(Style(language)))["embeds"]
        assert language.say(reason) in embed.description.replace("\n", " ")
