"""A knockout's bracket. Pairings 2n and 2n + 1 of a round feed pairing n of the next."""

from collections.abc import Sequence
from random import Random

from bot.game.tournaments.pairing import Pairing, rounds_for, with_first_shots


def pair(players: int, history: Sequence[Pairing], random: Random) -> list[Pairing]:
    """The next round. A pairing that nobody won leaves a gap, which is a bye for its neighbour."""
    last = max((pairing.round for pairing in history), default=0)
    if last:
        feeding = sorted((p for p in history if p.round == last), key=lambda p: p.number)
        lines = [pairing.winner for pairing in feeding]
    else:
        lines = [seed if seed <= players else None for seed in _seed_order(rounds_for(players))]
    return with_first_shots(
        last + 1, list(zip(lines[::2], lines[1::2], strict=True)), history, random
    )


def _seed_order(rounds: int) -> list[int]:
    """Top to bottom, so that the better two seeds are, the later they can meet."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order
