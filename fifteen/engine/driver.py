"""The outer loop of the compiled IDA*: its rising bounds, in plain Python."""

from typing import Any

import numpy as np

from fifteen.deepening import ida_star as readable_ida_star
from fifteen.engine.batched import BatchedSearch
from fifteen.engine.lookup import label
from fifteen.engine.machine import EXPANDED, FOUND, GENERATED, NEXT_BOUND, TOP, Array
from fifteen.engine.packed import PackedSearch
from fifteen.engine.partitions import PARTITIONS
from fifteen.engine.wide import WideSearch
from fifteen.errors import OptionError
from fifteen.heuristics import manhattan
from fifteen.puzzle import Puzzle, has_usual_rules, played, require_slides
from fifteen.result import Result
from fifteen.run import Run

HEURISTICS = ("manhattan", *PARTITIONS)
DEFAULT_MAX_NODES = 10_000_000_000  # memory is no concern here; this is about a minute of Manhattan
WIDEST_STEP = 4  # the most nodes that one expansion generates
Search = PackedSearch | WideSearch | BatchedSearch


def ida_star(
    puzzle: Puzzle,
    heuristic: Any = None,
    *,
    reflect: bool = True,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    progress: bool = True,
) -> Result:
    """A shortest solution, with "manhattan" on any shape, or "5-5-5", "6-6-3" or "7-8" on 4×4.

    The default is 6-6-3 on 4×4 and Manhattan distance elsewhere. Compiling and building tables
    happen on first use, and count neither towards `max_seconds` nor in the result's `seconds`.

    >>> ida_star(Puzzle("8 6 7/2 5 4/3 0 1")).length
    31
    """
    name = _heuristic_name(puzzle, heuristic)
    max_nodes = DEFAULT_MAX_NODES if max_nodes is None else max_nodes
    run = Run(puzzle, max_nodes=max_nodes, max_seconds=max_seconds, progress=progress)
    run.evidence.h_name = label(name, reflect)
    run.advice = "Try a stronger heuristic, a larger budget, or construct for a longer solution."
    has_work = puzzle.solvable and puzzle.start != puzzle.goal
    ready = _ready_search(puzzle, name, reflect) if has_work else None
    bounds, moves = [0], None
    with run:
        moves = _deepen(run, *ready, bounds) if ready else ""
    if moves is not None and puzzle.solvable:
        run.end = played(puzzle.start, moves)
    doubt = "" if has_usual_rules(puzzle) else "The engine counts every move as 1."
    return run.result(readable_ida_star, "IDA*", bounds[-1], doubt)


def prepare(puzzle: Puzzle, heuristic: Any = None) -> None:
    """Compile the code and build the tables that this puzzle needs, without searching."""
    _ready_search(puzzle, _heuristic_name(puzzle, heuristic), True)


def _heuristic_name(puzzle: Puzzle, heuristic: Any) -> str:
    require_slides(puzzle, "the engine")
    if heuristic is None:
        return "6-6-3" if puzzle.start.shape == (4, 4) else "manhattan"
    name = "manhattan" if heuristic is manhattan else heuristic
    if name not in HEURISTICS:
        raise OptionError(
            f"the engine has the heuristics {', '.join(HEURISTICS)}, not {heuristic!r}; "
            "fifteen.ida_star takes any function"
        )
    return str(name)


def _ready_search(puzzle: Puzzle, name: str, reflect: bool) -> tuple[Search, Array]:
    tally = np.zeros(5, np.int64)
    tally[GENERATED] = 1
    search: Search
    if name in PARTITIONS:
        search = BatchedSearch(puzzle, tally, name, reflect)
    else:
        search = (PackedSearch if len(puzzle.start) <= 16 else WideSearch)(puzzle, tally)
    search.run(1)  # the stack is empty, so this only loads the machine code
    return search, tally


def _deepen(run: Run, search: Search, tally: Array, bounds: list[int]) -> str:
    """Raise the bound until there is a solution, and give its moves."""
    bounds.append(search.estimate)
    most = int(min(run.max_nodes, 2**62))
    while True:
        run.look_at_budget(run.generated + WIDEST_STEP)
        if run.bar is not None:
            run.bar.set_postfix_str(f"at least {bounds[-1]} moves", refresh=False)
        if not tally[TOP]:
            search.begin(bounds[-1])
        search.run(min(most, run.generated + search.slice_nodes))
        moves = search.finish() if tally[FOUND] and not tally[TOP] else None  # settles the counts
        run.expanded, run.generated = int(tally[EXPANDED]), int(tally[GENERATED])
        if moves is not None:
            return moves
        if not tally[TOP]:
            bounds.append(int(tally[NEXT_BOUND]))
