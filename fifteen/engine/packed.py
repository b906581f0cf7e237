"""IDA* with Manhattan distance for boards of up to 16 cells. Four tricks make it fast.

One word for a board. A tile takes 4 bits, so a move is one multiplication and one addition, and a
board is so cheap to copy that no move is ever undone.

Slack instead of f. A move takes a tile one cell nearer its home, and f stays, or one cell farther,
and f rises by 2. So h is never computed: a table says whether the move uses up slack.

No move back. A *stance* is the blank's cell together with the move that brought it there, and the
tables list only the moves that lead on from it.

No branches. Whether a child is within the bound is close to a coin toss, and a processor that
guesses wrong loses as much time as a whole node takes. So every child is written to the stack, and
the top of the stack moves on by 0 or 1.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from fifteen.board import MOVES, OPPOSITE, Board
from fifteen.engine.machine import EXPANDED, FOUND, GENERATED, TOP, Array, compiled, new_counters, u
from fifteen.engine.pruning import LETTERS, START, automaton, choices_along, state_after
from fifteen.heuristics import manhattan
from fifteen.puzzle import Puzzle

# A node's `status` is slack × 2¹⁶ + depth × 2⁸ + stance, so it is negative just when f > bound.
SLACK, DEPTH = 1 << 16, 1 << 8
NO_MOVE = -(1 << 30)


@compiled
def _search(
    boards: Array, statuses: Array, states: Array, trail: Array, tally: Array, limit: int,
    goal: np.uint64, pruner: Array | None,
    shifts: Array, factors: Array, changes: Array, degrees: Array,
) -> None:  # fmt: skip
    top, generated, expanded = u(tally[TOP]), tally[GENERATED], tally[EXPANDED]
    while top and generated + 3 <= limit:
        top -= u(1)
        board, status, state = boards[top], statuses[top], states[top]
        stance = u(status & 255)
        trail[u(status >> 8 & 255)] = stance
        if board == goal:
            tally[FOUND], top = status >> 8 & 255, u(0)
            break
        expanded += 1
        generated += degrees[stance]
        for choice in range(3):
            step = stance * u(4) + u(choice)
            tile = board >> shifts[step] & u(15)
            change = changes[step * u(16) + tile]
            child = status + change
            if pruner is not None:  # settled when it is compiled, so it costs the others nothing
                move = child & 3  # of its stance
                forbidden = ~state >> move & (change != NO_MOVE)
                child, states[top] = child | -forbidden, state_after(pruner, state, move)
                generated -= forbidden
            boards[top], statuses[top] = board + tile * factors[step], child
            top += u(child >= 0)
    tally[TOP], tally[GENERATED], tally[EXPANDED] = top, generated, expanded


class PackedSearch:
    """One iteration after another of IDA* on a packed board."""

    first_slice = 5_000_000

    def __init__(self, puzzle: Puzzle, states: Array) -> None:
        self.puzzle, self.states = puzzle, states
        self.tally, self.bounds = new_counters()
        self.stack = np.zeros(1024, "u8"), np.zeros(1024, "i8"), np.zeros(1024, "i8")
        self.trail = np.zeros(256, np.uint8)
        pruner = None if states is automaton(False) else states  # stances never go straight back
        self.tables: tuple[Any, ...] = _pack(puzzle.goal), pruner, *_tables(puzzle.goal)

    def begin(self, bound: float) -> None:
        """Expand the root here, because it alone can have four children."""
        start, goal = self.puzzle.start, self.puzzle.goal
        self.tally[EXPANDED] += 1
        self.bounds[:] = bound, bound + 2
        for move, child, _ in reversed(start.successors()):
            self.tally[GENERATED] += 1
            if (slack := int(bound - 1 - manhattan(child, goal)) // 2) >= 0:
                top, state = self.tally[TOP], self.states[(START >> 4) * 4 + LETTERS.index(move)]
                status = slack * SLACK + DEPTH + _stance(child.blank, move)
                for column, value in zip(self.stack, (_pack(child), status, state), strict=True):
                    column[top] = value
                self.tally[TOP] += 1

    def run(self, limit: int) -> None:
        _search(*self.stack, self.trail, self.tally, limit, *self.tables)

    def finish(self) -> str:
        """The moves. Siblings were counted early, so those that never had their turn come off."""
        moves = "".join(LETTERS[stance % 4] for stance in self.trail[1 : self.tally[FOUND] + 1])
        allowed = choices_along(self.puzzle.start, moves, self.states)
        for move, choices in zip(moves, allowed, strict=True):
            self.tally[GENERATED] -= len(choices) - 1 - choices.index(move)
        return moves


def _pack(board: Board) -> np.uint64:
    """The board as one word, with cell 0 in the lowest 4 bits."""
    return np.uint64(sum(tile << 4 * cell for cell, tile in enumerate(board)))


def _stance(blank: int, last_move: str) -> int:
    return 4 * blank + LETTERS.index(last_move)


@lru_cache(maxsize=16)
def _tables(goal: Board) -> tuple[Array, ...]:
    """For each stance and choice: where the tile is, what moves it, and how the status changes."""
    shifts, factors = np.zeros((2, 64, 4), np.uint64)
    changes, degrees = np.full((64, 4, 16), NO_MOVE, np.int32), np.zeros(64, np.int64)
    for (blank, exits), last in product(enumerate(goal.exits), MOVES):
        stance = _stance(blank, last)
        # In reverse, because the stack gives back the last one first.
        onward = [move for move in reversed(exits) if move != OPPOSITE[last]]
        degrees[stance] = len(onward)
        for choice, move in enumerate(onward):
            cell = exits[move]
            shifts[stance, choice] = 4 * cell
            factors[stance, choice] = (16**blank - 16**cell) % 2**64
            for tile in range(1, len(goal)):
                home = goal.index(tile)
                away = goal.apart(blank, home) > goal.apart(cell, home)
                changes[stance, choice, tile] = DEPTH - away * SLACK + _stance(cell, move) - stance
    return shifts.ravel(), factors.ravel(), changes.ravel(), degrees
