"""`solve` and its relatives take what the searches take."""

import pytest

from fifteen import (
    GraphProblem,
    HeuristicError,
    OptionError,
    Puzzle,
    admissible,
    astar,
    audit,
    bfs,
    draw,
    greedy,
    ida_star,
    observe,
    solve,
    widgets,
)
from fifteen.exercises.solutions import my_astar
from fifteen.grids import Grid

TRIP = GraphProblem({"S": {"B": 1, "A": 1}, "A": {"G": 5}, "B": {"G": 3}}, "S", "G")
TABLE = {"S": 3, "A": 1, "B": 2, "G": 0}
HARD = "8 6 7/2 5 4/3 0 1"


def test_a_table_of_estimates_goes_wherever_a_heuristic_does():
    assert astar(TRIP, TABLE, trace=True).order == list("SABG")
    assert greedy(TRIP, TABLE).cost == solve(TRIP, "greedy", TABLE).cost == 6
    assert ida_star(TRIP, TABLE).cost == solve(TRIP, heuristic=TABLE).cost == 4
    assert observe(my_astar, TRIP, TABLE, trace=True).order[:3] == list("SAB")
    assert audit(TABLE, TRIP).admissible and not audit(TABLE, TRIP).consistent
    assert astar(TRIP, admissible(TABLE)).optimal and not astar(TRIP, TABLE).optimal
    assert draw.graph(TRIP, TABLE).alt


def test_the_views_take_a_table():
    grid = Grid.parse("S.G")
    for view in (
        widgets.stepper(TRIP, "astar", TABLE),
        widgets.race(TRIP, {"h": TABLE}, "bfs"),
        widgets.grid(grid, "astar", h={(0, 0): 2, (0, 1): 1, (0, 2): 0}),
    ):
        assert "a table" in str(view.opening)


def test_a_state_that_the_table_lacks_is_named():
    with pytest.raises(HeuristicError, match="no estimate for 'B'"):
        solve(TRIP, heuristic={"S": 1, "A": 1, "G": 0})


@pytest.mark.parametrize("problem", [TRIP, Puzzle("1 2/0 3"), Grid.parse("S.G")])
def test_our_problems_say_what_a_goal_is(problem):
    assert problem.is_goal(problem.goal) and not problem.is_goal(problem.start)


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
@pytest.mark.parametrize("options", [{"weight": 2}, {"ties": "newest"}, {"reopen": False}])
def test_options_reach_the_search(algorithm, options):
    through, direct = solve(HARD, algorithm, **options), astar(Puzzle(HARD), **options)
    assert (through.moves, through.generated) == (direct.moves, direct.generated)
    assert through.label == direct.label != astar(Puzzle(HARD)).label


def test_an_option_that_the_search_lacks_is_refused():
    assert solve(TRIP, "bfs", ties="alphabetical").moves == bfs(TRIP, ties="alphabetical").moves
    with pytest.raises(OptionError, match="BFS has no option weight; it has ties"):
        solve(TRIP, "bfs", weight=2)


def test_a_constructed_solution_has_the_best_bound_that_is_known():
    result = solve(HARD, heuristic=lambda board, goal: 0, max_nodes=50)
    assert result.lower_bound == 21 and "at least 21" in result.reason
