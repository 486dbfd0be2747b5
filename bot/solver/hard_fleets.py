"""Fleets that are hard to hunt: the top AI levels', and those of people who know the trick."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random

from bot.game.fleet import Fleet
from bot.game.hunt import Hunt
from bot.game.rules import RuleSet
from bot.solver.blind_spots import shortlist
from bot.solver.leanings import Placer, Traits, has_boats, packing, trained_leanings
from bot.solver.people_fleets import people_fleet
from bot.solver.strategies.habits import habits_after
from bot.solver.strategies.trials import adaptive_trial, density_trial

# Keeping the best of n makes no fleet more than n times likelier than it was.
_DRAWS = 7
_DRAWS_WITH_BOATS = 2  # Those games take longer to play out.
_FLEETS_SHOWN = 5
_SHORTLIST = 3
_OPPONENTS_WEIGHT = 3  # What a shot of this very opponent counts for, beside one of `adaptive`.


def elusive_fleet(rules: RuleSet, seed: int, hunts: Sequence[Hunt] = ()) -> Fleet:
    """Hard to hunt, yet hard to guess: of a few likely fleets, the one that is sunk last.

    `hunts` are the opponent's earlier ones, oldest first.
    """
    rng = Random(f"elusive {seed}")
    placer = _trained_placer(rules)
    draw = placer.fleet if placer else partial(people_fleet, rules)
    hunters = [habits_after(rules, ())] if placer else []
    if placer and not has_boats(rules):
        # Or the choice would fool only a stranger. Packing costs a hunter even when it is known.
        seen = tuple(draw(rng.getrandbits(64)) for _ in range(_FLEETS_SHOWN))
        hunters.append(habits_after(rules, seen))

    def adaptives_shots(fleet: Fleet) -> int:
        return sum(len(adaptive_trial(fleet, rng.getrandbits(64), each)) for each in hunters)

    def strangers_shots(fleet: Fleet) -> int:
        return len(density_trial(fleet, rng.getrandbits(64))) + adaptives_shots(fleet)

    count = _DRAWS_WITH_BOATS if has_boats(rules) else _DRAWS
    if placer and any(hunt.cells for hunt in hunts):
        worth = shortlist(placer, hunts, min(count, _SHORTLIST), rng.getrandbits(64))
        return max(worth, key=lambda its: _OPPONENTS_WEIGHT * worth[its] + adaptives_shots(its))
    return max((draw(rng.getrandbits(64)) for _ in range(count)), key=strangers_shots)


def packed_fleet(rules: RuleSet, seed: int) -> Fleet:
    """The longer ships packed against the border and each other, the shortest anywhere."""
    return _packing_placer(rules).fleet(seed)


@cache
def _trained_placer(rules: RuleSet) -> Placer | None:
    leaning = trained_leanings(rules).hider
    return None if leaning is None else Placer(Traits(rules), leaning)


@cache
def _packing_placer(rules: RuleSet) -> Placer:
    return Placer(Traits(rules), packing(rules))
