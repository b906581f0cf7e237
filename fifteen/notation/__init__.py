"""Boards and moves to and from text. docs/notation.md states the grammar.

Whatever could be a tile, a goal or a shape is used, or is plainly a title, a remark or a comment,
or the input is refused. `sources` settles the format. Then `text`, `tables` or `objects` reads it.
Text is cut into `lines` of words and rows; `grids` makes boards of the rows, and `words` finds the
goals and shapes. Only `entries` and `moves` know the class Board, so that it can use the rest.
"""

from fifteen.notation.entries import Entry, read_board, read_boards, read_file
from fifteen.notation.moves import MOVE_NOTATIONS, read_moves, write_moves
from fifteen.notation.words import read_shape

__all__ = [
    "MOVE_NOTATIONS",
    "Entry",
    "read_board",
    "read_boards",
    "read_file",
    "read_moves",
    "read_shape",
    "write_moves",
]
