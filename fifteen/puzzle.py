"""A puzzle: a board to start from, and a board to reach."""

from functools import cached_property
from typing import Any

from fifteen._support.display import captioned_html
from fifteen.board import Board, goal_board
from fifteen.errors import OptionError, ProblemError
from fifteen.heuristics import manhattan
from fifteen.parity import parity, solvability
from fifteen.problem import Heuristic, Problem, is_inherited


class Puzzle(Problem):
    """The problem of sliding `start` into `goal`. Either may be a Board or text.

    >>> Puzzle("1 2/0 3").goal
    Board.parse('1 2/3 0')
    >>> Puzzle("0 1/3 2", goal="blank-first").solvable
    False
    """

    successors = staticmethod(Board.successors)
    usual_heuristics = (manhattan,)

    def __init__(self, start: Any, goal: Any = "blank-last") -> None:
        self.start: Board = Board.parse(start)
        self.goal: Board = goal_board(self.start.shape, goal)

    @property
    def has_usual_rules(self) -> bool:
        """Whether our proofs apply. With moves or goals of its own, it is an ordinary problem."""
        has_one_goal = isinstance(self.goal, Board) and is_inherited(self.is_goal, Problem.is_goal)
        return has_one_goal and self.successors is Board.successors

    @property
    def solvable(self) -> bool | None:
        """Whether any sequence of moves reaches the goal. None if only a search can tell."""
        return parity(self.start) == parity(self.goal) if self.has_usual_rules else None

    def why_unsolvable(self) -> str | None:
        """The parity argument, if it rules a solution out."""
        return solvability(self.start, self.goal).reason if self.solvable is False else None

    def vouches_for(self, h: Heuristic) -> bool:
        """Our heuristics for boards were all made for the usual rules."""
        return self.has_usual_rules

    def cost_range(self) -> tuple[float, float] | None:
        """Every slide costs 1."""
        return (1, 1) if self.has_usual_rules else None

    @cached_property
    def reversible(self) -> bool:  # type: ignore[override]
        """Whether every move is known to have one that undoes it, at the same cost."""
        return self.has_usual_rules

    @cached_property
    def budget_advice(self) -> str:  # type: ignore[override]
        """What to try when a search has run out of budget."""
        advice = "Try astar with a stronger heuristic or with weight=2, or a larger budget."
        if self.has_usual_rules:
            advice += " Or try solve(puzzle), which calls on the compiled engine and on construct."
        return advice

    def __repr__(self) -> str:
        return f"Puzzle('{self.start}', goal='{self.goal}')"

    def _repr_html_(self) -> str:
        return captioned_html({"start": self.start._repr_html_(), "goal": self.goal._repr_html_()})


def is_usual_puzzle(problem: Any) -> bool:
    """Whether the problem is to reach one board by the usual moves."""
    return isinstance(problem, Puzzle) and problem.has_usual_rules


def require_usual_puzzle(problem: Any, solver: str) -> None:
    """Refuse what a solver that knows only the sliding of tiles cannot solve."""
    if not isinstance(problem, Puzzle):
        raise OptionError(f"{solver} takes a Puzzle(board), not a {type(problem).__name__}")
    if not problem.has_usual_rules:
        raise ProblemError(f"{solver} knows only the usual moves and one goal board; try astar")
