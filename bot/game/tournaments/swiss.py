"""Swiss pairing, as a maximum-weight matching over the pairs that may still meet."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from random import Random

from bot.game.tournaments.pairing import (
    Decision,
    Pairing,
    first_shot_leads,
    points,
    with_first_shots,
)

_BYE = 0
_MAX_IMBALANCE = 2
# More than the costs of one kind can add up to in a round, so that a lesser kind only breaks ties.
_OUTWEIGHS = 1 << 14


def pair(seeds: Collection[int], history: Sequence[Pairing], random: Random) -> list[Pairing]:
    """The next round, or nothing if it would take a rematch or someone's second bye."""
    import networkx  # Only now: most bots never pair a round, and it is large.

    scored = points(history)
    ranked = sorted(seeds, key=lambda seed: (-scored[seed], seed))
    graph = networkx.Graph()
    # Every full round has as many pairs, so the heaviest is the one that costs least.
    graph.add_weighted_edges_from(
        (*pair, _OUTWEIGHS**5 - cost) for pair, cost in _costs(ranked, history).items()
    )
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    if len(ranked) < 2 or 2 * len(matching) < len(ranked):
        return []
    place = {seed: index for index, seed in enumerate([*ranked, _BYE])}
    pairs = [sorted(each, key=place.__getitem__) for each in matching]
    pairs.sort(key=lambda each: (each[1] == _BYE, place[each[0]]))
    number = 1 + max((pairing.round for pairing in history), default=0)
    return with_first_shots(number, [(one, other or None) for one, other in pairs], history, random)


def _costs(ranked: list[int], history: Sequence[Pairing]) -> dict[tuple[int, int], int]:
    """Costs, by priority: a bye for someone yet to play, too great a first-shot imbalance, a score
    gap, any first-shot clash, and distance from pairing a score group's top half with its bottom.
    """
    scored, leads = points(history), first_shot_leads(history)
    met = {frozenset(pairing.players) for pairing in history}
    level_with = Counter(scored[seed] for seed in ranked)
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(ranked), 2):
        if frozenset((one, other)) not in met:
            gap = scored[one] - scored[other]
            are_due_the_same = leads[one] * leads[other] > 0
            clash = min(abs(leads[one]), abs(leads[other])) if are_due_the_same else 0
            distance = abs(low - high - (0 if gap else level_with[scored[one]] // 2))
            costs[one, other] = _by_priority(clash >= _MAX_IMBALANCE, gap**2, clash, distance)
    if len(ranked) % 2:
        had_a_bye = {pairing.winner for pairing in history if pairing.decision is Decision.BYE}
        have_played = {s for p in history if p.decision is Decision.PLAYED for s in p.players}
        for from_last, seed in enumerate(reversed(ranked)):
            if seed not in had_a_bye:
                # As if against someone a point behind the last.
                gap = scored[seed] - scored[ranked[-1]] + 1
                costs[seed, _BYE] = _by_priority(seed not in have_played, 0, gap**2, 0, from_last)
    return costs


def _by_priority(*costs: int) -> int:
    total = 0
    for cost in costs:
        total = total * _OUTWEIGHS + cost
    return total
