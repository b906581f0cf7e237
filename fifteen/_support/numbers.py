"""Costs and estimates as numbers: of any type, and with the rounding of floats allowed for."""

from math import isclose, isfinite, isnan
from typing import Any

ROUNDING = 1e-9  # an estimate may be too high by this much, and not be at fault


def as_number(value: Any) -> float | None:
    """The value as Python's own number, since NumPy's small ones overflow. None if it is none."""
    try:
        if isnan(value):
            return None
    except TypeError:
        return None
    number: float = value.item() if hasattr(value, "item") else value
    return number


def is_shorter(cost: float, other: float) -> bool:
    """Whether a cost is lower than another by more than the rounding in a sum of floats."""
    if cost >= other:
        return False
    return not (isinstance(other - cost, float) and isclose(cost, other, rel_tol=1e-12))


def rounded(cost: float) -> float:
    """A cost to about 12 digits, so that sums of the same floats in another order are equal.

    A* asks for every node, and `round` is slow. So this is Veltkamp's split, which drops the last
    13 bits. It works in millionths, so that a cost such as 0.3 is whole and stays as it is.
    """
    millionths = float(cost) * 1e6
    spread = millionths * (2**13 + 1)
    return (spread - (spread - millionths)) / 1e6 if isfinite(spread) else cost
