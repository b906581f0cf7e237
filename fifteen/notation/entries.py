"""Boards, with their names and goals, from anything that the reader takes."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from fifteen._support.progress import note
from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board
from fifteen.notation.sources import read_all


class Entry(NamedTuple):
    """A board as it was read. It has a goal only if the text labelled one."""

    name: str
    board: Board
    goal: Board | None = None


def read_board(source: Any, shape: Any = None) -> Board:
    """Exactly one board, from text, bytes, a Path, a list, an array or a DataFrame."""
    return Board.parse(source, shape)


def read_file(
    file: str | PathLike[str], shape: Any = None, encoding: str | None = None
) -> list[Entry]:
    """Every board in a file."""
    return read_boards(Path(file), shape, encoding=encoding)


def read_boards(
    source: Any, shape: Any = None, origin: str = "", encoding: str | None = None
) -> list[Entry]:
    """Every board in the source, in order. `origin` is what error messages call it.

    >>> [entry.name for entry in read_boards("easy: 1 2/0 3\\nhard: 0 3/2 1")]
    ['easy', 'hard']
    """
    written, entries = read_all(source, shape, origin, encoding)[::-1], []
    while written:  # one at a time, so that a large file is not held twice
        name, board, goal = written.pop()
        entries.append(Entry(name, Board(*board), Board(*goal) if goal else None))
    if len(entries) == 2 and _may_be_start_and_goal(*entries):
        first, second = (entry.name or str(entry.board) for entry in entries)
        note(
            f"{first!r} and {second!r} were read as two boards. "
            'If the second is the goal of the first, label it "goal".'
        )
    return entries


def _may_be_start_and_goal(first: Entry, second: Entry) -> bool:
    if first.goal or second.goal or first.board.shape != second.board.shape:
        return False
    return any(second.board == goal_board(second.board.shape, name) for name in GOAL_NAMES)
