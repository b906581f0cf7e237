"""The costs and estimates that a search has met: each is checked, and may put a proof in doubt."""

from math import inf
from typing import Any

from fifteen.display import figure
from fifteen.errors import HeuristicError, ProblemError, in_words
from fifteen.frontier import Node
from fifteen.problem import (
    Heuristic,
    Problem,
    Successor,
    as_number,
    heuristic_name,
    is_admissible,
    is_shorter,
    zero,
)
from fifteen.watching import failing_line

ROUNDING = 1e-9  # an estimate may be too high by this much, and not be at fault


class Evidence:
    """Asks the problem and the heuristic on a search's behalf, and remembers what matters."""

    def __init__(self, problem: Problem, h: Heuristic | None = None) -> None:
        self.problem, self.produce = problem, problem.successors
        self.h: Heuristic = zero if h is None else h
        self.h_name = None if h is None else heuristic_name(h)
        self.usual_cost: Any = object()
        self.lowest_cost, self.highest_cost = inf, -inf
        self.negative_cost = self.negative_estimate = ""  # the first of each, in words

    def successors(self, state: Any) -> list[Successor]:
        """The problem's successors, checked. Only a cost that is new needs a closer look."""
        found = self.produce(state)
        if type(found) is not list:
            if found is None:
                raise ProblemError(f"successors gave None for {state}: a return may be missing")
            found = list(found)
        try:
            for _, _, cost in found:
                if cost is not self.usual_cost:
                    break
            else:
                return found
        except (TypeError, ValueError):
            pass  # `_checked` names the fault
        return [self._checked(state, successor) for successor in found]

    def estimate(self, state: Any, goal: Any) -> float:
        """The heuristic, checked. Infinity marks a dead end; NaN and text are errors."""
        try:
            value = self.h(state, goal)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            error.add_note(f"On {state}, the heuristic {self.h_name} {fault}")
            raise
        if type(value) is int and value >= 0:
            return value
        if (number := as_number(value)) is None:
            fault = f"returned {value!r}, which is not a number"
            raise HeuristicError(f"On {state}, the heuristic {self.h_name} {fault}")
        if number < 0 and not self.negative_estimate:
            self.negative_estimate = f"gave {figure(number)} on {state}, which is negative"
        return number

    def estimate_or_explain(self, state: Any, goal: Any) -> float:
        """The same, but whatever goes wrong is a HeuristicError that names the state."""
        try:
            return self.estimate(state, goal)
        except HeuristicError:
            raise
        except Exception as error:
            line = failing_line(error)
            raise HeuristicError(in_words(error) + (line and f"\n  {line}")) from error

    @property
    def unequal_costs(self) -> str:
        """A doubt for the searches that count moves, if the moves did not all cost the same."""
        if is_shorter(self.lowest_cost, self.highest_cost):
            return "The moves do not all cost the same, so the fewest need not be the cheapest."
        return ""

    def doubt(self, path: list[Node], steps: list[Successor]) -> str:
        """What has been seen, on the way to this solution, that breaks every search's proof."""
        if self.negative_cost:
            return f"{self.negative_cost}, so nothing is proven."
        fault = self.negative_estimate
        if is_admissible(self.h) and not fault:
            fault = _overestimate(path, steps)
            holds_for = getattr(self.h, "holds_for", None)
            if holds_for and not holds_for(self.problem, self.lowest_cost):
                fault = "was made for other rules than this problem's"
        return f"Nothing is proven, as the heuristic {self.h_name} {fault}." if fault else ""

    def _checked(self, state: Any, successor: Any) -> Successor:
        try:
            move, child, given = successor
        except (TypeError, ValueError):
            wanted = "a successor is (move, next state, cost)"
            raise ProblemError(f"{wanted}, but from {state} came {successor!r}") from None
        if (cost := as_number(given)) is None:
            fault = f"has the cost {given!r}, which is not a number"
            raise ProblemError(f"From {state}, the move {move} {fault}")
        if cost < 0 and not self.negative_cost:
            self.negative_cost = f"From {state}, the move {move} has a negative cost, {given}"
        self.usual_cost = cost
        self.lowest_cost = min(self.lowest_cost, cost)
        self.highest_cost = max(self.highest_cost, cost)
        return move, child, cost


def _overestimate(path: list[Node], steps: list[Successor]) -> str:
    """A node of the solution whose estimate is more than the rest of the solution costs."""
    left: float = 0
    costs = [cost for _, _, cost in steps]
    for node in reversed(path):
        if is_shorter(left, node.h) and node.h - left > ROUNDING:
            return f"gave {figure(node.h)} on {node.state}, from where {figure(left)} is enough"
        left += costs.pop() if costs else 0
    return ""
