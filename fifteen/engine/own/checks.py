"""Arithmetic that gives Python's result or raises. A translated function may call these."""

from collections.abc import Callable
from typing import cast

import numba

from fifteen.engine.machine import F

njit = cast(Callable[[F], F], numba.njit)
#: Below this, a whole number is the same as a Python int, in 64 bits, and as a float.
LIMIT = 2**53
UNSET = -(2**62)  # a name that has no value yet
MOST_TURNS = 10_000_000  # of all the loops in one call


@njit
def require(condition: bool) -> None:
    if not condition:
        raise ValueError


@njit
def fits(number: float) -> float:
    require(abs(number) < LIMIT)  # nor is it NaN
    return number


@njit
def assigned(number: float) -> float:
    require(number != UNSET)
    return number


@njit
def times(one: float, other: float) -> float:
    fits(float(one) * other)
    return one * other


@njit
def place(index: int, count: int) -> int:
    """An index as a place from the start."""
    require(-count <= index < count)
    return index + count * (index < 0)
