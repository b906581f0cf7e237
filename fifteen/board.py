"""A board, and the moves that turn one board into another."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import cache
from math import isqrt
from typing import Any, ClassVar

from fifteen.display import board_html
from fifteen.errors import BoardError, MoveError
from fifteen.reading import read_one
from fifteen.shapes import Shape, check_tiles, checked_shape

#: A move is the direction in which the blank goes, as (rows down, columns right).
MOVES = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
OPPOSITE = {"U": "D", "L": "R", "R": "L", "D": "U"}
LONGEST_NAME = 30  # letters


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
        return slides(type(self), self.exits, self)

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


def slides(kind: type, exits: list[dict[str, int]], board: Any) -> list[tuple[str, Any, int]]:
    """Slide each neighbour into the blank in turn, and make a new `kind` of tuple of the result."""
    tiles, blank, found = [*board], board.index(0), []
    for move, cell in exits[blank].items():
        tiles[blank], tiles[cell] = tiles[cell], 0
        found.append((move, tuple(tiles) if kind is tuple else _unchecked(kind, tiles), 1))
        tiles[cell] = tiles[blank]  # put the tile back for the next move
    return found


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


def face_of(problem: Any, state: Any) -> Board | str:
    """What stands for any problem's state in a picture: a board, or text of one or more lines."""
    face = problem.draw_state(state) if hasattr(problem, "draw_state") else state
    return face if isinstance(face, Board) else str(face)


def name_of(problem: Any, state: Any) -> str:
    """What a sentence can call a state. It is empty if the state can only be pointed at."""
    face = face_of(problem, state)
    return face if isinstance(face, str) and "\n" not in face and len(face) <= LONGEST_NAME else ""


def noun_for(problem: Any) -> str:
    """What a sentence calls a state that it points at."""
    return "board" if isinstance(face_of(problem, problem.start), Board) else "node"


def _own_shape(tiles: object, cells: int) -> Shape:
    if isinstance(tiles, Board):
        return tiles.shape
    side = isqrt(cells)
    if side * side != cells:
        raise BoardError(f"{cells} cells do not make a square: give the shape as (rows, columns)")
    return side, side
