"""Depth-first searches under a rising bound. They keep only the path that they are on."""

import sys
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any, Unpack

from fifteen.errors import StopError
from fifteen.frontier import Node, check_weight
from fifteen.problem import (
    Estimates,
    Heuristic,
    Problem,
    Successor,
    goal_test,
    heuristic_for,
    is_admissible,
)
from fifteen.result import Result
from fifteen.run import EXHAUSTED, Limits, Run
from fifteen.trace import PathRecorder

BYTES_REMEMBERED = 1_000_000  # of states; enough to see that a small problem has no solution


def depth_first(problem: Problem, h: Heuristic, node: Node, bound: float) -> Node | float:
    """A goal at or below this node with f within the bound, or else the lowest f beyond it."""
    if node.g + node.h > bound:
        return node.g + node.h
    is_goal = goal_test(problem)
    if is_goal(node.state):
        return node
    lowest = inf
    for move, state, cost in problem.successors(node.state):
        if node.parent and state == node.parent.state:
            continue  # never straight back
        if cost == 0 and closes_free_cycle(node, state):
            continue  # no bound would ever stop it
        child = Node(state, node, move, node.g + cost, h(state, problem.goal))
        found = depth_first(problem, h, child, bound)
        if isinstance(found, Node):
            return found
        lowest = min(lowest, found)
    return lowest


def closes_free_cycle(node: Node, state: Any) -> bool:
    """Whether the path to this node has been through the state, and has cost nothing since."""
    return any(above.state == state and above.g == node.g for above in node.path())


def deepen(problem: Problem, h: Heuristic, bounds: list[float]) -> Node | None:
    """Start again and again, each time with the lowest f that was cut off as the new bound."""
    root = Node(problem.start, h=h(problem.start, problem.goal))
    bounds.append(root.h)
    while bounds[-1] < inf:
        found = depth_first(problem, h, root, bounds[-1])
        if isinstance(found, Node):
            return found
        bounds.append(found)
    return None


def ida_star(
    problem: Problem, h: Estimates | None = None, *, weight: float = 1, **limits: Unpack[Limits]
) -> Result:
    """Iterative-deepening A*: optimal if h is admissible, in hardly any memory.

    Its counts add up all the iterations, and leave out moves straight back. With a `weight` above
    1, f = g + weight × h, and the solution may cost up to that many times the least.

    >>> from fifteen import Puzzle
    >>> ida_star(Puzzle("3 1 4/0 2 6/8 5 7")).length
    23
    """
    check_weight(weight)
    run = DeepeningRun(problem, heuristic_for(problem, h), **limits)
    run.search(deepen, weighted(run.counted_estimate, weight), run.bounds)
    if run.end and weight != 1:  # the path is evidence about h itself
        for node in run.end.path():
            node.h = run.estimate(node.state, run.goal)
    if weight <= 1:
        run.prove(max(run.bounds, default=0))
    return run.result(ida_star, "IDA*", weight=weight)


def weighted(h: Heuristic, weight: float) -> Heuristic:
    """h times the weight. A weight of 0 gives 0 even for a dead end, whose h is infinite."""

    def scaled(state: Any, goal: Any) -> float:
        value = h(state, goal)
        return weight * value if weight else 0

    return h if weight == 1 else scaled


def iterative_deepening(problem: Problem, **limits: Unpack[Limits]) -> Result:
    """Depth-first search to depth 0, then 1, then 2: the fewest moves, in hardly any memory.

    It is IDA* with h = 0 and every move counted as 1, and it counts its nodes in the same way.
    """
    run = DeepeningRun(problem, **limits)
    run.counts_moves = True
    run.search(deepen, run.counted_estimate, run.bounds)
    depth = max(run.bounds, default=0)
    run.prove(depth * run.lowest_cost if depth else 0, unless=run.unequal_costs)
    return run.result(iterative_deepening, "iterative deepening")


class DeepeningRun(Run):
    """A run with no frontier. The loop may never get to a node's last children, so each is counted
    only when its estimate is asked for.
    """

    def __init__(self, problem: Problem, h: Heuristic | None = None, **limits: Any) -> None:
        super().__init__(problem, h, **limits)
        self.advice = f"This search keeps no record, so it repeats its work. {self.advice}"
        self.generated, self.iterations = 0, 0
        self.counts_moves = self.saw_dead_end = False
        self.bounds = self.trace.bounds if self.trace else []
        self.paths = PathRecorder(self.trace) if self.trace else None
        self.beyond: dict[Any, list[Successor]] | None = {}  # each expanded state's successors

    def search(self, loop: Callable[..., Node | None], *arguments: Any, **options: Any) -> None:
        try:
            super().search(loop, *arguments, **options)
        except RecursionError:
            self.status, self.reason = "limit", "The path grew deeper than Python's calls may nest."
            self.advice = "Try astar, which remembers its states and makes no nested calls."
        if self.end and self.paths:
            self.paths.finish()
        if not self.end and self.reason == EXHAUSTED and self.saw_dead_end:
            self.status = "unsolvable" if is_admissible(self.h) and not self.doubt() else "limit"
            self.reason = f"Every route leads to a state that {self.h_name} calls a dead end."
            self.advice = "Try astar, which looks into dead ends too when nothing else is left."

    def successors(self, state: Any) -> Iterable[Successor]:  # type: ignore[override]
        if self.iterations < len(self.bounds):
            self.iterations += 1
            self._stop_if_all_is_seen()
        found = self.produce(state)
        self.expanded += 1
        self._remember(state, found)
        offered = self.paths.expand(found) if self.paths else found
        return _at_unit_cost(offered) if self.counts_moves else offered

    def counted_estimate(self, state: Any, goal: Any) -> float:
        if self.generated and self.generated + 1 > self.budget.next_look:
            self.budget.look(self.generated + 1)
        self.generated += 1
        value = self.estimate(state, goal)
        if value == inf:
            self.saw_dead_end = True
            self._remember(state, [])
        if self.paths:
            self.paths.add(state, value)
        return value

    def _remember(self, state: Any, found: list[Successor]) -> None:
        if self.beyond is None:
            return
        try:
            self.beyond[state] = found
        except TypeError:  # this search alone can do without hashable states
            self.beyond = None
        if self.beyond and len(self.beyond) * sys.getsizeof(state) > BYTES_REMEMBERED:
            self.beyond = None

    def _stop_if_all_is_seen(self) -> None:
        """Round a cycle the bound can rise for ever, so the loop would not notice by itself."""
        if expanded := self.beyond:
            reached = (state for found in expanded.values() for _, state, _ in found)
            if all(state in expanded for state in reached):
                raise StopError("unsolvable", EXHAUSTED)


def _at_unit_cost(successors: Iterable[Successor]) -> Iterator[Successor]:
    for move, state, _ in successors:
        yield move, state, 1
