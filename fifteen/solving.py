"""Run a search by its name, or a user's own, or pick a sensible one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Unpack

from fifteen.catalogue import (
    SEARCHES,
    Algorithm,
    find_algorithm,
    find_heuristic,
    own_algorithm,
    usual_name,
)
from fifteen.construction import construct
from fifteen.deepening import ida_star
from fifteen.errors import CompileError, HeuristicError, OptionError
from fifteen.heuristics import manhattan
from fifteen.heuristics.partitions import find_partition
from fifteen.problem import Problem
from fifteen.progress import note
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
    prune: bool = False,
) -> Result:
    """Solve any problem, or a board for the usual goal, as `fifteen solve` does.

    The algorithm and the heuristic are names or functions. On a board, "auto" gives a proven
    shortest solution if the budget allows, and otherwise a constructed one, with `optimal` False.
    Small and nearly solved boards do not load the engine. On any other problem, "auto" is A*.
    The heuristic may also be groups of tiles. `prune` is the engine's, and so asks for its IDA*.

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
    if prune:
        if trace or (algorithm != AUTO and not find_algorithm(algorithm).compiled):
            raise OptionError("only the engine's IDA* can prune, and it keeps no search tree")
        limits["prune"] = True
    if algorithm != AUTO:
        return _run(find_algorithm(algorithm), problem, heuristic, limits, trace)
    if trace or not (prune or _is_usual_puzzle(problem)):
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
    is_compiled = algorithm.compiled and not trace and _suits_the_engine(problem, heuristic, limits)
    if is_compiled and ("prune" in limits or problem.solvable):
        from fifteen import engine

        try:
            if callable(heuristic):  # so that a refusal costs the function no extra call
                engine.prepare(problem, heuristic)
            return engine.ida_star(problem, find_heuristic(heuristic), **limits)
        except CompileError as error:
            if "prune" in limits:
                raise
            note(str(error))
        except HeuristicError as error:
            raise error.__cause__ or error from None  # as the readable search would
    return algorithm.run(problem, find_heuristic(heuristic), trace=trace, **limits)


def _shortest(puzzle: Puzzle, heuristic: Any, limits: dict[str, Any]) -> Result:
    nodes, seconds = limits["max_nodes"], limits["max_seconds"]
    if not _suits_the_engine(puzzle, heuristic, limits):
        return astar(puzzle, find_heuristic(heuristic), **limits)
    if heuristic is None and "prune" not in limits:
        quick = min(QUICK_CELLS // len(puzzle.start), nodes or QUICK_CELLS)
        result = astar(puzzle, manhattan, max_nodes=quick, max_seconds=seconds)
        if result.status != "limit":
            return result
    if not (nodes or seconds):
        is_near = manhattan(puzzle.start, puzzle.goal) <= HOPEFUL_DISTANCE
        hopeful = is_near or len(puzzle.start) <= 16 or find_partition(heuristic)
        limits = limits | {"max_seconds": HOPEFUL_SECONDS if hopeful else LONG_SHOT_SECONDS}
    return _run(find_algorithm(ida_star), puzzle, heuristic, limits)


def _is_usual_puzzle(problem: Any) -> bool:
    return isinstance(problem, Puzzle) and has_usual_rules(problem)


def _suits_the_engine(problem: Any, heuristic: Any, limits: dict[str, Any]) -> bool:
    """Whether it is asked for, or can do the search and is worth loading."""
    if "prune" in limits:
        return True
    return _is_usual_puzzle(problem) and bool(len(problem.start) > 9 or find_partition(heuristic))
