"""Boards from the command line: typed, in files, or on standard input."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from fifteen._support.files import read_bytes
from fifteen._support.progress import note
from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board
from fifteen.errors import BoardError, GoalError
from fifteen.notation import MOVE_NOTATIONS, Entry, read_boards, read_file
from fifteen.puzzle import Puzzle

FILE_LIKE = re.compile(r".*\.[A-Za-z]\w{0,4}|[^\d]+")


def add_board_options(parser: ArgumentParser) -> None:
    """The options that say how to read boards and moves."""
    goals = ", ".join(GOAL_NAMES)
    parser.add_argument(
        "--goal", metavar="G", help=f"{goals}, a board or a file (default: blank-last)"
    )
    parser.add_argument(
        "--shape", metavar="RxC", help="rows and columns of a board given on one line"
    )
    parser.add_argument(
        "--encoding", metavar="E", help="of a file, such as cp1252, if it is asked for"
    )
    parser.add_argument(
        "--moves",
        dest="notation",
        choices=MOVE_NOTATIONS,
        help="moves as the blank's directions (default), the tiles' directions, or tile numbers",
    )


def puzzles_from(sources: Sequence[str], arguments: Namespace) -> list[tuple[str, Puzzle]]:
    """Every puzzle with its name. All are read first, so bad input is refused before any work."""
    if len(sources) > 3 and all(len(w.strip(",")) <= 3 and not _is_path(w) for w in sources):
        sources = [" ".join(sources)]  # one board, typed without quotes
    entries = [
        entry for source in sources for entry in _read(source, arguments.shape, arguments.encoding)
    ]
    goal = arguments.goal or "blank-last"
    if goal not in GOAL_NAMES and _is_path(goal):
        goal = Path(goal)
    goals = {shape: goal_board(shape, goal) for shape in {entry.board.shape for entry in entries}}
    for entry in entries:
        if arguments.goal and entry.goal and entry.goal != goals[entry.board.shape]:
            raise GoalError(f"the input gives the goal {entry.goal}, but --goal gives another")
    return [(e.name, Puzzle(e.board, e.goal or goals[e.board.shape])) for e in entries]


def _is_path(text: str) -> bool:
    return os.path.exists(text)  # noqa: PTH110 (Path.exists raises if a board is too long a name)


def _read(source: str, shape: str | None, encoding: str | None) -> list[Entry]:
    if source == "-":
        if sys.stdin.isatty():
            note("Paste the boards, and end with Ctrl-D (on Windows, Ctrl-Z and Enter).")
        return read_boards(read_bytes(sys.stdin.buffer), shape, "standard input", encoding)
    if _is_path(source):
        return read_file(source, shape, encoding)
    try:
        return read_boards(source, shape)
    except BoardError:
        if FILE_LIKE.fullmatch(source):
            raise BoardError(f"{source[:200]} is neither a file nor a board") from None
        raise


def side_by_side(boards: Sequence[Board], captions: Sequence[str], width: int = 78) -> str:
    """Boards in rows that fit a terminal, each under its caption."""
    digits = len(str(len(boards[0]) - 1))
    blocks = []
    for board, caption in zip(boards, captions, strict=True):
        rows = [" ".join(str(tile or ".").rjust(digits) for tile in row) for row in board.grid()]
        blocks.append([caption, *rows])
    pitch = max(len(line) for block in blocks for line in block) + 4
    across = max(1, (width + 4) // pitch)
    bands = [blocks[first : first + across] for first in range(0, len(blocks), across)]
    return "\n\n".join(
        "\n".join(
            "".join(line.ljust(pitch) for line in lines).rstrip()
            for lines in zip(*band, strict=True)
        )
        for band in bands
    )
