"""What a search needs to know about a problem and a heuristic. It knows nothing about puzzles."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from operator import eq
from typing import Any, TypeVar, cast

from fifteen._support.display import function_name
from fifteen.errors import HeuristicError, OptionError, ProblemError

#: A function h(state, goal) that estimates the cost of getting from the state to the goal.
Heuristic = Callable[[Any, Any], float]
#: A heuristic, or a table such as {"A": 3}.
Estimates = Heuristic | Mapping[Any, float]
#: A move, the state that it leads to, and its cost.
Successor = tuple[Any, Any, float]
GoalTest = Callable[[Any], bool]
H = TypeVar("H")


class Problem:
    """A start, a goal, and the moves out of any state. States must be hashable.

    Any object with those three is a problem. For the other members, it gets the defaults below.
    """

    start: Any
    goal: Any = None  # one state, a set of states, or a function that recognises one
    successors: Callable[[Any], Iterable[Successor]]
    reversible: bool = False  # whether every move can be undone at the same cost
    usual_heuristics: Sequence[Heuristic] = ()  # the first is used when none is named
    least_budget = 0  # generated nodes, for a problem on which the usual budget is too small
    budget_advice = "Try astar with a stronger heuristic, or a larger budget if there is memory."

    def is_goal(self, state: Any) -> bool:
        """Whether a search may end at this state."""
        return _test_for(self.goal, self.start)(state)

    def why_unsolvable(self) -> str | None:
        """A reason why there is no solution, if one is known without searching."""
        return None

    def vouches_for(self, h: Heuristic) -> bool:
        """Whether one of the course's heuristics is admissible under this problem's rules."""
        return False

    def cost_range(self) -> tuple[float, float] | None:
        """The least and the most that a move can cost. If that is known, no move is checked."""
        return None

    def states_to_audit(self) -> Iterable[Any] | None:
        """Every state, if they can be listed."""
        return None

    def draw_state(self, state: Any) -> Any:
        """What stands for a state in a picture."""
        return state

    def remark_on_costs(self) -> str:
        """What a result should add about how the costs were read."""
        return ""


MEMBERS = ["start", "successors", *(name for name in vars(Problem) if not name.startswith("_"))]


def is_problem(thing: Any) -> bool:
    """Whether it has all that a search needs."""
    has_goal = hasattr(thing, "goal") or hasattr(thing, "is_goal")
    return has_goal and hasattr(thing, "start") and hasattr(thing, "successors")


def completed(given: Any) -> Problem:
    """The problem, with the defaults for whatever it leaves out."""
    if not is_problem(given):
        raise ProblemError(
            "a search takes a problem, such as Puzzle(board), with a start, a goal and "
            f"successors(state); not a {type(given).__name__}"
        )
    problem = given
    if not isinstance(given, Problem):
        problem = Problem()
        vars(problem).update({m: getattr(given, m) for m in MEMBERS if hasattr(given, m)})
    return cast(Problem, problem)


def goal_test(problem: Any) -> GoalTest:
    """The function that recognises a goal, however the problem gives its goal."""
    problem = completed(problem)
    if is_inherited(problem.is_goal, Problem.is_goal):
        return _test_for(problem.goal, problem.start)
    return cast(GoalTest, problem.is_goal)


def _test_for(goal: Any, start: Any) -> GoalTest:
    if isinstance(goal, list) and not isinstance(start, list):
        raise ProblemError(f"the goal {goal} is a list: use a tuple for a state, a set for several")
    if isinstance(goal, Set):
        return lambda state: state in goal or state == goal  # a state may itself be a frozenset
    return goal if callable(goal) and not callable(start) else partial(eq, goal)


def is_inherited(method: Any, function: Any) -> bool:
    """Whether a problem's method is still this function, and not one of its own."""
    return getattr(method, "__func__", method) is function


@dataclass
class EstimateTable:
    """A table of estimates, as a heuristic."""

    estimates: Mapping[Any, float]

    def __post_init__(self) -> None:
        self.__name__ = "a table"

    def __call__(self, state: Any, goal: Any) -> float:
        try:
            return self.estimates[state]
        except KeyError:
            raise HeuristicError(f"The table has no estimate for {state!r}") from None


def as_heuristic(h: Estimates) -> Heuristic:
    """The function itself, or one that looks the table up."""
    if isinstance(h, Mapping):
        return EstimateTable(h)
    if not callable(h):
        raise OptionError(
            f"a heuristic is a function h(state, goal) or a table of estimates, not {h!r}"
        )
    return h


def heuristic_for(problem: Problem, h: Estimates | None) -> Heuristic:
    """The heuristic that was given, or else the problem's usual one, or else 0."""
    if h is None:
        return next(iter(completed(problem).usual_heuristics), zero)
    return as_heuristic(h)


# The rest decides when a result may say "optimal". Skip it until you have read `run`.


def admissible(h: H) -> H:
    """Vouch that a heuristic never overestimates, so that A* may call its answers optimal."""
    marked: Any = EstimateTable(h) if isinstance(h, Mapping) else h
    vars(marked)["admissible"] = marked  # not True, which functools.wraps would hand on
    return cast(H, marked)


def admissible_on(states: str, is_one: Callable[[Any], bool]) -> Callable[[H], H]:
    """The mark for our own heuristics. They take one kind of state, and assume its usual moves."""

    def mark(h: H) -> H:
        vars(h)["made_for"] = states, is_one
        return admissible(h)

    return mark


def suits_the_rules(h: Heuristic, problem: Problem) -> bool:
    """Whether a heuristic's mark holds on this problem. One for other states is refused."""
    if not (made_for := getattr(h, "made_for", None)):
        return True
    states, is_one = made_for
    if not is_one(problem.start):
        usual = [f"; try {own.__module__}.{function_name(own)}" for own in problem.usual_heuristics]
        fault = f"{h.__module__}.{h.__name__} is for {states}, and {problem.start!r} is none"
        raise HeuristicError(fault + next(iter(usual), ""))
    return problem.vouches_for(h)


def is_admissible(h: Heuristic) -> bool:
    """Whether the heuristic has been marked with `admissible`."""
    if hasattr(h, "cache_info") and hasattr(h, "__wrapped__") and is_admissible(h.__wrapped__):
        return True  # a cache gives the same answers as the function inside it
    return getattr(h, "__func__", h) is getattr(h, "admissible", None)  # a method, or a function


@admissible
def zero(state: Any, goal: Any) -> int:
    """No estimate at all."""
    return 0
