"""What a user's search returned: played from the start, to see whether it is a solution."""

from collections import deque
from typing import Any

from fifteen.errors import Fault
from fifteen.frontier import Node
from fifteen.problem import Problem, goal_test

WANTED = "a list of moves, or None if there is no solution"


def solution_in(problem: Problem, answer: Any) -> list[Node] | Fault:
    """The path that the answer takes to a goal, or what is wrong with it."""
    shown = f"{answer!r:.100}"
    if not isinstance(answer, str | list | tuple | deque):
        return Fault("wrong-type", f"It returned {shown}, but should return {WANTED}.")
    moves = list(answer)
    if path := _path_to_goal(problem, moves):
        return path
    if not moves:
        message = f"It returned no moves, but the start is not the goal. Return {WANTED}."
        return Fault("no-solution", message)
    if moves[0] is None or moves[-1] is None:
        return Fault("root-move", f"It returned {shown}, with None in it. The root has no move.")
    if problem.start in (moves[0], moves[-1]):
        message = f"It returned states, with the start among them, but should return {WANTED}."
        return Fault("states", message)
    if _path_to_goal(problem, moves[::-1]):
        return Fault("reversed", f"It returned {shown}, which is a solution in reverse.")
    played, ends = _play(problem, moves)
    if played == len(moves):
        fault = f"it ends at {ends[0].state}, which is not the goal"
    else:
        fault = f"move {played + 1} is {moves[played]!r:.60}, which {ends[0].state} does not have"
    return Fault("not-a-solution", f"It returned {shown}. Played from the start, {fault}.")


def _path_to_goal(problem: Problem, moves: list[Any]) -> list[Node]:
    played, ends = _play(problem, moves)
    goals = [end for end in ends if played == len(moves) and goal_test(problem)(end.state)]
    return min(goals, key=lambda end: end.g).path() if goals else []


def _play(problem: Problem, moves: list[Any]) -> tuple[int, list[Node]]:
    """How many moves can be played, and where they may lead, since moves may share a name."""
    ends = [Node(problem.start)]
    for played, wanted in enumerate(moves):
        children = [
            Node(state, end, move, end.g + cost)
            for end in ends
            for move, state, cost in problem.successors(end.state)
            if move == wanted
        ]
        if not children:
            return played, ends
        dearest_first = sorted(children, key=lambda child: -child.g)
        ends = list({child.state: child for child in dearest_first}.values())
    return len(moves), ends
