"""An exercise whose answer makes a problem. That is searched, and held to the right one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import is_shorter
from fifteen.errors import OptionError
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.functions import Case, Cases, Function, drawer
from fifteen.exercises.trial import MOST_LINES, Trial
from fifteen.exercises.verdict import Verdict
from fifteen.problem import goal_test, is_problem
from fifteen.result import Result
from fifteen.search import uniform_cost

LINES_PER_NODE = 100


def for_model(
    right: Function | Iterable[tuple[Any, float | None]],
    cases: Cases | None = None,
    *,
    hints: Sequence[str] = (),
    named_moves: bool = False,
    max_nodes: int = 30_000,
) -> Exercise:
    """An exercise from what makes the right problem, and the arguments of each of its `cases`.

    Pairs of arguments and least costs, with None for no solution, give nothing away. If the task
    says what the moves are called, `named_moves=True` finds the first move that breaks the rules.
    """
    if named_moves and not callable(right):
        raise OptionError("named_moves needs the right model, to play the moves in")
    draw = drawer(right, cases)
    for case in () if callable(cases) else draw(0):
        _solved(case, max_nodes)

    def to_watch(model: Any, seed: int, number: int) -> dict[str, Any]:
        return {"problem": model(*draw(seed)[number].arguments), "algorithm": uniform_cost}

    return Exercise(partial(_judge, draw, named_moves, max_nodes), hints, to_watch)


def _solved(case: Case, max_nodes: int) -> tuple[float | None, Result | None]:
    """The least cost, and the search that found it if the right model is at hand."""
    if case.right is None or isinstance(case.right, Real):
        return None if case.right == inf else case.right, None  # type: ignore[return-value]
    if not is_problem(case.right):
        raise OptionError(f"what is right is a problem or its least cost, not {case.right!r:.80}")
    best = uniform_cost(case.right, max_nodes=max_nodes, progress=False)
    if best.status == "limit":
        raise OptionError(f"{case.arguments!r:.200} takes over {max_nodes:,} nodes (max_nodes)")
    return best.cost, best


def _judge(
    draw: Callable[[int], list[Case]], named_moves: bool, max_nodes: int, trial: Trial
) -> Verdict:
    def searched(*arguments: Any) -> Any:
        problem = trial.answer(*arguments)
        if not is_problem(problem):
            return problem
        return uniform_cost(problem, max_nodes=max_nodes, progress=False)

    trial.watch.most_lines = max(MOST_LINES, LINES_PER_NODE * max_nodes)
    for number, case in enumerate(cases := draw(trial.seed)):
        theirs = trial.call(case.given, *case.arguments, function=searched)
        if not isinstance(theirs, Result):
            trial.wrong_type("a problem, with start, is_goal and successors", theirs)
        least, best = _solved(case, max_nodes)
        step = None
        if best and named_moves and theirs.status != "limit":
            step = trial.call(case.given, theirs, best, function=_first_wrong_move)
        trial.case = number
        route = {"Your_route": _route(theirs)} if theirs.moves is not None else {}
        if wrong := step or _wrong_cost(theirs, least):
            trial.fail(*wrong, **route)
    trial.case = 0
    return trial.passed(len(cases))


def _wrong_cost(theirs: Result, least: float | None) -> tuple[str, str] | None:
    real = "there is none" if least is None else f"the cheapest costs {figure(least)}"
    if theirs.status == "limit":
        return "too-many-states", (
            f"The search was stopped after {theirs.expanded:,} different states of your problem. "
            "A state should hold only what matters for the future: not the route, or its cost."
        )
    if theirs.cost is None:
        message = f"Your problem has no solution here, but by the real rules {real}."
        return None if least is None else ("no-route", message)
    has = f"Your problem's cheapest solution costs {figure(theirs.cost)}. By the real rules {real}"
    if least is None or is_shorter(theirs.cost, least):
        return "too-cheap", f"{has}. Check each move of this route, its cost, and where it ends."
    if is_shorter(least, theirs.cost):
        return "too-dear", f"{has}. A move or a goal is missing, or a cost is too high."
    return None


def _first_wrong_move(theirs: Result, best: Result) -> tuple[str, str] | None:
    """Play their solution under the real rules. If it is legal but dear, play ours under theirs."""
    if theirs.moves is not None and (fault := _fault_in(theirs, best.problem)):
        return "breaks-the-rules", f"By the real rules, your problem's cheapest route {fault}."
    if best.cost is not None and (theirs.cost is None or is_shorter(best.cost, theirs.cost)):
        fault, moves = _fault_in(best, theirs.problem), ", ".join(map(str, best.moves or ()))
        return "misses-a-route", f"The route {moves} is legal, but in your problem it {fault}."
    return None


def _fault_in(result: Result, rules: Any) -> str:
    """Why a solution is none under these rules, in words."""
    states = [rules.start]
    for number, (move, _, cost) in enumerate(result.steps, 1):
        offered = [step for state in states for step in rules.successors(state)]
        states = [state for name, state, price in offered if name == move and _agree(price, cost)]
        if not states:
            moves = ", ".join(f"{name} for {figure(price)}" for name, _, price in offered) or "none"
            return (
                f"fails at move {number}, {move} for {figure(cost)}. Moves allowed there: {moves}"
            )
    return "" if any(map(goal_test(rules), states)) else f"ends at {states[0]}, which is no goal"


def _agree(one: float, other: float) -> bool:
    return not is_shorter(one, other) and not is_shorter(other, one)


def _route(result: Result) -> str:
    steps = (f"{move} → {state}" for move, state, _ in result.steps)
    return ", ".join([f"from {result.problem.start}", *steps])
