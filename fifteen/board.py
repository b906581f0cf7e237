"""A board, the moves that turn one board into another, and the boards that serve as goals."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from functools import cache
from math import isqrt
from typing import Any, ClassVar

from fifteen._support.display import board_html
from fifteen._support.shapes import GOAL_NAMES, Shape, check_tiles, checked_shape, goal_tiles
from fifteen.errors import BoardError, GoalError, MoveError

#: A move is the direction in which the blank goes, as (rows down, columns right).
MOVES = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
OPPOSITE = {"U": "D", "L": "R", "R": "L", "D": "U"}
OWN_FORM = re.compile(r"\d{1,5}( \d{1,5})+(/\d{1,5}( \d{1,5})+)+")


class Board(tuple[int, ...]):
    """The tiles, row by row, with 0 for the blank: a tuple that knows its shape.

    >>> board = Board([1, 2, 3, 4, 0, 5], shape=(2, 3))
    >>> board.play("R")
    Board.parse('1 2 3/4 5 0')
    >>> board[0], board.blank, board.grid()
    (1, 4, [[1, 2, 3], [4, 0, 5]])
    """

    # A search holds a million boards, so the shape lives in the class: see `_board_class`.
    __slots__ = ()
    rows: ClassVar[int]
    cols: ClassVar[int]
    #: For each cell, the moves open to a blank there, and the cell that each leads to.
    exits: ClassVar[list[dict[str, int]]]

    def __new__(cls, tiles: Iterable[int], shape: Shape | None = None) -> Board:
        try:
            numbers = [operator.index(tile) for tile in tiles]
        except TypeError:
            raise BoardError(
                "Board() takes a flat list of whole numbers; for text or rows, use Board.parse()"
            ) from None
        rows, cols = checked_shape(shape or _own_shape(tiles, len(numbers)))
        check_tiles(numbers, rows, cols)
        return tuple.__new__(_board_class(rows, cols), numbers)

    @staticmethod
    def parse(source: Any, shape: Shape | None = None) -> Board:
        """Read a board from text such as `"1 2 3/4 5 6/7 8 0"`, a list, an array or a Path."""
        if isinstance(source, Board) and shape is None:
            return source
        if isinstance(source, str) and shape is None and OWN_FORM.fullmatch(source):
            rows = [[int(tile) for tile in row.split()] for row in source.split("/")]
            tiles = [tile for row in rows for tile in row]
            if 0 in tiles and all(len(row) == len(rows[0]) for row in rows):
                return Board(tiles, (len(rows), len(rows[0])))
        from fifteen.notation.sources import read_one  # for every other way to write a board

        return Board(*read_one(source, shape))

    @property
    def shape(self) -> Shape:
        """The number of rows and the number of columns."""
        return self.rows, self.cols

    @property
    def blank(self) -> int:
        """The blank's cell. Cells are numbered from 0, row by row."""
        return self.index(0)

    def grid(self) -> list[list[int]]:
        """The tiles as a list of rows."""
        return [list(self[cell : cell + self.cols]) for cell in range(0, len(self), self.cols)]

    def apart(self, a: int, b: int) -> int:
        """How many rows and columns lie between two cells."""
        return abs(a // self.cols - b // self.cols) + abs(a % self.cols - b % self.cols)

    def successors(self) -> list[tuple[str, Board, int]]:
        """A (move, next board, cost) for each legal move, in the order U, L, R, D."""
        tiles, blank, found = list(self), self.index(0), []
        for move, cell in self.exits[blank].items():
            tiles[blank], tiles[cell] = tiles[cell], 0
            found.append((move, _unchecked(type(self), tiles), 1))
            tiles[cell] = tiles[blank]  # put the tile back for the next move
        return found

    def play(self, moves: Iterable[str]) -> Board:
        """The board after one move, such as `"U"`, or after many, such as `"UURD"`."""
        tiles, blank = list(self), self.blank
        for number, move in enumerate(moves, 1):
            if move not in MOVES:
                raise MoveError(f"move {number} is {move!r}, but a move is U, L, R or D")
            if (cell := self.exits[blank].get(move)) is None:
                edge = {"U": "top", "L": "left", "R": "right", "D": "bottom"}[move]
                raise MoveError(f"move {number} is {move}, but the blank is at the {edge} edge")
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
        return _unchecked(type(self), tiles)

    def __eq__(self, other: object) -> bool:
        """Boards of two shapes differ. A plain tuple has no shape, so only its tiles count."""
        return (type(other) is type(self) or type(other) is tuple) and _same_tiles(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (tuple(self), self.shape)

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.grid())

    def __repr__(self) -> str:
        return f"Board.parse('{self}')"

    def _repr_html_(self) -> str:
        return board_html(self.grid())


# Sliding a tile keeps a board valid, so a move need not check it again.
_unchecked = tuple.__new__
_same_tiles = tuple.__eq__


def goal_board(shape: Shape, goal: Any = "blank-last") -> Board:
    """The goal for a shape: "blank-last", "blank-first", "snail", or any board of that shape.

    >>> goal_board((3, 3), "snail")
    Board.parse('1 2 3/8 0 4/7 6 5')
    """
    rows, cols = shape = checked_shape(shape)
    if isinstance(goal, str) and goal in GOAL_NAMES:
        return Board(goal_tiles(goal, rows, cols), shape)
    try:
        board = _parsed_goal(goal, shape)
    except BoardError as error:
        names = ", ".join(GOAL_NAMES)
        raise GoalError(f"the goal is not one of {names}, nor is it a board: {error}") from None
    if board.shape != shape:
        raise GoalError(f"the board is {rows}x{cols}, but the goal is {board.rows}x{board.cols}")
    return board


def _parsed_goal(goal: Any, shape: Shape) -> Board:
    try:
        return Board.parse(goal)
    except BoardError:
        return Board.parse(goal, shape)  # a goal on one line takes the board's shape


@cache
def _board_class(rows: int, cols: int) -> type[Board]:
    """The subclass of Board that all boards of one shape share."""
    exits = [
        {
            move: (row + down) * cols + col + right
            for move, (down, right) in MOVES.items()
            if 0 <= row + down < rows and 0 <= col + right < cols
        }
        for row in range(rows)
        for col in range(cols)
    ]
    return type("Board", (Board,), {"__slots__": (), "rows": rows, "cols": cols, "exits": exits})


def _own_shape(tiles: object, cells: int) -> Shape:
    if isinstance(tiles, Board):
        return tiles.shape
    side = isqrt(cells)
    if side * side != cells:
        raise BoardError(f"{cells} cells do not make a square: give the shape as (rows, columns)")
    return side, side
