"""Solve boards, in the fewest moves where that can be done."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from fifteen._support.display import printable
from fifteen._support.files import to_save
from fifteen._support.progress import note, progress_bar
from fifteen._support.shapes import Shape
from fifteen.cli.boards import add_board_options, puzzles_from, side_by_side
from fifteen.construction import construct
from fifteen.errors import HeuristicError, OptionError, in_words
from fifteen.notation import write_moves
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.solver.algorithms import ALGORITHMS
from fifteen.solver.heuristics import HEURISTICS, board_heuristic, check_fit
from fifteen.solver.solve import AUTO, solve

EXAMPLES = """\
  fifteen solve "1 2 3/7 0 8/5 6 4"
  fifteen solve homework.csv --goal snail --moves numbers
  fifteen solve "4 1 2 5 0 3" --shape 2x3 --algorithm astar --save-tree tree.svg
  fifteen solve hard.txt --algorithm ida --heuristic mine:corners --prune
  fifteen solve - --json < boards.txt

exit status: 0 all solved, 1 some board unsolvable or over your budget, 2 bad input
"""
MOST_BOARDS_IN_FULL, MOST_CELLS_SHOWN, MOST_MOVES_SHOWN = 3, 1400, 5000
FAILURES = {"limit": "over budget", "unsolvable": "unsolvable"}
JSON_FIELDS = (
    "optimal",
    "lower_bound",
    "expanded",
    "generated",
    "algorithm",
    "heuristic",
    "reason",
)
PICTURE_TYPES = {
    "save_tree": (".svg", ".png", ".pdf"),
    "save_solution": (".svg", ".png", ".pdf", ".gif"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("boards", metavar="BOARD|FILE|-", nargs="+", help="- is standard input")
    add_board_options(parser)
    parser.add_argument("--algorithm", choices=[AUTO, *ALGORITHMS], default=AUTO)
    parser.add_argument(
        "--heuristic",
        metavar="NAME",
        help=f"{', '.join(HEURISTICS)}; groups of tiles, as 1,2,3/4,5; or your module:function",
    )
    parser.add_argument("--prune", action="store_true", help="IDA* skips redundant move sequences")
    parser.add_argument(
        "--max-nodes", metavar="N", type=float, help="generated nodes, for each board"
    )
    parser.add_argument(
        "--max-seconds", metavar="S", type=float, help="search time, for each board"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object a line, for scripts")
    parser.add_argument(
        "--save-tree", metavar="FILE", type=Path, help=".svg, .png or .pdf; auto uses A*"
    )
    parser.add_argument(
        "--save-solution", metavar="FILE", type=Path, help="the same, or an animated .gif"
    )


def run(arguments: Namespace) -> int:
    puzzles, outcomes = puzzles_from(arguments.boards, arguments), Counter[str]()
    _check_pictures(arguments, len(puzzles))
    heuristic = _heuristic(arguments.heuristic, {puzzle.start.shape for _, puzzle in puzzles})
    brief, notation = len(puzzles) > MOST_BOARDS_IN_FULL, arguments.notation or "blank"
    shown = puzzles
    if brief and not sys.stdout.isatty():  # on a terminal the lines themselves show the progress
        shown = progress_bar("Boards", len(puzzles), " boards", iterable=puzzles)
    for number, (name, puzzle) in enumerate(shown, 1):
        result = _solved(puzzle, heuristic, arguments)
        moves = None
        if result.moves is not None:
            moves = write_moves("".join(result.moves), puzzle.start, notation)
        title = printable(name) or (f"Board {number}" if len(puzzles) > 1 else "")
        if arguments.json:
            print(_as_json(name, puzzle, result, moves), flush=True)
        elif brief:
            print(_one_line(title, result, moves), flush=True)
        else:
            print(_in_full(title, puzzle, result, moves), flush=True)
        outcomes[_outcome(result, arguments)] += 1
        _save_pictures(arguments, result)
    if brief and not arguments.json:
        totals = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items())
        print(f"\n{len(puzzles):,} boards: {totals}")
    return int(any(not outcome.startswith("solved") for outcome in outcomes))


def _heuristic(name: str | None, shapes: set[Shape]) -> Any:
    if name and ":" in name:
        from fifteen.experiments.own_code import own_code

        return own_code(name, Path(), "--heuristic").function()
    if name is not None:
        board_heuristic(name)  # refuses an unknown name
    for shape in shapes:
        check_fit(name or "", shape)
    return name


def _solved(puzzle: Puzzle, heuristic: Any, arguments: Namespace) -> Result:
    options = {name: getattr(arguments, name) for name in ("max_nodes", "max_seconds", "prune")}
    trace = bool(arguments.save_tree)
    try:
        return solve(puzzle, arguments.algorithm, heuristic, trace=trace, **options)
    except Exception as error:
        if not hasattr(error, "__notes__"):  # a note says that the user's function raised it
            raise
        raise HeuristicError(in_words(error)) from None


def _outcome(result: Result, arguments: Namespace) -> str:
    if result.status != "solved":
        return FAILURES[result.status]
    has_budget = arguments.max_nodes or arguments.max_seconds
    if has_budget and arguments.algorithm == AUTO and result.search is construct:
        return "over budget, so constructed"
    return "solved optimally" if result.optimal else "solved, not proven optimal"


def _as_json(name: str, puzzle: Puzzle, result: Result, moves: str | None) -> str:
    fields = {"name": name, "board": str(puzzle.start), "goal": str(puzzle.goal)}
    outcome = {"status": result.status, "length": result.length, "moves": moves}
    rest = {field: getattr(result, field) for field in JSON_FIELDS}
    return json.dumps(fields | outcome | rest | {"seconds": round(result.seconds, 6)})


def _one_line(title: str, result: Result, moves: str | None) -> str:
    if moves is None:
        return f"{title}: {FAILURES[result.status]}. {result.reason}"
    proof = "optimal" if result.optimal else "NOT proven optimal"
    work = f"{result.generated:,} generated"
    return f"{title}: {result.length:,} moves, {proof}, {work}: {_cut(moves, 90)}"


def _in_full(title: str, puzzle: Puzzle, result: Result, moves: str | None) -> str:
    parts, cells = [title] if title else [], len(puzzle.start)
    if result.moves is not None and (len(result.moves) + 1) * cells <= MOST_CELLS_SHOWN:
        path = list(result.states())
        steps = (moves or "").split() if re.search(r"\d", moves or "") else moves or ""
        captions = ["start", *(f"{n}: {step}" for n, step in enumerate(steps, 1))]
        parts.append(side_by_side(path, captions))
    elif 2 * cells <= MOST_CELLS_SHOWN:
        parts.append(side_by_side([puzzle.start, puzzle.goal], ["start", "goal"]))
    lines = [result.headline]
    lines += [f"Moves: {_cut(moves, MOST_MOVES_SHOWN)}"] if moves else []
    lines += [result.reason] if result.reason else []
    lines += [f"{result.counts}, in {result.seconds:.3f} s"] if result.generated else []
    return "\n\n".join([*parts, "\n".join(lines)]) + "\n" * bool(title)


def _cut(moves: str, most: int) -> str:
    return moves if len(moves) <= most else f"{moves[:most]}... (--json gives them all)"


def _check_pictures(arguments: Namespace, boards: int) -> None:
    for option, endings in PICTURE_TYPES.items():
        if not (file := getattr(arguments, option)):
            continue
        if boards > 1:
            raise OptionError(f"a picture shows one board, but there are {boards}")
        to_save(file, *endings)


def _save_pictures(arguments: Namespace, result: Result) -> None:
    tree, solution = arguments.save_tree, arguments.save_solution
    if not tree and not solution:
        return
    from fifteen import draw

    if tree and result.generated:
        draw.tree(result).save(tree)
    if solution and result.moves is not None:
        picture_of = draw.animation if solution.suffix.lower() == ".gif" else draw.solution
        picture_of(result).save(solution)
    elif solution or not result.generated:
        note("A picture was not saved, because there was nothing to draw.")
