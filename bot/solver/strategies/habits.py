"""The ways an opponent might place ships, and how likely each is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from bot.game.fleet import Fleet
from bot.game.placement import Placement
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.kernels import Floats
from bot.solver.leanings import Leaning, Traits, has_boats, trained_leanings
from bot.solver.people_fleets import people_weight, rings_of
from bot.solver.strategies.beliefs import believe, cases_of
from bot.solver.strategies.board import SLOTS, board_of, fitting, slot_of
from bot.solver.strategies.paired_habit import PairedHabit


@dataclass(frozen=True)
class HabitMixture:
    """`weights[habit, length, slot]`, and each habit's log prior less the log of its total."""

    weights: Floats
    log_priors: Floats
    paired: Mapping[int, PairedHabit] = field(default_factory=dict)  # By the habit's number.

    def given(self, wrecks: Iterable[Placement]) -> "HabitMixture":
        """Wrecks leave the board, but where they lay still tells of the habit and the others."""
        wrecks, weights = list(wrecks), self.weights.copy()
        if not wrecks:
            return self
        for number, habit in self.paired.items():
            weights[number] *= habit.beside(wrecks)
        return HabitMixture(weights, self.log_odds(wrecks))

    def log_odds(self, ships: Sequence[Placement]) -> Floats:
        """For each habit, its log prior and the log of its weight for these ships."""
        lengths, slots = [way.length for way in ships], [slot_of(way) for way in ships]
        with np.errstate(divide="ignore"):
            logs: Floats = self.log_priors + np.log(self.weights[:, lengths, slots].prod(axis=1))
        for number, habit in self.paired.items():
            logs[number] += habit.log_together(ships)
        return logs


# Each habit's weight for a placement, and its share of strangers.
_COMMON: tuple[tuple[Callable[[Placement, RuleSet], float], float], ...] = (
    (lambda way, rules: 1.0, 0.36),
    (people_weight, 0.53),
    (lambda way, rules: 1.0 if max(rings_of(way, rules.size)) == 0 else 0.002, 0.07),
    (lambda way, rules: 1.0 if min(rings_of(way, rules.size)) == 0 else 0.03, 0.02),
    (lambda way, rules: 1.0 if min(rings_of(way, rules.size)) > 0 else 0.03, 0.02),
)
_TRAINED_SHARE = 0.1
_TRAINED_SHARE_WITH_BOATS = 0.3  # Packing is well known, and costly to notice late.

_FLEETS_REMEMBERED = 20
_FLEETS_EXPECTED_AGAIN = 4
_MEMORY = 0.85  # What a fleet counts for beside the one after it.
_CHANGE_OF_HABIT = 0.25  # However steady they have been, the next fleet may be a stranger's.
_NEW_SPOT = 0.3  # The chance that someone with favourite spots puts a ship elsewhere.
_FAVOURITES_PRIOR = 0.05
_REPEAT_PRIOR = 0.05
_SPACING_PRIOR = 0.04  # For each of the two ways to keep ships apart.
_SLIP = 0.02  # The odds, against anyone's, that someone who keeps ships apart lets two touch.
_LEAN_OF_SPACERS = 0.5  # Ships kept apart lie nearer the border: about half as much as people's.


@cache
def no_habit(rules: RuleSet) -> HabitMixture:
    """Every legal fleet equally likely."""
    return HabitMixture(np.ones((1, max(rules.lengths) + 1, SLOTS)), np.zeros(1))


@lru_cache(maxsize=64)
def habits_after(rules: RuleSet, history: tuple[Fleet, ...]) -> HabitMixture:
    """The known habits, then favourite spots and repeats, weighed by the fleets seen so far."""
    history = history[-_FLEETS_REMEMBERED:]
    if not history:
        return _strangers(rules)
    known, common = _acquaintances(rules)

    # Each habit is judged by how well it foretold each fleet from those before it.
    priors = np.append(
        common * (1 - _FAVOURITES_PRIOR - _REPEAT_PRIOR), [_FAVOURITES_PRIOR, _REPEAT_PRIOR]
    )
    shares = priors
    for seen, fleet in enumerate(history):
        odds = np.exp(known.log_odds(fleet.placements)) / common
        if seen:
            favourites = _favourites(rules, history[:seen])[None]
            recent = _recent_layouts(history[:seen])
            habit = HabitMixture(favourites, -_log_totals(rules, favourites))
            favoured = np.exp(habit.log_odds(fleet.placements))
            odds = np.append(odds, [favoured[0], recent.get(frozenset(fleet.placements), 0.0)])
        else:
            odds = np.append(odds, [odds[0], odds[0]])
        shares = shares * odds / (shares @ odds)
        shares = (1 - _CHANGE_OF_HABIT) * shares + _CHANGE_OF_HABIT * priors

    recent = _recent_layouts(history)
    personal = np.array([_favourites(rules, history), *(_spots(rules, ways) for ways in recent)])
    shares = np.append(shares[:-1], shares[-1] * np.array(list(recent.values())))
    totals = np.append(np.log(common) - known.log_priors, _log_totals(rules, personal))
    weights = np.concatenate([known.weights, personal])
    return HabitMixture(weights, np.log(shares) - totals, known.paired)


def habits_of_strangers(rules: RuleSet, taught: Leaning | None) -> HabitMixture:
    """What `adaptive` expects of a new opponent, if training has taught it this habit."""
    traits = Traits(rules)
    weights = np.zeros((len(_COMMON), max(rules.lengths) + 1, SLOTS))
    for habit, (weight_of, _) in enumerate(_COMMON):
        for way in traits.ways:
            weights[habit, way.length, slot_of(way)] = weight_of(way, rules)
    shares = np.array([share for _, share in _COMMON])
    common = HabitMixture(weights, np.log(shares) - _log_totals(rules, weights))
    if taught is None:
        return common
    trained = PairedHabit(traits, traits.odds_alone(taught), traits.odds_paired(taught))
    share = _TRAINED_SHARE_WITH_BOATS if has_boats(rules) else _TRAINED_SHARE
    return _joined(rules, common, trained, share)


@cache
def _strangers(rules: RuleSet) -> HabitMixture:
    return habits_of_strangers(rules, trained_leanings(rules).hunter)


@cache
def _acquaintances(rules: RuleSet) -> tuple[HabitMixture, Floats]:
    """A stranger's habits and those of spacing, which one game hardly shows; and their shares."""
    habits = _strangers(rules)
    if rules.ships_may_touch:
        traits = Traits(rules)
        alone = np.array([people_weight(way, rules) for way in traits.ways]) ** _LEAN_OF_SPACERS
        for at_corners in (True, False):
            paired = np.where(traits.touching(at_corners=at_corners), _SLIP, 1.0)
            habits = _joined(rules, habits, PairedHabit(traits, alone, paired), _SPACING_PRIOR)
    return habits, np.exp(habits.log_priors + _log_totals(rules, habits.weights))


def _joined(rules: RuleSet, habits: HabitMixture, new: PairedHabit, share: float) -> HabitMixture:
    """The new habit takes its share from all the others alike."""
    weights = new.weights[None]
    log_prior = np.log(share) - _log_totals(rules, weights)
    return HabitMixture(
        np.concatenate([habits.weights, weights]),
        np.append(habits.log_priors + np.log(1 - share), log_prior),
        {**habits.paired, len(habits.weights): new},
    )


def _favourites(rules: RuleSet, history: tuple[Fleet, ...]) -> Floats:
    anywhere = _strangers(rules).weights[0]
    used = sum(
        (_MEMORY**age * _spots(rules, frozenset(fleet.placements)))
        for age, fleet in enumerate(reversed(history))
    )
    return (1 - _NEW_SPOT) * _by_length(np.asarray(used)) + _NEW_SPOT * _by_length(anywhere)


def _recent_layouts(history: tuple[Fleet, ...]) -> dict[frozenset[Placement], float]:
    """The latest distinct layouts, each with its chance of being the one that is repeated."""
    counts: dict[frozenset[Placement], float] = {}
    for age, fleet in enumerate(reversed(history)):
        layout = frozenset(fleet.placements)
        if layout in counts or len(counts) < _FLEETS_EXPECTED_AGAIN:
            counts[layout] = counts.get(layout, 0.0) + _MEMORY**age
    return {layout: count / sum(counts.values()) for layout, count in counts.items()}


def _spots(rules: RuleSet, layout: frozenset[Placement]) -> Floats:
    spots = np.zeros((max(rules.lengths) + 1, SLOTS))
    for way in layout:
        spots[way.length, slot_of(way)] = 1
    return spots


def _by_length(weights: Floats) -> Floats:
    shares: Floats = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    return shares


def _log_totals(rules: RuleSet, weights: Floats) -> Floats:
    """The log of each habit's weight summed over all legal fleets."""
    board = board_of(Position(rules))
    claims = fitting(*board)
    cases = cases_of(board.lengths, board.marks, claims)
    shared = (board.gap, board.lengths, board.marks, claims, cases)
    return np.array([believe(*shared, habit[None].copy(), np.zeros(1))[1][0] for habit in weights])
