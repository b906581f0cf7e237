"""What each heuristic sees when it looks at a board."""

from string import ascii_uppercase
from typing import Any

from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.picture import Picture, canvas, write
from fifteen.draw.tiles import paint_board
from fifteen.errors import OptionError
from fifteen.heuristics import homes, manhattan, misplaced
from fifteen.heuristics.conflicts import linear_conflict, lines_of, must_leave
from fifteen.heuristics.walking import moves_to_sort, tally, walking_distance
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle

SIDE = 176  # points


def heuristic(
    board: Any, h: Heuristic, title: str | None = None, goal: Any = "blank-last"
) -> Picture:
    """How `misplaced`, `manhattan`, `linear_conflict` or `walking_distance` adds up on a board."""
    puzzle = board if isinstance(board, Puzzle) else Puzzle(board, goal)
    if h not in (misplaced, manhattan, linear_conflict, walking_distance):
        raise OptionError("only the four built-in heuristics can be drawn on a board")
    if title is None:
        title = f"{h.__name__} is {h(puzzle.start, puzzle.goal)}"
    if h is walking_distance:
        return _lines_sorted(puzzle.start, puzzle.goal, title)
    return _tile_costs(puzzle.start, puzzle.goal, h, title)


def _tile_costs(board: Board, goal: Board, h: Heuristic, title: str) -> Picture:
    cell = SIDE / max(board.shape)
    costs = {tile: board.apart(at, goal.index(tile)) for at, tile in enumerate(board) if tile}
    costs = {tile: 1 if h is misplaced else cost for tile, cost in costs.items() if cost}
    extras = [2 * must_leave(line) * (h is linear_conflict) for line in lines_of(board, goal)]
    alt = f"The board {board}, with the cost of each tile that is not home: {costs}."
    picture, axes = canvas(SIDE + 80, board.rows * cell + 52, title, alt)
    paint_board(axes, board, 40, 0, cell, dict.fromkeys(costs, palette.MARKED))
    for tile, cost in costs.items():
        row, col = divmod(board.index(tile), board.cols)
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": palette.INK, "lw": 0}
        spot = 40 + (col + 0.84) * cell, (row + 0.16) * cell
        write(axes, *spot, cost, cell / 4.6, color=palette.PAPER, weight="bold", bbox=badge)
    for line, extra in enumerate(extras):
        right, below = 40 + board.cols * cell + 20, board.rows * cell + 14
        spot = (
            (right, (line + 0.5) * cell)
            if line < board.rows
            else (40 + (line - board.rows + 0.5) * cell, below)
        )
        write(axes, *spot, f"+{extra}" if extra else "", 15, color=palette.WARNING, weight="bold")
    total = " + ".join(str(part) for part in (sum(costs.values()), sum(extras)) if part)
    write(axes, 40 + board.cols * cell / 2, board.rows * cell + 40, f"h = {total or 0}", 14)
    return picture


def _lines_sorted(board: Board, goal: Board, title: str) -> Picture:
    cell, home = SIDE / max(board.shape), homes(goal)
    alt = f"The board {board}, with each tile named after its home row, and then its home column."
    picture, axes = canvas(3 * SIDE + 80, board.rows * cell + 40, title, alt)
    paint_board(axes, board, 0, 0, cell)
    total = f"h = {walking_distance(board, goal)}\n(Manhattan: {manhattan(board, goal)})"
    write(axes, board.cols * cell / 2, board.rows * cell + 8, total, 12, va="top")
    for axis, (line, moves) in enumerate([("row", "vertical"), ("column", "horizontal")]):
        left = (axis + 1) * (SIDE + 40)
        letters = {tile: ascii_uppercase[home[tile][axis]] for tile in board}
        strays = [t for at, t in enumerate(board) if divmod(at, board.cols)[axis] != home[t][axis]]
        paint_board(
            axes, board, left, 0, cell, dict.fromkeys(strays, palette.MARKED), labels=letters
        )
        count = moves_to_sort(goal, axis)[tally(board, goal, axis)]
        caption = f"named by home {line}:\n{count} {moves} moves"
        write(axes, left + board.cols * cell / 2, board.rows * cell + 8, caption, 12, va="top")
    return picture
