"""IDA* compiled with Numba: the same search as `fifteen.ida_star`, node for node, at C's speed."""

from fifteen.engine.driver import HEURISTICS, ida_star, pattern_heuristic, prepare
from fifteen.engine.store import cache_folder

__all__ = ["HEURISTICS", "cache_folder", "ida_star", "pattern_heuristic", "prepare"]
