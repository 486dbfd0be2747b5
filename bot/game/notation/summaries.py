"""What a reader understood, said back so that a misreading can be seen."""

from collections.abc import Iterable

from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.words import Text, _, joined, layout, ngettext


def position_read(position: Position) -> Text:
    hits, total = len(position.hits), len(position.rules.ships)
    afloat = total - len(position.wrecks)
    return _(
        "Read as {rules}: {misses}, {hits}, {afloat}.",
        rules=position.rules.label,
        misses=ngettext("{count} miss", "{count} misses", len(position.shots) - hits),
        hits=ngettext("{count} hit", "{count} hits", hits),
        afloat=ngettext(
            "{count} of {total} afloat", "{count} of {total} afloat", afloat, total=total
        ),
    )


def ships_read(fleet: Fleet, typed: Iterable[int]) -> Text:
    """Each with its length, since another edition's name has become the rule set's own."""
    ships = [(fleet.rules.ships[ship], fleet.placements[ship]) for ship in sorted(typed)]
    places = (layout("{} ({}) {}", ship.label, ship.length, way.label) for ship, way in ships)
    return ngettext(
        "Read {count} ship: {ships}.",
        "Read {count} ships: {ships}.",
        len(ships),
        ships=joined(", ", places),
    )
