"""Problems and heuristics as they come from a learner, checked before a view uses them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from fifteen._support.display import function_name
from fifteen.board import Board, goal_board
from fifteen.errors import BoardError
from fifteen.explaining.faces import goal_name
from fifteen.heuristics import BUILT_IN
from fifteen.problem import Heuristic, completed, heuristic_for, is_problem
from fifteen.puzzle import Puzzle, is_usual_puzzle
from fifteen.solver.heuristics import find_heuristic

LARGEST_SIDE = 10
T = TypeVar("T")


class Subject:
    """What a view is about: a board, in place of which others may be typed, or a fixed problem."""

    def __init__(self, source: Any, goal: Any) -> None:
        is_puzzle = isinstance(source, Puzzle)
        self.source = source
        self.is_fixed = is_problem(source) and not is_usual_puzzle(source)
        self.has_boards = not self.is_fixed or isinstance(getattr(source, "goal", None), Board)
        #: What the board field starts with, if there is one.
        self.text = None if self.is_fixed else str(source.start if is_puzzle else source)
        #: A usual goal goes by name, to fit a board of any shape.
        self.goal = goal_name(source.goal) or source.goal if is_puzzle and self.has_boards else goal
        #: What says which heuristics have names here. All boards have the same ones.
        self.kind = completed(source if self.is_fixed else Puzzle(goal_board((3, 3))))
        self.latest: Puzzle | None = None

    def problem(self, text: Any) -> Any:
        """The fixed problem, or else the puzzle that is given or written."""
        return self.source if self.is_fixed else self.puzzle(text)

    def text_of(self, problem: Any) -> str | None:
        """What the board field holds for a problem, if there is a field."""
        return None if self.is_fixed else str(problem.start)

    def puzzle(self, text: Any) -> Puzzle:
        """A puzzle from a Puzzle, a Board or text, if it is small enough for a view."""
        puzzle = text if isinstance(text, Puzzle) else Puzzle(text, self.goal)
        if max(puzzle.start.shape) > LARGEST_SIDE:
            rows, cols = puzzle.start.shape
            raise BoardError(f"a view takes up to {LARGEST_SIDE}x{LARGEST_SIDE}, not {rows}x{cols}")
        self.latest = puzzle
        return puzzle

    def shuffled_goal(self) -> Board:
        """The goal to shuffle from. A view whose first board was refused has none yet."""
        return self.latest.goal if self.latest else goal_board((3, 3), self.goal)

    def heuristic(self, h: Any) -> Heuristic:
        """The function that is given or named, or else the usual one."""
        return heuristic_for(self.kind, find_heuristic(h, self.kind))

    def heuristic_menu(self, own: list[Heuristic]) -> dict[str, Heuristic]:
        """The heuristics on offer, by name."""
        offered = [*(BUILT_IN if self.has_boards else ()), *self.kind.usual_heuristics, *own]
        return menu_of((function_name(h), h) for h in offered)


def menu_of(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Things by name, each once. A learner's never hides another of its name."""
    menu: dict[str, T] = {}
    for name, thing in named:
        while menu.setdefault(name, thing) != thing:
            name += "′"
    return menu


def name_in(menu: dict[str, T], thing: T) -> str:
    """The name under which a thing is on the menu."""
    return next(name for name, listed in menu.items() if listed == thing)
