"""Counts fleets exactly by deciding the board's cells in reading order.

A node is the set of cells still undecided. A move makes the first of them water, or the start
of a ship. Fleets that leave the same cells undecided share a node, so 10^15 of them fit in a
graph of under a million moves. Each node counts separately for every stock of ships still to lay.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from bot.game.placement import Placement
from bot.solver.chances.bits import boards, cell_flags, words
from bot.solver.chances.constraints import Constraints, Tally
from bot.solver.chances.graph_kernels import (
    STOCKS_IN_A_WORD,
    Graph,
    Moves,
    allot_counts,
    count_paths,
    drop_dead_ends,
    explore,
)
from bot.solver.chances.lanes import LANES
from bot.solver.kernels import CELLS, Floats, Integers

# Over three times what the largest rule set needs.
_MOST_EDGES = 2_000_000
# Most graphs are far smaller, and large arrays take longer to get than those take to count.
_USUAL_EDGES = 40_000


class _Kind(NamedTuple):
    """What laying one of some interchangeable ships does to the stock: see `Moves`."""

    in_stock: int = -1
    shift: int = 0
    field: int = 0
    unit: int = 0


@dataclass(frozen=True)
class FleetGraph:
    """Every fleet that fits, as a path. `placements` has one for each move, None for water."""

    placements: tuple[Placement | None, ...]
    moves: Moves
    graph: Graph

    @classmethod
    def of(cls, constraints: Constraints, most_edges: int = _MOST_EDGES) -> "FleetGraph | None":
        """None if the graph would be too large."""
        fleet = Counter(constraints.ships)
        kinds, full_stock, full_surplus = _lay_out_stock(list(fleet.values()))
        undecided = constraints.hits
        choices: list[tuple[int, int, _Kind, Placement | None]] = []
        for ways, kind in zip(fleet, kinds, strict=True):
            for way in ways:
                undecided |= way.mask
                choices.append((way.mask, way.claim(constraints.ships_may_touch), kind, way))
        may_be_water = undecided & ~constraints.hits
        choices += [(1 << c, 1 << c, _Kind(), None) for c in range(CELLS) if may_be_water >> c & 1]
        choices.sort(key=lambda choice: choice[0] & -choice[0])

        starts = [(mask & -mask).bit_length() - 1 for mask, *_ in choices]
        moves = Moves(
            np.searchsorted(starts, np.arange(CELLS + 2)).astype(np.int64),
            boards(choice[0] for choice in choices),
            boards(choice[1] for choice in choices),
            *np.array([choice[2] for choice in choices], np.int64).reshape(-1, 4).T.copy(),
        )
        for room in (min(_USUAL_EDGES, most_edges), most_edges):
            if graph := _graph(moves, (*words(undecided), full_surplus), full_stock, room):
                return cls(tuple(choice[3] for choice in choices), moves, graph)
        return None

    @property
    def has_fleet(self) -> bool:
        return bool(self.graph.stocks[0])

    def count(self) -> "CountedGraph":
        bases = np.empty_like(self.graph.stocks)
        endings = np.zeros(allot_counts(self.graph.stocks, bases))
        uses = np.zeros(len(self.placements) * LANES)
        if self.has_fleet:
            count_paths(self.moves, self.graph, bases, endings, uses)
        return CountedGraph(self, bases, endings, uses.reshape(-1, LANES).sum(axis=1))


@dataclass(frozen=True)
class CountedGraph:
    """`endings[bases[node] + stock]` is the number of ways to finish from there.

    `uses` is the number of fleets that make each move.
    """

    fleets: FleetGraph
    bases: Integers
    endings: Floats
    uses: Floats

    def tally(self) -> Tally:
        lays_ship = np.array([way is not None for way in self.fleets.placements], np.bool_)
        covered = cell_flags(self.fleets.moves.masks[lays_ship])
        covering = (covered * self.uses[lays_ship, None]).sum(axis=0)
        return Tally(self._endings(0, int(self.fleets.graph.stocks[0])), covering, exact=True)

    def draw(self, rng: Random) -> list[Placement]:
        """The placements of one fleet, each fleet as likely as any other."""
        graph, moves = self.fleets.graph, self.fleets.moves
        laid = []
        node, stock = 0, int(graph.stocks[0])
        while edges := range(graph.first_edge[node], graph.first_edge[node + 1]):
            ticket = rng.randrange(self._endings(node, stock))
            for edge in edges:
                move, target = graph.move[edge], graph.target[edge]
                left = (stock & int(moves.in_stock[move])) >> int(moves.shift[move])
                ticket -= self._endings(target, left)
                if ticket < 0:
                    break
            node, stock = target, left
            if placement := self.fleets.placements[move]:
                laid.append(placement)
        return laid

    def _endings(self, node: int, stock: int) -> int:
        if not int(self.fleets.graph.stocks[node]) & stock:
            return 0
        return int(self.endings[self.bases[node] + stock.bit_length() - 1])


def tally_by_graph(constraints: Constraints) -> Tally | None:
    fleets = FleetGraph.of(constraints)
    return fleets.count().tally() if fleets else None


def _lay_out_stock(counts: list[int]) -> tuple[list[_Kind], int, int]:
    """The kinds, then the stock bit and the surplus that stand for the whole fleet."""
    kinds = []
    stocks, unit, surplus = 1, 1, 0
    for count in reversed(counts):
        if stocks * (count + 1) <= STOCKS_IN_A_WORD:
            having = (s for s in range(STOCKS_IN_A_WORD) if s // stocks % (count + 1))
            kinds.append(_Kind(in_stock=sum(1 << stock for stock in having), shift=stocks))
            stocks *= count + 1
        else:
            next_unit = unit << count.bit_length()
            kinds.append(_Kind(field=next_unit - unit, unit=unit))
            surplus += count * unit
            unit = next_unit
    return kinds[::-1], 1 << (stocks - 1), surplus


def _graph(moves: Moves, start: tuple[int, int, int], full_stock: int, room: int) -> Graph | None:
    keys = np.empty((room + 1, 3), np.int64)
    graph = Graph(
        stocks=np.empty(room + 1, np.int64),
        first_edge=np.empty(room + 2, np.int32),
        move=np.empty(room, np.int32),
        target=np.empty(room, np.int32),
    )
    keys[0], graph.stocks[0] = start, full_stock
    sources, table = np.empty(room, np.int32), np.empty(4 * room, np.int32)
    nodes = explore(moves, graph, keys, sources, table)
    if not nodes:
        return None
    graph = graph._replace(stocks=graph.stocks[:nodes])
    drop_dead_ends(moves, graph, keys)
    return graph
