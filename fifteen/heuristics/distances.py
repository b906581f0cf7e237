"""The perfect heuristic: the true distance of every board, for shapes small enough to list."""

from collections.abc import Mapping
from functools import lru_cache
from math import factorial
from types import MappingProxyType
from typing import Any

from fifteen._support.budget import collector_paused
from fifteen._support.shapes import Shape
from fifteen.board import Board, goal_board
from fifteen.errors import OptionError
from fifteen.search import explore

MAX_TABLE_CELLS = 9


def distance_table(shape: Shape, goal: Any = "blank-last") -> Mapping[Board, int]:
    """The fewest moves to the goal from every solvable board, for shapes of up to 9 cells.

    >>> table = distance_table((2, 3))
    >>> len(table), max(table.values())
    (360, 21)
    """
    return distances_to(goal_board(shape, goal))


@lru_cache(maxsize=4)
def distances_to(goal: Board) -> Mapping[Board, int]:
    """The table for one goal board, in order of distance. It is built once."""
    if len(goal) > MAX_TABLE_CELLS:
        boards = f"{factorial(len(goal)) // 2:,}" if len(goal) <= 25 else "too many"
        raise OptionError(
            f"{goal.rows}x{goal.cols} has {boards} solvable boards; "
            f"only shapes of up to {MAX_TABLE_CELLS} cells can be listed in full"
        )
    # Every move can be undone, so the distance from the goal is the distance to it.
    with collector_paused():
        nodes = explore(goal, Board.successors)
        return MappingProxyType({node.state: int(node.g) for node in nodes})
