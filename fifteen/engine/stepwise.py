"""Manhattan distance, linear conflict and walking distance, updated move by move.

Manhattan distance changes only by what the moving tile adds to it. Conflicts change only in that
tile's home line, and only if it enters or leaves. Walking distance has two small puzzles, whose
states are numbered: a move takes one of them to its next state, through a table.

Each also has a function of the whole board, for when a user's heuristic calls it.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from fifteen.board import Board
from fifteen.engine.machine import Array, compiled, count_ones, inlined, signed, u
from fifteen.engine.wide import Estimator, as_rows, search
from fifteen.heuristics import linear_conflict, manhattan, walking_distance
from fifteen.heuristics.walking import COLUMNS, ROWS, moves_to_sort
from fifteen.problem import Heuristic

LONGEST_LINE = 64  # a line's tiles are bits of one word


@lru_cache(maxsize=16)
def _places(goal: Board) -> tuple[Array, Array]:
    """The row and the column of each cell, and of each tile's home."""
    places = np.array([divmod(cell, goal.cols) for cell in range(len(goal))], np.int64)
    return places, places[np.argsort(goal)]


@inlined
def _steps_home(tables: Any, tile: int, cell: int) -> int:
    places, homes = tables[:2]
    rows, cols = places[u(cell), 0] - homes[u(tile), 0], places[u(cell), 1] - homes[u(tile), 1]
    steps: int = abs(rows) + abs(cols)
    return steps


@inlined
def _manhattan(tables: Any, board: Array) -> int:
    total = 0
    for tile in range(1, board.shape[1]):
        total += _steps_home(tables, tile, board[1, u(tile)])
    return total


@inlined
def _manhattan_after(
    tables: Any, _board: Array, tile: int, source: int, target: int, h: int
) -> tuple[int, int]:
    h += _steps_home(tables, tile, target) - _steps_home(tables, tile, source)
    return h, h


@compiled
def _manhattan_loop(tables: Any, work: Any) -> None:
    search(_manhattan_after, tables, work)


@lru_cache(maxsize=16)
def _lines(goal: Board) -> tuple[Array, ...]:
    """The cells of each row and column; and for each tile at home in it, its place, as a bit."""
    grid, longest = np.arange(len(goal)).reshape(goal.shape), max(goal.shape)
    # A line's first number is its length. The columns come after `longest` rows.
    cells = np.zeros((2 * longest, longest + 1), np.uint64)
    bits = np.zeros((2 * longest, len(goal)), np.uint64)
    for line, members in [*enumerate(grid), *enumerate(grid.T, longest)]:
        cells[line, : len(members) + 1] = len(members), *members
        bits[line, [goal[cell] for cell in members]] = [1 << n for n in range(len(members))]
    bits[:, 0] = 0
    return *_places(goal), cells, bits


@inlined
def _with_place(ends: int, place: int) -> int:
    """One step of `conflicts.must_leave`, with the ends as bits. A place of 0 changes nothing."""
    higher = ends & -place
    return ends ^ higher & -higher | place


@inlined
def _conflicts(tables: Any, board: Array) -> int:
    _, _, cells, bits = tables
    must_leave = 0
    for line in range(len(cells)):
        ends = members = u(0)
        for along in range(cells[line, 0]):
            place = bits[line, u(board[0, cells[line, u(along) + u(1)]])]
            ends, members = _with_place(ends, place), members | place
        must_leave += signed(count_ones(members) - count_ones(ends))
    return _manhattan(tables, board) + 2 * must_leave


@inlined
def _conflicts_after(
    tables: Any, board: Array, tile: int, source: int, target: int, h: int
) -> tuple[int, int]:
    places, homes, cells, bits = tables
    axis = u(abs(source - target) == 1)
    home = homes[u(tile), axis]
    before, now = abs(places[u(source), axis] - home), abs(places[u(target), axis] - home)
    h += now - before
    if before + now == 1:  # it enters or leaves its home line
        line, crossing = u(home) + axis * u(len(cells) >> 1), u(places[u(source), u(1) - axis])
        with_it = without = u(0)
        for along in range(cells[line, 0]):
            place = bits[line, u(board[0, cells[line, u(along) + u(1)]])]
            is_its = u(along) == crossing
            with_it = _with_place(with_it, bits[line, u(tile)] if is_its else place)
            without = _with_place(without, u(0) if is_its else place)
        h += 2 * (before - now) * (count_ones(with_it) == count_ones(without))
    return h, h


@compiled
def _conflicts_loop(tables: Any, work: Any) -> None:
    search(_conflicts_after, tables, work)


@lru_cache(maxsize=16)
def _walks(goal: Board) -> tuple[Array, ...]:
    """Both small puzzles in one table. A tally's key has its counts as digits."""
    longest = max(goal.shape)
    worth = np.zeros((2, longest, longest), np.int64)  # of one tile, by its line and its home
    tallies = []
    for axis in ROWS, COLUMNS:
        lines, table = goal.shape[axis], moves_to_sort(goal, axis)
        digits = (goal.shape[1 - axis] + 1) ** np.arange(lines * lines).reshape(lines, lines)
        worth[axis, :lines, :lines] = digits * (-1) ** axis  # so the two sets of keys never meet
        counts = np.array(list(table))
        keys = (counts * worth[axis, :lines, :lines]).sum(axis=(1, 2))
        tallies.append([keys, list(table.values()), counts.sum(axis=2).argmin(axis=1)])
    keys, distances, blanks = np.concatenate(tallies, axis=1)
    order, axes = np.argsort(keys), (keys < 0).astype(np.int64)
    # A state is 256 × its number + its distance. Numbers go by distance, so neighbours lie close.
    states = (256 * order + distances[order]).astype(np.uint32)
    after = np.zeros((len(keys), 2, longest), np.uint32)  # by the tile's direction and its home
    for forward, home in product((0, 1), range(longest)):
        source = np.clip(blanks + 1 - 2 * forward, 0, longest - 1)
        moved = keys + worth[axes, blanks, home] - worth[axes, source, home]
        after[:, forward, home] = states.take(np.searchsorted(keys[order], moved), mode="clip")
    return *_places(goal), worth, keys[order], states, after


@compiled
def _walking_memo(tables: Any, board: Array) -> int:
    """The state of the rows, and 32 bits higher that of the columns."""
    places, homes, worth, keys, states, _ = tables
    memo = 0
    for axis in ROWS, COLUMNS:
        key = 0
        for tile in range(1, board.shape[1]):
            key += worth[axis, places[u(board[1, tile]), axis], homes[tile, axis]]
        memo |= signed(states[np.searchsorted(keys, key)]) << 32 * axis
    return memo


@inlined
def _distance_in(memo: int) -> int:
    return (memo & 255) + (memo >> 32 & 255)


@inlined
def _walking(tables: Any, board: Array) -> int:
    return _distance_in(_walking_memo(tables, board))


@inlined
def _walking_after(
    tables: Any, _board: Array, tile: int, source: int, target: int, memo: int
) -> tuple[int, int]:
    homes, after = tables[1], tables[5]
    axis = signed(abs(source - target) == 1)
    state = memo >> 32 * axis & 0xFFFFFFFF
    moved = after[u(state >> 8), u(target > source), u(homes[u(tile), u(axis)])]
    memo ^= (state ^ moved) << 32 * axis
    return _distance_in(memo), memo


@compiled
def _walking_loop(tables: Any, work: Any) -> None:
    search(_walking_after, tables, work)


#: For each heuristic: its tables for a goal, its function of a whole board, and its loop.
STEPWISE: dict[Heuristic, tuple[Any, Any, Any]] = {
    manhattan: (_places, _manhattan, _manhattan_loop),
    linear_conflict: (_lines, _conflicts, _conflicts_loop),
    walking_distance: (_walks, _walking, _walking_loop),
}


def stepwise_estimator(h: Heuristic, start: Board, goal: Board) -> Estimator:
    """One of the three, ready to search from this board."""
    tables_for, _, loop = STEPWISE[h]
    tables = tables_for(goal)
    memo = _walking_memo(tables, as_rows(start)) if h is walking_distance else h(start, goal)
    return Estimator(loop, tables, int(memo))


def is_stepwise(h: Heuristic, goal: Board) -> bool:
    """Whether it is one of the three, on a shape that its compiled form can take."""
    is_too_long = h is linear_conflict and max(goal.shape) > LONGEST_LINE
    return any(h is ours for ours in STEPWISE) and not is_too_long
