"""The grids that a match's messages show."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.chat.features.match.art import battle_art, final_art, own_art
from bot.chat.features.match.screens import match_screen
from bot.chat.permissions import TO_SHOW_PICTURES
from bot.chat.ui.markdown import marked_up
from bot.chat.ui.screen import Style
from bot.game.cells import board_cells
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.languages import NAMES, language_of
from bot.render import palette as ink
from bot.render.grid import Grid
from bot.render.picture import Picture
from bot.render.sheets import HOME_GRID, TARGET_GRID
from bot.service.matches.views import Battle, PlayerView, player_view
from bot.words import ENGLISH
from tests.render.boards_in_play import views_of
from tests.render.games import opened, played
from tests.render.looking import painted, pixels_of, places_of, within


async def pixels_in(attachment):
    return pixels_of(Picture(await attachment.read(), ""))


def covered(pixels, square):
    board = Grid.within(square, 10)
    return {
        cell
        for cell in board_cells(10)
        if not painted(within(pixels, board.box_of(cell))[4:-4, 4:-4], ink.SEA).all()
    }


async def test_against_the_ai_the_board_shows_your_ships_and_none_of_its(world):
    await world.started_solo()
    match = await world.match()
    pixels = await pixels_in((await world.board()).attachments[0])
    assert covered(pixels, HOME_GRID) == {
        *match.seats[0].fleet.ship_at,
        *match.game.positions[1].fired,
    }
    assert not covered(pixels, TARGET_GRID)
    assert places_of(pixels[:48], "Enemy fleet", 29, ink.NIGHT)
    assert places_of(pixels[188:222], "Your fleet", 20, ink.NIGHT)


async def test_between_members_the_board_has_their_names_and_no_ship(world):
    await world.started()
    pixels = await pixels_in((await world.board()).attachments[0])
    assert not covered(pixels, HOME_GRID) | covered(pixels, TARGET_GRID)
    turn, names = (await world.match()).game.turn, ("alice’s fleet", "bob’s fleet")
    assert places_of(pixels[:48], names[1 - turn], 29, ink.NIGHT)
    assert places_of(pixels[188:222], names[turn], 20, ink.NIGHT)


async def test_my_fleet_has_each_grid_in_an_embed_of_its_own(world):
    await world.under_way()
    shown = (await world.click(world.bob, await world.board(), "My fleet")).response
    assert len({embed.image.url for embed in shown.embeds}) == 2
    for attachment, title in zip(shown.attachments, ("Your fleet", "Enemy fleet"), strict=True):
        assert places_of(await pixels_in(attachment), title, 29, ink.WHITE)
    fired = (await world.match()).game.positions[1].shots[-1].cell
    assert shown.attachments[1].description.startswith(f"Enemy fleet. Last shot: {fired}")


async def test_before_firing_my_fleet_is_the_fleet_alone(world):
    await world.accepted()
    player = player_view(await world.match(), 0)
    (picture,) = own_art(player).draw(ENGLISH)
    assert all(str(lie) in picture.alt for lie in player.fleet.placements)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
async def test_two_text_boards_leave_room_for_the_rest_of_the_message(world, rules):
    await world.started()
    view = player_view(await world.match(), 0).match
    seats = tuple(replace(seat, occupant=Member(1, "_" * 32)) for seat in view.seats)
    for game in played(rules)[::5]:
        match = replace(view, seats=seats, battle=Battle.of(game))
        own = own_art(PlayerView(match, seats[0], game.fleets[0], False))
        for art in (battle_art(match, match.battle), final_art(match, game), own):
            assert len(ENGLISH.say(art.text(ENGLISH), marked_up)) < 1500


@pytest.mark.parametrize("opponents", [[(2, "*" * 32)], []], ids=["members", "AI"])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
async def test_a_running_match_keeps_its_lines_its_buttons_and_its_pictures_size(rules, opponents):
    """Whether a line wraps is for tests/browser/test_steady_buttons.py."""
    stages, now = played(rules)[:-1], datetime(2026, 1, 1, tzinfo=UTC)
    views = [*views_of(stages, now, (1, "_" * 32), *opponents)]
    screens = [match_screen(view) for view in (*views[:3], *views[3::13])]
    assert len({tuple(map(len, screen.rows)) for screen in screens}) == 1
    assert len({opened(screen.art.picture(ENGLISH)).size for screen in screens[::4]}) == 1
    for code in NAMES:
        style = Style(language_of(code), TO_SHOW_PICTURES)
        said = [(await screen.to_send(style))["content"] for screen in screens]
        assert len({content.count("\n") for content in said}) == 1
        assert all(content.count(style.language.say(rules.label)) for content in said)
