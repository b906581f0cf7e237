"""State-space search, taught on the 15-puzzle.

>>> from fifteen import Board, Puzzle, astar, manhattan
>>> result = astar(Puzzle(Board.parse("1 2 3/7 0 8/5 6 4")), manhattan)
>>> result.length, result.expanded
(10, 20)
"""

from fifteen.auditing import audit
from fifteen.board import Board
from fifteen.construction import construct
from fifteen.deepening import ida_star, iterative_deepening
from fifteen.errors import (
    BoardError,
    FifteenError,
    GoalError,
    HeuristicError,
    MapError,
    MoveError,
    OptionError,
    ProblemError,
)
from fifteen.goals import goal_board
from fifteen.graphs import GraphProblem
from fifteen.heuristics import (
    additive_patterns,
    linear_conflict,
    manhattan,
    misplaced,
    walking_distance,
)
from fifteen.parity import inversions, solvability
from fifteen.problem import admissible
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.sampling import boards_at_distance, distance_table, random_boards, scramble
from fifteen.search import astar, bfs, dfs, greedy, uniform_cost
from fifteen.solving import observe, solve
from fifteen.two_way import bidirectional
from fifteen.wrong_steps import first_wrong_step

__version__ = "1.0.0"

__all__ = [
    "Board",
    "BoardError",
    "FifteenError",
    "GoalError",
    "GraphProblem",
    "HeuristicError",
    "MapError",
    "MoveError",
    "OptionError",
    "ProblemError",
    "Puzzle",
    "Result",
    "additive_patterns",
    "admissible",
    "astar",
    "audit",
    "bfs",
    "bidirectional",
    "boards_at_distance",
    "construct",
    "dfs",
    "distance_table",
    "first_wrong_step",
    "goal_board",
    "greedy",
    "ida_star",
    "inversions",
    "iterative_deepening",
    "linear_conflict",
    "manhattan",
    "misplaced",
    "observe",
    "random_boards",
    "scramble",
    "solvability",
    "solve",
    "uniform_cost",
    "walking_distance",
]
