"""What a search needs to know about a problem and a heuristic. It knows nothing about puzzles."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from functools import partial, singledispatch
from math import isclose, isnan
from typing import Any, Protocol, TypeVar

from fifteen.errors import OptionError

#: A function h(state, goal) that estimates the cost of getting from the state to the goal.
Heuristic = Callable[[Any, Any], float]
#: A move, the state that it leads to, and its cost.
Successor = tuple[Any, Any, float]
H = TypeVar("H", bound=Heuristic)


class Problem(Protocol):
    """A start, a goal, and the moves out of any state. States must be hashable.

    The goal is one state, a set of states, or a function that says whether a state is a goal.
    docs/problems.md lists the optional members, such as `is_goal` and `draw_state`.
    """

    @property
    def start(self) -> Hashable: ...

    @property
    def goal(self) -> Any: ...

    def successors(self, state: Any, /) -> Iterable[Successor]: ...


def is_problem(thing: Any) -> bool:
    """Whether it has all that a search needs."""
    has_goal = hasattr(thing, "goal") or hasattr(thing, "is_goal")
    return has_goal and hasattr(thing, "start") and hasattr(thing, "successors")


def goal_test(problem: Any) -> Callable[[Any], bool]:
    """The function that recognises a goal, however the problem gives its goal."""
    test: Callable[[Any], bool]
    if hasattr(problem, "is_goal"):
        test = problem.is_goal
    elif isinstance(goal := problem.goal, Set):
        return lambda state: state in goal or state == goal  # a state may itself be a frozenset
    elif callable(goal) and not callable(problem.start):
        test = goal
    else:
        test = partial(operator.eq, goal)
    return test


def as_number(value: Any) -> float | None:
    """The value as Python's own number, since NumPy's small ones overflow. None if it is none."""
    try:
        if isnan(value):
            return None
    except TypeError:
        return None
    number: float = value.item() if hasattr(value, "item") else value
    return number


def is_shorter(cost: float, other: float) -> bool:
    """Whether a cost is lower than another by more than the rounding in a sum of floats."""
    if cost >= other:
        return False
    return not (isinstance(other - cost, float) and isclose(cost, other, rel_tol=1e-12))


def rounded(cost: float) -> float:
    """A cost to 12 digits, so that sums of the same floats in another order are equal."""
    return float(f"{float(cost):.12g}")


def admissible(h: H) -> H:
    """Vouch that a heuristic never overestimates, so that A* may call its answers optimal."""
    vars(h)["admissible"] = h  # not True, which functools.wraps would hand on to any wrapper
    return h


def is_admissible(h: Heuristic) -> bool:
    """Whether the heuristic has been marked with `admissible`."""
    if hasattr(h, "cache_info") and hasattr(h, "__wrapped__") and is_admissible(h.__wrapped__):
        return True  # a cache gives the same answers as the function inside it
    return getattr(h, "admissible", None) is getattr(h, "__func__", h)  # a method's is its function


def heuristic_name(h: Heuristic) -> str:
    """The name under which a heuristic appears in results."""
    if not callable(h):
        raise OptionError(f"a heuristic is a function h(board, goal), such as manhattan, not {h!r}")
    return getattr(h, "__name__", type(h).__name__)


@admissible
def zero(state: Any, goal: Any) -> int:
    """No estimate at all."""
    return 0


@singledispatch
def heuristic_for(goal: Any) -> Heuristic:
    """The heuristic for this kind of goal when none is named. Boards register `manhattan`."""
    return zero


def heuristic_or_usual(h: Heuristic | None, problem: Problem) -> Heuristic:
    """The heuristic that was named, or else the usual one for the problem, or for its goal."""
    if h is not None:
        return h
    usual: Sequence[Heuristic] = getattr(problem, "usual_heuristics", ())
    return usual[0] if usual else heuristic_for(getattr(problem, "goal", None))
