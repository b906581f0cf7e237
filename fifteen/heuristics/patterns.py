"""Pattern databases: solve a few tiles in advance, from wherever they may be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import perm

from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.heuristics.partitions import MOST_CELLS, Partition
from fifteen.heuristics.tiles import admissible_on_boards
from fifteen.problem import Successor
from fifteen.search import explore

MOST_ENTRIES = 200_000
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


@dataclass(repr=False, unsafe_hash=True)
class PatternSum:
    """A heuristic: the sum of one database for each group of tiles, built on first use."""

    partition: Partition
    reflect: bool = False  # the larger of the sums for a board and its mirror image: engine only

    def __post_init__(self) -> None:
        self.__name__ = self.partition.name + ("" if self.reflect else " unreflected")
        admissible_on_boards(self)

    def __call__(self, board: Board, goal: Board) -> int:
        return sum(database.moves(board) for database in _databases(self.partition, goal))

    def __repr__(self) -> str:
        return f"<the heuristic {self.__name__}>"


@lru_cache(maxsize=8)
def _databases(partition: Partition, goal: Board) -> list[PatternDatabase]:
    return [PatternDatabase(goal, group) for group in partition.groups]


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
