"""The inner loops of `fleet_graph`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.chances.bits import count_bits, first_cell, lowest_bit
from bot.solver.chances.lanes import LANES, add_products
from bot.solver.kernels import CELLS, Floats, Integers, kernel

Indexes = NDArray[np.int32]

STOCKS_IN_A_WORD = 63
# Lanes that are off may stray this far from a node's own counts.
_MARGIN = 2 * STOCKS_IN_A_WORD + LANES
_NONE = -1
_MIXERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x27BB2EE687B0B0FD)


class Moves(NamedTuple):
    """Ships and single cells of water, sorted so that those at a cell begin at `first[cell]`.

    A stock says how many ships of each kind are left, and is one bit of a word, so a move acts
    on a whole set of stocks at once: keep those `in_stock`, then `shift` them down. Kinds that
    do not fit in the word are counted in a `field` of the node's surplus, a `unit` for each ship.
    """

    first: Integers
    masks: Integers
    claims: Integers
    in_stock: Integers
    shift: Integers
    field: Integers
    unit: Integers


class Graph(NamedTuple):
    """Nodes have `stocks` and a `first_edge`; edges have a `move` and a later `target` node."""

    stocks: Integers
    first_edge: Indexes
    move: Indexes
    target: Indexes


@kernel()
def explore(moves: Moves, graph: Graph, keys: Integers, sources: Indexes, table: Indexes) -> int:
    """Grow the graph from node 0. Returns the number of nodes, or 0 if it ran out of room.

    A node's key is its undecided cells and its surplus. Until an edge's next cell comes up,
    its `target` links it into the queue of edges that wait for that cell.
    """
    first, masks, claims, in_stock, shift, field, unit = moves
    stocks, first_edge, move_of, target = graph
    queue = np.empty(CELLS + 1, np.int64)
    waiting = np.empty(CELLS + 1, np.int64)
    for cell in range(CELLS + 1):
        queue[cell], waiting[cell] = _NONE, 0
    nodes, expanded, edges = 1, 0, 0

    for cell in range(first_cell(keys[0, 0], keys[0, 1]), CELLS + 1):
        slots = 1
        while slots < 2 * waiting[cell]:
            slots *= 2
        for slot in range(slots):
            table[slot] = _NONE
        edge = queue[cell]
        while edge != _NONE:
            source, move = sources[edge], move_of[edge]
            top = keys[source, 0] & ~claims[move, 0]
            bottom = keys[source, 1] & ~claims[move, 1]
            surplus = keys[source, 2] - unit[move]
            mixed = top * _MIXERS[0] + bottom * _MIXERS[1] + surplus
            slot = ((mixed ^ (mixed >> 32)) * _MIXERS[2] >> 36) & (slots - 1)
            node = table[slot]
            while node != _NONE and (
                (keys[node, 0] ^ top) | (keys[node, 1] ^ bottom) | (keys[node, 2] ^ surplus)
            ):
                slot = (slot + 1) & (slots - 1)
                node = table[slot]
            if node == _NONE:
                node = table[slot] = nodes
                keys[node, 0], keys[node, 1], keys[node, 2] = top, bottom, surplus
                stocks[node] = 0
                nodes += 1
            stocks[node] |= (stocks[source] & in_stock[move]) >> shift[move]
            following = target[edge]
            target[edge] = node
            edge = following

        for node in range(expanded, nodes):
            first_edge[node] = edges
            top, bottom, surplus = keys[node, 0], keys[node, 1], keys[node, 2]
            for move in range(first[cell], first[cell + 1]):
                blocked = (masks[move, 0] & ~top) | (masks[move, 1] & ~bottom)
                if blocked or not stocks[node] & in_stock[move]:
                    continue
                if surplus & field[move] < unit[move]:
                    continue
                if edges == len(target):
                    return 0
                next_cell = first_cell(top & ~claims[move, 0], bottom & ~claims[move, 1])
                sources[edges], move_of[edges], target[edges] = node, move, queue[next_cell]
                queue[next_cell] = edges
                waiting[next_cell] += 1
                edges += 1
        expanded = nodes
    first_edge[nodes] = edges
    return nodes


@kernel()
def drop_dead_ends(moves: Moves, graph: Graph, keys: Integers) -> None:
    """Keep only the stocks that can be used up exactly as the cells run out."""
    stocks, first_edge, move_of, target = graph
    in_stock, shift = moves.in_stock, moves.shift
    for node in range(len(stocks) - 1, -1, -1):
        usable = 0 if keys[node, 0] | keys[node, 1] | keys[node, 2] else 1
        for edge in range(first_edge[node], first_edge[node + 1]):
            move = move_of[edge]
            usable |= (stocks[target[edge]] << shift[move]) & in_stock[move]
        stocks[node] &= usable


@kernel()
def allot_counts(stocks: Integers, bases: Integers) -> int:
    """Give each node room for its stocks, at `bases[node] + stock`. Returns the room needed."""
    used = _MARGIN
    for node in range(len(stocks)):
        lowest, beyond = _span(stocks[node])
        bases[node] = used - lowest
        used += beyond - lowest
    return used + _MARGIN


@kernel()
def count_paths(moves: Moves, graph: Graph, bases: Integers, paths: Floats, uses: Floats) -> None:
    """Fill `paths` with the ways to finish, and `uses` with the fleets that make each move.

    `uses` has `LANES` partial sums a move. `paths` first holds the ways to arrive, which the
    backward pass overwrites node by node to halve the memory.
    """
    stocks, first_edge, move_of, target = graph
    in_stock, shift = moves.in_stock, moves.shift
    ones, endings = np.empty(LANES, np.float64), np.empty(STOCKS_IN_A_WORD + LANES, np.float64)
    ones[:], endings[:] = 1.0, 0.0

    paths[bases[0] + lowest_bit(stocks[0])] = 1.0
    for node in range(len(stocks)):
        lowest, beyond = _span(stocks[node])
        for edge in range(first_edge[node], first_edge[node + 1]):
            move, onward = np.uint64(move_of[edge]), np.uint64(target[edge])
            on = stocks[node] & in_stock[move] & (stocks[onward] << shift[move])
            here, there = bases[node], bases[onward] - shift[move]
            stock = lowest
            while stock < beyond:
                add_products(paths, there + stock, paths, here + stock, ones, 0, on >> stock)
                stock += LANES

    for node in range(len(stocks) - 1, -1, -1):
        lowest, beyond = _span(stocks[node])
        edges = range(first_edge[node], first_edge[node + 1])
        here = bases[node]
        endings[0] = 0.0 if len(edges) else 1.0
        for edge in edges:
            move, onward = np.uint64(move_of[edge]), np.uint64(target[edge])
            on = stocks[node] & in_stock[move] & (stocks[onward] << shift[move])
            there, used = bases[onward] - shift[move], move_of[edge] * LANES
            stock = lowest
            while stock < beyond:
                add_products(endings, stock, paths, there + stock, ones, 0, on >> stock)
                add_products(uses, used, paths, there + stock, paths, here + stock, on >> stock)
                stock += LANES
        for stock in range(lowest, beyond):
            paths[np.uint64(here + stock)] = endings[np.uint64(stock)]
            endings[np.uint64(stock)] = 0.0


@kernel()
def _span(stocks: int) -> tuple[int, int]:
    """The lowest stock, and one more than the highest."""
    if not stocks:
        return 0, 0
    smeared = stocks
    for doubling in range(6):
        smeared |= smeared >> (1 << doubling)
    return lowest_bit(stocks), count_bits(smeared)
