"""Problems and graphs as users write them."""

from itertools import combinations
from math import inf
from random import Random
from types import SimpleNamespace

import networkx as nx
import pytest
from problems import Jugs, PricedTiles, Table, romania

from fifteen import (
    GraphProblem,
    OptionError,
    ProblemError,
    Puzzle,
    astar,
    audit,
    bfs,
    bidirectional,
    dfs,
    draw,
    ida_star,
    iterative_deepening,
    manhattan,
    solve,
    uniform_cost,
    widgets,
)
from fifteen.frontier import Queue
from fifteen.search import breadth_first


def jugs(goal):
    return SimpleNamespace(start=(0, 0), goal=goal, successors=Jugs().successors)


@pytest.mark.parametrize(
    "problem",
    [Jugs(), jugs({(2, b) for b in range(4)}), jugs(lambda state: state[0] == 2)],
    ids=["is_goal", "set", "predicate"],
)
def test_two_litres_in_the_first_jug(problem):
    for search in bfs, uniform_cost, astar, ida_star, iterative_deepening, solve:
        result = search(problem)
        assert (result.length, result.optimal, list(result.states())[-1][0]) == (6, True, 2)
    assert list(dfs(problem).states())[-1][0] == breadth_first(problem, Queue()).state[0] == 2
    with pytest.raises(ProblemError, match="bidirectional"):
        bidirectional(problem)


def test_a_goal_that_is_itself_a_frozenset_is_still_one_state():
    def successors(lit):
        return [(lamp, lit ^ {lamp}, 1) for lamp in "abc"]

    for goal, length in (frozenset("ab"), 2), ({frozenset("abc"), frozenset("c")}, 1):
        problem = SimpleNamespace(start=frozenset(), goal=goal, successors=successors)
        assert bfs(problem).length == bidirectional(problem).length == length


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (Table("A", "B", A=[("B", 1)]), r"\(move, next state, cost\).*\('B', 1\)"),
        (Table("A", "B", A=None), "return may be missing"),
        (Table("A", "B", A=[("x", ["B"], 1)]), "hashable"),
        (Table("A", ["B", "C"]), "a set for several"),
        (SimpleNamespace(start="A", successors=list), "a start, a goal and successors"),
    ],
)
def test_a_malformed_problem_is_named(problem, words):
    for search in bfs, astar, bidirectional:
        with pytest.raises(ProblemError, match=words):
            search(problem)


@pytest.mark.parametrize(
    ("graph", "cost"),
    [
        ({"A": {"B": 3, "C": 9}, "B": {"C": 4}}, 7),
        ({"A": {"B": {"weight": 3}, "C": {"weight": 9}}, "B": {"C": {"weight": 4}}, "C": {}}, 7),
        ({"A": [("B", 3), ("C", 9)], "B": [["C", 4]], "C": None}, 7),
        ({"A": {"B": 3, "C": None}, "B": {"C": 4}}, 7),
        ({"A": ["B"], "B": ("A", "C")}, 2),
        ({"A": {"B"}, "B": {"A", "C"}}, 2),
        (nx.MultiDiGraph([("A", "C", {"weight": 9}), ("A", "C", {"weight": 7})]), 7),
    ],
)
def test_graphs_as_people_write_them(graph, cost):
    result = uniform_cost(GraphProblem(graph, "A", "C"))
    assert (result.cost, result.optimal, result.reason) == (cost, True, "")


def test_a_cell_is_not_taken_for_a_neighbour_and_its_cost():
    plain = {(0, 0): [(0, 1)], (0, 1): [(5, 7)]}
    priced = {(0, 0): [((0, 1), 2)], (0, 1): [((5, 7), 3)]}
    assert [astar(GraphProblem(g, (0, 0), (5, 7))).cost for g in (plain, priced)] == [2, 5]
    assert astar(GraphProblem({0: [(1, 5)], 1: [(2, 6)]}, 0, 2)).cost == 11


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_weights_follow_networkx(kind):
    def hiding(a, b, edge):
        lengths = (
            [e["length"] for e in edge.values()] if graph.is_multigraph() else [edge["length"]]
        )
        return None if (a + b) % 4 == 0 else min(lengths)

    for seed in range(20):
        random, graph = Random(seed), nx.empty_graph(9, kind)
        for _ in range(25):
            graph.add_edge(*random.sample(range(9), 2), length=random.randint(1, 9))
        for weight in "length", hiding, None:
            truth = nx.single_source_dijkstra_path_length(graph, 0, weight=weight)
            assert astar(GraphProblem(graph, 0, 8, weight=weight)).cost == truth.get(8)


def test_numbers_that_are_not_the_weight_are_not_passed_over_in_silence():
    roads, ends = romania("length"), ("Arad", "Bucharest")
    result = astar(GraphProblem(roads, *ends))
    assert result.cost == 3 and "counted as 1" in repr(result) and "weight='length'" in repr(result)
    assert "'lenght'" in bfs(GraphProblem(roads, *ends, weight="lenght")).reason
    assert astar(GraphProblem(roads, *ends, weight=None)).reason == ""
    result = astar(GraphProblem(roads, *ends, weight="length"))
    assert (result.cost, result.reason) == (418, "")
    assert "'km'" in bfs(GraphProblem({"A": {"B": {"km": "9.5"}}}, "A", "B")).reason
    roads.add_edge("Arad", "Eforie")
    assert "Some edges" in astar(GraphProblem(roads, *ends, weight="length")).reason


@pytest.mark.parametrize(
    ("graph", "goal", "words"),
    [
        ({"A": {"B": -1}}, "B", "negative"),
        ({"A": {"B": "3"}}, "B", "'3'"),
        ({"A": {"B": float("nan")}}, "B", "nan"),
        ({"A": "Bath"}, "Bath", "neighbours of 'A'"),
        ({"A": [("go", "B", 3)]}, "B", "neighbour"),
        ({"A": ("B", 3)}, "B", "the neighbour 3"),
        ({"A": [{"B": 3}]}, "B", "the neighbour"),
        ({"A": iter(["B"])}, "B", "only once"),
        ([("A", "B", 3)], "B", "list of edges"),
        ({"A": ["B"]}, {"B", "Z"}, "'Z' is not a node"),
        ({"A": ["B"]}, ["A", "B"], "in a set"),
    ],
)
def test_a_bad_graph_is_refused(graph, goal, words):
    with pytest.raises(OptionError, match=words):
        GraphProblem(graph, "A", goal)


def test_bidirectional_search_needs_to_know_that_moves_can_be_undone():
    with pytest.raises(ProblemError, match="none leads back from C to B"):
        bidirectional(GraphProblem({"A": ["B"], "B": ["A", "C"]}, "A", "C"))
    line = SimpleNamespace(start=0, goal=9, successors=lambda n: [("+", n + 1, 1), ("-", n - 1, 1)])
    result = bidirectional(line)
    assert result.moves == "+" * 9 and not result.optimal and "reversible = True" in result.reason
    line.reversible = True
    assert bidirectional(line).optimal
    uphill = bidirectional(GraphProblem({"A": {"B": 5}, "B": {"A": 1}}, "A", "B"))
    assert (uphill.cost, uphill.optimal) == (5, False)


def test_the_audit_of_a_map_against_dijkstra():
    roads = romania()
    truth = nx.single_source_dijkstra_path_length(roads, "Bucharest")
    trip = GraphProblem(roads, "Arad", "Bucharest")
    report = audit(lambda town, goal: truth[town] / 2, trip, against=lambda town, goal: 0)
    assert report.admissible and report.consistent and report.dominates == ["<lambda>"]
    assert (report.boards, report.accuracy) == (20, 0.5) and "20 states" in repr(report)
    report = audit(lambda town, goal: truth[town] + (town == "Sibiu"), trip)
    assert report.inadmissible_example == {"h = 279, distance 278": "Sibiu"}
    assert not report.consistent and "<pre>Sibiu</pre>" in report._repr_html_()


def test_the_audit_follows_one_way_moves_and_knows_dead_ends():
    problem = GraphProblem({"A": {"B": 2, "X": 1}, "B": {"C": 3}, "C": {"A": 1}}, "A", "C")
    exact = {"A": 5, "B": 3, "C": 0, "X": inf}
    report = audit(lambda node, goal: exact[node], problem)
    assert report.admissible and report.consistent and report.accuracy == 1
    assert not audit(lambda state, goal: abs(state[0] - 2), Jugs()).admissible
    assert audit(manhattan, Puzzle("1 2 3/4 0 5")).dominates == ["misplaced"]
    assert audit(manhattan, PricedTiles("1 2 3/4 0 5")).accuracy < 0.3
    with pytest.raises(ProblemError, match="no goal can be reached"):
        audit(lambda state, goal: 0, jugs((9, 9)))


def test_a_problem_says_how_to_draw_its_states():
    result = bfs(Jugs(), trace=True)
    for picture in draw.solution(result), draw.tree(result):
        assert "##.." in [text.get_text() for text in picture.axes[0].texts]
    assert widgets.stepper(Jugs(), bfs).opening["search"]["states"][0] == "....\n..."


def test_a_race_on_any_problem_speaks_of_costs():
    view = widgets.race(GraphProblem(romania(), "Arad", "Bucharest"), bfs, uniform_cost)
    by_moves, by_cost = (lane["outcome"] for lane in view.opening["results"])
    assert by_moves.startswith("3 moves at a cost of 450, 32 more than the best here")
    assert by_cost == "4 moves at a cost of 418, proven cheapest" and "Arad" in view.still().alt
    assert widgets.race(jugs((9, 9))).opening["results"][0]["outcome"] == "no solution"
    priced = widgets.race(PricedTiles("1 2 3/0 4 6/7 5 8"), astar, bfs)
    first = priced.opening
    priced.on_race("", first["lanes"])
    assert priced.opening == first | {"serial": 2}
    assert priced.results[0].cost == 17


@pytest.mark.parametrize("estimates", [None, lambda town, goal: 123])
def test_a_map_of_twenty_towns_fits_the_page_and_no_labels_touch(estimates):
    picture = draw.graph(GraphProblem(romania(), "Arad", {"Bucharest", "Iasi"}), estimates)
    picture.draw_without_rendering()
    texts = [text for text in picture.axes[0].texts if text.get_text()]
    boxes = [text.get_window_extent().padded(-1) for text in texts]
    assert len(boxes) >= 20 + 23 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert min(text.get_fontsize() for text in texts) > 11 and picture.get_figwidth() * 72 < 800


def test_a_large_graph_is_drawn_without_comparing_all_pairs_or_else_refused(monkeypatch):
    monkeypatch.setattr("fifteen.draw.maps.overlap", None)  # to call it is an error
    assert len(draw.graph(GraphProblem(nx.path_graph(100), 0, 9)).axes[0].patches) == 100
    for network in nx.path_graph(1000), nx.complete_graph(60):
        with pytest.raises(OptionError, match="up to 300 nodes and 1,000 edges"):
            draw.graph(GraphProblem(network, 0, 9))


def test_the_audit_covers_every_node_of_a_graph():
    trip = GraphProblem({"S": {"G": 2}, "A": {"G": 1}}, "S", "G")
    report = audit({"S": 2, "A": 9, "G": 0}, trip)
    assert (report.admissible, report.consistent, report.boards) == (False, False, 3)
    assert list(report.inadmissible_example.values()) == ["A"]
    assert "reach" not in repr(report)


def test_the_audit_of_another_problem_says_what_it_covers():
    assert "the start can reach" in repr(audit(lambda state, goal: 0, Jugs()))
