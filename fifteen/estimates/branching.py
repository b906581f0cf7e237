"""A path that released notebooks import from."""

from fifteen.heuristics.branching import effective_branching

__all__ = ["effective_branching"]
