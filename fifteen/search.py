"""The two loops that the chapters show, and the searches that are made of them.

The loops count nothing and have no budget. A `Run` does that, by standing in for the problem.
Every search takes the same `Limits`, and returns a `Result`.
"""

from collections.abc import Callable, Hashable, Iterable
from types import SimpleNamespace
from typing import Any, Unpack

from fifteen.frontier import (
    Frontier,
    Node,
    PriorityQueue,
    Queue,
    Reorderable,
    Stack,
    lowest_f,
    lowest_g,
    lowest_h,
)
from fifteen.problem import (
    Heuristic,
    Problem,
    Successor,
    goal_test,
    heuristic_or_usual,
    is_shorter,
    zero,
)
from fifteen.result import Result
from fifteen.run import Limits, Run


def breadth_first(problem: Problem, frontier: Frontier) -> Node | None:
    """Expand the oldest node, again and again, until the goal comes out."""
    is_goal = goal_test(problem)
    frontier.add(Node(problem.start))
    reached = {problem.start}
    while frontier:
        node = frontier.take()
        if is_goal(node.state):
            return node
        for move, state, cost in problem.successors(node.state):
            if state not in reached:
                reached.add(state)
                frontier.add(Node(state, node, move, node.g + cost))
    return None


def best_first(
    problem: Problem, h: Heuristic, frontier: Reorderable, reparent: bool
) -> Node | None:
    """Expand the node that the frontier ranks best, again and again, until the goal comes out."""
    is_goal = goal_test(problem)
    root = Node(problem.start, h=h(problem.start, problem.goal))
    frontier.add(root)
    reached = {root.state: root}
    while frontier:
        node = frontier.take()
        if is_goal(node.state):
            return node
        for move, state, cost in problem.successors(node.state):
            g = node.g + cost
            known = reached.get(state)
            if known is None:  # a new state
                reached[state] = child = Node(state, node, move, g, h(state, problem.goal))
                frontier.add(child)
            elif reparent and is_shorter(g, known.g):  # a shorter way to a known state
                known.parent, known.move, known.g = node, move, g
                frontier.requeue(known)
    return None


def bfs(problem: Problem, **limits: Unpack[Limits]) -> Result:
    """Breadth-first search: it finds a solution with the fewest moves.

    >>> from fifteen import Puzzle
    >>> bfs(Puzzle("1 2 3/4 0 5/7 8 6")).moves
    'RD'
    """
    frontier = Queue()
    with Run(problem, **limits) as run:
        run.use_plain_states()
        run.end = breadth_first(run, run.watch(frontier))
    return run.result(bfs, "BFS", frontier.last.g, doubt=run.evidence.unequal_costs)


def dfs(problem: Problem, **limits: Unpack[Limits]) -> Result:
    """Depth-first search: the same loop with a stack for its queue. Its solutions are very long."""
    with Run(problem, **limits) as run:
        run.use_plain_states()
        run.end = breadth_first(run, run.watch(Stack()))
    return run.result(dfs, "DFS")


def uniform_cost(problem: Problem, **limits: Unpack[Limits]) -> Result:
    """Dijkstra's algorithm: lowest g first. It finds a cheapest solution with no heuristic."""
    frontier = PriorityQueue(lowest_g)
    with Run(problem, **limits) as run:
        run.end = best_first(run, zero, run.watch(frontier), reparent=True)
    return run.result(uniform_cost, "uniform cost", frontier.last.g)


def greedy(problem: Problem, h: Heuristic | None = None, **limits: Unpack[Limits]) -> Result:
    """Greedy best-first search: lowest h first. It is quick, and its solutions are long."""
    frontier = PriorityQueue(lowest_h)
    with Run(problem, heuristic_or_usual(h, problem), **limits) as run:
        run.end = best_first(run, run.estimate, run.watch(frontier), reparent=False)
    return run.result(greedy, "greedy")


def astar(
    problem: Problem,
    h: Heuristic | None = None,
    *,
    weight: float = 1,
    reparent: bool = True,
    ties: str = "low-h",
    **limits: Unpack[Limits],
) -> Result:
    """A*: expand the node with the lowest f = g + weight × h.

    Without an `h`, it uses the problem's usual one, such as Manhattan distance, or else 0.
    With `reparent=False`, a state seen before is dropped, even if the new path is shorter.
    `ties` orders nodes of equal f: "low-h", "high-h", "oldest" or "newest".

    >>> from fifteen import Puzzle
    >>> puzzle = Puzzle("1 2 3/7 0 8/5 6 4")
    >>> astar(puzzle).length, astar(puzzle, reparent=False).length
    (10, 12)
    """
    frontier = PriorityQueue(lowest_f(weight, ties))
    with Run(problem, heuristic_or_usual(h, problem), **limits) as run:
        run.end = best_first(run, run.estimate, run.watch(frontier), reparent)
    # If the proof applies, no solution costs less than the f of the node that was taken last.
    bound = frontier.last_score if reparent and weight <= 1 else None
    return run.result(astar, astar_name(weight, reparent), bound, weight=weight, reparent=reparent)


def astar_name(weight: float = 1, reparent: bool = True) -> str:
    """What results call A* with these options."""
    name = "A*" if weight == 1 else f"weighted A* (w = {weight:g})"
    return name if reparent else f"{name} (no re-parenting)"


def explore(start: Hashable, successors: Callable[[Any], Iterable[Successor]]) -> list[Node]:
    """Breadth-first search with no goal and no budget: a node for every state within reach."""
    frontier, nodes = Queue(), []

    def noting_the_node(state: Any) -> Iterable[Successor]:
        nodes.append(frontier.last)
        return successors(state)

    breadth_first(SimpleNamespace(start=start, goal=None, successors=noting_the_node), frontier)
    return nodes
