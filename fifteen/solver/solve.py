"""Run a search by its name, or a user's own, or pick a sensible one."""

from dataclasses import replace
from functools import partial
from typing import Any

from fifteen._support.budget import checked_limit
from fifteen.construction import construct
from fifteen.deepening import ida_star
from fifteen.errors import HeuristicError, OptionError
from fifteen.heuristics import BUILT_IN, manhattan
from fifteen.heuristics.patterns import PatternSum
from fifteen.observing.signatures import check_options
from fifteen.problem import EstimateTable, Heuristic
from fifteen.puzzle import Puzzle, is_usual_puzzle
from fifteen.result import Result
from fifteen.search import astar
from fifteen.solver.algorithms import SEARCHES, Algorithm, find_algorithm
from fifteen.solver.heuristics import find_heuristic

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
    **options: Any,
) -> Result:
    """Solve any problem, or a board for the usual goal, as `fifteen solve` does.

    The algorithm and the heuristic are names or functions. On a board, "auto" gives a proven
    shortest solution if the budget allows, and otherwise a constructed one, with `optimal` False.
    Small and nearly solved boards do not load the engine. On any other problem, "auto" is A*.
    The heuristic may also be a table, or groups of tiles. `prune` asks for the engine's IDA*.
    Other options, such as `weight=2`, go to the search; given any, "auto" searches with A*.

    >>> solve("1 2 3/7 0 8/5 6 4").length
    10
    """
    has_moves = hasattr(puzzle, "successors") and hasattr(puzzle, "start")
    problem = puzzle if has_moves else Puzzle(puzzle)
    budget: dict[str, Any] = {"max_nodes": max_nodes, "max_seconds": max_seconds}
    for name, limit in budget.items():
        checked_limit(name, limit, 1)  # refuses a bad one, even where it would not be used
    h = find_heuristic(heuristic, problem, options.get("reflect", True))
    if algorithm == AUTO:
        row = find_algorithm(ida_star if prune else astar)
    else:
        row = find_algorithm(algorithm)
    if prune:
        if trace or not row.compiled:
            raise OptionError("only the engine's IDA* can prune, and it keeps no search tree")
        options["prune"] = True
    if row.like and options:
        check_options(algorithm, options)
        row, options = find_algorithm(partial(algorithm, **options)), {}
    for name in options.keys() - row.options.keys():
        has = f"; it has {', '.join(row.options)}" if row.options else ""
        raise OptionError(f"{row.label} has no option {name}{has}")
    if algorithm != AUTO or trace or not is_usual_puzzle(problem):
        return _run(row, problem, h, budget | options, trace)
    if options.keys() - {"prune"}:
        result = _run(row, problem, h, budget | options)
    else:
        result = _shortest(problem, h, budget | options)
    return _constructed(problem, result) if result.status == "limit" else result


def _run(
    algorithm: Algorithm,
    problem: Any,
    h: Heuristic | None,
    settings: dict[str, Any],
    trace: bool = False,
) -> Result:
    if h is not None and not algorithm.has_use_for_h:
        raise OptionError(f"{algorithm.name} uses no heuristic")
    if not algorithm.ranking:
        if trace:
            others = ", ".join(SEARCHES)
            raise OptionError(f"{algorithm.name} keeps no search tree: use one of {others}")
        return algorithm.function(problem)
    is_compiled = algorithm.compiled and not trace and _suits_the_engine(problem, h, settings)
    if is_compiled and ("prune" in settings or problem.solvable):
        from fifteen import engine

        is_own = not (h is None or h in BUILT_IN or isinstance(h, PatternSum))
        try:
            if "prune" in settings or not is_own or engine.prepare(problem, h):
                return engine.ida_star(problem, h, **settings)
        except HeuristicError as error:
            raise error.__cause__ or error from None  # as the readable search would
    settings.pop("reflect", None)  # the heuristic has taken it
    return algorithm.run(problem, h, trace=trace, **settings)


def _shortest(puzzle: Puzzle, h: Heuristic | None, settings: dict[str, Any]) -> Result:
    nodes, seconds = settings["max_nodes"], settings["max_seconds"]
    if not _suits_the_engine(puzzle, h, settings):
        return astar(puzzle, h, **settings)
    if h is None and "prune" not in settings:
        quick = min(QUICK_CELLS // len(puzzle.start), nodes or QUICK_CELLS)
        result = astar(puzzle, manhattan, max_nodes=quick, max_seconds=seconds)
        if result.status != "limit":
            return result
    if not (nodes or seconds):
        is_near = manhattan(puzzle.start, puzzle.goal) <= HOPEFUL_DISTANCE
        hopeful = is_near or len(puzzle.start) <= 16 or isinstance(h, PatternSum)
        settings = settings | {"max_seconds": HOPEFUL_SECONDS if hopeful else LONG_SHOT_SECONDS}
    return _run(find_algorithm(ida_star), puzzle, h, settings)


def _constructed(puzzle: Puzzle, search: Result) -> Result:
    """A solution in place of the one that the search did not find, with what the search proved."""
    built = construct(puzzle)
    lower_bound = max(search.lower_bound, built.lower_bound)
    return replace(
        built,
        lower_bound=lower_bound,
        expanded=search.expanded,
        generated=search.generated,
        seconds=search.seconds + built.seconds,
        reason="The search for a shortest solution ran out of budget, so this one was constructed. "
        f"The shortest has at least {lower_bound:g} moves.",
    )


def _suits_the_engine(problem: Any, h: Heuristic | None, settings: dict[str, Any]) -> bool:
    """Whether it is asked for, or can do the search and is worth loading."""
    if "prune" in settings:
        return True
    if not is_usual_puzzle(problem) or isinstance(h, EstimateTable):
        return False
    return len(problem.start) > 9 or (isinstance(h, PatternSum) and h.reflect)
