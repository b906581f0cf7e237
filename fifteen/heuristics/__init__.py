"""Every readable estimate of how many moves are left. Each is a plain function h(board, goal)."""

from fifteen.heuristics.conflicts import linear_conflict
from fifteen.heuristics.dials import dial
from fifteen.heuristics.tiles import homes, manhattan, misplaced
from fifteen.heuristics.walking import walking_distance
from fifteen.problem import zero

#: The heuristics that need no settings, from the weakest up.
BUILT_IN = [misplaced, manhattan, linear_conflict, walking_distance]

__all__ = [
    "BUILT_IN",
    "dial",
    "homes",
    "linear_conflict",
    "manhattan",
    "misplaced",
    "walking_distance",
    "zero",
]
