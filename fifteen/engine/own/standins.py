"""Compiled versions of our heuristics, and of the built-in functions that Numba lacks."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from numba import TypingError
from numba.core import types
from numba.np.numpy_support import carray

from fifteen.engine.lookup import lookup_for, pattern_sum
from fifteen.engine.own.values import BoardType, numbers_of, overload
from fifteen.engine.stepwise import STEPWISE
from fifteen.heuristics.patterns import PatternSum
from fifteen.problem import Heuristic


def _any(items: Any) -> bool:
    return len([1 for item in items if item]) > 0


def _all(items: Any) -> bool:
    return len([1 for item in items if not item]) == 0


def _as_list(items: Any) -> list[Any]:
    """A tuple's length is part of its type, so a list must do."""
    return list(items)


def _reversed(items: Any) -> list[Any]:
    return list(items)[::-1]


def _pairwise(items: Any) -> list[Any]:
    listed = list(items)
    return [(listed[place - 1], listed[place]) for place in range(1, len(listed))]


def _pairs(items: Any, size: int) -> list[Any]:
    if size != 2:
        raise ValueError("combinations are compiled only for pairs")
    listed = list(items)
    return [(one, other) for place, one in enumerate(listed) for other in listed[place + 1 :]]


def _columns(rows: Any) -> list[Any]:
    return [[row[col] for row in rows] for col in range(min([len(row) for row in rows]))]


def _min_or_default(items: Any, default: Any) -> Any:
    return min(items) if len(items) else default


def _max_or_default(items: Any, default: Any) -> Any:
    return max(items) if len(items) else default


STANDINS: dict[Any, Callable[..., Any]] = {
    any: _any,
    all: _all,
    tuple: _as_list,
    reversed: _reversed,
    pairwise: _pairwise,
    combinations: _pairs,
}
#: The names that `rewriting` brings in.
ADDED_NAMES: dict[str, Callable[..., Any]] = {
    "min_or_default_": _min_or_default,
    "max_or_default_": _max_or_default,
    "columns_": _columns,
}


def overloaded(choose: Callable[..., Any]) -> Any:
    """A function for compiled code, which is whatever `choose` gives for its arguments' types."""

    def placeholder() -> None: ...

    overload(placeholder)(choose)
    return placeholder


@lru_cache(maxsize=32)
def heuristic_standin(h: Heuristic) -> Any:
    """One of ours, on tables that are made for the goal while the caller is compiled."""

    def choose(board: Any, goal: Any) -> Any:
        are_boards = isinstance(board, BoardType) and isinstance(goal, BoardType)
        if not (are_boards and goal.known and board.shape == goal.shape):
            return None
        if isinstance(h, PatternSum):
            slots, bits, values, ranks = lookup_for(h.partition, goal.known, h.reflect).arrays
            return lambda board, goal: pattern_sum(
                carray(numbers_of(board), (2, len(board)))[1], slots, bits, values, ranks
            )
        tables_for, of_whole_board, _ = STEPWISE[h]
        tables = tables_for(goal.known)
        return lambda board, goal: of_whole_board(
            tables, carray(numbers_of(board), (2, len(board)))
        )

    return overloaded(choose)


@overloaded
def as_estimate(value: Any) -> Any:
    """What a heuristic returned, as a float. If that is None on some board, it fails there."""
    kind = value.type if isinstance(value, types.Optional) else value
    if not isinstance(kind, types.Integer | types.Float | types.Boolean):
        raise TypingError(f"as_estimate cannot take {kind}")
    return lambda value: value + 0.0
