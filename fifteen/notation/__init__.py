"""Boards and moves to and from text. docs/notation.md states the rules."""

from fifteen.notation.moves import MOVE_NOTATIONS, read_moves, write_moves
from fifteen.notation.reader import Entry, read_board, read_boards, read_file
from fifteen.reading import read_shape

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
