"""The judge of each coding exercise. It raises WrongAnswerError, or gives a verdict of its own."""

from collections.abc import Callable

from fifteen.exercises import (
    board_judges,
    experiment_judges,
    game_judges,
    model_judges,
    search_judges,
)
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict

JUDGES: dict[str, Callable[[Trial], Verdict | None]] = {
    "successors": board_judges.successors,
    "distinct": board_judges.distinct,
    "inversions": board_judges.count_inversions,
    "solvable": board_judges.solvable,
    "bfs": search_judges.layer_by_layer,
    "misplaced": board_judges.count_misplaced,
    "greedy": search_judges.greedy_search,
    "manhattan": board_judges.manhattan_distance,
    "astar": search_judges.a_star,
    "linear_conflict": board_judges.conflicts,
    "better_heuristic": board_judges.better_heuristic,
    "ida_star": search_judges.iterative_deepening,
    "pattern_database": board_judges.pattern_database,
    "fair_ratio": experiment_judges.fair_ratio,
    "ratio_bound": experiment_judges.ratio_bound,
    "alpha_beta": game_judges.pruning,
    "keys": model_judges.keys,
    "pancakes": model_judges.pancakes,
}
