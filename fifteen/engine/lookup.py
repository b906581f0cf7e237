"""The tables of a partition, laid out for one goal, and the estimate for a whole board."""

from functools import lru_cache
from math import comb, factorial, perm
from pathlib import Path
from typing import Any

import numpy as np

from fifteen.board import Board
from fifteen.engine.building import build_tables
from fifteen.engine.indexing import cell_ranks, rank_of
from fifteen.engine.machine import Array, compiled, count_ones, inlined, u
from fifteen.engine.partitions import Layout, views_of
from fifteen.engine.store import cache_folder, kept_on_disk
from fifteen.engine.wide import search, slide
from fifteen.errors import OptionError
from fifteen.heuristics.partitions import MOST_CELLS, Partition
from fifteen.heuristics.patterns import PatternSum

FACTORIALS = np.array([factorial(n) for n in range(20)], np.uint64)
#: A *slot* is one group in one view. `start` is where its table begins.
SLOT = np.dtype([("start", "u8"), ("size", "u8"), ("sets", "u8"), ("tiles", "u1", 24)])


def tables_for(layout: Layout) -> Array:
    """The tables of a partition, end to end."""
    return _tables(cache_folder(), layout)


@lru_cache(maxsize=32)
def _tables(_folder: Path, layout: Layout) -> Array:
    facts = list(map(list, layout.homes)), layout.blank
    return kept_on_disk(layout.file_name, facts, lambda: build_tables(layout))


@inlined
def entry_of(
    where: Array, slot: Any, bits: Array, tables: Array, ranks: Array
) -> tuple[int, int, int]:
    """A group's cells, its order and its value, given the cell of each tile."""
    cells = order = seen = u(0)
    size = slot["size"]
    for place in range(size):
        cells |= bits[u(where[slot["tiles"][u(place)]])]
    for place in range(size):
        bit = bits[u(where[slot["tiles"][u(place)]])]
        overtaken, cells_later = count_ones(seen & -bit), count_ones(cells & -bit) - u(1)
        order += overtaken * FACTORIALS[cells_later]
        seen |= bit
    return cells, order, tables[slot["start"] + order * slot["sets"] + rank_of(cells, size, ranks)]


@compiled
def pattern_sum(where: Array, slots: Array, bits: Array, tables: Array, ranks: Array) -> int:
    """The largest of the views' sums."""
    largest = 0
    for view in range(len(slots)):
        total = 0
        for group in range(slots.shape[1]):
            total += entry_of(where, slots[view, group], bits[view], tables, ranks)[2]
        largest = max(largest, total)
    return largest


@inlined
def _sum_after(
    arrays: Any, board: Array, _tile: int, source: int, target: int, _memo: int
) -> tuple[int, int]:
    slots, bits, tables, ranks = arrays
    slide(board, source, target)
    h = pattern_sum(board[1], slots, bits, tables, ranks)
    slide(board, target, source)
    return h, 0


@compiled
def pattern_loop(arrays: Any, work: Any) -> None:
    """The wide search, which can take a weight. The batched one is several times as fast."""
    search(_sum_after, arrays, work)


class Lookup:
    """Everything that the compiled code needs to find a board in the tables."""

    def __init__(self, partition: Partition, goal: Board, reflect: bool) -> None:
        partition.check_fit(goal.shape)
        if len(goal) > MOST_CELLS:
            raise OptionError(
                f"the engine's pattern databases take up to {MOST_CELLS} cells, "
                f"not {goal.rows}x{goal.cols}: try linear-conflict"
            )
        layout, views = views_of(partition, goal)
        views = views if reflect else views[:1]
        self.tables = tables_for(layout)
        self.bits = np.array([[1 << cell for cell in view.cells] for view in views], np.uint64)
        self.slots, start = np.zeros((len(views), len(layout.homes)), SLOT), 0
        for group, size in enumerate(map(len, layout.homes)):
            self.slots[:, group] = start, size, comb(len(goal), size), 0
            self.slots["tiles"][:, group, :size] = [view.groups[group] for view in views]
            start += perm(len(goal), size)
        self.arrays = self.slots, self.bits, self.tables, cell_ranks()

    def estimate(self, board: Board) -> int:
        if len(board) != self.bits.shape[1]:  # compiled code would read beyond its tables
            raise OptionError(f"the board {board} does not have the shape of its goal")
        return pattern_sum(np.argsort(board), *self.arrays)


lookup_for = lru_cache(maxsize=16)(Lookup)


class TableSum(PatternSum):
    """The sum from the engine's tables, which may be large, and can be reflected."""

    def __call__(self, board: Board, goal: Board) -> int:
        return lookup_for(self.partition, goal, self.reflect).estimate(board)


def is_pattern_sum(h: Any) -> bool:
    """Whether its values are those of its tables, as those of a user's subclass may not be."""
    return isinstance(h, PatternSum) and type(h).__module__.startswith("fifteen.")
