"""A path that released notebooks import from."""

from fifteen.heuristics.conflicts import linear_conflict, lines_of, must_leave

__all__ = ["linear_conflict", "lines_of", "must_leave"]
