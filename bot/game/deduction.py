"""What the announcements say about each ship, taken one ship at a time."""

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError
from bot.game.placement import Placement, all_placements
from bot.game.position import Outcome, Position, Shot
from bot.game.rules import RuleSet, Ship
from bot.words import Message, _, joined, ngettext


def candidates(position: Position) -> tuple[tuple[Placement, ...], ...]:
    """For every ship, sunk ones too, the placements that fit all that was announced.

    A fleet fits the position exactly when it takes one candidate for each ship, is legal,
    and covers every hit.
    """
    rules = position.rules
    fired, hits = mask_of(position.fired), mask_of(position.hits)
    empty = (fired & ~hits) | mask_of(position.water)
    no_hits_nearby = 0 if rules.ships_may_touch else hits

    # Each hit that is known to be one ship's, and the hits so far when each ship sank.
    own = [0] * len(rules.ships)
    hits_when_sunk = {}
    sinking_order = iter(position.sunk.items())
    struck = 0
    for shot in position.shots:
        if shot.outcome is not Outcome.MISS:
            struck |= shot.cell.bit
        if shot.ship is not None:
            own[shot.ship] |= shot.cell.bit
        if shot.outcome is Outcome.SUNK:
            ship, wreck = next(sinking_order)
            own[ship] |= wreck.mask if wreck else 0
            hits_when_sunk[ship] = struck
    owned = 0
    for cells in own:
        owned |= cells

    def fitting(ship: int) -> tuple[Placement, ...]:
        mine = own[ship]
        barred = empty | (owned & ~mine)
        afloat = ship not in hits_when_sunk
        if not afloat:
            barred |= ~hits_when_sunk[ship]
        return tuple(
            way
            for way in all_placements(rules.size, rules.ships[ship].length)
            if not way.mask & barred
            and way.mask & mine == mine
            and not way.ring_mask & no_hits_nearby
            and (not afloat or way.mask & ~hits)
        )

    return tuple(fitting(ship) for ship in range(len(rules.ships)))


def announce(position: Position, shot: Shot) -> Position:
    """Add a result that a person reported, or raise a `RuleError` that says why it cannot be.

    Ships that each have room but not all at once get past this; the solver finds those.
    """
    rules = position.rules
    position.require_open(shot.cell)
    if shot.ship is not None and shot.ship in position.sunk:
        raise RuleError(_("The {ship} is already sunk.", ship=rules.ships[shot.ship].label))
    after = position.after(shot)
    room = candidates(after)
    if shot.ship is not None and not room[shot.ship]:
        raise RuleError(_why_not_that_ship(after, shot, shot.ship))
    reachable = 0
    for ways in room:
        for way in ways:
            reachable |= way.mask
    for cell in sorted(after.hits, key=lambda hit: (hit != shot.cell, hit)):
        if not cell.bit & reachable:
            raise RuleError(_out_of_reach(rules, cell))
    for ship, ways in zip(rules.ships, room, strict=True):
        if not ways:
            raise RuleError(_no_room_for(rules, ship))
    if len(after.hits) > sum(rules.lengths) - len(after.afloat):
        raise RuleError(
            _("That is more hits than the fleet can take without another ship sinking.")
        )
    return after


def _out_of_reach(rules: RuleSet, hit: Cell) -> Message:
    if rules.ships_may_touch:
        return _("No ship afloat could cover the hit at {cell}.", cell=hit)
    return _(
        "No ship afloat could cover the hit at {cell} without touching another or being sunk.",
        cell=hit,
    )


def _no_room_for(rules: RuleSet, ship: Ship) -> Message:
    if rules.names_sunk_ship:
        return _("That would leave no room for the {ship}.", ship=ship.label)
    return _("That would leave no room for a ship of {length}.", length=ship.length)


def _why_not_that_ship(position: Position, shot: Shot, index: int) -> Message:
    ship = position.rules.ships[index]
    if not position.rules.names_hit_ship:
        return ngettext(
            "The {ship} needs {count} hit in a line through {cell} to sink.",
            "The {ship} needs {count} hits in a line through {cell} to sink.",
            ship.length,
            ship=ship.label,
            cell=shot.cell,
        )
    cells = [earlier.cell for earlier in position.shots if earlier.ship == index]
    if shot.outcome is Outcome.SUNK and len(cells) < ship.length:
        return ngettext(
            "The {ship} takes {count} hit to sink, and this is hit {number}.",
            "The {ship} takes {count} hits to sink, and this is hit {number}.",
            ship.length,
            ship=ship.label,
            number=len(cells),
        )
    if shot.outcome is Outcome.HIT and len(cells) == ship.length:
        return ngettext(
            "The {ship} has only {count} cell, so this hit would sink it.",
            "The {ship} has only {count} cells, so this hit would sink it.",
            ship.length,
            ship=ship.label,
        )
    return ngettext(
        "The {ship}, {count} cell long, cannot lie on {cells}.",
        "The {ship}, {count} cells long, cannot lie on {cells}.",
        ship.length,
        ship=ship.label,
        cells=joined(", ", cells),
    )
