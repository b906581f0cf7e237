"""State-space search, taught on the 15-puzzle.

>>> from fifteen import Board, Puzzle, astar, manhattan
>>> result = astar(Puzzle(Board.parse("1 2 3/7 0 8/5 6 4")), manhattan)
>>> result.length, result.expanded
(10, 20)

To see how that works, read these in order:

    board      a state, and its moves
    problem    what a search may ask of any problem, and of a heuristic
    puzzle     the problem of sliding one board into another
    frontier   a node, and the queues in which nodes wait
    search     the loops, and BFS, DFS, uniform cost, greedy search and A*
    run        what counts the nodes, keeps the budget, and decides what is proven
    result     what comes back

Beside them are the parity theorem (`parity`, `construction`), more searches (`deepening`,
`both_ends`), more problems (`graphs`, `grids`, `datasets`), `trace` and `errors`. None of these
needs more than the standard library. Each folder has one job, which its `__init__.py` states.
"""

from fifteen.auditing.audit import audit
from fifteen.board import Board, goal_board
from fifteen.both_ends import bidirectional
from fifteen.construction import construct
from fifteen.datasets import boards_at_distance, random_boards, scramble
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
from fifteen.graphs import GraphProblem
from fifteen.heuristics import linear_conflict, manhattan, misplaced, walking_distance
from fifteen.heuristics.distances import distance_table
from fifteen.parity import inversions, solvability
from fifteen.problem import admissible
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.search import astar, bfs, dfs, greedy, uniform_cost
from fifteen.solver.heuristics import additive_patterns
from fifteen.solver.own_searches import first_wrong_step, observe
from fifteen.solver.solve import solve

__version__ = "2.0.0"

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
