"""Exam questions, against a textbook's searches written afresh, and against Romania."""

import json
import re
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from problems import romania

from fifteen import FifteenError, GraphProblem, Puzzle, astar, bfs, draw, ida_star, widgets
from fifteen.exams import Question, random_question
from fifteen.problem import zero

#: Russell and Norvig's straight-line distances to Bucharest.
STRAIGHT = """
Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176, Giurgiu 77, Hirsova 151,
Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100, Rimnicu Vilcea 193, Sibiu 253,
Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374
"""
TRIP = GraphProblem({"S": {"A": 1, "B": 4}, "A": {"B": 1}, "B": {"G": 3}}, "S", "G")
GUESS = {"S": 0, "A": 4, "B": 0, "G": 0}


def by_hand(roads, h, search, tree):
    """The order, the path and its cost. The open list is a plain list of (path, g)."""
    score = {"uniform-cost": (1, 0), "greedy": (0, 1), "astar": (1, 1)}.get(search)
    waiting, order = [("S", 0)], []
    while waiting and len(order) < 40:
        if score:
            waiting.sort(key=lambda e: (score[0] * e[1] + score[1] * h[e[0][-1]], e[0][-1]))
        path, g = waiting.pop(0)
        order.append(path[-1])
        if path[-1] == "G":
            return order, list(path), g
        children = [(path + to, g + cost) for to, cost in sorted(roads[path[-1]].items())]
        for child in [] if tree else list(children):
            old = next((entry for entry in waiting if entry[0][-1] == child[0][-1]), None)
            if old and (search == "dfs" or (score and score[0] and child[1] < old[1])):
                waiting.remove(old)
            elif old or child[0][-1] in order:
                children.remove(child)
        waiting = children + waiting if search == "dfs" else waiting + children
    return order, [], None


def any_graph(seed):
    """With cycles, dead ends, many ties, and perhaps no way to the goal."""
    random = Random(seed)
    roads = {
        a: {b: random.randint(1, 3) for b in random.sample("SABCDG", 3) if random.random() < 0.7}
        for a in "SABCDG"
    }
    return Question(GraphProblem(roads, "S", "G"), {town: random.randint(0, 3) for town in roads})


@pytest.mark.parametrize("tree", [False, True])
def test_every_answer_is_the_one_found_by_hand(tree):
    for question in [
        *map(random_question, range(100)),
        *map(any_graph, range(10 if tree else 300)),
    ]:
        roads, h = question.problem.graph, question.estimates
        orders, paths = question.orders(tree), question.paths(tree)
        assert list(orders) == ["bfs", "dfs", "uniform-cost", "greedy", "astar"]
        for search, order in orders.items():
            right, path, cost = by_hand(roads, h, search, tree)
            assert order[:40] == right
            if len(right) < 40:
                assert paths[search][1] == cost and (tree or paths[search][0] == path)
        graph = nx.DiGraph({a: {b: {"weight": c} for b, c in roads[a].items()} for a in roads})
        true = nx.shortest_path_length(graph, target="G", weight="weight")
        assert question.overestimates.keys() == {n for n in true if h[n] > true[n]}
        steep = {(a, b) for a, b, c in graph.edges(data="weight") if h[a] > c + h[b]}
        assert question.inconsistencies.keys() == steep | ({"G"} if h["G"] else set())


def test_romania():
    straight = {name.strip(): int(far) for name, far in re.findall(r"([^\d,]+) (\d+)", STRAIGHT)}
    question = Question(GraphProblem(romania(), "Arad", "Bucharest"), straight)
    for tree in False, True:
        orders, paths = question.orders(tree), question.paths(tree)
        assert "".join(town[0] for town in orders["astar"]) == "ASRFPB"
        assert orders["greedy"] == ["Arad", "Sibiu", "Fagaras", "Bucharest"]
        assert [paths[name][1] for name in ("bfs", "greedy", "uniform-cost", "astar")] == [
            450,
            450,
            418,
            418,
        ]
    assert orders["dfs"][:4] == ["Arad", "Sibiu"] * 2 and orders["dfs"][-1] is ...
    assert question.admissible and question.consistent
    assert [entry.number for entry, _, _ in question.tables()["astar"][1:]] == [
        "366",
        "393",
        "413",
        "415",
        "417",
        "418",
    ]
    assert "none in" in question.key(tree=True)


def test_random_questions_are_worth_asking():
    questions = [random_question(seed) for seed in range(150)]
    assert {len(question.estimates) for question in questions} == {6, 7, 8, 9}
    assert all(len({tuple(order) for order in q.orders().values()}) >= 4 for q in questions)
    kinds = Counter((question.admissible, question.consistent) for question in questions)
    assert len(kinds) == 3 and min(kinds.values()) > 30
    assert sum(q.results()["astar"].reparented > 0 for q in questions) > 100
    assert any(
        q.admissible and q.paths()["astar"] != q.paths(tree=True)["astar"] for q in questions
    )
    assert len({str(question.problem.graph) for question in questions}) == 150
    assert random_question(7).key() == questions[7].key()


def crosses(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def test_no_edges_cross_and_no_labels_touch():
    for seed in range(25):
        picture = random_question(seed).figure()
        renderer, texts = FigureCanvasAgg(picture).get_renderer(), picture.axes[0].texts
        lines = [(text.xy, text.xyann) for text in texts if hasattr(text, "xyann")]
        assert len(lines) > 6 and not any(crosses(*a, *b) for a, b in combinations(lines, 2))
        boxes = [text.get_window_extent(renderer).padded(-1) for text in texts if text.get_text()]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_lists_as_on_a_blackboard():
    table = draw.open_closed(astar(TRIP, GUESS, trace=True))
    assert table.to_numpy().tolist() == [
        ["", "", "S (0)", ""],
        ["S (0)", "", "B (4), A (5)", "S"],
        ["B (4)", "S", "A (5), G (7)", "S, B"],
        ["A (5)", "S", "B (2), G (7)", "S, A"],
        ["B (2)", "A", "G (5)", "S, A, B"],
        ["G (5)", "B", "", "S, A, B"],
    ]
    for seed in range(30):
        for rows in any_graph(seed).tables().values():
            assert all(before.open[0] == after.taken for before, after in pairwise(rows))
    large = bfs(Puzzle("1 2 3/7 0 8/5 6 4"), trace=True)
    assert len(draw.open_closed(large, until=3)) == 4
    for result, words in (large, "until="), (ida_star(TRIP, trace=True), "no open list"):
        with pytest.raises(FifteenError, match=words):
            draw.open_closed(result)


def test_the_page_keeps_the_answers_for_the_key_and_names_stay_text(tmp_path):
    problem = GraphProblem({"S": {"<b>": 1}, "<b>": {"G": 1}}, "S", "G")
    question = Question(problem, {"S": 0, "<b>": 5, "G": 0})
    files = question.save(tmp_path / "week 3.html", tree=True)
    assert [file.name for file in files] == ["week 3.html", "week 3-key.html"]
    page, key = (file.read_text(encoding="utf-8") for file in files)
    for words in "S, &lt;b&gt;, G", "h(&lt;b&gt;) = 5, but the path", "The lists of A*":
        assert words in key and words not in page
    assert all("Tree search" in text and "closed<" not in text for text in (page, key))


def test_the_quiz_has_a_reason_against_every_wrong_pick():
    shown = widgets.quiz(Question(TRIP, GUESS)).opening
    assert json.dumps(shown, allow_nan=False)
    steps = shown["searches"]["astar"]["steps"]
    assert [step["right"] for step in steps] == ["S", "B", "A", "G"]
    assert steps[1]["objections"] == {
        "A": "A has f = 1 + 4 = 5, but B has f = 4 + 0 = 4. A* takes the lowest sum.",
        "G": "G is not on the open list yet: no node with an edge to it has been expanded.",
        "S": "S has been expanded, and is not on the open list.",
    }
    assert [asked["answer"] for asked in shown["on_h"]] == [True, False]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Question(TRIP.graph, GUESS), "needs a GraphProblem"),
        (lambda: Question(TRIP, {"S": 1}), "no estimate for 'A'"),
        (lambda: Question(TRIP, GUESS | {"A": "4"}), "not a number from 0 up"),
        (lambda: Question(GraphProblem(nx.path_graph(50), 0, 1), {}), "up to 40"),
        (lambda: Question(TRIP, GUESS).save("week3.pdf"), "end it in .html"),
        (lambda: random_question(None), "the seed is"),
        (lambda: widgets.quiz(TRIP), "takes an exams.Question"),
        (lambda: widgets.quiz(search="ida"), "the search is one of"),
        (
            lambda: widgets.quiz(Question(GraphProblem(romania(), "Arad", "Iasi"), zero)),
            "has room for",
        ),
    ],
)
def test_bad_input(make, words):
    with pytest.raises(FifteenError, match=words):
        make()
