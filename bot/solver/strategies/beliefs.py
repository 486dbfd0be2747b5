"""Where the ships lie, all taken together, by belief propagation in microseconds.

Each pair of ships trades messages: the chance that the one leaves room for each placement of
the other. That is exact for two ships and close for more.
"""

import math

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.solver.kernels import CELLS, Floats, Integers, kernel
from bot.solver.strategies.board import LEFT, SLOTS, TOP, UNNAMED_HIT, corners_of

UNFOUND, WOUNDED = 0, 1

_PASSES = (2, 3)  # Without a gap between ships, and with one.
# Fitted to exact heatmaps by benchmarks/beliefs.py.
CROWDING = 0.45
_LEAST_ROOM = 1e-12
_MOST_PARTIAL_CASES = 400
_NEGLIGIBLE = math.log(1e-4)
_NEGLIGIBLE_HABIT = math.log(1e-2)


@kernel()
def cases_of(lengths: Integers, marks: Integers, claims: Integers) -> Integers:
    """Every way to share the unnamed hits among the ships; none if there are too many.

    A row holds each ship's claim, and last the number of cases that it stands for, since it
    makes no difference which of several like ships takes a claim.
    """
    ships = len(lengths)
    all_hits = 0
    for cell in range(CELLS):
        if marks[cell] == UNNAMED_HIT:
            all_hits = 2 * all_hits + 1
    kinds = np.zeros(ships, np.int64)
    for ship in range(1, ships):
        alike = lengths[ship] == lengths[ship - 1]
        for slot in range(SLOTS):
            alike &= claims[ship, slot] == claims[ship - 1, slot]
        kinds[ship] = kinds[ship - 1] if alike else ship

    cases = np.empty((_MOST_PARTIAL_CASES, ships + 1), np.int64)
    for ship in range(ships):
        cases[0, ship] = 0
    cases[0, ships] = 1
    finished, head, tail = 0, 0, 1
    while head < tail:
        left = all_hits
        for ship in range(ships):
            left &= ~cases[head, ship]
        if left == 0:
            for ship in range(ships + 1):
                cases[finished, ship] = cases[head, ship]
            finished += 1
        for ship in range(ships if left else 0):
            if cases[head, ship] or (kinds[ship] != ship and not cases[head, ship - 1]):
                continue
            takers = 0
            for other in range(ship, ships):
                takers += kinds[other] == kinds[ship]
            first_child = tail
            for slot in range(SLOTS):
                claim = claims[ship, slot]
                is_new = claim > 0 and claim & left & -left != 0 and claim & ~left == 0
                for child in range(first_child, tail):
                    is_new &= cases[child, ship] != claim
                if not is_new:
                    continue
                if tail == _MOST_PARTIAL_CASES:
                    return cases[:0]
                for other in range(ships + 1):
                    cases[tail, other] = cases[head, other]
                cases[tail, ship] = claim
                cases[tail, ships] *= takers
                tail += 1
        head += 1
    return cases[:finished]


@kernel(error_model="numpy")
def _propagate(
    gap: int, lengths: Integers, copies: Integers, sizes: Integers, slots: Integers, belief: Floats
) -> float:
    """Turn each kind of ship's weights in `belief` into chances; return the log of their total.

    Kind k stands for `copies[k]` like ships, whose placements are `slots[k, :sizes[k]]`.
    """
    kinds = len(lengths)
    room, crowding = np.empty((kinds, kinds, SLOTS)), np.zeros((kinds, SLOTS))
    for sender in range(kinds):
        for receiver in range(kinds):
            for way in range(sizes[receiver]):
                room[sender, receiver, way] = 1.0
    # Summed-area tables of where the sender starts, across and down: the placements that
    # clash with a given one start in a rectangle.
    sums = np.empty((2, MAX_SIZE + 1, MAX_SIZE + 1))
    for _ in range(_PASSES[gap] if kinds > 2 or copies[0] + copies[kinds - 1] > 2 else 1):
        for sender in range(kinds):
            for receiver in range(kinds):
                senders = copies[sender] - (sender == receiver)
                if senders == 0:
                    continue
                sums.fill(0.0)
                total = 0.0
                for way in range(sizes[sender]):
                    slot = slots[sender, way]
                    weight = belief[sender, way] / room[receiver, sender, way]
                    sums[int(slot >= CELLS), TOP[slot] + 1, LEFT[slot] + 1] = weight
                    total += weight
                for row in range(1, MAX_SIZE + 1):
                    across = down = 0.0
                    for column in range(1, MAX_SIZE + 1):
                        across += sums[0, row, column]
                        down += sums[1, row, column]
                        sums[0, row, column] = sums[0, row - 1, column] + across
                        sums[1, row, column] = sums[1, row - 1, column] + down
                reach = lengths[sender] - 1
                for way in range(sizes[receiver]):
                    top, left, bottom, right = corners_of(slots[receiver, way], lengths[receiver])
                    bottom, right = min(bottom + gap + 1, MAX_SIZE), min(right + gap + 1, MAX_SIZE)
                    clash = 0.0
                    for lie in range(2):
                        above = max(top - gap - lie * reach, 0)
                        before = max(left - gap - (1 - lie) * reach, 0)
                        clash += sums[lie, bottom, right] - sums[lie, above, right]
                        clash -= sums[lie, bottom, before] - sums[lie, above, before]
                    message = max(1.0 - clash / total, _LEAST_ROOM)
                    change = message / room[sender, receiver, way]
                    room[sender, receiver, way] = message
                    for _ in range(senders):
                        belief[receiver, way] *= change
        # Two ships seldom both clash with a third, for they would clash with each other. So
        # there is less room than the product of the messages says, which matters with a gap.
        for receiver in range(kinds * gap):
            for way in range(sizes[receiver]):
                total = squares = 0.0
                for sender in range(kinds):
                    clash = 1.0 - room[sender, receiver, way]
                    total += (copies[sender] - (sender == receiver)) * clash
                    squares += (copies[sender] - (sender == receiver)) * clash * clash
                loss = CROWDING * (1 + 1 / lengths[receiver]) * (total * total - squares) / 2
                belief[receiver, way] *= math.exp(crowding[receiver, way] - loss)
                crowding[receiver, way] = loss

    # Bethe's estimate: each ship's total, less each pair's, which the ships count twice.
    log_total = 0.0
    for kind in range(kinds):
        total = 0.0
        for way in range(sizes[kind]):
            total += belief[kind, way]
        for way in range(sizes[kind]):
            belief[kind, way] /= total
            # All three ships of a crowd have paid for it.
            log_total += copies[kind] * belief[kind, way] * crowding[kind, way] * 2 / 3
        log_total += copies[kind] * math.log(total)
        for other in range(kinds):
            without = 0.0
            for way in range(sizes[kind]):
                without += belief[kind, way] / room[other, kind, way]
            log_total += copies[kind] * (copies[other] - (kind == other)) / 2 * math.log(without)
    return log_total


@kernel(error_model="numpy")
def believe(
    gap: int,
    lengths: Integers,
    marks: Integers,
    claims: Integers,
    cases: Integers,
    habits: Floats,
    log_priors: Floats,
) -> tuple[Floats, Floats]:
    """The ships expected at `[UNFOUND or WOUNDED, length, slot]`, and each habit's log weight.

    A habit gives a fleet the product of `habits[habit, length, slot]` over its ships, times the
    exponential of `log_priors[habit]`.
    """
    ships = len(lengths)
    named = np.zeros(ships, np.int64)
    for cell in range(CELLS):
        if marks[cell] >= 0:
            named[marks[cell]] = 1
    expected = np.zeros((2, habits.shape[1], SLOTS))
    evidence = np.empty(len(habits))
    evidence.fill(-np.inf)
    kind_lengths, copies = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
    sizes, states = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
    slots, belief = np.empty((ships, SLOTS), np.int64), np.empty((ships, SLOTS))
    log_all = -np.inf
    for case in range(len(cases)):
        kinds = 0
        for ship in range(ships):
            state = WOUNDED if named[ship] or cases[case, ship] else UNFOUND
            if lengths[ship] == 0:
                continue
            last = kinds - 1
            if kinds and state == states[last] == UNFOUND and kind_lengths[last] == lengths[ship]:
                copies[last] += 1
                continue
            kind_lengths[kinds], copies[kinds], states[kinds] = lengths[ship], 1, state
            sizes[kinds] = 0
            for slot in range(SLOTS):
                if claims[ship, slot] == cases[case, ship]:
                    slots[kinds, sizes[kinds]] = slot
                    sizes[kinds] += 1
            kinds += 1

        for habit in range(len(habits)):
            log_weight = log_priors[habit] + math.log(cases[case, ships])
            ceiling = log_weight
            for kind in range(kinds):
                total = 0.0
                for way in range(sizes[kind]):
                    belief[kind, way] = habits[habit, kind_lengths[kind], slots[kind, way]]
                    total += belief[kind, way]
                ceiling += copies[kind] * math.log(total)
            if ceiling <= log_all + (_NEGLIGIBLE_HABIT if habit else _NEGLIGIBLE):
                continue
            log_weight += _propagate(gap, kind_lengths[:kinds], copies, sizes, slots, belief)
            if not math.isfinite(log_weight):
                continue
            evidence[habit] = np.logaddexp(evidence[habit], log_weight)
            log_all = np.logaddexp(log_all, log_weight)
            share = math.exp(log_weight - log_all)
            if share < 1.0:
                so_far = expected.reshape(-1)
                for entry in range(len(so_far)):
                    so_far[entry] *= 1.0 - share
            for kind in range(kinds):
                for way in range(sizes[kind]):
                    chance = share * copies[kind] * belief[kind, way]
                    expected[states[kind], kind_lengths[kind], slots[kind, way]] += chance
    return expected, evidence
