"""Linear conflict: tiles in their home row or column cannot pass through each other."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from fifteen.board import Board
from fifteen.heuristics.tiles import admissible_on_boards, homes, manhattan


@admissible_on_boards
def linear_conflict(board: Board, goal: Board) -> int:
    """Manhattan distance, plus 2 for each tile that must leave its line to let others pass.

    >>> linear_conflict(Board.parse("3 1 2/4 5 0"), Board.parse("1 2 3/4 5 0"))
    6
    """
    return manhattan(board, goal) + 2 * sum(map(must_leave, lines_of(board, goal)))


@lru_cache(maxsize=4096)
def must_leave(places: tuple[int, ...]) -> int:
    """How many must go so that the rest are in order: all but a longest rising subsequence."""
    ends: list[int] = []  # the lowest end of a rising subsequence of each length
    for place in places:
        length = bisect(ends, place)
        ends[length : length + 1] = [place]
    return len(places) - len(ends)


def lines_of(board: Board, goal: Board) -> Iterator[tuple[int, ...]]:
    """For each row and then each column: the tiles that belong in it, as their places along it."""
    home, cols = homes(goal), board.cols
    for row in range(board.rows):
        yield tuple(
            [home[t][1] for t in board[row * cols : (row + 1) * cols] if t and home[t][0] == row]
        )
    for col in range(cols):
        yield tuple([home[t][0] for t in board[col::cols] if t and home[t][1] == col])
