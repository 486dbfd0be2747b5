"""Reads decoded pictures: their colours, and where a piece of text stands."""

import numpy as np

from bot.game.cells import board_cells
from bot.render.lettering import set_text
from tests.render.games import opened


def pixels_of(picture):
    return np.asarray(opened(picture).convert("RGB"))


def within(pixels, box):
    return pixels[box.top : box.bottom, box.left : box.right]


def colour_at(pixels, x, y):
    return tuple(pixels[round(y), round(x)].tolist())


def painted(pixels, colour):
    """Which pixels have exactly this colour."""
    return (pixels == colour).all(axis=-1)


def cells_with(pixels, board, colour):
    return {
        cell
        for cell in board_cells(board.size)
        if painted(within(pixels, board.box_of(cell)), colour).any()
    }


def places_of(pixels, text, size, colour):
    """The middle of each place where the text stands whole: "10" is not found in "100"."""
    shape = np.pad(set_text(text, size)[0], ((0, 0), (6, 6)))
    ink = np.pad(painted(pixels, colour), ((0, shape.shape[0]), (6, shape.shape[1])))
    solid, blank = np.argwhere(shape == 255), np.argwhere(shape == 0)
    # The first solid pixel has no ink above it, which rules out a ground of the same colour.
    corners = np.argwhere(ink & ~np.roll(ink, 1, axis=0)) - solid[0]
    corners = corners[(corners >= 0).all(axis=1)]
    for offset in solid[:: len(solid) // 20 + 1]:
        corners = corners[ink[tuple((corners + offset).T)]]
    return [
        (int(left) - 6 + shape.shape[1] / 2, int(top) + shape.shape[0] / 2)
        for top, left in corners
        if ink[tuple((solid + np.array([top, left])).T)].all()
        and not ink[tuple((blank + np.array([top, left])).T)].any()
    ]


def place_of(pixels, text, size, colour):
    places = places_of(pixels, text, size, colour)
    assert len(places) == 1, f"{text!r} is written {len(places)} times"
    return places[0]
