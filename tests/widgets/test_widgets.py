"""The kernel's side of the views. The browser's side is in tests/browser."""

import json
import subprocess
import sys
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random

import anywidget
import networkx as nx
import pytest
from PIL import Image

from fifteen import GraphProblem, OptionError, Puzzle, astar, draw, manhattan, widgets
from fifteen.exercises.suspects import astar_three
from fifteen.lab.outputs import LIVE_VIEW
from fifteen.ugolki import look_ahead, read_game


@pytest.mark.parametrize("algorithm", ["bfs", "greedy", "astar"])
@pytest.mark.parametrize("seed", range(4))
def test_the_search_follows_any_tied_pick(algorithm, seed):
    view, random = widgets.stepper("1 2 3/7 0 8/5 6 4", algorithm, practice=True), Random(seed)
    search = view.opening["search"]
    for turn in range(8):
        step = [i for i, event in enumerate(search["events"]) if event[0] == "expand"][turn]
        tree = draw.search_tree(view.result, until=step)
        weights = {"bfs": (1, 0), "greedy": (0, 1), "astar": (1, 1)}[algorithm]
        scores = {
            n: weights[0] * d["g"] + weights[1] * d["h"]
            for n, d in tree.nodes.items()
            if not d["expansions"]
        }
        pick = random.choice([n for n in scores if scores[n] == min(scores.values())])
        view.on_pick(step, pick)
        before, search = search, view.opening["search"]
        assert search["events"][step][:2] == ["expand", pick]
        assert search["states"][: len(tree)] == before["states"][: len(tree)]
    assert algorithm == "greedy" or view.result.length == 10


@pytest.mark.parametrize("view", [widgets.play, widgets.stepper, widgets.race])
@pytest.mark.parametrize("board", ["1 2 3/4 0 6/7 5 8", "1 2/3 0", "1 1/2 0", "2 1/3 0"])
def test_every_view_has_a_still_picture_whatever_the_board(view, board):
    data, metadata = view(board)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= data.keys()
    assert metadata["image/png"]["alt"]


def test_a_heuristic_that_returns_nothing_is_named():
    assert "returned None" in widgets.stepper(h=lambda board, goal: None).opening["error"]


def test_an_own_heuristic_does_not_hide_a_built_in_one():
    def own(board, goal):
        return 0

    own.__name__ = "manhattan"
    assert list(widgets.stepper(h=own).menus.heuristics.values()).count(manhattan) == 1


def test_a_gif_has_every_move(tmp_path):
    animation = draw.animation(astar(Puzzle("1 2 3/4 0 6/7 5 8")))
    animation.save(tmp_path / "a.gif")
    assert Image.open(BytesIO((tmp_path / "a.gif").read_bytes())).n_frames == 1 + 2 * 4
    with pytest.raises(OptionError, match="gif"):
        animation.save(tmp_path / "a.png")


@pytest.mark.parametrize("weight", [1, 2, 3])
def test_every_node_is_always_just_below_its_parent_and_clear_of_all_others(weight):
    view = widgets.stepper("8 6 7/2 5 4/3 0 1", weight=weight)
    search, place_of = view.opening["search"], {}
    steps = [step for step, event in enumerate(search["events"]) if event[0] == "re-parent"]
    assert len(steps) > 10
    for step, placings in enumerate(search["placings"]):
        place_of |= dict(placings)
        if step in steps[:: len(steps) // 10]:
            tree = draw.search_tree(view.result, until=step + 1)
            depths = {node: search["places"][place][1] for node, place in place_of.items()}
            assert depths == nx.shortest_path_length(tree, 0)
            moved = search["events"][step][1]
            assert {node for node, _ in placings} == {moved} | nx.descendants(tree, moved)
    in_rows = sorted((depth, x) for x, depth in search["places"])
    assert all(a[0] != b[0] or b[1] - a[1] > 0.999 for a, b in pairwise(in_rows))


def test_a_still_shows_the_moment_that_its_view_is_there_for():
    roads = {"A": {"B": 3, "C": 8, "D": 10}, "B": {"C": 3}, "C": {"D": 3}, "D": {}}
    guesses = {"A": 9, "B": 6, "C": 0, "D": 0}
    for view, words in [
        (widgets.stepper(), "in 5 moves instead of 7: its parent changes"),
        (widgets.stepper("8 6 7/2 5 4/3 0 1"), "its parent changes"),
        (widgets.stepper(GraphProblem(roads, "A", "D"), h=lambda t, _: guesses[t]), "reopened"),
        (widgets.stepper("1 2 3/0 4 6/7 5 8", "bfs"), "finds a 3-move solution"),
        (widgets.stepper("1 2 3/0 4 6/7 5 8", "iterative-deepening"), "finds a 3-move solution"),
        (widgets.stepper(practice=True), "take next?"),
        (widgets.race("1 2 3/7 0 8/5 6 4", astar, {"reparent": False}), "20 expanded, 12 moves"),
    ]:
        assert words in view.still().alt


def test_no_still_gives_an_answer_away(monkeypatch):
    suspect = widgets.stepper("5 0 6/3 1 2/4 7 8", astar_three)
    assert suspect.opening["search"]["observed"]["wrong"]
    monkeypatch.setattr("fifteen.widgets.adapter._running_cell", lambda: "a learner's cell")
    for view in suspect, widgets.stepper(), widgets.stepper(practice=True):
        assert "at its first step. A search tree of 1 node," in view.still().alt


def test_on_a_handout_the_digits_of_a_reparenting_can_be_read():
    still, frame = widgets.stepper().still(), (500, 240)  # points that a slide has on A4
    shrinking = min(
        room / side for room, side in zip(frame, 72 * still.get_size_inches(), strict=True)
    )
    assert shrinking * min(text.get_fontsize() for text in still.axes[0].texts) > 6


def test_work_is_kept_by_cell_and_by_what_is_worked_on(monkeypatch):
    def key(cell, make, *arguments, **options):
        monkeypatch.setattr("fifteen.widgets.adapter._running_cell", lambda: cell)
        return make(*arguments, **options).line.work_key

    assert key("a", widgets.grid, "S.G") == key("a", widgets.grid, "S.G", astar)
    assert key("a", widgets.ugolki) == key("a", widgets.ugolki, level="hard")
    others = [("b", widgets.grid, "S.G"), ("a", widgets.grid, "S..G"), ("a", widgets.ugolki, "3x4")]
    others += [("a", widgets.grid, "S.G"), ("a", widgets.ugolki), ("a", widgets.play)]
    assert len({key(*other) for other in others}) == len(others)


def test_the_python_half_of_each_view_needs_only_the_standard_library():
    program = """
import json
from fifteen.views import grid_view, play_view, race_view, stepper_view, ugolki_view
asked = [
    (play_view.play("1 2/0 3"), "solve", {"text": "1 2/0 3"}),
    (stepper_view.stepper(), "pick", {"step": 6, "node": 4}),
    (race := race_view.race("1 2/0 3"), "shuffle", {"lanes": race.opening["lanes"]}),
    (grid := grid_view.grid(), "search", {key: grid.opening[key] for key in ("map", "lanes")}),
    (ugolki_view.ugolki(), "move", {"move": "a2-a4"}),
]
for view, name, arguments in asked:
    reply = view.answer({"id": 7, "name": name, "arguments": arguments})
    print(json.dumps([reply, view.opening["serial"], len(json.dumps(view.opening)) > 99]))
"""
    command = [sys.executable, "-S", "-c", program]  # -S leaves site-packages out
    lines = subprocess.check_output(command, cwd=Path(__file__).parents[2]).splitlines()
    solved = [{"id": 7, "moves": "R", "optimal": True}, 1, True]
    assert list(map(json.loads, lines)) == [solved, *[[{"id": 7}, 2, True]] * 4]


def test_anywidgets_own_metadata_is_passed_on(monkeypatch):
    for_colab = {LIVE_VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
    monkeypatch.setattr(anywidget._util, "get_repr_metadata", lambda: for_colab)
    assert widgets.play()._repr_mimebundle_()[1][LIVE_VIEW] == for_colab[LIVE_VIEW]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("side", ["white", "black"])
def test_its_thinking_lists_the_moves_that_minimax_ranks_best(level, side):
    view = widgets.ugolki(side=side)
    view.on_load("ugolki 3x3 1. c3-d3 f6-e6 2. c1-e3 h6-d6" + " 3. a2-a4" * (side == "black"), side)
    view.on_move(str(view.game.positions[-1].moves()[0]))
    before, sign = view.game.positions[-1], 1 if side == "black" else -1
    view.on_reply(level)
    thinking = view.opening["thinking"]
    depth = int(thinking["summary"].split()[2])
    truth = look_ahead(before, depth, prune=False).candidates
    values = {str(candidate.move): f"{sign * candidate.value:+z.1f}" for candidate in truth}
    assert [value for _, value in thinking["candidates"]] == [*values.values()][:8]
    assert all(values[move] == value for move, value in thinking["candidates"])
    assert thinking["candidates"][0][0] == str(view.game.moves[-1])


def test_one_undo_passes_over_games_in_which_the_learner_never_moved():
    view = widgets.ugolki()
    view.on_move("a2-a4")
    view.on_reply("easy")
    view.on_reply("easy")  # as a second copy of the view would ask
    record = view.opening["record"]
    assert len(read_game(record).moves) == 2
    view.on_new("3x4", False, "white")
    view.on_new("3x4", False, "black")
    view.on_reply("easy")
    view.on_undo()
    assert (view.opening["record"], view.opening["side"]) == (record, "white")
    view.on_undo()
    assert not view.game.moves and not view.opening["can_undo"]
