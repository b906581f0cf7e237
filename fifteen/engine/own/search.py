"""The search with a user's function. Where no compiled code is sure of a board, Python is asked."""

from math import isnan, nan
from typing import Any

import numpy as np

from fifteen._support.line_watch import estimate_or_explain
from fifteen._support.progress import note
from fifteen.board import Board
from fifteen.engine.machine import Array, compiled, inlined
from fifteen.engine.own.checks import MOST_TURNS
from fifteen.engine.own.program import never_sure
from fifteen.engine.own.statements import translate
from fifteen.engine.wide import Estimator, WideSearch, search, slide
from fifteen.errors import CompileError, HeuristicError
from fifteen.puzzle import Puzzle
from fifteen.run import Run

#: These index `talk`: Python's estimate of the board that it was asked about, or NaN; and a flag.
ANSWER, IS_ASKING = range(2)


@inlined
def _estimate(tables: Any, board: Array, _tile: int, source: int, target: int, _memo: int) -> Any:
    """Python's answer or the machine code's. Otherwise NaN, with which the search pauses."""
    talk, question, machine_code = tables
    value, talk[ANSWER] = talk[ANSWER], nan
    if isnan(value):
        slide(board, source, target)
        value = machine_code(board.ctypes)  # the memory begins with the board
        if not value >= 0:  # Python must see a negative one too, since that voids the proof
            value, talk[IS_ASKING] = nan, 1
            for cell in range(len(question)):
                question[cell] = board[0, cell]
        slide(board, target, source)
    return value, 0


@compiled
def _loop(tables: Any, work: Any) -> None:
    search(_estimate, tables, work)


class OwnSearch(WideSearch):
    """It is translated for each search, so no code outlives a value that it was made from."""

    def __init__(self, puzzle: Puzzle, states: Array, run: Run) -> None:
        self.checks, self.goal, cells = run, puzzle.goal, len(puzzle.goal)
        self.talk, self.question = np.array([nan, 0]), np.zeros(cells, np.int64)
        self.refusal = ""
        try:
            self.machine_code, memory = translate(run.h, self.goal)
        except CompileError as error:
            self.refusal = f"{run.h_name} runs in Python, which is slower: {error}."
            self.machine_code, memory = never_sure(), []
        super().__init__(puzzle, states, self._estimator())
        self.memory = np.array([*self.board.ravel(), *memory[2 * cells :]], np.int64)
        self.board = self.memory[: 2 * cells].reshape(2, cells)

    def _estimator(self) -> Estimator:
        return Estimator(_loop, (self.talk, self.question, self.machine_code.ctypes), 0)

    def run(self, limit: int) -> None:
        super().run(limit)
        while self.talk[IS_ASKING]:
            board = tuple.__new__(type(self.goal), self.question.tolist())
            self.talk[:] = self._answer(board), 0
            super().run(limit)

    def _answer(self, board: Board) -> float:
        name, is_compiled = self.checks.h_name, self.machine_code is not never_sure()
        if is_compiled and self.memory[2 * len(board)] > MOST_TURNS:
            fault = f"went round its loops {MOST_TURNS:,} times without returning"
            raise HeuristicError(f"On {board}, the heuristic {name} {fault}")
        value = estimate_or_explain(self.checks.estimate, board, self.goal)
        if is_compiled and value >= 0:
            why = "a number passes 2**53, or compiled code cannot be sure of it"
            note(f"{name} runs in Python from here on, which is slower: on {board}, {why}.")
            self.machine_code = never_sure()
            self.estimator = self._estimator()
        return value
