"""The playable board."""

from typing import Any

from fifteen._support.display import figure, function_name
from fifteen.board import Board
from fifteen.datasets import random_boards
from fifteen.errors import FifteenError, OptionError
from fifteen.explaining.rankings import DIGITS
from fifteen.problem import Estimates, as_heuristic, is_problem
from fifteen.puzzle import Puzzle
from fifteen.run import Run
from fifteen.solver.solve import solve
from fifteen.views.inputs import Subject
from fifteen.views.view import Reply, View, attempt


class PlayView(View):
    """Moves happen in the browser. The kernel reads boards, shuffles, estimates and solves."""

    script = "play.js"

    def __init__(self, source: Any, goal: Any, parity: bool, h: Estimates | None) -> None:
        self.subject, self.h = Subject(source, goal), None if h is None else as_heuristic(h)
        name = function_name(self.h) if self.h else None
        text = str(getattr(source, "start", source))
        work_on = text, str(self.subject.goal)
        super().__init__(lambda: self.on_load(source), work_on, text=text, parity=parity, h=name)

    def on_load(self, text: Any) -> None:
        puzzle = self.puzzle = self.subject.puzzle(text)
        start = puzzle.start
        estimate = attempt(lambda: self.on_estimate(str(start))) if self.h else None
        state = {"text": str(start), "tiles": [*start], "goal": [*puzzle.goal], "cols": start.cols}
        self.show(**state, estimate=estimate)

    def on_shuffle(self, text: str | None = None) -> None:
        """A board of the same shape as the one that is being played."""
        goal = self.subject.puzzle(text).goal if text else self.subject.shuffled_goal()
        boards = random_boards(goal.shape, 20, goal=goal)
        self.on_load(next(board for board in boards if board != goal))

    def on_estimate(self, text: str) -> Reply:
        puzzle = self.subject.puzzle(text)
        return {"h": figure(Run(puzzle, self.h).estimate(puzzle.start, puzzle.goal), DIGITS)}

    def on_solve(self, text: str, **options: Any) -> Reply:
        result = solve(self.subject.puzzle(text), max_seconds=2, **options)
        if result.moves is None:
            raise FifteenError(f"This board cannot be solved. {result.reason}")
        return {"moves": result.moves, "optimal": result.optimal}


def play(
    board: Puzzle | Board | str = "1 2 7 3/5 6 11 4/9 10 0 8/13 14 15 12",
    goal: Any = "blank-last",
    *,
    parity: bool = False,
    h: Estimates | None = None,
) -> PlayView:
    """A board to play by mouse, touch or arrow keys, of any shape up to 10×10.

    `parity=True` shows N, K and the inversions that each move changes. `h` shows an estimate.
    """
    if is_problem(board) and not isinstance(board, Puzzle):
        raise OptionError("only a board can be played; the stepper takes any problem")
    return PlayView(board, goal, parity, h)
