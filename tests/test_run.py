"""`optimal`, `lower_bound` and `unsolvable` are said only on good grounds."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import inf, nan, sqrt
from random import Random

import networkx as nx
import numpy as np
import pytest
from oracles import distances
from problems import PricedTiles, Table

from fifteen import (
    Board,
    GraphProblem,
    HeuristicError,
    ProblemError,
    Puzzle,
    admissible,
    astar,
    audit,
    bfs,
    bidirectional,
    construct,
    draw,
    engine,
    greedy,
    ida_star,
    iterative_deepening,
    manhattan,
    random_boards,
    solve,
    uniform_cost,
    widgets,
)
from fifteen.solver.algorithms import SEARCHES

BOARD = "1 2 3/7 0 8/5 6 4"
each_search = pytest.mark.parametrize(
    "search", [row.function for row in SEARCHES.values()], ids=list(SEARCHES)
)


def both_ways(*roads):
    table = {}
    for a, b, cost in roads:
        table.setdefault(a, []).append(("bus", b, cost))
        table.setdefault(b, []).append(("bus", a, cost))
    return table


@each_search
def test_moves_may_share_a_name(search):
    roads = both_ways(("A", "X", 9), ("A", "B", 1), ("B", "Y", 9), ("B", "C", 1))
    result = search(Table("A", "C", **roads))
    assert (result.cost, result.moves, list(result.states())) == (2, ("bus", "bus"), list("ABC"))


def test_of_two_moves_to_one_state_the_one_that_was_taken_is_paid_for():
    problem = Table("A", "B", A=[("taxi", "B", 9), ("walk", "B", 1)])
    assert bfs(problem).steps == [("taxi", "B", 9)] and not bfs(problem).optimal
    assert uniform_cost(problem).steps == [("walk", "B", 1)]


def test_a_result_keeps_its_path_when_the_graph_changes():
    graph = nx.path_graph(4)
    result = bfs(GraphProblem(graph, 0, 3))
    graph.remove_edge(1, 2)
    assert list(result.states()) == [0, 1, 2, 3]


@pytest.mark.parametrize("seed", range(150))
def test_no_search_claims_more_than_dijkstra_allows(seed):
    random = Random(seed)
    graph = nx.gnp_random_graph(8, 0.3, seed=seed, directed=seed % 3 == 0)
    prices = random.choice([[1], [2.5], [1] * 8 + [0.1], [0, 1, 2], [0.1, 0.2, 0.3, 7]])
    nx.set_edge_attributes(graph, {edge: random.choice(prices) for edge in graph.edges}, "weight")
    goals = {7, 6} if seed % 4 == 0 else {7}
    reached = nx.single_source_dijkstra_path_length(graph, 0)
    best = min(reached.get(goal, inf) for goal in goals)
    fewest = min(nx.single_source_shortest_path_length(graph, 0).get(goal, inf) for goal in goals)
    problem = GraphProblem(graph, 0, goals)
    for row in SEARCHES.values():
        try:
            result = row.function(problem)
        except ProblemError:
            assert row.function is bidirectional and graph.is_directed()
            continue
        assert result.status == ("solved" if best < inf else "unsolvable"), row.name
        assert all(row.function(problem, max_nodes=n).lower_bound <= best + 1e-9 for n in (4, 9))
        if best < inf:
            states = list(result.states())
            assert states[0] == 0 and states[-1] in goals
            assert result.cost == sum(graph[a][b]["weight"] for a, b in pairwise(states))
            assert not result.optimal or result.cost == pytest.approx(best), row.name
            assert result.lower_bound <= best + 1e-9
            if row.function in (bfs, iterative_deepening, bidirectional):
                assert result.length == fewest and (result.optimal or len(prices) > 1)


@admissible
def below_zero(board, goal):
    return 2 * manhattan(board, goal) - 22


def test_a_negative_estimate_withdraws_the_claim_in_every_search_and_view():
    for board in random_boards((3, 3), 5, seed=4):
        for search in astar, ida_star, greedy:
            result = search(Puzzle(board), below_zero)
            assert not result.optimal and result.lower_bound == 0
            assert "below_zero gave -" in result.reason and "negative" in result.reason
    stopped = astar(Puzzle(BOARD), below_zero, max_nodes=9)
    assert (stopped.status, stopped.lower_bound) == ("limit", 0) and "negative" in stopped.reason
    assert "negative" in widgets.stepper(BOARD, h=below_zero).opening["search"]["ending"]
    outcome = widgets.race(BOARD, astar, greedy, h=below_zero).opening["results"][0]["outcome"]
    assert "not proven" in outcome and "negative" in outcome


def test_an_estimate_that_the_solution_itself_refutes_withdraws_the_claim():
    result = astar(Puzzle(BOARD), admissible(lambda board, goal: 3 * manhattan(board, goal)))
    assert not result.optimal and "gave 3 on" in result.reason and "1 is enough" in result.reason


@pytest.mark.parametrize("value", [nan, None, "3", np.float64("nan"), 1j])
def test_an_estimate_that_is_no_number_is_an_error_at_any_node(value):
    def h(board, goal):
        return value if board.blank == 1 else 0

    for search in astar, greedy, ida_star:
        with pytest.raises(HeuristicError, match=r"On 1 0 3/7 2 8/5 6 4.*not a number"):
            search(Puzzle(BOARD), h)
    with pytest.raises(HeuristicError, match="not a number"):
        audit(h, (2, 3))
    for view in widgets.stepper, widgets.race:
        assert "not a number" in view(BOARD, h=h).opening["error"]


def test_infinity_marks_a_dead_end():
    problem = GraphProblem({"A": ["X", "B"], "B": ["C"]}, "A", "C")
    h = admissible(lambda node, goal: inf if node == "X" else 0)
    for result in astar(problem, h), astar(problem, h, weight=0), ida_star(problem, h):
        assert result.optimal and result.moves == "BC"
    assert "f = 1 + ∞ = ∞" in str(widgets.stepper(problem, h=h).opening["search"]["scores"])
    circle = GraphProblem({"A": ["X", "B"], "B": ["D"], "D": ["A"], "C": []}, "A", "C")
    assert ida_star(circle, h).status == "unsolvable"
    hasty = ida_star(problem, lambda node, goal: 0 if node == "A" else inf)
    assert hasty.status == "limit" and "dead end" in hasty.reason


@pytest.mark.parametrize("search", [bfs, iterative_deepening, bidirectional])
def test_fewest_moves_are_optimal_only_at_equal_costs(search):
    result = search(PricedTiles(BOARD))
    assert result.length == 10 and not result.optimal and "cost the same" in result.reason
    assert result.cost == sum(b[a.blank] for a, b in pairwise(result.states()))
    graph = nx.Graph(["AB", "BC", "AC"])
    problem = GraphProblem(graph, "A", "C")
    assert search(problem).optimal
    graph["A"]["C"]["weight"] = 9
    assert (search(problem).cost, search(problem).optimal) == (9, False)


def test_our_heuristics_vouch_only_for_the_rules_that_they_were_made_for():
    class Cheap(PricedTiles):
        price = 0.1

    class Teleport(Puzzle):
        def successors(self, board):
            return board.successors() + [("T", self.goal, 1)] * (board.blank == 0)

    class TopRow(Puzzle):
        def is_goal(self, board):
            return board[:3] == (1, 2, 3)

    class Dear(PricedTiles):
        def vouches_for(self, h):
            return True

    dear = astar(Dear(BOARD), manhattan)
    assert dear.optimal and dear.cost == uniform_cost(PricedTiles(BOARD)).cost
    for problem in PricedTiles(BOARD), Cheap(BOARD), Teleport(BOARD), TopRow(BOARD):
        assert not astar(problem, manhattan).optimal and not ida_star(problem).optimal
    odd = "1 2 3/4 5 6/8 7 0"
    assert (bfs(Teleport(odd)).length, bfs(TopRow(odd)).length) == (5, 0)
    assert bfs(PricedTiles("2 1/3 0")).expanded == 12  # no parity test, so all of its half
    for solver in construct, engine.ida_star:
        for problem in Teleport(BOARD), PricedTiles(BOARD):
            with pytest.raises(ProblemError, match="usual moves"):
                solver(problem)
    assert solve(PricedTiles(BOARD), "ida").cost == solve(PricedTiles(BOARD)).cost == dear.cost


def test_one_rare_move_far_from_the_start_and_the_goal_is_found():
    start = Board.parse("1 2 3/4 5 6/8 7 0")
    far = next(tiles for tiles, moves in distances(start).items() if moves == 14)

    class Trapdoor(Puzzle):
        def successors(self, board):
            return board.successors() + [("T", self.goal, 1)] * (board == far)

    assert Trapdoor(start).solvable is None
    assert (bfs(Trapdoor(start)).length, solve(Trapdoor(start)).status) == (15, "solved")
    assert not solve(Trapdoor(start)).optimal


def test_a_rare_move_near_the_start_is_noticed():
    class Jump(Puzzle):
        def successors(self, board):
            return board.successors() + [("J", self.goal, 1)] * (board[:3] == (4, 1, 3))

    assert not astar(Jump("0 1 3/4 2 6/7 5 8")).optimal
    assert bfs(Jump("4 1 3/2 5 6/8 7 0")).moves == "J"


def test_a_mark_holds_on_a_method_and_under_a_cache():
    class Guide:
        @admissible
        def h(self, board, goal):
            return 0

    for h in Guide().h, cache(admissible(lambda board, goal: 0)):
        assert astar(Puzzle("1 2/0 3"), h).optimal


def test_a_route_of_infinite_cost_is_no_solution():
    problem = GraphProblem({"A": {"B": inf}}, "A", "B")
    assert {search(problem).status for search in (bfs, astar, ida_star)} == {"unsolvable"}


@each_search
@pytest.mark.parametrize("cost", [nan, "3", None])
def test_a_cost_that_is_no_number_is_named(search, cost):
    roads = both_ways(("A", "B", 1), ("B", "C", cost), ("C", "D", 1))
    with pytest.raises(ProblemError, match=rf"the move bus has the cost {cost!r}"):
        search(Table("A", "D", **roads))


@pytest.mark.parametrize("search", [bfs, uniform_cost, astar, ida_star, iterative_deepening])
def test_nothing_is_claimed_once_a_negative_cost_is_seen(search):
    problem = Table("A", "C", A=[("x", "B", 1)], B=[("y", "C", -3)])
    result = search(problem)
    assert (result.cost, result.optimal, result.lower_bound) == (-2, False, -inf)
    assert "negative cost, -3" in result.reason


@pytest.mark.parametrize("trace", [False, True])
def test_a_negative_cycle_is_named(trace):
    problem = Table("A", "C", A=[("x", "B", 1)], B=[("y", "A", -3), ("z", "C", -9)])
    with pytest.raises(ProblemError, match="cycle of negative cost"):
        astar(problem, trace=trace)
    assert bfs(problem, trace=trace).moves == "xz"


@pytest.mark.parametrize("kind", [np.uint8, np.float32, Fraction, Decimal])
def test_any_kind_of_number_is_a_cost(kind):
    roads = both_ways(("A", "B", kind(200)), ("B", "C", kind(100)), ("A", "C", kind(250)))
    result = astar(Table("A", "C", **roads), trace=True)
    assert (result.cost, result.optimal) == (250, True) and "cost of 250" in repr(result)
    assert audit(lambda town, goal: 0.0, result.problem).admissible
    assert "g = 250" in str(widgets.stepper(result.problem, uniform_cost).opening["search"])


def test_rounding_is_no_shorter_path_but_the_smallest_real_saving_is():
    assert 0.1 + 0.2 > 0.15 + 0.15
    graph = {"A": {"B": 0.1, "C": 0.15}, "B": {"D": 0.2}, "C": {"D": 0.15}}
    assert astar(GraphProblem(graph, "A", "D")).reparented == 0
    for large in 10**18, 1e10:
        graph = {"A": {"C": large + 1, "B": 0}, "B": {"C": large}}
        assert astar(GraphProblem(graph, "A", "C")).moves == "BC"
    field = nx.grid_2d_graph(25, 25)
    field.add_edges_from(
        (((r, c), (r + 1, c + 1)) for r in range(24) for c in range(24)), weight=sqrt(2)
    )

    @admissible
    def octile(cell, goal):
        near, far = sorted(abs(a - b) for a, b in zip(cell, goal, strict=True))
        return far + (sqrt(2) - 1) * near

    result = astar(GraphProblem(field, (0, 0), (24, 15)), octile, ties="oldest")
    assert result.optimal and result.reopened == 0


def test_weighted_astar_shows_the_score_by_which_it_ranked():
    result = astar(Puzzle(BOARD), weight=2, trace=True)
    table = draw.trace_table(result)
    assert list(table.f) == list(table.score) == list(table.g + 2 * table.h)
    assert "0+2×10" in [text.get_text() for text in draw.tree(result, until=5).axes[0].texts]
    first = widgets.stepper(BOARD, weight=2).opening["search"]["scores"][0]
    assert (first["text"], first["card"], first["rank"]) == ("f = 0 + 2×10 = 20", "0+2×10", 20)
    by_h = draw.trace_table(greedy(Puzzle(BOARD), trace=True))
    assert list(by_h.score) == list(by_h.h)


@pytest.mark.parametrize("search", [ida_star, iterative_deepening])
def test_deepening_ends_on_a_small_graph_with_no_route_or_with_free_cycles(search):
    islands = nx.disjoint_union(nx.complete_graph(6), nx.path_graph(2))
    result = search(GraphProblem(islands, 0, 7))
    assert result.status == "unsolvable" and result.generated < 100
    free = {"A": {"A": 0, "B": 0}, "B": {"C": 0}, "C": {"A": 0, "D": 5}, "E": {}}
    assert search(GraphProblem(free, "A", "D")).cost == 5
    assert search(GraphProblem(free, "A", "E")).status == "unsolvable"


@each_search
def test_advice_fits_the_problem(search):
    on_a_graph = search(GraphProblem(nx.grid_2d_graph(9, 9), (0, 0), (8, 8)), max_nodes=20).reason
    assert "Try" in on_a_graph and "engine" not in on_a_graph and "construct" not in on_a_graph
    assert "engine" in search(Puzzle(BOARD), max_nodes=5).reason
