"""The two heuristics that look at each tile by itself."""

from functools import lru_cache

from fifteen.board import Board
from fifteen.errors import GoalError
from fifteen.problem import admissible_on

#: Their proofs need the puzzle's own moves, so another problem must vouch for them.
admissible_on_boards = admissible_on("boards", lambda state: isinstance(state, Board))


@admissible_on_boards
def misplaced(board: Board, goal: Board) -> int:
    """How many tiles are not where the goal has them. The blank is not a tile."""
    return len([tile for tile, wanted in zip(board, goal, strict=True) if tile and tile != wanted])


@admissible_on_boards
def manhattan(board: Board, goal: Board) -> int:
    """How many rows and columns lie between each tile and its home, added up.

    >>> manhattan(Board.parse("3 1/0 2"), Board.parse("1 2/3 0"))
    3
    """
    home, cols, total = homes(goal), board.cols, 0
    for cell, tile in enumerate(board):
        if tile:
            home_row, home_col = home[tile]
            total += abs(cell // cols - home_row) + abs(cell % cols - home_col)
    return total


@lru_cache(maxsize=64)
def homes(goal: Board) -> list[tuple[int, int]]:
    """For each tile, by its number, its row and column in the goal."""
    if not isinstance(goal, Board):
        raise GoalError(f"the goal {goal!r} is not a Board: goal_board makes one")
    return [divmod(cell, goal.cols) for cell in sorted(range(len(goal)), key=goal.__getitem__)]
