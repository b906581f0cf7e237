"""A puzzle: a board to start from, and a board to reach."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, product
from math import inf
from types import SimpleNamespace
from typing import Any

from fifteen.board import Board, slides
from fifteen.display import captioned_html
from fifteen.errors import OptionError, ProblemError
from fifteen.frontier import Node
from fifteen.goals import goal_board
from fifteen.parity import solvability
from fifteen.problem import Problem, Successor

MOST_TILES_SAMPLED = 5000
Successors = Sequence[Successor]


class Puzzle:
    """The problem of sliding `start` into `goal`. Either may be a Board or text.

    >>> Puzzle("1 2/0 3").goal
    Board.parse('1 2/3 0')
    >>> Puzzle("0 1/3 2", goal="blank-first").solvable
    False
    """

    successors = staticmethod(Board.successors)

    def __init__(self, start: Any, goal: Any = "blank-last") -> None:
        self.start: Board = Board.parse(start)
        self.goal = goal_board(self.start.shape, goal)

    @property
    def solvable(self) -> bool:
        """Whether any sequence of moves reaches the goal."""
        return solvability(self.start, self.goal).solvable

    @cached_property
    def reversible(self) -> bool:
        """Whether every move is known to have one that undoes it, at the same cost."""
        return has_usual_rules(self)

    @cached_property
    def budget_advice(self) -> str:
        """What to try when a search has run out of budget."""
        advice = "Try astar with a stronger heuristic or with weight=2, or a larger budget."
        if self.successors is Board.successors:
            advice += " Or try solve(puzzle), which calls on the compiled engine and on construct."
        return advice

    def why_unsolvable(self) -> str | None:
        """The reason why there is no solution, or None if parity rules none out."""
        if not _has_one_goal_board(self) or self.solvable or not only_slides(self):
            return None
        reason = solvability(self.start, self.goal).reason
        if self.successors is not Board.successors:
            reason += " This takes every move to be a slide, as were all in a sample."
        return reason

    def with_plain_states(self) -> Problem:
        """The same problem on plain tuples, which Python makes and compares faster than boards."""
        if self.successors is not Board.successors or not _has_one_goal_board(self):
            return self
        successors = partial(slides, tuple, self.start.exits)
        return SimpleNamespace(start=(*self.start,), goal=(*self.goal,), successors=successors)

    def __repr__(self) -> str:
        return f"Puzzle('{self.start}', goal='{self.goal}')"

    def _repr_html_(self) -> str:
        return captioned_html({"start": self.start._repr_html_(), "goal": self.goal._repr_html_()})


# A subclass may change the moves, their costs or the goal. The parity theorem, the heuristics and
# the engine were all made for the usual rules, so they ask first.


def has_usual_rules(problem: Any) -> bool:
    """Whether the problem is to reach one board by the usual moves, each at a cost of 1."""
    return _moves_pass(problem, lambda own, usual: set(own) == set(usual))


def only_slides(problem: Any, least_cost: float = -inf) -> bool:
    """Whether the problem is to reach one board by no moves but the usual ones, under any name."""

    def passes(own: Successors, usual: Successors) -> bool:
        slid = [after for _, after, _ in usual]
        return all(after in slid and cost >= least_cost for _, after, cost in own)

    return _moves_pass(problem, passes)


def require_slides(puzzle: Any, solver: str) -> None:
    """Refuse what a solver that knows only the sliding of tiles cannot solve."""
    if not isinstance(puzzle, Puzzle):
        raise OptionError(f"{solver} takes a Puzzle(board), not a {type(puzzle).__name__}")
    if not only_slides(puzzle):
        raise ProblemError(f"{solver} knows only the usual moves and one goal board; try astar")


def played(start: Board, moves: str) -> Node:
    """The last node of the path that the moves make."""
    node = Node(start)
    for move in moves:
        node = Node(node.state.play(move), node, move)
    return node


def _has_one_goal_board(problem: Any) -> bool:
    if hasattr(problem, "is_goal"):
        return False
    return isinstance(problem.start, Board) and isinstance(problem.goal, Board)


def _moves_pass(problem: Any, test: Callable[[Successors, Successors], bool]) -> bool:
    """Test the problem's moves against the usual ones, on a sample of boards."""
    problem = getattr(problem, "__wrapped__", problem)  # an observer must not count the sample
    if not _has_one_goal_board(problem):
        return False
    if problem.successors is Board.successors:
        return True
    try:
        return all(test(list(problem.successors(b)), b.successors()) for b in _sample(problem))
    except Exception:  # it is the search's place to report what is wrong with the moves
        return False


def _sample(problem: Any) -> Iterator[Board]:
    """The boards nearest the two ends, and some that bring every tile beside every blank cell."""
    size = len(problem.start)
    near = dict.fromkeys([problem.start, problem.goal])
    waiting = deque(near)
    while waiting and len(near) < MOST_TILES_SAMPLED // size:
        fresh = [after for _, after, _ in waiting.popleft().successors() if after not in near]
        near |= dict.fromkeys(fresh)
        waiting += fresh
    yield from near
    for turn, blank in islice(product(range(size - 1), range(size)), MOST_TILES_SAMPLED // size):
        tiles = [1 + (place + turn) % (size - 1) for place in range(size - 1)]
        tiles.insert(blank, 0)
        yield Board(tiles, problem.start.shape)
