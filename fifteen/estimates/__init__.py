"""Paths that released notebooks import from. The code is in `fifteen.heuristics`."""
