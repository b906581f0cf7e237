"""The heuristic with which chapter 06 ends, for the shipped experiment that measures it."""

from fifteen.board import Board
from fifteen.heuristics.conflicts import linear_conflict
from fifteen.heuristics.tiles import admissible_on_boards
from fifteen.heuristics.walking import walking_distance


@admissible_on_boards
def larger(board: Board, goal: Board) -> int:
    """Each of the two sees something that the other misses."""
    return max(linear_conflict(board, goal), walking_distance(board, goal))
