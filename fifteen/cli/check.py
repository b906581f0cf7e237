"""Explain whether a board can be solved, or check a solution move by move."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from fifteen._support.display import counted, printable
from fifteen.cli.boards import add_board_options, puzzles_from, side_by_side
from fifteen.errors import MoveError, OptionError
from fifteen.explaining.faces import goal_name
from fifteen.notation import read_moves
from fifteen.parity import solvability
from fifteen.puzzle import Puzzle

EXAMPLES = """\
  fifteen check "1 2 3/4 5 6/8 7 0"
  fifteen check "1 2 3/4 0 5/7 8 6" RD
  fifteen check "1 2 3/4 0 5/7 8 6" "5 6"
  fifteen check "1 2 3/4 0 5/7 8 6" "left up" --moves tiles

exit status: 0 solvable, or solved by the moves; 1 not so; 2 bad input
"""
WIDEST_SHOWN = 12


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help="a board, a file, or - for standard input")
    parser.add_argument(
        "moves", metavar="MOVES", nargs="*", help="letters, words, arrows or tile numbers"
    )
    add_board_options(parser)


def run(arguments: Namespace) -> int:
    sources, moves = [arguments.board], arguments.moves
    if len(arguments.board) <= 2 and len(moves) > 2 and not Path(arguments.board).exists():
        sources, moves = sources + moves, []  # one board, typed without quotes
    puzzles = puzzles_from(sources, arguments)
    _, first = puzzles[0]
    if len(puzzles) == 1 and first.start.cols <= WIDEST_SHOWN:
        print(side_by_side([first.start, first.goal], ["board", "goal"]), end="\n\n")
    if not moves:
        verdicts = [solvability(puzzle.start, puzzle.goal) for _, puzzle in puzzles]
        for number, ((name, _), verdict) in enumerate(zip(puzzles, verdicts, strict=True), 1):
            title = f"{printable(name) or f'Board {number}'}: " if len(puzzles) > 1 else ""
            print(f"{title}{'Solvable' if verdict else 'Unsolvable'}. {verdict.reason}")
        return int(not all(verdicts))
    if len(puzzles) > 1:
        raise OptionError(f"moves are checked on one board, but there are {len(puzzles)}")
    return _replay(first, " ".join(moves), arguments.notation)


def _replay(puzzle: Puzzle, text: str, notation: str | None) -> int:
    try:
        moves = read_moves(text, puzzle.start, notation)
    except MoveError as error:
        print(f"Not a solution: {error}.")
    else:
        if (end := puzzle.start.play(moves)) == puzzle.goal:
            print(f"A solution: it reaches the goal in {counted(len(moves), 'move')}.")
            return 0
        print("Not a solution: every move is legal, but they do not end at the goal.\n")
        print(side_by_side([end, puzzle.goal], ["they end at", "the goal"]))
        if name := goal_name(end):
            print(f"\nThey do reach the {name} goal: try --goal {name}.")
    other = "blank" if notation == "tiles" else "tiles"
    with suppress(MoveError):
        if puzzle.start.play(read_moves(text, puzzle.start, other)) == puzzle.goal:
            print(f"Read as the directions of the {other}, they do solve it: try --moves {other}.")
    return 1
