"""One run of a search. It stands in for the problem, so that the loops need count nothing."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, TypedDict

from fifteen._support.budget import Budget, nodes_that_fit
from fifteen._support.display import figure, function_name
from fifteen._support.introspection import recipe_of
from fifteen._support.numbers import ROUNDING, as_number, is_shorter
from fifteen.errors import (
    HeuristicError,
    OptionError,
    ProblemError,
    StopError,
    unhashable_states_explained,
)
from fifteen.frontier import Frontier, Node, Queue, Ties, Watched, alphabetical
from fifteen.problem import (
    Heuristic,
    Problem,
    Successor,
    completed,
    goal_test,
    is_admissible,
    suits_the_rules,
    zero,
)
from fifteen.result import Result, Status, name_with, solution_facts, steps_along
from fifteen.trace import Recorder, Trace

EXHAUSTED = "Every state that can be reached was expanded, and none is the goal."
PLAIN_NUMBERS = int, float


class Limits(TypedDict, total=False):
    """The options that every search takes."""

    max_nodes: float | None  # generated nodes; math.inf lifts the default
    max_seconds: float | None
    trace: bool  # record every step
    progress: bool  # show a bar if the search is long
    picks: Sequence[int]  # with a trace: the nodes to take first, as a learner picked them


class Run(Problem):
    """Passes each question on, counts, checks the answers, and claims only what they allow."""

    def __init__(
        self,
        problem: Problem,
        h: Heuristic | None = None,
        *,
        max_nodes: float | None = None,
        max_seconds: float | None = None,
        trace: bool = False,
        progress: bool = True,
        picks: Sequence[int] = (),
        **unknown: Any,
    ) -> None:
        for name in unknown:
            hint = ": give the heuristic second, or as h" if name == "heuristic" and h else ""
            hint = ": engine.ida_star has" if name in ("prune", "reflect") else hint
            raise OptionError(f"this search has no option {name}{hint}")
        self.given, self.problem = problem, completed(problem)
        self.start, self.goal = self.problem.start, self.problem.goal
        self.is_goal = goal_test(self.problem)  # type: ignore[assignment, method-assign]
        self.h: Heuristic = zero if h is None else h
        self.h_name = None if h is None else function_name(h)
        self.h_suits_the_rules = suits_the_rules(self.h, self.problem)
        self.unsolvable, self.advice = self.problem.why_unsolvable(), self.problem.budget_advice
        usual_nodes = max(nodes_that_fit(self.start, trace), self.problem.least_budget)
        self.budget = Budget(max_nodes, max_seconds, progress, usual_nodes)
        self.trace, self.picks = Trace() if trace else None, picks
        self.frontier = Watched(Queue())
        self.order: Callable[[Any], Any] | None = None

        self.expanded, self.generated = 0, 1
        known_costs = self.problem.cost_range()
        self.lowest_cost, self.highest_cost = known_costs or (inf, -inf)
        self.produce: Any = self.problem.successors if known_costs else self._checked_successors
        self.negative_cost = self.negative_estimate = ""  # the first of each, in words
        self.end: Node | None = None  # the goal's node
        # What it means if there is no such node. A StopError changes both.
        self.status: Status = "unsolvable"
        self.reason = EXHAUSTED
        self.bound: float | None = None
        self.objection = ""

    def watch(self, frontier: Frontier) -> Watched:
        """A stand-in for the frontier, which counts, and writes the trace if there is one."""
        trace = self.trace
        self.frontier = Recorder(frontier, trace, self.picks) if trace else Watched(frontier)
        return self.frontier

    def order_successors(self, ties: Ties | None) -> None:
        """Hand out each state's successors in this order, and not in the problem's own."""
        if not (ties in (None, "alphabetical") or callable(ties)):
            raise OptionError(f'here ties is "alphabetical" or a function of a state, not {ties!r}')
        self.order = alphabetical if isinstance(ties, str) else ties

    def search(self, loop: Callable[..., Node | None], *arguments: Any, **options: Any) -> None:
        """Call the loop with this run as its problem, unless that is known to be hopeless.

        Its None means that there is no solution. A loop that gives up raises StopError instead.
        """
        try:
            with self.budget.running(), unhashable_states_explained():
                self.end = None if self.unsolvable else loop(self, *arguments, **options)
        except StopError as stop:
            self.status, self.reason = stop.status, stop.reason
        self.frontier.finish(found=self.end is not None)

    # What the loop asks.

    def successors(self, state: Any) -> list[Successor]:
        found: list[Successor] = self.produce(state)
        if order := self.order:
            found = sorted(found, key=lambda successor: order(successor[1]))
        generated = self.generated + len(found)
        if generated > self.budget.next_look:
            self.budget.look(generated)
        self.generated = generated
        self.expanded += 1
        if self.trace:
            self.frontier.expand(found)
        return found

    def _checked_successors(self, state: Any) -> list[Successor]:
        """Only a new kind of cost needs a close look."""
        given = self.problem.successors(state)
        if given is None:
            raise ProblemError(f"successors gave None for {state}: a return may be missing")
        found, lowest, highest = list(given), self.lowest_cost, self.highest_cost
        try:
            for _, _, cost in found:
                if type(cost) not in PLAIN_NUMBERS or not lowest <= cost <= highest:
                    raise ValueError
        except (TypeError, ValueError):
            found = [self._checked(state, successor) for successor in found]
        return found

    def _checked(self, state: Any, successor: Any) -> Successor:
        try:
            move, child, given = successor
        except (TypeError, ValueError):
            wanted = "a successor is (move, next state, cost)"
            raise ProblemError(f"{wanted}, but from {state} came {successor!r}") from None
        if (cost := as_number(given)) is None:
            fault = f"has the cost {given!r}, which is not a number"
            raise ProblemError(f"From {state}, the move {move} {fault}") from None
        if cost < 0 and not self.negative_cost:
            self.negative_cost = f"From {state}, the move {move} has a negative cost, {given}"
            self.frontier.may_form_cycles = True
        self.lowest_cost = min(self.lowest_cost, cost)
        self.highest_cost = max(self.highest_cost, cost)
        return move, child, cost

    def estimate(self, state: Any, goal: Any) -> float:
        """The heuristic, checked. Infinity marks a dead end; NaN and text are errors."""
        try:
            value = self.h(state, goal)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            error.add_note(f"On {state}, the heuristic {self.h_name} {fault}")
            raise
        if type(value) in PLAIN_NUMBERS and value >= 0:
            return value
        if (number := as_number(value)) is None:
            fault = f"returned {value!r}, which is not a number"
            raise HeuristicError(f"On {state}, the heuristic {self.h_name} {fault}")
        if number < 0 and not self.negative_estimate:
            self.negative_estimate = f"gave {figure(number)} on {state}, which is negative"
        return number

    # What it came to.

    def prove(self, bound: float, unless: str = "") -> None:
        """If h is admissible, the search has shown that no solution costs less than the bound.

        Call it only for a search whose own solution meets that bound: it is then `optimal`.
        """
        self.bound, self.objection = None if unless else bound, unless

    @property
    def unequal_costs(self) -> str:
        """An objection to the searches that count moves, if the moves differed in cost."""
        if is_shorter(self.lowest_cost, self.highest_cost):
            return "The moves do not all cost the same, so the fewest need not be the cheapest."
        return ""

    def doubt(self, path: Sequence[Node] = (), steps: Sequence[Successor] = ()) -> str:
        """What has been seen, on the way to this solution, that breaks every search's proof."""
        if self.negative_cost:
            return f"{self.negative_cost}, so nothing is proven."
        fault = self.negative_estimate
        if is_admissible(self.h) and not fault:
            other_rules = "was made for other rules than this problem's"
            fault = _overestimate(path, steps) if self.h_suits_the_rules else other_rules
        return f"Nothing is proven, as the heuristic {self.h_name} {fault}." if fault else ""

    def result(self, search: Callable[..., Result], name: str, **options: Any) -> Result:
        """The outcome of this search: `_claims` says what is proven, and `report` adds counts."""
        facts = self._claims()
        facts["reason"] = _sentences(facts["reason"], self.problem.remark_on_costs())
        return self.report(search, name_with(name, options), options, **facts)

    def report(self, search: Any, name: str, options: dict[str, Any], **facts: Any) -> Result:
        """A result with these facts, and with all that the run has counted."""
        if self.trace:
            self.trace.unit_costs = self.lowest_cost >= 1 >= self.highest_cost
        counts: dict[str, Any] = {
            "expanded": self.expanded,
            "generated": self.generated,
            "reparented": self.frontier.reparented,
            "reopened": self.frontier.reopened,
            "peak_frontier": self.frontier.peak,
            "seconds": self.budget.seconds,
            "trace": self.trace,
        }
        h = self.h if self.h_name else None
        recipe = recipe_of(search, h, options)
        return Result(self.given, name, search, h, options, recipe, **counts | facts)

    def _claims(self) -> dict[str, Any]:
        if self.unsolvable:
            return {"status": "unsolvable", "reason": self.unsolvable, "generated": 0}
        if not self.end and self.status == "unsolvable":
            return {"status": "unsolvable", "reason": self.reason}
        path = self.end.path() if self.end else []
        steps = steps_along(self.problem, path)
        doubt = self.doubt(path, steps)
        lower_bound, proven = -inf if self.negative_cost else 0, False
        if is_admissible(self.h) and not doubt:
            lower_bound = self.estimate(self.start, self.goal)
            if self.bound is not None:
                lower_bound, proven = max(lower_bound, self.bound), True
        if not self.end:
            known = f"Any solution costs at least {figure(lower_bound)}." if lower_bound > 0 else ""
            reason = _sentences(self.reason, known, doubt, self._reopening() or self.advice)
            return {"status": "limit", "lower_bound": lower_bound, "reason": reason}
        cost = sum(cost for _, _, cost in steps)
        if proven and cost == inf:
            return {"status": "unsolvable", "reason": "Every route has a move of infinite cost."}
        facts = solution_facts(steps) | {"optimal": proven, "reason": doubt or self.objection}
        return facts | {"lower_bound": cost if proven else lower_bound}

    def _reopening(self) -> str:
        """Advice for a search that spent more than a tenth of its work on closed nodes."""
        if 10 * self.frontier.reopened <= self.expanded:
            return ""
        return (
            f"Reopening spent much of it: {self.frontier.reopened:,} closed nodes were reopened in "
            f"{self.expanded:,} expansions. Try astar with reopen=False."
        )


def _overestimate(path: Sequence[Node], steps: Sequence[Successor]) -> str:
    """A node of the solution whose estimate is more than the rest of the solution costs."""
    left: float = 0
    costs = [cost for _, _, cost in steps]
    for node in reversed(path):
        if is_shorter(left, node.h) and node.h - left > ROUNDING:
            return f"gave {figure(node.h)} on {node.state}, from where {figure(left)} is enough"
        left += costs.pop() if costs else 0
    return ""


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
