"""IDA* on a board of any size, with any estimate that can be asked for after each move.

There is one board, changed in place and changed back. The recursion is spelled out as an array, so
that the loop can pause. Each heuristic gets its own copy of the loop, with no call left inside.
"""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from fifteen.engine.machine import (
    EXPANDED,
    FOUND,
    GENERATED,
    TOP,
    Array,
    inlined,
    lowest_one,
    new_counters,
    signed,
    template,
    u,
)
from fifteen.engine.pruning import LETTERS, START, exits_of, state_after
from fifteen.errors import StopError
from fifteen.puzzle import Puzzle

DEEPEST = 100_000  # only an estimate that is far too high leads so deep
#: A node of the path. `untried` has a bit for each move, and `memo` is its heuristic's own note.
STEP = np.dtype([(field, "i8") for field in ("blank", "untried", "state", "memo")])


class Estimator(NamedTuple):
    """A heuristic, as this search needs it."""

    loop: Callable[..., None]  # (tables, work): `search` with the heuristic's own `after_move`
    tables: Any
    memo: int  # of the start


@template
def search(after_move: Any, tables: Any, work: Any) -> None:
    """`after_move(tables, board, tile, source, target, memo)` foretells h and the next memo.

    The `board` has two rows: the tile in each cell, and the cell of each tile.
    """
    board, path, tally, bounds, limit, weight, goal, exits, states = work
    top, generated, expanded = tally[TOP], tally[GENERATED], tally[EXPANDED]
    bound, next_bound = bounds[0], bounds[1]
    here = path[u(top)]
    blank, untried, memo = here.blank, here.untried, here.memo
    while top and generated < limit:
        if not untried:
            top -= 1
            here = path[u(top)]
            slide(board, here.blank, blank)  # from the root this moves the blank onto itself
            blank, untried, memo = here.blank, here.untried, here.memo
            continue
        move, untried = lowest_one(untried), untried & untried - 1
        cell = signed(exits[u(blank)].cells[u(move)])
        generated += 1
        h, next_memo = after_move(tables, board, board[0, u(cell)], cell, blank, memo)
        if h != h:  # NaN: the estimate is not ready, so pause, and try this move again
            untried, generated = untried | 1 << move, generated - 1
            break
        f = top + weight * h
        if f > bound:
            next_bound = min(next_bound, f)
            continue
        slide(board, cell, blank)
        here.untried, state = untried, state_after(states, here.state, move)
        blank, untried, memo = cell, signed(exits[u(cell)].moves & state), next_memo
        top += 1
        here = path[u(top)]
        here.blank, here.state, here.memo = blank, state, memo
        if _same(board, goal):
            tally[FOUND], top = top - 1, 0
            break
        expanded += 1
        if top == DEEPEST:
            break
    here.untried, bounds[1] = untried, next_bound
    tally[TOP], tally[GENERATED], tally[EXPANDED] = top, generated, expanded


@inlined
def slide(board: Array, source: int, blank: int) -> None:
    """Move a tile into the blank."""
    tile = board[0, u(source)]
    board[0, u(blank)], board[0, u(source)] = tile, 0
    board[1, u(tile)], board[1, 0] = blank, source


@inlined
def _same(board: Array, goal: Array) -> bool:
    """Whether every tile is home. The blank is first, and nearly always settles it."""
    tile = 0
    while tile < len(goal) and board[1, u(tile)] == goal[u(tile)]:
        tile += 1
    return tile == len(goal)


def as_rows(tiles: Any) -> Array:
    """A board as the compiled code has it."""
    return np.array([tiles, np.argsort(tiles)], np.int64)


class WideSearch:
    """One iteration after another of IDA* on an array of tiles."""

    first_slice = 200  # nothing is known of what a node costs
    weight = 1.0  # of h

    def __init__(self, puzzle: Puzzle, states: Array, estimator: Estimator) -> None:
        self.start, self.estimator = puzzle.start, estimator
        self.tally, self.bounds = new_counters()
        self.board, self.path = as_rows(puzzle.start), np.empty(DEEPEST + 1, STEP)
        self.exits = exits_of(puzzle.goal.shape)
        self.tables = np.argsort(puzzle.goal), self.exits, states

    def begin(self, bound: float) -> None:
        blank = self.start.blank
        self.path[:2] = blank, self.exits["moves"][blank], START, self.estimator.memo
        self.tally[EXPANDED] += 1
        self.tally[TOP], self.bounds[:] = 1, (bound, inf)

    def run(self, limit: int) -> None:
        if self.tally[TOP] == DEEPEST:
            raise StopError("limit", f"The path grew to {DEEPEST:,} moves: h may be far too high.")
        work = self.board, self.path, self.tally, self.bounds, limit, self.weight, *self.tables
        self.estimator.loop(self.estimator.tables, work)

    def finish(self) -> str:
        blanks = self.path["blank"][1 : self.tally[FOUND] + 2]
        cols = self.start.cols
        letter_of = dict(zip((-cols, -1, 1, cols), LETTERS, strict=True))
        return "".join(letter_of[step] for step in np.diff(blanks))
