"""Three loops, the searches that are made of them, and `explore`, which has no goal.

The loops count nothing and have no budget. A `Run` does that, by standing in for the problem.
Every search takes the same `Limits`, and returns a `Result`.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Unpack

from fifteen._support.numbers import is_shorter
from fifteen.frontier import (
    Frontier,
    Node,
    PriorityQueue,
    Queue,
    Stack,
    Ties,
    lowest_f,
    lowest_g,
    lowest_h,
)
from fifteen.problem import Estimates, Heuristic, Problem, Successor, goal_test, heuristic_for, zero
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


def newest_first(problem: Problem, frontier: Frontier) -> Node | None:
    """Expand the newest node, again and again, until the goal comes out."""
    is_goal = goal_test(problem)
    frontier.add(Node(problem.start))
    expanded = set()
    while frontier:
        node = frontier.take()
        if is_goal(node.state):
            return node
        if node.state not in expanded:  # a newer node may have got to this state first
            expanded.add(node.state)
            successors = list(problem.successors(node.state))
            for move, state, cost in reversed(successors):  # so that the first ends up on top
                if state not in expanded:
                    frontier.add(Node(state, node, move, node.g + cost))
    return None


def best_first(
    problem: Problem, h: Heuristic, frontier: Frontier, reparent: bool, reopen: bool = True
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
            elif reparent and g < known.g:  # a shorter way to a known state
                may_move = reopen or known in frontier.waiting
                if may_move and is_shorter(g, known.g):  # by more than a float's rounding
                    known.parent, known.move, known.g = node, move, g
                    frontier.requeue(known)
    return None


def bfs(problem: Problem, *, ties: Ties | None = None, **limits: Unpack[Limits]) -> Result:
    """Breadth-first search: it finds the fewest moves. `ties` orders each node's successors.

    >>> from fifteen import Puzzle
    >>> bfs(Puzzle("1 2 3/4 0 5/7 8 6")).moves
    'RD'
    """
    run = Run(problem, **limits)
    run.order_successors(ties)
    frontier = run.watch(Queue())
    run.search(breadth_first, frontier)
    run.prove(frontier.last.g, unless=run.unequal_costs)
    return run.result(bfs, "BFS", ties=ties)


def dfs(problem: Problem, *, ties: Ties | None = None, **limits: Unpack[Limits]) -> Result:
    """Depth-first search: it explores all that lies beyond one successor before it tries the next.

    `ties` orders each node's successors. Its solutions can be very long.
    """
    run = Run(problem, **limits)
    run.order_successors(ties)
    run.search(newest_first, run.watch(Stack()))
    return run.result(dfs, "DFS", ties=ties)


def uniform_cost(problem: Problem, *, ties: Ties = "oldest", **limits: Unpack[Limits]) -> Result:
    """Dijkstra's algorithm: lowest g first. It finds a cheapest solution with no heuristic."""
    run = Run(problem, **limits)
    frontier = run.watch(PriorityQueue(lowest_g, ties))
    run.search(best_first, zero, frontier, reparent=True)
    run.prove(frontier.last.g)
    return run.result(uniform_cost, "uniform cost", ties=ties)


def greedy(
    problem: Problem, h: Estimates | None = None, *, ties: Ties = "oldest", **limits: Unpack[Limits]
) -> Result:
    """Greedy best-first search: lowest h first. It is quick, and its solutions are long."""
    run = Run(problem, heuristic_for(problem, h), **limits)
    frontier = run.watch(PriorityQueue(lowest_h, ties))
    run.search(best_first, run.estimate, frontier, reparent=False)
    return run.result(greedy, "greedy", ties=ties)


def astar(
    problem: Problem,
    h: Estimates | None = None,
    *,
    weight: float = 1,  # above 1, h counts for more than g
    reparent: bool = True,  # a waiting node takes a shorter path
    reopen: bool = True,  # and so does one that was expanded
    ties: Ties = "low-h",  # which of two nodes with the same f goes first
    **limits: Unpack[Limits],  # such as max_nodes
) -> Result:
    """A*: always expand the node with the lowest f = g + weight × h.

    >>> from fifteen import Puzzle
    >>> puzzle = Puzzle("1 2 3/7 0 8/5 6 4")
    >>> astar(puzzle).length, astar(puzzle, reparent=False).length
    (10, 12)
    """
    f = lowest_f(weight)
    run = Run(problem, heuristic_for(problem, h), **limits)
    frontier = run.watch(PriorityQueue(f, ties))
    run.search(best_first, run.estimate, frontier, reparent, reopen)  # the run is its problem
    if reparent and reopen and weight <= 1:
        run.prove(f(frontier.last))  # no solution costs less than the f that was taken last
    return run.result(astar, "A*", weight=weight, reparent=reparent, reopen=reopen, ties=ties)


def explore(start: Hashable, successors: Callable[[Any], Iterable[Successor]]) -> list[Node]:
    """Breadth-first search with no goal and no budget: a node for every state within reach."""
    nodes, reached = [Node(start)], {start}
    for node in nodes:  # the list grows as we go, so it serves as the queue
        for move, state, cost in successors(node.state):
            if state not in reached:
                reached.add(state)
                nodes.append(Node(state, node, move, node.g + cost))
    return nodes
