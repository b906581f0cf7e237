"""Judge a heuristic on every state of a small problem or shape, or on a sample of a larger one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from math import inf
from operator import ge
from statistics import fmean
from typing import Any, cast

from fifteen._support.display import figure, function_name
from fifteen._support.line_watch import estimate_or_explain
from fifteen._support.numbers import ROUNDING
from fifteen.auditing.distances import sampled_distances, true_distances
from fifteen.auditing.report import Audit
from fifteen.board import Board, goal_board
from fifteen.heuristics import BUILT_IN
from fifteen.heuristics.distances import MAX_TABLE_CELLS, distances_to
from fifteen.problem import (
    Estimates,
    Heuristic,
    Problem,
    as_heuristic,
    completed,
    goal_test,
    is_problem,
)
from fifteen.puzzle import Puzzle, is_usual_puzzle
from fifteen.run import Run

FIRST_LOOK = 3000  # states


def audit(
    h: Estimates,
    shape: Any = (3, 3),
    goal: Any = "blank-last",
    against: Estimates | Iterable[Estimates] | None = None,
    *,
    sample: int = 100,
    seed: int = 0,
) -> Audit:
    """Try a heuristic on every solvable board of a shape, or on a finite problem.

    On a graph that is every node, and on other problems every state that the start can reach.
    It is compared with those in `against`; on the usual puzzle, by default with the built-in ones.
    4×4 has too many boards. There it is tried on a `sample` of random ones, which the engine
    solves, on all that their solutions pass through, and on those nearest the goal.

    >>> from fifteen import manhattan
    >>> report = audit(manhattan, (2, 3))
    >>> report.admissible, report.consistent, report.dominates
    (True, True, ['misplaced'])
    """
    h, problem = as_heuristic(h), shape
    if not is_problem(problem):
        end = goal_board(shape, goal)
        problem = Puzzle(end, end)
    is_usual = is_usual_puzzle(problem)
    drawn: list[Board] = []
    distance: Mapping[Any, float]
    if is_usual and len(problem.goal) > MAX_TABLE_CELLS:
        drawn, distance = sampled_distances(problem.goal, sample, seed)
    else:
        distance = distances_to(problem.goal) if is_usual else true_distances(problem)
    values = _values(h, problem, distance)  # both are in order of distance
    value_of = dict(zip(distance, values, strict=True))
    wrong = [s for s, value in value_of.items() if not -ROUNDING <= value <= distance[s] + ROUNDING]
    solvable = drawn or [state for state in distance if distance[state] < inf]
    if against is None:
        against = BUILT_IN if is_usual else []
    is_one = callable(against) or isinstance(against, Mapping)
    rivals = [*map(as_heuristic, cast(Any, [against] if is_one else against))]
    return Audit(
        function_name(h),
        boards=len(values),
        mean=fmean(value_of[state] for state in solvable),
        mean_distance=fmean(distance[state] for state in solvable),
        errors=Counter(round(distance[state] - value_of[state], 9) for state in solvable),
        inadmissible_boards=len(wrong),
        inadmissible_example={
            f"h = {figure(value_of[s])}, distance {figure(distance[s])}": s for s in wrong[:1]
        },
        inconsistent_example=_inconsistency(problem, value_of),
        dominates=[function_name(r) for r in rivals if _dominates(values, r, problem, distance)],
        problem=problem,
        sample=len(drawn),
        has_rivals=bool(rivals),
        only_reachable=not is_usual and completed(problem).states_to_audit() is None,
    )


def _values(h: Heuristic, problem: Problem, states: Iterable[Any]) -> list[float]:
    # A learner's function may change its mind between audits, so only our own are remembered.
    if h in BUILT_IN and is_usual_puzzle(problem) and len(problem.goal) <= MAX_TABLE_CELLS:
        return _remembered_values(h, problem.goal)
    return _fresh_values(h, problem, states)


def _fresh_values(h: Heuristic, problem: Problem, states: Iterable[Any]) -> list[float]:
    run = Run(problem, h)
    return [_plain(estimate_or_explain(run.estimate, state, run.goal)) for state in states]


def _plain(value: float) -> float:
    return value if type(value) is int else float(value)


@lru_cache(maxsize=8)
def _remembered_values(h: Heuristic, goal: Board) -> list[float]:
    return _fresh_values(h, Puzzle(goal, goal), distances_to(goal))


def _dominates(
    values: list[float], rival: Heuristic, problem: Problem, states: Iterable[Any]
) -> bool:
    # The first states usually settle it, which saves trying the rival on all the others.
    if not all(map(ge, values, _fresh_values(rival, problem, islice(states, FIRST_LOOK)))):
        return False
    theirs = _values(rival, problem, states)
    return all(map(ge, values, theirs)) and values != theirs


def _inconsistency(problem: Problem, value_of: Mapping[Any, float]) -> dict[str, Any]:
    is_goal = goal_test(problem)
    for state, value in value_of.items():
        if abs(value) > ROUNDING and is_goal(state):
            return {f"the goal has h = {figure(value)}": state}
        for move, after, cost in problem.successors(state):
            if after in value_of and value - value_of[after] > float(cost) + ROUNDING:
                then = f"after {move}: h = {figure(value_of[after])}"
                return {f"h = {figure(value)}": state, then: after}
    return {}
