"""Run a search by its name, or a user's own, or pick a sensible one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Unpack

from fifteen.catalogue import (
    COMPILED_NAMES,
    PATTERN_NAMES,
    SEARCHES,
    Algorithm,
    find_algorithm,
    find_heuristic,
    own_algorithm,
    usual_name,
)
from fifteen.construction import construct
from fifteen.deepening import ida_star
from fifteen.errors import OptionError
from fifteen.heuristics import manhattan
from fifteen.problem import Problem
from fifteen.puzzle import Puzzle, has_usual_rules
from fifteen.result import Result
from fifteen.run import Limits, checked_limit
from fifteen.search import astar

AUTO = "auto"
QUICK_CELLS = 400_000  # nodes × cells for plain Python: less work than loading the engine
#: How long `auto` searches. Past this Manhattan distance, a shortest solution is a long shot.
HOPEFUL_DISTANCE, HOPEFUL_SECONDS, LONG_SHOT_SECONDS = 64, 40, 3


def solve(
    puzzle: Any,
    algorithm: Any = AUTO,
    heuristic: Any = None,
    *,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    trace: bool = False,
) -> Result:
    """Solve any problem, or a board for the usual goal, as `fifteen solve` does.

    The algorithm and the heuristic are names or functions. On a board, "auto" gives a proven
    shortest solution if the budget allows, and otherwise a constructed one, with `optimal` False.
    Small and nearly solved boards do not load the engine. On any other problem, "auto" is A*.

    >>> solve("1 2 3/7 0 8/5 6 4").length
    10
    """
    problem = (
        puzzle if hasattr(puzzle, "start") and hasattr(puzzle, "successors") else Puzzle(puzzle)
    )
    heuristic = usual_name(heuristic)
    limits: dict[str, Any] = {"max_nodes": max_nodes, "max_seconds": max_seconds}
    for name, limit in limits.items():
        checked_limit(name, limit, 1)  # refuses a bad one, even where it would not be used
    if algorithm != AUTO:
        return _run(find_algorithm(algorithm), problem, heuristic, limits, trace)
    if trace or not _is_usual_puzzle(problem):
        return astar(problem, find_heuristic(heuristic), trace=trace, **limits)
    result = _shortest(problem, heuristic, limits)
    if result.status != "limit":
        return result
    built = construct(problem)
    return replace(
        built,
        lower_bound=result.lower_bound,
        expanded=result.expanded,
        generated=result.generated,
        seconds=result.seconds + built.seconds,
        reason="The search for a shortest solution ran out of budget, so this one was constructed. "
        f"The shortest has at least {result.lower_bound:g} moves.",
    )


def observe(
    search: Callable[..., Any],
    problem: Problem,
    h: Any = None,
    *,
    like: Any = None,
    **limits: Unpack[Limits],
) -> Result:
    """Run your own `search(problem)` or `search(problem, h)`, which returns moves or None.

    The moves are played and checked, and the calls of `successors` are counted. If it raises or
    never ends, the result says where. `like` names the search of ours that it is meant to be.

    >>> observe(lambda problem: ["R"], Puzzle("1 2/0 3")).moves
    'R'
    """
    if not callable(search):
        raise OptionError(f"observe takes your function first, and then a problem; not {search!r}")
    algorithm = own_algorithm(search, like)
    if h is not None and not algorithm.takes_heuristic:
        raise OptionError(f"{algorithm.name} has no second parameter for the heuristic")
    return algorithm.run(problem, find_heuristic(h), **limits)


def _run(
    algorithm: Algorithm, problem: Any, heuristic: Any, limits: dict[str, Any], trace: bool = False
) -> Result:
    if heuristic is not None and not algorithm.takes_heuristic:
        raise OptionError(f"{algorithm.name} uses no heuristic")
    if not algorithm.ranking:
        if trace:
            others = ", ".join(SEARCHES)
            raise OptionError(f"{algorithm.name} keeps no search tree: use one of {others}")
        return algorithm.function(problem)
    if algorithm.compiled and not trace and _suits_the_engine(problem, heuristic):
        from fifteen import engine

        return engine.ida_star(problem, heuristic, **limits)
    return algorithm.run(problem, find_heuristic(heuristic), trace=trace, **limits)


def _shortest(puzzle: Puzzle, heuristic: Any, limits: dict[str, Any]) -> Result:
    cells = len(puzzle.start)
    if heuristic not in PATTERN_NAMES and cells <= 9:
        return astar(puzzle, find_heuristic(heuristic), **limits)
    if heuristic is None:
        quick = min(QUICK_CELLS // cells, limits["max_nodes"] or QUICK_CELLS)
        result = astar(puzzle, manhattan, max_nodes=quick, max_seconds=limits["max_seconds"])
        if result.status != "limit":
            return result
    if not any(limits.values()):
        hopeful = manhattan(puzzle.start, puzzle.goal) <= HOPEFUL_DISTANCE or cells <= 16
        limits = {"max_seconds": HOPEFUL_SECONDS if hopeful else LONG_SHOT_SECONDS}
    return _run(find_algorithm(ida_star), puzzle, heuristic, limits)


def _is_usual_puzzle(problem: Any) -> bool:
    return isinstance(problem, Puzzle) and has_usual_rules(problem)


def _suits_the_engine(problem: Any, heuristic: Any) -> bool:
    if not _is_usual_puzzle(problem) or heuristic not in (None, *COMPILED_NAMES):
        return False
    return problem.solvable and (len(problem.start) > 9 or heuristic in PATTERN_NAMES)
