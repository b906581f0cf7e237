import functools
import gc
from collections import Counter
from random import Random
from statistics import mean

import networkx as nx
import pytest
from oracles import distances, solves

import fifteen
from fifteen import (
    Board,
    GraphProblem,
    OptionError,
    Puzzle,
    admissible,
    astar,
    bfs,
    distance_table,
    goal_board,
    greedy,
    manhattan,
    misplaced,
    random_boards,
    uniform_cost,
)
from fifteen.frontier import TIE_RULES

HARD = Puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
SEARCHES = [bfs, greedy, astar, uniform_cost]


def test_every_2x3_board_under_every_search():
    for tiles, distance in distances(goal_board((2, 3))).items():
        puzzle = Puzzle(Board(tiles, (2, 3)))
        for result in bfs(puzzle), astar(puzzle, manhattan), astar(puzzle, misplaced):
            assert result.optimal and result.length == distance and solves(puzzle, result.moves)
        for result in greedy(puzzle, misplaced), astar(puzzle, reparent=False):
            assert not result.optimal and solves(puzzle, result.moves)


@pytest.mark.parametrize(
    ("shape", "goal"),
    [
        ((3, 3), "blank-last"),
        ((3, 3), "snail"),
        ((2, 4), "blank-first"),
        ((4, 2), "3 0/7 1/2 6/5 4"),
    ],
)
def test_astar_against_the_distance_table(shape, goal):
    truth = distances(goal_board(shape, goal))
    for board, ties in zip(
        random_boards(shape, 40, goal=goal, seed=1), [*TIE_RULES] * 8, strict=True
    ):
        puzzle, distance = Puzzle(board, goal), truth[tuple(board)]
        result, heavy = astar(puzzle, manhattan, ties=ties), astar(puzzle, manhattan, weight=2)
        assert result.length == distance and result.reopened == 0 and solves(puzzle, result.moves)
        assert heavy.cost == heavy.length <= 2 * distance and solves(puzzle, heavy.moves)
        assert not heavy.optimal and heavy.lower_bound <= distance


def test_mean_estimates_and_that_the_blank_is_not_counted():
    table, goal = distance_table((3, 3)), goal_board((3, 3))
    for h, expected in (misplaced, 7.111), (manhattan, 14.0):
        values = [h(board, goal) for board in table]
        assert round(mean(values), 3) == expected
        assert all(value <= d for value, d in zip(values, table.values(), strict=True))
        assert h(goal.play("U"), goal) == 1


def test_the_worked_example():
    assert astar(Puzzle("1 2 7 3/5 6 11 4/9 10 0 8/13 14 15 12"), misplaced).moves == "UURDDD"


def test_leaving_out_reparenting_costs_two_moves():
    puzzle = Puzzle("1 2 3/7 0 8/5 6 4")
    result = astar(puzzle, manhattan)
    assert (result.length, result.expanded, result.reparented) == (10, 20, 1)
    assert astar(puzzle, manhattan, reparent=False).length == 12
    other = Puzzle("1 6 5/4 2 0/7 3 8")
    assert [astar(other, misplaced, reparent=on).length for on in (True, False)] == [13, 15]


def test_a_closed_node_is_reopened():
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        [("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10)]
    )
    problem, h = GraphProblem(graph, "A", "D"), lambda node, goal: {"A": 9, "B": 6}.get(node, 0)
    result = astar(problem, h)
    assert (result.cost, result.reopened, list(result.states())) == (9, 1, list("ABCD"))
    assert not result.optimal, "nobody vouched for this heuristic"
    assert astar(problem, h, reparent=False).cost == 10
    assert not bfs(problem).optimal


def test_inconsistent_heuristics_on_random_graphs_against_dijkstra():
    reopened = 0
    for seed in range(300):
        random = Random(seed)
        graph = nx.gnp_random_graph(12, 0.3, seed=seed, directed=True)
        nx.set_edge_attributes(graph, {e: random.randint(0, 9) for e in graph.edges}, "weight")
        truth = nx.single_source_dijkstra_path_length(graph.reverse(), 11)
        guess = {node: random.choice([0, truth.get(node, 50)]) for node in graph}
        problem = GraphProblem(graph, 0, 11)
        result = astar(problem, admissible(lambda node, goal, guess=guess: guess[node]))
        assert result.cost == uniform_cost(problem).cost == truth.get(0)
        assert result.status == ("solved" if 0 in truth else "unsolvable")
        reopened += result.reopened
    assert reopened > 10


@pytest.mark.parametrize("search", SEARCHES)
def test_the_trace_agrees_with_the_counters_and_changes_nothing(search):
    puzzle = Puzzle("1 6 5/4 2 0/7 3 8")
    plain, traced = search(puzzle), search(puzzle, trace=True)
    kinds = Counter(event.kind for event in traced.trace.events)
    assert plain.trace is None and plain.moves == traced.moves
    assert plain.expanded == traced.expanded == kinds["expand"]
    assert plain.generated == kinds["generate"] + kinds["duplicate"] + kinds["re-parent"]
    assert (plain.reparented, kinds["goal"]) == (kinds["re-parent"], 1)
    waiting, peak = set(), 0
    for event in traced.trace.events:
        if event.kind in ("generate", "reopen"):
            waiting.add(event.node)
        elif event.kind == "expand":
            waiting.remove(event.node)
        peak = max(peak, len(waiting))
    assert plain.peak_frontier == peak


@pytest.mark.parametrize("search", SEARCHES)
def test_an_unsolvable_board_is_answered_without_searching(search):
    result = search(Puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"))
    assert (result.status, result.expanded, result.length) == ("unsolvable", 0, None)
    assert "N + K = 5" in repr(result) and "N + K = 5" in result._repr_html_()


@pytest.mark.parametrize("search", SEARCHES)
def test_budgets_keep_the_counters_and_a_true_bound(search):
    result = search(HARD, max_nodes=300)
    assert result.status == "limit" and not result.optimal and result.moves is None
    assert 296 < result.generated <= 300 and 0 < result.lower_bound <= 80 and "Try" in result.reason
    assert "max_seconds" in search(HARD, max_seconds=1e-9).reason


def test_lower_bounds_never_pass_the_distance():
    truth = distances(goal_board((3, 3)))
    for budget, board in enumerate(random_boards((3, 3), 60, seed=3), 1):
        for search in SEARCHES:
            assert search(Puzzle(board), max_nodes=20 * budget).lower_bound <= truth[tuple(board)]


def test_the_default_budget_shrinks_for_large_boards():
    result = bfs(Puzzle(random_boards((128, 128), 1, seed=1)[0]))
    assert result.status == "limit" and result.generated < 4000


def test_a_solved_board_needs_no_moves():
    for search in SEARCHES:
        result = search(Puzzle("1 2/3 0"))
        assert (result.moves, result.expanded, result.generated) == ("", 0, 1)


def test_a_subclass_keeps_its_own_moves():
    class NeverUp(Puzzle):
        def successors(self, board):
            return [step for step in board.successors() if step[0] != "U"]

    assert bfs(NeverUp("1 2/3 0", goal="1 0/3 2")).status == "unsolvable"


@pytest.mark.parametrize(
    "options",
    [{"max_nodes": 0}, {"max_seconds": "3"}, {"weight": -1}, {"ties": "x"}, {"h": "manhattan"}],
)
def test_bad_options(options):
    with pytest.raises(OptionError):
        astar(HARD, **options)


def test_a_board_is_not_a_problem():
    with pytest.raises(OptionError, match="Puzzle"):
        astar(HARD.start)


def test_a_failing_heuristic_leaves_the_collector_on():
    with pytest.raises(ZeroDivisionError):
        astar(HARD, lambda board, goal: 1 / 0)
    assert gc.isenabled()


def test_natural_slips_are_understood_or_refused():
    text = "1 2 3/7 0 8/5 6 4"
    assert fifteen.inversions(text) == 8
    assert fifteen.solve(text, heuristic=fifteen.linear_conflict).heuristic == "linear_conflict"
    with pytest.raises(fifteen.OptionError, match="give the heuristic second"):
        astar(Puzzle(text), heuristic=manhattan)
    with pytest.raises(fifteen.GoalError, match="goal_board"):
        manhattan(Puzzle(text).start, "blank-last")
    with pytest.raises(ValueError, match="zip"):
        misplaced(Puzzle(text).start, "blank-last")


def test_nothing_is_called_optimal_without_grounds():
    @functools.wraps(manhattan)
    def tripled(board, goal):
        return 3 * manhattan(board, goal)

    assert not astar(Puzzle("8 6 7/2 5 4/3 0 1"), tripled).optimal


@pytest.mark.parametrize("value", [None, float("nan"), "3"])
def test_a_heuristic_must_give_a_number(value):
    for search in astar, fifteen.greedy, fifteen.ida_star:
        with pytest.raises(fifteen.HeuristicError, match="not a number"):
            search(Puzzle("1 2/0 3"), lambda board, goal: value)
