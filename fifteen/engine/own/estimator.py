"""Compile a user's heuristic for one goal, hold it to the Python function, and search with it."""

import warnings
from collections.abc import Hashable
from functools import partial
from math import isclose, isnan, nan
from typing import Any, cast

import numpy as np
from numba.core import types

from fifteen._support.display import figure, function_name
from fifteen._support.line_watch import estimate_or_explain
from fifteen._support.numbers import ROUNDING
from fifteen.board import Board
from fifteen.datasets import random_boards, scramble
from fifteen.engine.machine import Array, inlined, uncached
from fifteen.engine.own.complaints import complaint
from fifteen.engine.own.guards import MOST_TURNS, EndlessLoopError
from fifteen.engine.own.standins import as_estimate
from fifteen.engine.own.translation import Translation
from fifteen.engine.own.uses import fingerprint
from fifteen.engine.own.values import as_board, frozen
from fifteen.engine.wide import Estimator, WideSearch, as_rows, search, slide
from fifteen.errors import CompileError, FifteenError, HeuristicError, StopError
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle
from fifteen.run import Run

SAMPLE_TILES = 3000  # in each half of the sample: some 200 boards of 4×4
MOST_KEPT = 16
_loops: dict[Hashable, Any] = {}  # or the error that refused it


class OwnSearch(WideSearch):
    """A search with a user's function. A board on which that goes wrong is shown to Python."""

    def __init__(self, puzzle: Puzzle, states: Array, run: Run) -> None:
        self.checks, self.goal = run, puzzle.goal
        self.negative = np.zeros(len(puzzle.start), np.int64)  # a board on which h was below 0
        super().__init__(puzzle, states, Estimator(_loop(run, self.goal), self.negative, 0))

    def run(self, limit: int) -> None:
        try:
            super().run(limit)
        except StopError:
            raise
        except Exception as error:
            board = Board(self.board[0], self.goal.shape)
            _agree(self.checks, board, self.goal, error)
            estimate_or_explain(self.checks.estimate, board, self.goal)
            raise
        if self.negative.any() and not self.checks.negative_estimate:
            estimate_or_explain(
                self.checks.estimate, Board(self.negative, self.goal.shape), self.goal
            )


def _loop(run: Run, goal: Board) -> Any:
    """The search's machine code. It is made again when anything that the function uses changes."""
    key = goal, *fingerprint(run.h)
    if key not in _loops:
        if len(_loops) == MOST_KEPT:
            del _loops[next(iter(_loops))]
        try:
            estimate, loop = _compile(run.h, goal)
            _try_on_a_sample(estimate, Run(run.problem, run.h), goal)
            _loops[key] = loop
        except CompileError as error:
            _loops[key] = str(error)
    if isinstance(_loops[key], str):
        raise CompileError(_loops[key])
    return _loops[key]


def _refusal(h: Heuristic, why: str) -> CompileError:
    return CompileError(
        f"The engine cannot compile {function_name(h)}: {why}\n"
        "The readable fifteen.ida_star takes any function, but is slower and cannot prune."
    )


def _compile(h: Heuristic, goal: Board) -> tuple[Any, Any]:
    translation, known_goal = Translation(), frozen(goal)
    try:
        twin = translation.of(h)
        if twin is h:
            raise _refusal(h, "it is not a plain function of your own, made with def or lambda.")

        @partial(uncached, allocates=True)
        def estimate(board: Array) -> float:
            value: float = as_estimate(twin(as_board(board, known_goal), known_goal))
            return value

        with warnings.catch_warnings(action="ignore"):
            cast(Any, estimate).compile((types.int64[:, ::1],))
    except FifteenError:
        raise
    except Exception as error:  # Numba's errors have no common base
        raise _refusal(h, complaint(error, translation)) from None

    @inlined
    def after_move(
        negative: Array, board: Array, _tile: int, source: int, target: int, _memo: int
    ) -> tuple[float, int]:
        slide(board, source, target)  # and there it stays if the function fails
        value = estimate(board)
        if value != value:
            raise ValueError
        for cell in range(len(negative) * (value < 0)):
            negative[cell] = board[0, cell]
        slide(board, target, source)
        return value, 0

    return estimate, uncached(lambda negative, work: search(after_move, negative, work))


def _try_on_a_sample(estimate: Any, run: Run, goal: Board) -> None:
    count = 1 + SAMPLE_TILES // len(goal)
    near = [scramble(goal.shape, n // 5, goal=goal, seed=n) for n in range(count)]
    for board in near + random_boards(goal.shape, count, goal=goal, seed=0):
        try:
            outcome = estimate(as_rows(board))
        except Exception as error:
            outcome = error
        _agree(run, board, goal, outcome)


def _agree(run: Run, board: Board, goal: Board, outcome: float | Exception) -> None:
    """Refuse the function unless Python has the same value, or fails as well."""
    if isinstance(outcome, EndlessLoopError):
        fault = f"went round its loops {MOST_TURNS:,} times without returning"
        raise HeuristicError(f"On {board}, the heuristic {run.h_name} {fault}") from None
    found = nan if isinstance(outcome, Exception) else outcome
    try:
        value = run.estimate(board, goal)
    except Exception:
        if not isnan(found):
            estimate_or_explain(run.estimate, board, goal)
        value = nan
    if not (isclose(value, found, abs_tol=ROUNDING) or (isnan(value) and isnan(found))):
        compiled = "fails" if isnan(found) else f"gives {figure(found)}"
        cause = f" ({outcome})" if isinstance(outcome, Exception) and str(outcome) else ""
        why = f"on {board} it gives {figure(value)} in Python, but {compiled} if compiled{cause}."
        raise _refusal(run.h, why) from None
