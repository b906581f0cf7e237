"""The order in which the searches take states is the textbooks'. networkx is the oracle."""

from itertools import takewhile
from math import inf
from random import Random

import networkx as nx
import pytest

from fifteen import (
    GraphProblem,
    OptionError,
    Puzzle,
    admissible,
    astar,
    bfs,
    dfs,
    greedy,
    uniform_cost,
)
from fifteen.frontier import alphabetical
from fifteen.grids import Grid

FAN = GraphProblem({"S": ["b", "C", "A"], "A": ["G"], "b": ["G"], "C": ["G"]}, "S", "G")
#: The estimate at A is admissible and not consistent, so C is closed before the way through A.
DETOUR = GraphProblem({"S": {"A": 1, "C": 3}, "A": {"C": 1}, "C": {"G": 3}}, "S", "G")
DETOUR_H = admissible({"S": 0, "A": 4, "C": 0, "G": 0})


def random_graph(seed):
    """Twelve nodes, whose successors come in no particular order."""
    edges = list(nx.gnm_random_graph(12, 30, seed=seed, directed=True).edges)
    Random(seed).shuffle(edges)
    graph = nx.empty_graph(12, nx.DiGraph)
    graph.add_edges_from(edges)
    return graph


def up_to(goal, order):
    order = list(order)
    return [*takewhile(lambda node: node != goal, order), goal] if goal in order else order


def test_dfs_finishes_one_successor_before_the_next():
    trip = GraphProblem({"S": ["A", "C", "B"], "A": ["B"], "B": ["G"]}, "S", "G")
    result = dfs(trip, trace=True)
    assert (result.order, result.moves) == (list("SABG"), "ABG")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(("ties", "sort"), [(None, None), ("alphabetical", sorted)])
def test_dfs_and_bfs_take_states_as_networkx_does(seed, ties, sort):
    graph = random_graph(seed)
    trip = GraphProblem(graph, 0, 11)
    deep, broad = dfs(trip, ties=ties, trace=True), bfs(trip, ties=ties, trace=True)
    assert deep.order == up_to(11, nx.dfs_preorder_nodes(graph, 0, sort_neighbors=sort))
    assert broad.order == up_to(11, nx.bfs_tree(graph, 0, sort_neighbors=sort))
    if deep.moves:
        tree = nx.dfs_tree(graph, 0, sort_neighbors=sort)
        assert list(deep.states()) == nx.shortest_path(tree, 0, 11)
    assert dfs(trip, ties=ties).expanded == deep.expanded


@pytest.mark.parametrize("search", [bfs, uniform_cost, astar])
def test_ties_go_alphabetically_or_by_a_function(search):
    assert search(FAN, trace=True).order == list("SbCAG")
    assert search(FAN, ties="alphabetical", trace=True).order == list("SAbCG")
    assert search(FAN, ties="SCAbG".index, trace=True).order == list("SCAbG")


def test_greedy_breaks_only_ties_alphabetically():
    h = {"S": 2, "A": 2, "b": 1, "C": 1, "G": 5}
    assert greedy(FAN, h, ties="alphabetical", trace=True).order == list("SbCAG")
    assert greedy(FAN, h, ties="SCAbG".index, trace=True).order == list("SCbAG")


def test_numbers_and_cells_go_by_value():
    assert sorted([10, 9, "b", "A"], key=alphabetical) == [9, 10, "A", "b"]
    assert sorted([(1, 10), (1, 9)], key=alphabetical) == [(1, 9), (1, 10)]


@pytest.mark.parametrize("search", [bfs, dfs, uniform_cost, greedy, astar])
def test_an_unknown_rule_and_an_order_without_a_trace_are_refused(search):
    with pytest.raises(OptionError, match="alphabetical"):
        search(FAN, ties="random")
    with pytest.raises(OptionError, match="trace=True"):
        _ = search(FAN).order


def test_without_reopening_a_closed_node_stays_closed():
    usual = astar(DETOUR, DETOUR_H, trace=True)
    closed = astar(DETOUR, DETOUR_H, reopen=False, trace=True)
    assert (usual.order, usual.cost, usual.optimal) == (list("SCACG"), 5, True)
    assert (closed.order, closed.cost, closed.optimal) == (list("SCAG"), 6, False)
    assert closed.reopened == 0 and closed.lower_bound <= 5


def test_without_reopening_a_waiting_node_is_still_reparented():
    result = astar(Puzzle("1 2 3/7 0 8/5 6 4"), reopen=False)
    assert (result.length, result.reparented, result.reopened) == (10, 1, 0)


def test_a_budget_that_reopening_spent_says_so_and_its_advice_works():
    random = Random(0)
    rows = ["".join(random.choices("#.159", k=60)) for _ in range(60)]
    wall = "#" * 59 + "."  # one gap, far from the straight way
    grid = Grid(["." * 60, *rows, "." * 60, wall, "." * 60], (0, 0), (63, 0))
    budget = astar(grid).generated + 100
    assert astar(grid, weight=5, max_nodes=inf).generated > budget
    spent = astar(grid, weight=5, max_nodes=budget)
    assert spent.status == "limit" and "reopen=False" in spent.reason
    assert astar(grid, weight=5, reopen=False, max_nodes=budget).status == "solved"
    assert "reopen" not in astar(grid, max_nodes=500).reason
