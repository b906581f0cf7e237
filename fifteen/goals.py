"""The usual goals, for any shape."""

from typing import Any

from fifteen.board import Board
from fifteen.errors import BoardError, GoalError
from fifteen.shapes import GOAL_NAMES, Shape, checked_shape


def goal_board(shape: Shape, goal: Any = "blank-last") -> Board:
    """The goal for a shape: one of `GOAL_NAMES`, or any board of that shape.

    >>> goal_board((3, 3), "snail")
    Board.parse('1 2 3/8 0 4/7 6 5')
    """
    rows, cols = shape = checked_shape(shape)
    size = rows * cols
    if isinstance(goal, str) and goal in GOAL_NAMES:
        if goal == "blank-first":
            return Board(range(size), shape)
        order = _spiral(rows, cols) if goal == "snail" else range(size)
        tile_at = {cell: (place + 1) % size for place, cell in enumerate(order)}
        return Board([tile_at[cell] for cell in range(size)], shape)
    try:
        board = goal if isinstance(goal, Board) else _parsed(goal, shape)
    except BoardError as error:
        names = ", ".join(GOAL_NAMES)
        raise GoalError(f"the goal is not one of {names}, nor is it a board: {error}") from None
    if board.shape != shape:
        raise GoalError(f"the board is {rows}x{cols}, but the goal is {board.rows}x{board.cols}")
    return board


def goal_name(goal: Board) -> str | None:
    """Which of `GOAL_NAMES` a board is, if any."""
    return next((name for name in GOAL_NAMES if goal_board(goal.shape, name) == goal), None)


def _parsed(goal: Any, shape: Shape) -> Board:
    try:
        return Board.parse(goal)
    except BoardError:
        return Board.parse(goal, shape)  # a goal on one line takes the board's shape


def _spiral(rows: int, cols: int) -> list[int]:
    """The cells in clockwise order, from the top left corner inwards."""
    grid = [tuple(range(row * cols, (row + 1) * cols)) for row in range(rows)]
    order: list[int] = []
    while grid:
        order += grid[0]
        grid = list(zip(*grid[1:], strict=True))[::-1]  # turn the rest a quarter to the left
    return order
