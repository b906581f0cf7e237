"""Pattern databases: solve a few tiles in advance, from wherever they may be."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import perm
from typing import ClassVar

from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.heuristics.partitions import MOST_CELLS, Partition, find_partition
from fifteen.heuristics.tiles import counts_slides
from fifteen.problem import Heuristic, Successor, admissible, zero
from fifteen.search import explore

MOST_ENTRIES = 200_000
QUICK_ENTRIES = 40_000  # plain Python builds these sooner than the engine is compiled
Cells = tuple[int, ...]


class PatternDatabase:
    """For each placing of some tiles, the fewest moves *of those tiles* that bring them home.

    >>> goal = Board.parse("1 2 3/4 5 6/7 8 0")
    >>> PatternDatabase(goal, [1, 2]).moves(Board.parse("2 1 3/4 5 6/8 7 0"))
    4
    """

    def __init__(self, goal: Board, tiles: Iterable[int]) -> None:
        self.goal, self.tiles = goal, _checked_tiles(tiles, goal)
        self.table: dict[Cells, int] = {}
        at_home = self.cells(goal)
        for node in explore((at_home, self.region(goal.blank, at_home)), self.successors):
            self.table.setdefault(node.state[0], int(node.g))  # the first is the nearest

    def cells(self, board: Board) -> Cells:
        """Where the pattern's tiles are."""
        return tuple(map(board.index, self.tiles))

    def moves(self, board: Board) -> int:
        """The table's entry for a board."""
        return self.table[self.cells(board)]

    def successors(self, state: tuple[Cells, frozenset[int]]) -> Iterator[Successor]:
        """A pattern tile may step into any cell that the blank can get to."""
        cells, region = state
        for place, cell in enumerate(cells):
            for target in region.intersection(self.goal.exits[cell].values()):
                after = (*cells[:place], target, *cells[place + 1 :])
                yield None, (after, self.region(cell, after)), 1

    def region(self, blank: int, walls: Cells) -> frozenset[int]:
        """The cells that the blank can reach for free, by moving only the other tiles."""
        found = [blank]
        for cell in found:
            found += [
                c for c in self.goal.exits[cell].values() if c not in walls and c not in found
            ]
        return frozenset(found)


class PatternSum:
    """A heuristic: the sum of one of the engine's tables for each group, built on first use.

    With `reflect`, it is the larger of the sums for the board and for its mirror image.
    """

    #: Gives the function for one goal. The catalogue sets it, so that the core knows no engine.
    by_engine: ClassVar[Callable[[Partition, Board, bool], Callable[[Board], int]]]

    def __init__(self, partition: Partition, reflect: bool) -> None:
        self.partition, self.reflect = partition, reflect
        self.__name__ = partition.name + ("" if reflect else " unreflected")
        admissible(counts_slides(self))

    def __call__(self, board: Board, goal: Board) -> int:
        return self.for_goal(goal)(board)

    def for_goal(self, goal: Board) -> Callable[[Board], int]:
        if not isinstance(goal, Board):
            raise OptionError(f"{self.__name__} is for boards, and the goal {goal!r} is none")
        return PatternSum.by_engine(self.partition, goal, self.reflect)

    def __repr__(self) -> str:
        return f"<the heuristic {self.__name__}>"


class _ReadableIfSmall(PatternSum):
    def for_goal(self, goal: Board) -> Callable[[Board], int]:
        return _readable_sum(self.partition, goal) or super().for_goal(goal)


@lru_cache(maxsize=8)
def _readable_sum(partition: Partition, goal: Board) -> Callable[[Board], int] | None:
    placings = sum(perm(len(goal), len(group)) for group in partition.groups)
    if placings > QUICK_ENTRIES and len(goal) <= MOST_CELLS:
        return None
    databases = [PatternDatabase(goal, group) for group in partition.groups]
    return lambda board: sum(database.moves(board) for database in databases)


def additive_patterns(*groups: Iterable[int]) -> Heuristic:
    """The sum of one database for each group of tiles. Large ones are the engine's tables."""
    if not (partition := find_partition(groups) if groups else None):
        return zero
    h = _ReadableIfSmall(partition, reflect=False)
    h.__name__ = "patterns " + "-".join(str(len(group)) for group in partition.groups)
    return h


def _checked_tiles(tiles: Iterable[int], goal: Board) -> Cells:
    chosen = tuple(tiles)
    if not chosen or len(set(chosen)) < len(chosen) or not set(chosen) <= set(goal) - {0}:
        raise OptionError(
            f"a pattern is some different tiles from 1 to {len(goal) - 1}, not {chosen}"
        )
    if (entries := perm(len(goal), len(chosen))) > MOST_ENTRIES:
        raise OptionError(
            f"this pattern has {entries:,} placings, and plain Python builds up to "
            f"{MOST_ENTRIES:,}; additive_patterns has larger ones for up to {MOST_CELLS} cells"
        )
    return chosen
