"""How a state or an outcome appears in a picture or a sentence."""

from typing import Any

from fifteen._support.display import figure
from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board
from fifteen.problem import Problem, completed
from fifteen.result import Result

LONGEST_NAME = 30  # letters


def face_of(problem: Problem, state: Any) -> Board | str:
    """What stands for a state in a picture: a board, or text of one or more lines."""
    face = completed(problem).draw_state(state)
    return face if isinstance(face, Board) else str(face)


def name_of(problem: Problem, state: Any) -> str:
    """What a sentence can call a state. It is empty if the state can only be pointed at."""
    face = face_of(problem, state)
    return face if isinstance(face, str) and "\n" not in face and len(face) <= LONGEST_NAME else ""


def goal_name(goal: Board) -> str | None:
    """Which of the named goals a board is, if any."""
    return next((name for name in GOAL_NAMES if goal_board(goal.shape, name) == goal), None)


def noun_for(problem: Problem) -> str:
    """What a sentence calls a state that it points at."""
    return "board" if isinstance(face_of(problem, problem.start), Board) else "node"


def outcome(result: Result, nothing: str = "no solution") -> str:
    """How a search ended, in a few words."""
    if result.status == "solved":
        return result.size
    return {"limit": "stopped at its budget", "failed": "no answer"}.get(result.status, nothing)


def end_of_route(result: Result) -> str:
    """The same for a search on a map."""
    return outcome(result, "no route") if result.cost is None else f"cost {figure(result.cost, 4)}"
