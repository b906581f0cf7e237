"""Walking distance: solve the rows and the columns as two smaller puzzles, and add the moves."""

from collections.abc import Iterator
from functools import cache, lru_cache

from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.heuristics.tiles import admissible_on_boards, homes
from fifteen.problem import Successor
from fifteen.search import explore

#: tally[line][home] is how many tiles in one row (or column) have their home in another.
Tally = tuple[tuple[int, ...], ...]
ROWS, COLUMNS = 0, 1


@admissible_on_boards
def walking_distance(board: Board, goal: Board) -> int:
    """The fewest vertical moves that sort the rows, plus the same for the columns."""
    return sum(moves_to_sort(goal, axis)[tally(board, goal, axis)] for axis in (ROWS, COLUMNS))


def tally(board: Board, goal: Board, axis: int) -> Tally:
    """The board with everything forgotten except which line each tile is in, and belongs in."""
    home, lines, cols = homes(goal), board.shape[axis], board.cols
    counts = [[0] * lines for _ in range(lines)]
    for cell, tile in enumerate(board):
        if tile:
            counts[cell % cols if axis else cell // cols][home[tile][axis]] += 1
    return tuple(map(tuple, counts))


@lru_cache(maxsize=64)
def moves_to_sort(goal: Board, axis: int) -> dict[Tally, int]:
    """The distance of every tally from the goal's."""
    check_walkable(*goal.shape)
    return _distances(tally(goal, goal, axis))


def is_walkable(rows: int, cols: int) -> bool:
    """Whether the tables for a shape fit in memory."""
    return max(rows, cols) <= 4 or rows * cols <= 10


def check_walkable(rows: int, cols: int) -> None:
    """Refuse a shape whose tables do not fit."""
    if not is_walkable(rows, cols):
        raise OptionError(
            f"walking distance takes up to 4x4 or 2x5; its tables for {rows}x{cols} are too large"
        )


@cache
def _distances(sorted_tally: Tally) -> dict[Tally, int]:
    return {node.state: int(node.g) for node in explore(sorted_tally, _successors)}


def _successors(counts: Tally) -> Iterator[Successor]:
    """Any tile of a neighbouring line may step into the line that has the blank."""
    blank = min(range(len(counts)), key=lambda line: sum(counts[line]))
    for line in {blank - 1, blank + 1} & set(range(len(counts))):
        for home, count in enumerate(counts[line]):
            if count:
                after = [list(row) for row in counts]
                after[line][home] -= 1
                after[blank][home] += 1
                yield None, tuple(map(tuple, after)), 1
