"""A user's own search: run it, and hold it to the one of ours that it is meant to be."""

from collections.abc import Callable
from typing import Any, Unpack

from fifteen.errors import OptionError
from fifteen.explaining.replay import trace_of
from fifteen.observing.wrong_steps import WrongStep, wrong_step_in
from fifteen.problem import Problem
from fifteen.result import Result
from fifteen.run import Limits
from fifteen.solver.algorithms import find_algorithm, own_algorithm, ranking_of
from fifteen.solver.heuristics import find_heuristic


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
    If it computes its own estimate, give that as `h`, and it is judged by it.

    >>> from fifteen import Puzzle
    >>> observe(lambda problem: ["R"], Puzzle("1 2/0 3")).moves
    'R'
    """
    if not callable(search):
        raise OptionError(f"observe takes your function first, and then a problem; not {search!r}")
    algorithm = own_algorithm(search, like)
    if h is not None and not algorithm.has_use_for_h:
        raise OptionError(f"{algorithm.name} has no second parameter for the heuristic")
    return algorithm.run(problem, find_heuristic(h, problem), **limits)


def first_wrong_step(result: Result) -> WrongStep | None:
    """Where a search that was observed with `trace=True` left its algorithm, or None.

    If its steps cannot be judged, the answer is false too, and says why.
    """
    trace_of(result)
    if not result.like:
        return None
    return wrong_step_in(result, ranking_of(result), find_algorithm(result.like).label)
