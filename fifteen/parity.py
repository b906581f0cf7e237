"""Which boards can be solved, and why. Chapter 02 has the proof."""

from dataclasses import dataclass
from typing import Any

from fifteen._support.display import summary_html
from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board


def inversions(board: Board | str) -> int:
    """N: how many pairs of tiles stand in the wrong order, read row by row without the blank.

    >>> inversions(Board.parse("1 2 3/4 0 8/7 6 5"))
    6
    """
    return _sort_and_count([tile for tile in Board.parse(board) if tile])[1]


def _sort_and_count(tiles: list[int]) -> tuple[list[int], int]:
    """Merge sort, counting the inversions that it undoes: O(n log n)."""
    if len(tiles) < 2:
        return tiles, 0
    left, in_left = _sort_and_count(tiles[: len(tiles) // 2])
    right, in_right = _sort_and_count(tiles[len(tiles) // 2 :])
    across = smaller = 0
    for tile in left:
        while smaller < len(right) and right[smaller] < tile:
            smaller += 1
        across += smaller
    return sorted(left + right), in_left + in_right + across  # two sorted runs merge in O(n)


def blank_row(board: Board) -> int:
    """K: the blank's row, counted from 1 at the top."""
    return board.blank // board.cols + 1


def parity(board: Board) -> int:
    """The 0 or 1 that no move changes: that of N + K for an even width, of N for an odd one."""
    return (inversions(board) + (0 if board.cols % 2 else blank_row(board))) % 2


@dataclass(frozen=True)
class Solvability:
    """Whether a board can reach a goal, with the board's N and K and the reason in words."""

    solvable: bool
    inversions: int
    blank_row: int
    reason: str

    def __bool__(self) -> bool:
        return self.solvable

    def _repr_html_(self) -> str:
        return summary_html("Solvable" if self.solvable else "Unsolvable", [self.reason])


def solvability(board: Board | str, goal: Any = "blank-last") -> Solvability:
    """A board can reach its goal exactly when the two have the same parity.

    >>> solvability("1 2 3/4 5 6/8 7 0").solvable
    False
    """
    start = Board.parse(board)
    end = goal_board(start.shape, goal)
    solvable = parity(start) == parity(end)
    kept, width = ("N", "odd") if start.cols % 2 else ("N + K", "even")
    reason = (
        f"The board has {_account(start)}. The goal has {_account(end)}. "
        f"The width is {width}, so no move changes whether {kept} is even or odd, and "
        + ("here the two agree." if solvable else "here the two differ.")
    )
    if not solvable:
        others = [name for name in GOAL_NAMES if parity(goal_board(end.shape, name)) != parity(end)]
        reason += f" It can be solved for the {' or the '.join(others)} goal." if others else ""
    return Solvability(solvable, inversions(start), blank_row(start), reason)


def _account(board: Board) -> str:
    n, k = inversions(board), blank_row(board)
    count = f"N = {n} inversion{'s' * (n != 1)}"
    word = "odd" if parity(board) else "even"
    if board.cols % 2:
        return f"{count}, which is {word}"
    return f"{count} and its blank in row K = {k}, so N + K = {n + k} is {word}"
