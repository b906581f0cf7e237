"""Bidirectional search: breadth-first from both ends, until the two trees share a state."""

from collections.abc import Set
from typing import Any, Unpack

from fifteen._support.numbers import is_shorter
from fifteen.errors import ProblemError, unhashable_states_explained
from fifteen.frontier import Frontier, Node, Queue
from fifteen.problem import Problem, is_inherited
from fifteen.result import Result
from fifteen.run import Limits, Run

MOST_SURVEYED = 20_000  # states; only for a problem that does not say that it is reversible


def from_both_ends(problem: Problem, goals: list[Any], frontier: Frontier) -> Node | None:
    """Grow a tree from each end. They share one queue, so they take turns, a layer at a time."""
    ahead = {problem.start: Node(problem.start)}
    back = {goal: Node(goal) for goal in goals}
    for root in *ahead.values(), *back.values():
        frontier.add(root)
    while frontier:
        node = frontier.take()
        if node.state in ahead and node.state in back:
            return _joined(ahead[node.state], back[node.state])
        reached = ahead if node.state in ahead else back
        for move, state, cost in problem.successors(node.state):
            if state not in reached:
                reached[state] = Node(state, node, move, node.g + cost)
                frontier.add(reached[state])
    return None


def _joined(forward: Node, backward: Node) -> Node:
    """The forward path, continued along the backward one. The run looks up the missing moves."""
    for node in reversed(backward.path()[:-1]):
        forward = Node(node.state, forward)
    return forward


def bidirectional(problem: Problem, **limits: Unpack[Limits]) -> Result:
    """The fewest moves, for a problem whose moves can be undone, from two shallow searches.

    >>> from fifteen import Puzzle
    >>> result = bidirectional(Puzzle("8 6 7/2 5 4/3 0 1"))
    >>> result.length, result.optimal
    (31, True)
    """
    run = Run(problem, **limits)
    goals = _goal_states(run.problem)
    is_known = run.unsolvable or run.problem.reversible
    doubt = "" if is_known else _survey(problem, [run.start, *goals])
    frontier = run.watch(Queue())
    run.generated += len(goals)
    run.search(from_both_ends, goals, frontier)
    # Both trees have finished every layer above the last node's, and the layers share no state.
    run.prove(2 * frontier.last.g, unless=run.unequal_costs or doubt)
    return run.result(bidirectional, "bidirectional")


def _goal_states(problem: Problem) -> list[Any]:
    has_own_test = not is_inherited(problem.is_goal, Problem.is_goal)
    if has_own_test or (callable(problem.goal) and not callable(problem.start)):
        raise ProblemError(
            "bidirectional search starts from the goal too, so it needs a goal state or a set of "
            "them, and not a test; try bfs"
        )
    goal = problem.goal
    if not isinstance(goal, Set):
        return [goal]
    of_sets = all(isinstance(member, Set) for member in goal)
    if isinstance(problem.start, Set) and not (goal and of_sets):  # the states are sets themselves
        return [frozenset(goal)]
    return sorted(goal, key=repr)  # a set of text comes in another order in every process


@unhashable_states_explained()
def _survey(problem: Problem, roots: list[Any]) -> str:
    """Refuse a problem with a move that cannot be undone. Give a doubt if it may yet have one."""
    successors, doubt = Run(problem).produce, ""
    ways: dict[Any, dict[Any, float]] = {}  # from each state to each neighbour, the lowest cost
    states, seen = list(roots), set(roots)
    for state in states:
        if len(ways) == MOST_SURVEYED:
            doubt = (
                "Nothing is proven unless every move can be undone at the same cost. "
                "If that is so, give the problem `reversible = True`."
            )
            break
        ways[state] = {}
        for _, after, cost in successors(state):
            ways[state][after] = min(cost, ways[state].get(after, cost))
            if after not in seen:
                seen.add(after)
                states.append(after)
    for state, costs in ways.items():
        for after in filter(ways.__contains__, costs):
            if state not in ways[after]:
                raise ProblemError(
                    "bidirectional search needs moves that can be undone, but none leads back "
                    f"from {after} to {state}; try bfs"
                )
            if is_shorter(ways[after][state], costs[after]):
                doubt = f"Nothing is proven, as {state} to {after} costs more than the way back."
    return doubt
