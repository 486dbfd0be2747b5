"""Where ships can lie when results come from a person, who may leave out names and order."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from bot.game.cells import mask_of
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot

Wrecks = dict[int, Placement]


class Evidence:
    """The arguments are those of a `Position`."""

    def __init__(
        self, rules: RuleSet, shots: Sequence[Shot], unordered: int, listed_sunk: Collection[int]
    ) -> None:
        self._rules, self._shots = rules, shots
        self._misses = mask_of(s.cell for s in shots if s.outcome is Outcome.MISS)
        self._hits = mask_of(s.cell for s in shots) & ~self._misses
        self._sinkings = mask_of(s.cell for s in shots if s.outcome is Outcome.SUNK)
        self._later = [s.cell.bit for s in shots[unordered:] if s.outcome is not Outcome.MISS]
        marks = [s for s in shots[:unordered] if s.outcome is Outcome.SUNK]
        self._listed = {*listed_sunk, *(s.ship for s in marks if s.ship is not None)}

        # Some boards mark every cell of a wreck, and others only the shot that sank it.
        marked = {s.cell for s in marks}
        is_each_joined = 1 in rules.lengths or all(
            marked & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            for row, column in marked
        )
        listed_cells = sum(rules.ships[ship].length for ship in self._listed)
        self._marks_whole_wrecks = is_each_joined and len(marks) >= listed_cells
        self._list_is_complete = len(marks) <= len(self._listed)

    @cached_property
    def room(self) -> tuple[tuple[Placement, ...], ...]:
        """For each ship taken alone, the placements that agree with all that was said."""
        return tuple(self._room_for(ship) for ship in range(len(self._rules.ships)))

    @cached_property
    def readings(self) -> list[Wrecks]:
        """Each way to account for the sinkings. Of ships that are alike, the first sinks first."""
        if self._hits.bit_count() > sum(self._rules.lengths):
            return []
        distinct: dict[frozenset[tuple[int, Placement]], Wrecks] = {}
        for wrecks in self._readings({}, 0):
            shape = frozenset((self._first_alike[ship], way) for ship, way in wrecks.items())
            distinct.setdefault(shape, wrecks)
        readings = list(filter(self._leaves_room, distinct.values()))
        # Each ship afloat needs a cell that is not hit. If no reading leaves enough of those,
        # all are kept, for `require_possible` to refuse with that cause.
        most_afloat = sum(self._rules.lengths) - self._hits.bit_count()
        return [each for each in readings if len(self.room) - len(each) <= most_afloat] or readings

    @cached_property
    def sunk(self) -> dict[int, Placement | None]:
        """The ships sunk in every reading, each with its cells if those are the same in all."""
        first, *others = self.readings or [{}]
        return {
            ship: wreck if all(other[ship] == wreck for other in others) else None
            for ship, wreck in first.items()
            if all(ship in other for other in others)
        }

    @cached_property
    def likeliest_readings(self) -> list[Wrecks]:
        """Those with the fewest ships sunk, and then the fewest hits left over."""

        def strain(wrecks: Wrecks) -> tuple[int, int]:
            return len(wrecks), -sum(wreck.length for wreck in wrecks.values())

        least = min(map(strain, self.readings), default=None)
        return [wrecks for wrecks in self.readings if strain(wrecks) == least] or [{}]

    @cached_property
    def likeliest_wrecks(self) -> dict[int, Placement | None]:
        """As `sunk`, of the likeliest readings."""
        best, *alike = self.likeliest_readings
        return {
            ship: wreck if all(wreck in each.values() for each in alike) else None
            for ship, wreck in best.items()
        }

    def candidates(self) -> tuple[tuple[Placement, ...], ...]:
        """`room`, with each known wreck given to its ship."""
        known = {ship: wreck for ship, wreck in self.sunk.items() if wreck}
        taken = sum(wreck.mask for wreck in known.values())
        return tuple(
            (known[ship],) if ship in known else tuple(w for w in ways if not w.mask & taken)
            for ship, ways in enumerate(self.room)
        )

    def _room_for(self, ship: int) -> tuple[Placement, ...]:
        rules, kind = self._rules, self._rules.ships[ship].kind
        named = [(s.cell, rules.ships[s.ship].kind) for s in self._shots if s.ship is not None]
        barred = self._misses | mask_of(cell for cell, other in named if other != kind)
        # Among several Cruisers, a name tells only that the hit is on one of them.
        is_only_one = rules.is_one_of_a_kind(ship)
        own = mask_of(cell for cell, other in named if other == kind) if is_only_one else 0
        no_hits_nearby = 0 if rules.ships_may_touch else self._hits
        return tuple(
            way
            for way in all_placements(rules.size, rules.ships[ship].length)
            if not way.mask & barred
            and way.mask & own == own
            and not way.ring_mask & no_hits_nearby
            and (self._may_float if way.mask & ~self._hits else self._may_be_wreck)(ship, way)
        )

    def _may_float(self, ship: int, way: Placement) -> bool:
        return ship not in self._listed and not way.mask & self._sinkings

    def _may_be_wreck(self, ship: int, way: Placement) -> bool:
        sinkings = way.mask & self._sinkings
        if later := [bit for bit in self._later if bit & way.mask]:
            return ship not in self._listed and sinkings == later[-1]
        if self._marks_whole_wrecks:
            return sinkings == way.mask
        return ship in self._listed or (bool(sinkings) and not self._list_is_complete)

    @cached_property
    def _on_hits(self) -> list[list[Placement]]:
        return [[way for way in ways if way.mask & self._hits] for ways in self.room]

    @cached_property
    def _first_alike(self) -> list[int]:
        return [self.room.index(ways) for ways in self.room]

    def _readings(self, wrecks: Wrecks, taken: int) -> Iterator[Wrecks]:
        left = self._sinkings & ~taken
        if left:
            spare = [ship for ship in range(len(self.room)) if ship not in wrecks]
            takers = sorted({self._first_alike[ship]: ship for ship in reversed(spare)}.values())
        else:
            takers = sorted(self._listed - wrecks.keys())[:1]
            if not takers:
                yield wrecks
        for ship in takers:
            for way in self._on_hits[ship]:
                is_free_wreck = not way.mask & (taken | ~self._hits)
                if is_free_wreck and (not left or way.mask & left & -left):
                    yield from self._readings(wrecks | {ship: way}, taken | way.mask)

    def _leaves_room(self, wrecks: Wrecks) -> bool:
        """Whether every hit outside these wrecks could be on a ship afloat."""
        taken = sum(wreck.mask for wreck in wrecks.values())
        reachable = (
            way.mask
            for ship, ways in enumerate(self._on_hits)
            if ship not in wrecks
            for way in ways
            if not way.mask & taken and way.mask & ~self._hits
        )
        return not self._hits & ~reduce(or_, reachable, taken)
