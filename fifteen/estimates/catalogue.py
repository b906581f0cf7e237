"""A path that released notebooks import from."""

from fifteen.heuristics import dial

__all__ = ["dial"]
