"""The engine's tables, laid out for one goal, and offered as a plain heuristic function."""

from functools import cache, lru_cache
from itertools import accumulate
from math import comb

import numpy as np

from fifteen.board import Board
from fifteen.engine.indexing import cell_ranks, locate, reorderings, table_size
from fifteen.engine.machine import Array
from fifteen.engine.partitions import PARTITIONS, views_of
from fifteen.engine.store import tables_for
from fifteen.errors import OptionError
from fifteen.heuristics.tiles import counts_slides
from fifteen.problem import Heuristic, admissible


class Lookup:
    """The tables for one goal. There are always two views; without reflection they are the same."""

    def __init__(self, name: str, goal: Board, reflect: bool) -> None:
        blank, views = views_of(name, goal)
        self.views = views[0], views[-1 if reflect else 0]
        self.tables = tables_for(name, blank)
        self.sizes = tuple(len(group) for group in PARTITIONS[name])
        self.starts = [0, *accumulate(map(table_size, self.sizes))]

    def entries(self, board: Board) -> list[list[tuple[int, int, int]]]:
        """For each view and each group: its cells, its order, and its value in the table."""
        found: list[list[tuple[int, int, int]]] = [[], []]
        for view, entries in zip(self.views, found, strict=True):
            for start, tiles in zip(self.starts, view.groups, strict=False):
                cells, order = locate([view.cells[board.index(tile)] for tile in tiles])
                address = start + order * comb(16, len(tiles)) + int(cell_ranks()[cells])
                entries.append((cells, order, int(self.tables[address])))
        return found

    def estimate(self, board: Board) -> int:
        return max(sum(value for _, _, value in view) for view in self.entries(board))


lookup_for = lru_cache(maxsize=16)(Lookup)


@cache
def joined_reorderings(sizes: tuple[int, ...]) -> tuple[Array, list[int]]:
    """The reordering tables of all the groups as one array, and where each begins."""
    parts = {size: reorderings(size).ravel() for size in sizes}
    starts = dict(zip(parts, accumulate(map(len, parts.values()), initial=0), strict=False))
    return np.concatenate(list(parts.values())), [starts[size] for size in sizes]


def label(name: str, reflect: bool) -> str:
    """What results call this heuristic."""
    return name if reflect or name not in PARTITIONS else f"{name} unreflected"


def pattern_heuristic(name: str = "6-6-3", reflect: bool = True) -> Heuristic:
    """The pattern databases "5-5-5", "6-6-3" or "7-8" as a plain function h(board, goal)."""
    if name not in PARTITIONS:
        raise OptionError(f"the pattern databases are {', '.join(PARTITIONS)}, not {name!r}")

    def h(board: Board, goal: Board) -> int:
        return lookup_for(name, goal, reflect).estimate(board)

    h.__name__ = label(name, reflect)
    return admissible(counts_slides(h))
