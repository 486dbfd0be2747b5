"""What the announcements say about each ship, taken one ship at a time."""

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError
from bot.game.placement import Placement, all_placements
from bot.game.position import Position
from bot.game.rules import RuleSet, Ship
from bot.game.shots import Outcome, Shot
from bot.words import Message, _, joined, ngettext


def candidates(position: Position) -> tuple[tuple[Placement, ...], ...]:
    """For every ship, sunk ones too, the placements that fit all that was announced.

    A fleet fits the position exactly when it takes one candidate for each ship, is legal,
    and covers every hit.
    """
    if position.evidence:
        return position.evidence.candidates()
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

    A hit that can only have sunk its ship is taken as a sinking.
    """
    rules = position.rules
    position.require_open(shot.cell)
    if rules.names_sunk_ship and shot.ship in _named_sunk(position.shots):
        raise RuleError(_("The {ship} is already sunk.", ship=rules.ships[shot.ship].label))
    try:
        require_possible(after := position.after(shot))
    except RuleError as refusal:
        if shot.outcome is not Outcome.HIT:
            raise
        try:
            require_possible(after := position.after(shot._replace(outcome=Outcome.SUNK)))
        except RuleError:
            raise refusal from None
    return after


def require_possible(position: Position) -> None:
    """Ships that each have room but not all at once get past this; the solver finds those."""
    rules, evidence = position.rules, position.evidence
    if not evidence and len(position.sunk) < len(_named_sunk(position.shots)):
        raise RuleError(_("A ship cannot sink twice."))
    room = evidence.room if evidence else candidates(position)
    named = {shot.ship: shot for shot in position.shots if shot.ship is not None}
    last = position.ordered[-1] if position.ordered else None
    for index, shot in named.items():
        if not room[index] and last in (None, shot) and rules.names_sunk_ship:
            raise RuleError(_why_not_that_ship(position, shot, index))
    for index in sorted(position.listed_sunk):
        if not room[index]:
            raise RuleError(_not_enough_hits(rules.ships[index]))
    for cell in sorted(unreachable_hits(position), key=lambda hit: not last or hit != last.cell):
        raise RuleError(_out_of_reach(rules, position.fired[cell]))
    for ship, ways in zip(rules.ships, room, strict=True):
        if not ways:
            raise RuleError(_no_room_for(rules, ship))
    _require_enough_wrecks(position)


def _require_enough_wrecks(position: Position) -> None:
    rules, evidence = position.rules, position.evidence
    sunk = max(map(len, evidence.readings), default=0) if evidence else len(position.sunk)
    if evidence and not evidence.readings and len(position.hits) <= sum(rules.lengths):
        raise RuleError(_("No set of ships can make these wrecks and cover the other hits."))
    if len(position.hits) > sum(rules.lengths) - (len(rules.ships) - sunk):
        raise RuleError(
            _("That is more hits than the fleet can take without another ship sinking.")
        )


def _named_sunk(shots: tuple[Shot, ...]) -> list[int]:
    return [ship for _cell, outcome, ship in shots if outcome is Outcome.SUNK and ship is not None]


def named_answers(position: Position, cell: Cell) -> dict[int, Outcome]:
    """For each ship that may still be named, whether a shot here would more likely sink it."""
    rules, hits = position.rules, mask_of(position.hits)
    room = position.evidence.room if position.evidence else candidates(position)
    # An unnamed wreck of 3 leaves the names of both such ships free.
    lengths_afloat = {rules.ships[ship].length for ship in position.afloat}
    answers = {}
    for ship, ways in enumerate(room):
        unfired = {way.mask & ~hits for way in ways}
        if any(unfired) and rules.ships[ship].length in lengths_afloat:
            sinks = cell.bit in unfired or not rules.names_hit_ship
            answers[ship] = Outcome.SUNK if sinks else Outcome.HIT
    return answers


def unreachable_hits(position: Position) -> list[Cell]:
    reachable = 0
    for ways in position.evidence.room if position.evidence else candidates(position):
        for way in ways:
            reachable |= way.mask
    return sorted(cell for cell in position.hits if not cell.bit & reachable)


def _not_enough_hits(ship: Ship) -> Message:
    return ngettext(
        "The {ship} needs {count} hit in a line to be sunk.",
        "The {ship} needs {count} hits in a line to be sunk.",
        ship.length,
        ship=ship.label,
    )


def _out_of_reach(rules: RuleSet, hit: Shot) -> Message:
    if hit.outcome is Outcome.SUNK:
        return _("No ship could have sunk at {cell}, with the hits round it.", cell=hit.cell)
    if rules.ships_may_touch:
        return _("No ship afloat could cover the hit at {cell}.", cell=hit.cell)
    return _(
        "No ship afloat could cover the hit at {cell} without touching another or being sunk.",
        cell=hit.cell,
    )


def _no_room_for(rules: RuleSet, ship: Ship) -> Message:
    if rules.names_sunk_ship:
        return _("That would leave no room for the {ship}.", ship=ship.label)
    return _("That would leave no room for a ship of {length}.", length=ship.length)


def _why_not_that_ship(position: Position, shot: Shot, index: int) -> Message:
    ship = position.rules.ships[index]
    has_unnamed_hits = any(position.fired[cell].ship is None for cell in position.hits)
    if shot.outcome is Outcome.SUNK and (has_unnamed_hits or not position.rules.names_hit_ship):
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
