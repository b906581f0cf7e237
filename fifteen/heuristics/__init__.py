"""Every readable estimate of how many moves are left. Each is a plain function h(board, goal)."""

from fifteen.board import Board
from fifteen.heuristics.conflicts import linear_conflict
from fifteen.heuristics.dials import dial
from fifteen.heuristics.patterns import additive_patterns
from fifteen.heuristics.tiles import counts_slides, homes, manhattan, misplaced
from fifteen.heuristics.walking import walking_distance
from fifteen.problem import heuristic_for, zero

#: The heuristics that need no settings, from the weakest up.
BUILT_IN = [counts_slides(h) for h in (misplaced, manhattan, linear_conflict, walking_distance)]
heuristic_for.register(Board, lambda board: manhattan)

__all__ = [
    "BUILT_IN",
    "additive_patterns",
    "dial",
    "homes",
    "linear_conflict",
    "manhattan",
    "misplaced",
    "walking_distance",
    "zero",
]
