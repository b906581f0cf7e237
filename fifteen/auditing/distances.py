"""The true distances to the goal, against which estimates are judged."""

from collections import defaultdict
from math import inf
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

from fifteen._support.progress import progress_bar
from fifteen.board import Board
from fifteen.datasets import random_boards
from fifteen.errors import OptionError, ProblemError
from fifteen.frontier import PriorityQueue, Watched, lowest_g
from fifteen.heuristics.walking import is_walkable
from fifteen.problem import Problem, Successor, zero
from fifteen.puzzle import Puzzle
from fifteen.run import Run
from fifteen.search import best_first, explore

NEAR = 10  # moves from the goal, within which a sample has every board
ROOT = object()  # one node that stands before several


def sampled_distances(goal: Board, count: int, seed: int) -> tuple[list[Board], dict[Any, float]]:
    """Random boards; and the distance of each board on their way home, from the lowest up."""
    from fifteen import engine

    if not is_walkable(*goal.shape):  # beyond that, the true distances would take too long
        raise OptionError(f"an audit takes shapes up to 4x4 or 2x5, not {goal.rows}x{goal.cols}")
    if not (drawn := random_boards(goal.shape, count, goal=goal, seed=seed)):
        raise OptionError("a sample has at least 1 board")
    distance: dict[Any, float] = {goal: 0}
    for moves in range(1, NEAR + 1):
        distance = {after: moves for b in distance for _, after, _ in b.successors()} | distance
    for board in progress_bar("Solving the sample", count, " boards", iterable=drawn):
        solution = engine.ida_star(Puzzle(board, goal), max_nodes=inf, progress=False)
        distance |= {state: left for left, state in enumerate([*solution.states()][::-1])}
    return drawn, dict(sorted(distance.items(), key=itemgetter(1)))


def true_distances(problem: Problem) -> dict[Any, float]:
    """The cost to a goal, from the lowest up, for each state that is listed or can be reached."""
    states, backwards = _moves_reversed(problem)
    frontier, distance = Watched(PriorityQueue(lowest_g)), {}

    def noting_the_distance(state: Any) -> list[Successor]:
        distance[state] = frontier.last.g
        return backwards[state]

    from_goals: Any = SimpleNamespace(start=ROOT, goal=object(), successors=noting_the_distance)
    best_first(from_goals, zero, frontier, reparent=True)
    del distance[ROOT]
    return distance | {state: inf for state in states if state not in distance}


def _moves_reversed(problem: Problem) -> tuple[list[Any], dict[Any, list[Successor]]]:
    """The states, and the moves into each. ROOT leads to the goals."""
    run, states = Run(problem), []
    backwards: dict[Any, list[Successor]] = defaultdict(list)

    def forwards(state: Any) -> list[Successor]:
        if state is ROOT:
            return [(None, first, 0) for first in run.problem.states_to_audit() or [run.start]]
        states.append(state)
        if run.is_goal(state):
            backwards[ROOT].append((None, state, 0))
        found = run.successors(state)
        for move, after, cost in found:
            backwards[after].append((move, state, float(cost)))
        return found

    def visit_all(_run: Run) -> None:
        explore(ROOT, forwards)

    run.search(visit_all)
    if run.status == "limit":
        raise ProblemError(f"an audit needs every state, and there are more than {len(states):,}")
    if run.negative_cost:
        raise ProblemError(f"{run.negative_cost}, so the true distances are unknown")
    if not backwards[ROOT]:
        raise ProblemError("no goal can be reached from the start, so there is nothing to estimate")
    return states, backwards
