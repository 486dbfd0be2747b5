"""A second tap must find the same button, whether the chat holds a board's top or its bottom.

`EVERY_BOARD=1` measures each kind of board in each language, with a picture and as text.
"""

import os
from dataclasses import replace
from datetime import date, timedelta
from itertools import product, zip_longest

import pytest

from bot.chat.features.ahead.screens import search_screen
from bot.chat.features.daily.screens import hunting_screen
from bot.chat.features.match.screens import match_screen
from bot.chat.permissions import TO_SHOW_PICTURES
from bot.chat.ui.screen import Style
from bot.game.cells import parse_cell
from bot.game.matches.match import Match
from bot.game.matches.terms import Pace
from bot.game.rules import RULE_SETS
from bot.languages import NAMES, language_of
from bot.service.matches.searches import Search
from bot.service.puzzles.daily import Attempt
from tests.browser.demo_page import CHROMIUM, demo_page
from tests.game.notation.boards import parse_fleet
from tests.render.boards_in_play import views_of
from tests.render.games import played

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Install Chromium or set CHROMIUM")

WIDTHS = (360, 390)


def longest_words(rules):
    """The longest names are hit and sunk in column 10."""
    fleet = parse_fleet("A10 down; A1 across; C1 across; F10 down; I10 down", rules)
    stages = [Match.of((fleet, fleet), first=0)]
    cells = "A10 B10 C10 D10 E10 F10 G10 H10 I10 J10 C1 C2 C3 A1 A2"
    shots = [iter(cells.split()), iter(cells.split())]
    while cell := next(shots[stages[-1].turn], None):
        stages.append(stages[-1].fire(parse_cell(cell, 10)))
    return stages


def private_board(view):
    """The first seat's, which is awaited or else up to 99 shots ahead."""
    ahead = 0 if view.seats[0].is_awaited else (0, 1, 99)[view.move % 3]
    return search_screen(Search(view, 0, view.battle.positions[0], ahead, offers_hint=True))


def boards(members, now):
    """For each kind of board, its screens from the first shot on."""
    classic, salvo, sea = (RULE_SETS[name] for name in ("classic", "salvo", "sea-battle"))
    hunts = (Attempt(date(2026, 9, 30), s.positions[0], 0, True, False) for s in played(classic))
    wide, narrow = (members[0], "W" * 32), (members[1], "i")
    pair = (members[0], "Maximiliane"), narrow
    slow = views_of(played(sea)[:9], now, *pair, friends=True, pace=Pace.SLOW)
    friends = [*map(match_screen, slow)]
    # Five actions in a row, of which the last turns from Refresh to Claim win.
    live = views_of(played(classic)[:2], now, *pair, friends=True)
    blitz = [*views_of(longest_words(classic), now, narrow, wide, pace=Pace.BLITZ)]
    return {
        "members": [*map(match_screen, views_of(longest_words(classic), now, wide, narrow))],
        "salvo": [*map(match_screen, views_of(longest_words(salvo), now, narrow, wide))],
        "the AI": [*map(match_screen, views_of(played(sea)[:-1], now, wide))],
        "friends": [*friends, replace(friends[0], pings=members)],
        "blitz": [*map(match_screen, blitz)],
        "live friends": [*map(match_screen, live)],
        "private": [*map(private_board, [*blitz, replace(blitz[0], deadline=None)])],
        "daily": [hunting_screen(hunt) for hunt in hunts if not hunt.position.is_finished],
    }


async def extremes(screens, style):
    """The first and last, and for each line the screen on which it is longest."""
    as_text = style._replace(lacking=TO_SHOW_PICTURES)
    said = []
    for screen in screens:
        shown = screen if style.lacking else replace(screen, art=None)
        said.append((await shown.to_send(as_text))["content"].splitlines())
    lines = zip_longest(*said, fillvalue="")
    picked = {max(range(len(screens)), key=lambda at: len(line[at])) for line in lines}
    return [screens[at] for at in sorted({0, len(screens) - 1, *picked})]


def cases(kinds):
    """A line that fits a text board fits an embed too, and pictures are slow to show."""
    if os.environ.get("EVERY_BOARD"):
        return product(kinds, NAMES, ((), TO_SHOW_PICTURES))
    as_text = product(["members", "the AI", "live friends", "private"], NAMES, [TO_SHOW_PICTURES])
    return [*as_text, *product(["salvo", "friends", "blitz", "private", "daily"], ["de"], [()])]


async def test_no_redraw_moves_the_buttons():
    moved = []
    async with demo_page() as demo:
        kinds = boards(demo.member_ids, demo.now + timedelta(seconds=59))
        for kind, code, lacking in cases(kinds):
            style = Style(language_of(code), lacking)
            await demo.show(await extremes(kinds[kind], style), style)
            for width in WIDTHS:
                places = set(await demo.rows(width))
                assert all(places), "no buttons were found"
                if len(places) > 1:
                    moved.append(f"{kind}, {code}, {lacking}, {width} px: {sorted(places)}")
    assert not moved, "\n".join(moved)
