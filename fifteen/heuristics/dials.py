"""A family of made-up heuristics of any accuracy."""

from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.heuristics.distances import distances_to
from fifteen.heuristics.tiles import admissible_on_boards
from fifteen.problem import Heuristic


def dial(share: float) -> Heuristic:
    """A share of the true distance, read from the table: 0 knows nothing, and 1 is perfect.

    >>> dial(0.5)(Board.parse("1 2/0 3"), Board.parse("1 2/3 0"))
    0.5
    """
    if not 0 <= share <= 1:
        raise OptionError(f"the dial runs from 0 to 1, not to {share}")

    def h(board: Board, goal: Board) -> float:
        return share * distances_to(goal)[board]

    h.__name__ = f"dial {share:g}"
    return admissible_on_boards(h)
