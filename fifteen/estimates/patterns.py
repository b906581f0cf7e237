"""A path that released notebooks import from."""

from fifteen.heuristics.patterns import PatternDatabase, additive_patterns

__all__ = ["PatternDatabase", "additive_patterns"]
