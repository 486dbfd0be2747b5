import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.tournaments import knockout, swiss
from bot.game.tournaments.pairing import Decision, Pairing, rounds_for, standings


def decided(pairings, random, no_shows=0.1):
    def decide(pairing):
        if random.random() < no_shows:
            winner = random.choice([*pairing.players, None])
            return replace(pairing, decision=Decision.NO_SHOW, winner=winner)
        return replace(pairing, decision=Decision.PLAYED, winner=random.choice(pairing.players))

    return [pairing if pairing.decision else decide(pairing) for pairing in pairings]


def swiss_rounds(players, rounds, random, churn):
    """Yields each round's field, the history before it, and its pairings."""
    field, history = set(range(1, players + 1)), []
    for _ in range(rounds):
        pairings = swiss.pair(field, history, random)
        yield field, history, pairings
        if not pairings:
            return
        history = history + decided(pairings, random, churn)
        field = field ^ {seed for seed in range(1, players + 3) if random.random() < churn}


def leads(history):
    played = [p for p in history if p.decision is Decision.PLAYED]
    found = Counter(p.first for p in played)
    found.subtract(seed for p in played for seed in p.players if seed != p.first)
    return found


def every_round(seeds):
    if not seeds:
        yield []
    for other in seeds[1:]:
        rest = [seed for seed in seeds[1:] if seed != other]
        yield from ([(seeds[0], other), *pairs] for pairs in every_round(rest))


def faults(pairs, field, history):
    """As docs/tournaments.md ranks them, worked out apart from the code's weights."""
    wins, lead = Counter(p.winner for p in history), leads(history)
    wins[None] = min(wins[seed] for seed in field) - 1
    clashes = [min(abs(lead[a]), abs(lead[b])) for a, b in pairs if lead[a] * lead[b] > 0]
    gaps = sum((wins[a] - wins[b]) ** 2 for a, b in pairs)
    played = {seed for p in history if p.decision is Decision.PLAYED for seed in p.players}
    early_bye = any(b is None and a not in played for a, b in pairs)
    return early_bye, sum(clash >= 2 for clash in clashes), gaps, sum(clashes)


@settings(max_examples=80)
@given(st.integers(3, 8), st.integers(0, 2**32))
def test_a_small_swiss_round_is_the_best_that_brute_force_finds(players, seed):
    for field, history, pairings in swiss_rounds(players, 6, Random(seed), churn=0.12):
        used = {frozenset((p.one, p.other)) for p in history}
        seeds = sorted(field) + [None] * (len(field) % 2)
        allowed = [r for r in every_round(seeds) if not used & set(map(frozenset, r))]
        assert bool(pairings) == (bool(allowed) and len(field) > 1)
        if pairings:
            best = min(faults(pairs, field, history) for pairs in allowed)
            assert faults([(p.one, p.other) for p in pairings], field, history) == best


@given(st.integers(3, 36), st.integers(0, 2**32))
def test_a_swiss_keeps_its_promises_through_joins_and_drops(players, seed):
    for field, history, pairings in swiss_rounds(players, rounds_for(players), Random(seed), 0.1):
        so_far, lead = history + pairings, leads(history)
        assert sorted(s for p in pairings for s in p.players) in (sorted(field), [])
        assert len({frozenset((p.one, p.other)) for p in so_far}) == len(so_far)
        assert sum(p.decision is Decision.BYE for p in pairings) <= 1
        assert all(
            lead[p.first] == min(map(lead.__getitem__, p.players)) for p in pairings if p.first
        )


@pytest.mark.parametrize("players", [*range(3, 18), 31])
def test_a_full_swiss_is_balanced_and_leaves_at_most_one_player_unbeaten(players):
    random, history, field = Random(players), [], range(1, players + 1)
    for _ in range(rounds_for(players)):
        pairings = swiss.pair(field, history, random)
        assert pairings
        history += decided(pairings, random, no_shows=0)
    assert max(map(abs, leads(history).values())) <= 2
    assert standings(field, history)[1].points < rounds_for(players)


def test_the_first_swiss_round_sets_the_top_half_against_the_bottom():
    pairings = swiss.pair(range(1, 8), [], Random(0))
    assert [p.players for p in pairings] == [(1, 4), (2, 5), (3, 6), (7,)]


def test_a_newcomer_has_a_match_before_a_bye():
    history = decided(swiss.pair(range(1, 5), [], Random(0)), Random(0), no_shows=0)
    (theirs,) = (p for p in swiss.pair(range(1, 6), history, Random(0)) if 5 in p.players)
    assert theirs.decision is None


def test_ties_break_by_sonneborn_berger_then_by_who_beat_whom():
    def table(*results):
        history = [Pairing(1, 0, a, b, a, Decision.PLAYED, a) for a, b in results]
        return [tuple(score) for score in standings([1, 2, 3, 4], history)]

    assert table((1, 4), (2, 3), (3, 4))[:3] == [(2, 1, 1), (1, 1, 0), (3, 1, 0)]
    assert table((2, 1), (1, 3), (3, 4))[:2] == [(2, 1, 1), (1, 1, 1)]


def test_a_knockout_of_any_size_favours_the_top_seeds():
    for players in range(3, 129):
        history, rounds = [], rounds_for(players)
        for number in range(1, rounds + 1):
            pairings = knockout.pair(players, history, Random(0))
            byes = sorted(p.winner for p in pairings if p.decision)
            assert byes == list(range(1, 1 + (2**rounds - players) * (number == 1)))
            left = min(players, 2 ** (rounds + 1 - number))
            assert sorted(s for p in pairings for s in p.players) == list(range(1, left + 1))
            history += [
                replace(p, decision=Decision.PLAYED, winner=min(p.players)) for p in pairings
            ]


@given(st.integers(3, 128), st.integers(0, 2**32))
def test_only_winners_go_on_in_a_knockout(players, seed):
    random, history, left = Random(seed), [], list(range(1, players + 1))
    for _ in range(rounds_for(players)):
        pairings = decided(knockout.pair(players, history, random), random, no_shows=0.4)
        assert sorted(s for p in pairings for s in p.players) == left
        history, left = history + pairings, sorted(p.winner for p in pairings if p.winner)
    assert len(pairings) == 1


def test_networkx_is_not_loaded_until_a_round_is_paired():
    check = "import sys, bot.game.tournaments.swiss; sys.exit('networkx' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
