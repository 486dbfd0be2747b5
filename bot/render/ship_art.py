"""Ships seen from above. Each is drawn bow to the right, in cells, with its keel on y = 0."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.game.rules import Ship
from bot.render import palette as ink
from bot.render.palette import Colour
from bot.render.pen import Pen, Point
from bot.render.scene import Condition


class _Livery(NamedTuple):
    outline: Colour
    hull: Colour
    deck: Colour
    planks: Colour
    dark: Colour
    light: Colour


_LIVERIES = {
    Condition.AFLOAT: _Livery(ink.NIGHT, ink.SILVER, ink.STEEL, ink.TEAK, ink.GUNMETAL, ink.WHITE),
    Condition.SELECTED: _Livery(ink.NIGHT, ink.CREAM, ink.GOLD, ink.GOLD, ink.BRASS, ink.WHITE),
    Condition.SUNK: _Livery(ink.NIGHT, ink.RUST, ink.EMBER, ink.EMBER, ink.CHAR, ink.EMBER),
}
_OUTLINE = 0.035
_RAIL = 0.055


@lru_cache(maxsize=256)
def model_of(ship: Ship) -> Ship:
    """Sister ships look alike, so they share one drawing."""
    return Ship(ship.kind.casefold(), ship.length)


@lru_cache(maxsize=256)
def ship_sprite(model: Ship, condition: Condition, cell: int) -> Image.Image:
    """`model.length` cells of `cell` pixels, on a clear ground. Shared: do not draw on it."""
    pen = Pen((model.length * cell, cell), cell, origin=(0, cell / 2))
    by_length = {1: _boat, 2: _patrol_boat, 3: _cruiser}.get(model.length, _battleship)
    by_name = {"carrier": _carrier, "submarine": _submarine} if model.length > 2 else {}
    by_name.get(model.name, by_length)(pen, model.length, _LIVERIES[condition])
    return pen.finish()


def _mirrored(side: list[Point]) -> list[Point]:
    return side + [(x, -y) for x, y in reversed(side)]


def _hull_shape(stern: float, bow: float, beam: float, taper: float) -> list[Point]:
    steps = [step / 10 for step in range(11)]
    quarter = taper * 0.55
    aft = [(stern + quarter * t**2, beam * (0.5 + 0.5 * (1 - (1 - t) ** 2))) for t in steps]
    fore = [(bow - taper * (1 - t), beam * (1 - t**2.1)) for t in steps]
    return _mirrored(aft + fore)


def _hull(pen: Pen, length: int, beam: float, taper: float, livery: _Livery, deck: Colour) -> None:
    stern, bow = 0.1, length - 0.07
    pen.outlined(_hull_shape(stern, bow, beam, taper), livery.hull, livery.outline, _OUTLINE)
    pen.polygon(_hull_shape(stern + _RAIL, bow - 2 * _RAIL, beam - _RAIL, taper - _RAIL), deck)


def _house(pen: Pen, aft: float, fore: float, beam: float, livery: _Livery, roof: Colour) -> None:
    edge = 0.035
    pen.box(aft - edge, -beam - edge, fore + edge, beam + edge, livery.dark, 0.09)
    pen.box(aft, -beam, fore, beam, roof, 0.06)


def _turret(pen: Pen, x: float, facing: int, radius: float, guns: int, livery: _Livery) -> None:
    for gun in range(guns):
        y = (gun - (guns - 1) / 2) * 0.125
        pen.line([(x, y), (x + facing * radius * 2.3, y)], livery.outline, 0.06)
    pen.disc(x, 0, radius + 0.035, livery.dark)
    pen.disc(x, 0, radius, livery.hull)


def _funnel(pen: Pen, x: float, radius: float, livery: _Livery) -> None:
    pen.disc(x, 0, radius, livery.dark)
    pen.disc(x, 0, radius * 0.6, livery.outline)


def _bridge(pen: Pen, aft: float, fore: float, beam: float, livery: _Livery) -> None:
    _house(pen, aft, fore, beam, livery, livery.light)
    glass = [(fore - 0.11, -beam * 0.6), (fore - 0.07, 0), (fore - 0.11, beam * 0.6)]
    pen.line(glass, livery.dark, 0.06)


def _boat(pen: Pen, length: int, livery: _Livery) -> None:
    _hull(pen, length, 0.27, 0.48, livery, livery.planks)
    _bridge(pen, 0.3, 0.56, 0.11, livery)


def _patrol_boat(pen: Pen, length: int, livery: _Livery) -> None:
    _hull(pen, length, 0.3, 0.85, livery, livery.deck)
    pen.box(0.25, -0.12, 0.42, 0.12, livery.dark, 0.03)
    _bridge(pen, 0.56, 1.06, 0.15, livery)
    _turret(pen, 1.36, 1, 0.11, 1, livery)


def _cruiser(pen: Pen, length: int, livery: _Livery) -> None:
    _hull(pen, length, 0.33, 1.1, livery, livery.deck)
    _house(pen, 0.95, 1.6, 0.14, livery, livery.hull)
    _funnel(pen, 1.11, 0.1, livery)
    _funnel(pen, 1.36, 0.1, livery)
    _bridge(pen, 1.55, 1.88, 0.19, livery)
    _turret(pen, 0.62, -1, 0.14, 1, livery)
    _turret(pen, 2.22, 1, 0.14, 1, livery)


def _battleship(pen: Pen, length: int, livery: _Livery) -> None:
    _hull(pen, length, 0.39, 1.3, livery, livery.planks)
    aft, fore = 1.12, length - 1.78
    _house(pen, aft, fore - 0.2, 0.19, livery, livery.hull)
    funnels = 2 * (length - 3)
    for funnel in range(funnels):
        _funnel(pen, aft + 0.06 + (fore - aft - 0.44) * (funnel + 0.5) / funnels, 0.125, livery)
    _bridge(pen, fore - 0.32, fore, 0.24, livery)
    _turret(pen, 0.74, -1, 0.18, 2, livery)
    _turret(pen, length - 0.86, 1, 0.15, 2, livery)
    _turret(pen, length - 1.47, 1, 0.17, 2, livery)


def _submarine(pen: Pen, length: int, livery: _Livery) -> None:
    def body(tail: float, nose: float, beam: float) -> list[Point]:
        steps = [step / 10 for step in range(11)]
        aft = [(tail + t, beam * (0.15 + 0.85 * (1 - (1 - t) ** 2))) for t in steps]
        fore = [(nose - 0.45 * t**2, beam * (1 - (1 - t**2) ** 2) ** 0.5) for t in steps[::-1]]
        return _mirrored(aft + fore)

    tail_planes = _mirrored([(0.2, 0.3), (0.34, 0.3), (0.58, 0.05)])
    pen.outlined(tail_planes, livery.hull, livery.outline, _OUTLINE)
    pen.outlined(body(0.09, length - 0.09, 0.27), livery.hull, livery.outline, _OUTLINE)
    pen.polygon(body(0.3, length - 0.09 - _RAIL, 0.27 - _RAIL), livery.dark)
    sail = length * 0.64
    for hatch in range(2 * length - 3):
        pen.disc(sail - 0.52 - hatch * 0.22, 0, 0.065, livery.deck)
    planes = _mirrored([(sail, 0.37), (sail + 0.1, 0.37), (sail + 0.2, 0.05)])
    pen.outlined(planes, livery.deck, livery.outline, _OUTLINE)
    pen.line([(sail - 0.2, 0), (sail + 0.26, 0)], livery.outline, 0.28)
    pen.line([(sail - 0.2, 0), (sail + 0.26, 0)], livery.light, 0.21)
    pen.disc(sail + 0.16, 0, 0.05, livery.dark)


def _carrier(pen: Pen, length: int, livery: _Livery) -> None:
    def flight_deck(inset: float) -> list[Point]:
        side = [(0.1 + inset, 0.28), (0.5, 0.3), (0.75, 0.42), (length - 1.5, 0.42)]
        side += [(length - 1.1, 0.29), (length - 0.1 - inset, 0.2)]
        return _mirrored([(x, y - inset) for x, y in side])

    pen.outlined(flight_deck(0), livery.hull, livery.outline, _OUTLINE)
    pen.polygon(flight_deck(_RAIL), livery.dark)
    for dash in range(2 * length - 1):
        x = 0.36 + dash * 0.5
        pen.box(x, -0.025, x + 0.27, 0.03, livery.light, 0)
    island = length * 0.56
    pen.box(island - 0.43, 0.13, island + 0.43, 0.46, livery.outline, 0.07)
    pen.box(island - 0.39, 0.17, island + 0.39, 0.42, livery.light, 0.05)
    pen.disc(island - 0.18, 0.295, 0.075, livery.dark)
    pen.box(island + 0.18, 0.21, island + 0.26, 0.38, livery.dark, 0)
    jet = _mirrored([(-0.17, 0.07), (-0.1, 0.025), (-0.09, 0.14), (0.05, 0.035), (0.2, 0)])
    for x, y in [(1.1, 0.2)] + [(1.1 + 0.55 * place, -0.2) for place in range(length - 2)]:
        pen.polygon([(x + along, y + across) for along, across in jet], livery.hull)
