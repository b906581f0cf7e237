"""How a state of any problem appears in a picture or a sentence."""

from typing import Any

from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board
from fifteen.problem import Problem, completed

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
