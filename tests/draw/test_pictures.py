import math
from itertools import combinations
from math import dist

import networkx as nx
import pandas as pd
import pytest
from matplotlib.patches import FancyArrowPatch
from PIL import Image

from fifteen import (
    GraphProblem,
    OptionError,
    Puzzle,
    astar,
    bfs,
    draw,
    first_wrong_step,
    greedy,
    misplaced,
    widgets,
)
from fifteen.draw.scenes import Cards, Dots
from fifteen.exercises.suspects import astar_three
from fifteen.explaining.layout import staggered, tidy_layout
from fifteen.frontier import Node

REPARENTING = astar(Puzzle("1 2 3/7 0 8/5 6 4"), trace=True)


def test_the_graph_is_the_tree_of_the_search():
    tree = draw.search_tree(REPARENTING)
    assert nx.is_arborescence(tree)
    for parent, child, move in tree.edges(data="move"):
        assert tree.nodes[parent]["state"].play(move) == tree.nodes[child]["state"]
        assert tree.nodes[parent]["g"] + 1 == tree.nodes[child]["g"]
    on_path = {node["state"] for node in tree.nodes.values() if node["on_path"]}
    assert on_path == set(REPARENTING.states())
    assert sum(new for *_, new in tree.edges(data="reparented")) == 1
    assert len(draw.trace_table(REPARENTING).query("event == 'expand'")) == 20


@pytest.mark.parametrize("seed", range(20))
def test_layouts_keep_nodes_apart_and_edges_uncrossed(seed):
    tree = nx.bfs_tree(nx.random_labeled_tree(150, seed=seed), 0)
    places = tidy_layout(0, tree.successors)
    for (a, b), (c, d) in combinations(tree.edges, 2):
        if places[b][1] == places[d][1]:
            assert abs(places[b][0] - places[d][0]) > 0.999
            assert (places[a][0] - places[c][0]) * (places[b][0] - places[d][0]) >= 0
    points = staggered(places, 40, 3, 5).values()
    assert min(dist(p, q) for p, q in combinations(points, 2)) > 2.999


def test_a_very_deep_tree_needs_no_recursion():
    assert tidy_layout(0, lambda n: [n + 1] * (n < 1500))[1500] == (0, 1500)


def test_dots_do_not_touch():
    scene = Dots(draw.search_tree(bfs(REPARENTING.problem, trace=True)), "red")
    assert min(dist(p, q) for p, q in combinations(scene.points.values(), 2)) > scene.diameter


@pytest.mark.parametrize("sideways", [False, True])
def test_no_text_on_a_tree_overlaps(sideways):
    picture = draw.tree(REPARENTING, sideways=sideways)
    picture.draw_without_rendering()
    boxes = [text.get_window_extent().padded(-1) for text in picture.axes[0].texts]
    assert len(boxes) > 300
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_an_old_edge_stays_clear_of_the_caption_above_it():
    roads = {"A": {"B": 1, "C": 9}, "B": {"C": 1}, "C": {}}
    trip = GraphProblem(roads, "A", "C")
    scene = Cards(draw.search_tree(astar(trip, trace=True)), "red", trip, sideways=True)
    [old] = scene.edges()["old edge"]
    assert min(y for _, y in scene.old_edge(*old)) >= 0


def test_a_huge_tree_says_what_it_left_out():
    picture = draw.tree(bfs(Puzzle("8 2 1/4 6 3/0 7 5"), trace=True))
    assert "left out" in picture.alt


def test_pictures_carry_alt_text_and_take_text_literally():
    table = pd.DataFrame({"$a_$": [1, 10], "_b": [2, 3]})
    jumpy = greedy(Puzzle("2 4 3/1 0 5/7 8 6"), misplaced, trace=True)
    for picture in [
        draw.lines(table, "$x^$ <b>", "x", "y", log=True),
        draw.board("1 2/3 0", "$x^$ <b>"),
        draw.tree(jumpy, "$x^$ <b>", jumps=True, sideways=True),
    ]:
        data, metadata = picture._repr_mimebundle_()
        assert metadata["image/png"]["alt"].startswith("$x^$ <b>")
        assert 'alt="$x^$ &lt;b&gt;' in data["text/html"]


def test_saving(tmp_path):
    picture = draw.reparenting(REPARENTING)
    picture.save(tmp_path / "tree.svg")
    picture.save(tmp_path / "tree.png")
    assert "<svg" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    with Image.open(tmp_path / "tree.png") as image:
        assert image.width > 1000
    with pytest.raises(OptionError, match="svg"):
        picture.save(tmp_path / "tree.doc")


def test_what_cannot_be_drawn_says_why():
    with pytest.raises(OptionError, match="trace=True"):
        draw.tree(astar(REPARENTING.problem))
    for drawing in draw.tree, draw.solution:
        with pytest.raises(OptionError, match="inversion"):
            drawing(astar(Puzzle("2 1/3 0"), trace=True))


def texts_of(picture):
    return [text.get_text() for text in picture.axes[0].texts]


def points_of(picture):
    return {line.get_label(): line.get_xydata().tolist() for line in picture.axes[0].lines}


def test_a_reparented_node_shows_the_g_that_it_had_last():
    roads = {"A": {"B": 1, "C": 2, "D": 9}, "B": {"D": 6}, "C": {"D": 3}, "D": {}}
    result = astar(GraphProblem(roads, "A", "D"), trace=True)
    shown = []
    for until in range(1, len(result.trace.events) + 1):
        shown += [text for text in texts_of(draw.tree(result, until=until)) if "was" in text]
    assert list(dict.fromkeys(shown)) == ["g was 9", "g was 7"]
    assert "g was 7" not in texts_of(draw.reparenting(REPARENTING, only="before"))
    assert "Before: g = 7" in texts_of(draw.reparenting(REPARENTING))


@pytest.mark.parametrize("state", [REPARENTING.problem.start, "town"])
def test_each_parent_link_is_an_arrow(state):
    root = Node(state)
    nodes = {"a": Node(state, root, "U"), "root": root, "b": Node(state, root, "D")}
    picture = draw.parent_links(nodes)
    assert picture.alt == "Search nodes: a links to root; b links to root."
    assert sum(isinstance(each, FancyArrowPatch) for each in picture.axes[0].patches) == 2
    for incomplete in {}, {"a": nodes["a"]}:
        with pytest.raises(OptionError, match="parent"):
            draw.parent_links(incomplete)


def test_lines_from_plain_dictionaries_and_lists():
    picture = draw.lines({"a": {2: 5, 1: 7}, "b": [3, 4]}, "", "x", "y")
    assert points_of(picture) == {"a": [[1, 7], [2, 5]], "b": [[0, 3], [1, 4]]}


def test_results_are_charted_against_the_proven_distance():
    boards = "4 1 2/6 0 3/7 5 8", "1 2 3/4 0 5/7 8 6", "1 2 3/4 0 6/7 5 8"
    lost = [greedy(Puzzle(board), misplaced) for board in boards]
    exact = [bfs(result.problem) for result in lost]
    lengths = points_of(draw.by_distance(lost + exact, "", "length"))
    assert lengths == {"greedy with misplaced": [[2, 2], [8, 58]], "BFS": [[2, 2], [8, 8]]}
    mean = (exact[1].expanded + exact[2].expanded) / 2
    assert points_of(draw.by_distance(exact, ""))["BFS"] == [[2, mean], [8, 242]]
    stopped = bfs(Puzzle(boards[0]), max_nodes=9)
    for results, why in (lost, "proven optimal"), ([*exact, stopped], "limit"), ([], "nothing"):
        with pytest.raises(OptionError, match=why):
            draw.by_distance(results, "")
    with pytest.raises(OptionError, match="length"):
        draw.by_distance(exact, "", "moves")


def test_a_part_of_the_trace_table_keeps_its_step_numbers():
    part = draw.trace_table(REPARENTING, state="1 2 3/7 4 6/5 0 8", until=59, columns=["g"])
    assert part.to_dict() == {"g": {29: 7, 59: 5}}
    with pytest.raises(OptionError, match="depth"):
        draw.trace_table(REPARENTING, columns=["depth"])


def test_the_tags_of_a_wrong_step_are_words_of_its_message():
    result = widgets.stepper("5 0 6/3 1 2/4 7 8", astar_three).result
    wrong = first_wrong_step(result)
    picture = draw.tree(result, "", until=wrong.step, tags=wrong.tags)
    assert list(wrong.tags.values()) == ["expanded", "waiting"]
    assert all(word in wrong.message and word in texts_of(picture) for word in wrong.tags.values())


def test_no_cost_sits_where_two_edges_cross():
    square = {"A": (0, 0), "B": (1, 0), "C": (1, 1), "D": (0, 1)}
    trip = GraphProblem({"A": {"C": 7, "B": 1}, "B": {"D": 8}}, "A", "C")
    at = {t.get_text(): t.get_position() for t in draw.graph(trip, None, "", square).axes[0].texts}
    crossing = [(a + c) / 2 for a, c in zip(at["A"], at["C"], strict=True)]
    assert all(math.dist(at[cost], crossing) > 25 for cost in "78")
