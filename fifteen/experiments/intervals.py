"""Averages with 95% intervals, for counts that are known exactly or only within bounds.

A run that hit its budget would have needed more nodes, and nobody knows how many. So each count has
a least and a most value, and an average is given only if it is the same for both.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

RESAMPLES, AT_ONCE = 1000, 20  # a few at a time, to bound the memory
TAIL = 0.025


class Range(NamedTuple):
    """For each board, the least and the most that a number can be."""

    least: np.ndarray
    most: np.ndarray

    def __truediv__(self, other: "Range") -> "Range":
        return Range(self.least / other.most, self.most / other.least)

    def total(self) -> "Range":
        return Range(self.least.sum(keepdims=True), self.most.sum(keepdims=True))


class Average(NamedTuple):
    """An average of these boards, and an interval for that of all boards like them."""

    at_least: float = np.nan
    at_most: float = np.nan
    low: float = np.nan
    high: float = np.nan

    @property
    def value(self) -> float:
        return self.at_least if self.at_least == self.at_most else np.nan


def ratio_of_sums(values: np.ndarray, per: np.ndarray) -> Average:
    """sum(values) / sum(per), and how it varies when the boards are resampled."""
    middle = values.sum() / per.sum() if len(values) else np.nan
    if len(values) < 2:
        return Average(middle, middle)
    random, size = np.random.default_rng(0), len(values)
    draws = (random.integers(size, size=(AT_ONCE, size)) for _ in range(RESAMPLES // AT_ONCE))
    ratios = [values[drawn].sum(axis=1) / per[drawn].sum(axis=1) for drawn in draws]
    return Average(middle, middle, *np.quantile(ratios, [TAIL, 1 - TAIL]))


def median(counts: Range) -> Average:
    """Its interval runs between two of the counts, and holds for any distribution."""
    if not (size := len(counts.least)):
        return Average()
    least, most = np.sort(counts.least), np.sort(counts.most)
    rank = _rarely_fewer_heads(size)
    interval = (least[rank - 1], most[-rank]) if rank else ()
    return Average(float(np.median(least)), float(np.median(most)), *interval)


def geometric_mean(ratios: Range) -> Average:
    """The mean of the logarithms, which have no heavy tail, with Student's interval."""
    if not (size := len(ratios.least)):
        return Average()
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(ratios)
        means = logs.mean(axis=1)
        if size == 1:
            return Average(*np.exp(means))
        margins = np.nan_to_num(_student(size - 1) * logs.std(axis=1, ddof=1) / np.sqrt(size))
    return Average(*np.exp(means), *np.exp(means + margins * [-1, 1]))


def _rarely_fewer_heads(tosses: int) -> int:
    """The largest k for which fewer than k heads come up at most 2.5% of the time."""
    heads = np.arange(1, tosses + 1)
    log_ways = np.cumsum(np.log([1, *((tosses - heads + 1) / heads)]))
    return int((np.cumsum(np.exp(log_ways - tosses * np.log(2))) <= TAIL).sum())


@cache
def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. Drawing it is within 1%, and spares users SciPy."""
    draws = np.random.default_rng(0).standard_t(freedom, 400_000)
    return float(np.quantile(np.abs(draws), 1 - 2 * TAIL))
