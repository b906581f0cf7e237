"""A user's own search: what is seen of it, and where it first went wrong."""

import heapq
import json
import queue
import re
from collections import Counter
from functools import partial
from itertools import count, pairwise, product
from random import Random

import networkx as nx
import pytest
from oracles import solves
from problems import Jugs, romania

from fifteen import (
    GraphProblem,
    OptionError,
    Puzzle,
    astar,
    bfs,
    dfs,
    draw,
    experiments,
    first_wrong_step,
    greedy,
    ida_star,
    manhattan,
    misplaced,
    observe,
    random_boards,
    uniform_cost,
    widgets,
)
from fifteen.errors import FolderError, RunError
from fifteen.exercises.road_maps import RoadMap, random_maps
from fifteen.exercises.solutions.searching import (
    my_astar,
    my_bfs,
    my_dfs,
    my_greedy,
    my_ida_star,
    my_uniform_cost,
)
from fifteen.exercises.suspects import astar_one, astar_three, astar_two
from fifteen.frontier import TIE_RULES, Node
from fifteen.grids import Grid
from fifteen.observing import observer
from fifteen.views.narration import sentences

PUZZLE = Puzzle("1 2 3/7 0 8/5 6 4")
DETOUR = RoadMap.parse("SA3 AB3 BG3 SB8 SG10", S=9, A=6)


def with_random_ties(problem, h, rank, seed=0):
    random, order = Random(seed), count()
    frontier, best = [(0, 0, 0, 0, problem.start, [])], {problem.start: 0}
    while frontier:
        *_, g, state, moves = heapq.heappop(frontier)
        if state == problem.goal:
            return moves
        for move, child, cost in problem.successors(state) if g == best[state] else []:
            if g + cost < best.get(child, 1e9):
                best[child] = g + cost
                key = rank(g + cost, h(child, problem.goal)), random.random(), next(order)
                heapq.heappush(frontier, (*key, g + cost, child, [*moves, move]))


def cases():
    yield from ((each.problem, each.estimates) for each in random_maps(Random(5), 150, cycles=True))
    yield from ((Puzzle(board), manhattan) for board in random_boards((2, 3), 8, seed=5))


def test_no_right_search_takes_a_wrong_step_however_it_breaks_ties():
    searches = [
        *((astar, partial(lambda p, h, ties: astar(p, h, ties=ties), ties=t)) for t in TIE_RULES),
        (astar, partial(with_random_ties, rank=lambda g, h: g + h)),
        (uniform_cost, partial(with_random_ties, rank=lambda g, h: g)),
        (greedy, partial(with_random_ties, rank=lambda g, h: h)),
        (astar, my_astar),
        (greedy, my_greedy),
        (bfs, lambda problem, h: my_bfs(problem)),
        (ida_star, my_ida_star),
        (dfs, lambda problem, h: my_dfs(problem)),
        (dfs, lambda problem, h: dfs(problem).moves),
        (uniform_cost, lambda problem, h: my_uniform_cost(problem)),
    ]
    for (problem, h), (like, search) in product(cases(), searches):
        result = observe(search, problem, h, like=like, trace=True)
        assert (result.status, first_wrong_step(result)) == ("solved", None), (problem.start, like)
        assert not result.optimal and list(result.states())[-1] == problem.goal


def test_the_counts_are_those_of_our_own_run():
    seen, ours = observe(my_bfs, PUZZLE), bfs(PUZZLE)
    assert (seen.moves, seen.expanded, seen.generated) == (
        ours.moves,
        ours.expanded,
        ours.generated,
    )
    assert solves(PUZZLE, seen.moves) and seen.trace is None


@pytest.mark.parametrize("search", [my_bfs, my_greedy, my_astar, my_ida_star])
def test_the_worked_solutions_work_on_any_problem(search):
    result = observe(search, GraphProblem(romania(), "Arad", "Bucharest"))
    assert nx.is_path(romania(), ["Arad", *result.moves]) and result.moves[-1] == "Bucharest"
    assert search in (my_bfs, my_greedy) or result.cost == 418
    for problem in Jugs(), GraphProblem(romania(), "Arad", {"Bucharest", "Craiova"}):
        assert observe(search, problem).status == "solved"


@pytest.mark.parametrize(
    ("name", "like"),
    [("my_gbfs", greedy), ("my_ida_a_star", ida_star), ("A_star2", astar), ("solve", astar)],
)
def test_a_search_is_held_to_the_algorithm_in_its_name(name, like):
    def search(problem, h): ...

    search.__name__ = name
    assert observe(search, PUZZLE).like is like


def test_a_problem_with_a_goal_test_and_a_board_that_is_asked_itself():
    assert observe(lambda problem: bfs(problem).moves, Jugs()).length == bfs(Jugs()).length

    def asking_the_board(problem):
        return [move for move, after, _ in problem.start.successors() if after == problem.goal]

    assert observe(asking_the_board, Puzzle("1 2/0 3")).expanded == 1


@pytest.mark.parametrize(
    ("search", "kind", "step", "rival"),
    [
        (astar_one, "no-reopening", 10, "B"),
        (astar_two, "stopped-early", 6, "B"),
        (my_greedy, "stopped-early", 8, "A"),
    ],
)
def test_the_first_wrong_step_on_a_map(search, kind, step, rival):
    wrong = first_wrong_step(
        observe(search, DETOUR.problem, DETOUR.estimates, like=astar, trace=True)
    )
    assert (wrong.kind, wrong.step) == (
        kind,
        step,
    ) and f"while {rival} was" in wrong.message


def test_a_difference_too_small_to_show_is_spelled_out():
    problem = RoadMap.parse("SG1000.25 SA1000 AG0").problem
    wrong = first_wrong_step(observe(astar_two, problem, like=astar, trace=True))
    assert wrong.message.endswith("they differ by 0.25.")


def test_a_wrong_step_on_a_board_is_shown_everywhere():
    puzzle = Puzzle("5 0 6/3 1 2/4 7 8")
    view = widgets.stepper(puzzle, astar_three)
    wrong, events = first_wrong_step(view.result), view.result.trace.due
    assert (view.result.length, astar(puzzle).length, wrong.kind) == (15, 13, "not-requeued")
    found = int(re.search(r"at step (\d+)", wrong.message)[1])
    taken, rival = events[wrong.step - 1], events[found - 1]
    assert (taken.kind, rival.kind, rival.node) == ("expand", "re-parent", wrong.rival)
    assert rival.g + rival.h < taken.g + taken.h
    assert view.opening["search"]["observed"]["wrong"]["step"] == wrong.step
    assert json.dumps(view.opening, allow_nan=False) and view.still().alt
    tree = draw.search_tree(view.result)
    assert {n["state"] for n in tree.nodes.values() if n["on_path"]} == set(view.result.states())
    assert draw.result_table([view.result, astar(puzzle)]).reparented.isna().tolist() == [1, 0]
    assert [r.length for r in widgets.race(puzzle, astar_three, astar).results] == [15, 13]


def never_updating(problem, h):
    frontier, seen = [(0, 0, problem.start, [])], {problem.start}
    while frontier:
        _, g, state, moves = heapq.heappop(frontier)
        if state == problem.goal:
            return moves
        for move, child, cost in problem.successors(state):
            if child not in seen:
                seen.add(child)
                f = g + cost + h(child, problem.goal)
                heapq.heappush(frontier, (f, g + cost, child, [*moves, move]))


def test_no_dear_solution_goes_without_a_wrong_step():
    dear = Counter()
    maps = [RoadMap.parse("SA1 SB4 AB1 BG3", A=4), *random_maps(Random(1), 600, cycles=True)]
    for (problem, h), search in product(maps, (astar_one, astar_two, astar_three, never_updating)):
        result = observe(search, problem, h, like=astar, trace=True)
        if result.cost > uniform_cost(problem).cost:
            dear[search] += 1
            assert first_wrong_step(result), (search, problem.graph, h)
    assert len(dear) == 4


def test_a_path_that_was_kept_is_drawn_as_kept():
    trip = RoadMap.parse("SB5 SA1 AB1 BG1")
    view = widgets.stepper(trip.problem, never_updating, trip.estimates)
    told, tree = list(sentences(view.result)), draw.search_tree(view.result)
    assert told[5].endswith("You do not take it: your solution keeps the longer one.")
    assert (
        told[6]
        == "You expand B. Its path gives f = 5 + 0 = 5, or f = 2 + 0 = 2 by the shorter way."
    )
    assert [(n["g"], n["old_parents"]) for n in tree.nodes.values()] == [
        (g, []) for g in (0, 5, 1, 6)
    ]
    assert (tree.nodes[1]["shorter"].parent, tree.nodes[1]["shorter"].g) == (2, 2)
    assert first_wrong_step(view.result).kind == "longer-path" and draw.tree(view.result).alt


def test_a_re_parenting_is_drawn_only_where_the_solution_shows_it():
    moved = Counter()
    for (problem, h), search in product(cases(), (never_updating, my_astar)):
        result = observe(search, problem, h, trace=True)
        trace, links = result.trace, set(pairwise(result.states()))
        assert [e.node for e in trace.events] == [e.node for e in trace.due]
        for event in trace.events:
            moved[search, event.kind] += 1
            if event.kind in ("re-parent", "return"):
                assert (trace.states[event.parent], trace.states[event.node]) in links
        tree = draw.search_tree(result)
        assert nx.is_tree(tree)
        assert search is my_astar or not any(node["old_parents"] for node in tree.nodes.values())
    assert moved[my_astar, "re-parent"] and moved[my_astar, "shorter"]
    assert moved[never_updating, "not taken"] and not moved[my_astar, "not taken"]


@pytest.mark.parametrize("parameters", ["problem", "problem, h"])
def test_an_estimate_of_its_own_is_not_guessed(parameters):
    names = {"my_astar": my_astar, "misplaced": misplaced}
    exec(f"def astar_mine({parameters}): return my_astar(problem, misplaced)", names)
    search = names["astar_mine"]
    for result in observe(search, PUZZLE, trace=True), widgets.stepper(PUZZLE, search).result:
        wrong = first_wrong_step(result)
        assert not wrong and "without its estimate" in wrong.message == result.reason
        assert result.h is None and not any("f =" in words for words in sentences(result))
    assert first_wrong_step(observe(search, PUZZLE, misplaced, trace=True)) is None
    assert first_wrong_step(widgets.stepper(PUZZLE, search, misplaced).result) is None
    assert first_wrong_step(observe(search, PUZZLE, manhattan, trace=True)).kind == "out-of-order"


def test_what_was_not_seen_or_was_seen_too_often_is_said():
    unseen = observe(lambda grid: "DRRU", Grid.parse("S.G\n..."), trace=True)
    assert "No expansion was seen" in repr(first_wrong_step(unseen))
    assert unseen.reason.endswith("BFS needs only 2 moves.")

    def stuck(problem):
        while problem.successors(problem.start): ...  # fmt: skip

    result = observe(stuck, Grid.parse("S.G"), trace=True, max_nodes=5000)
    for words in result.reason, first_wrong_step(result).message:
        assert "expanded the start again and again" in words and "4,999" in words


def test_bfs_is_no_dfs():
    wrong = first_wrong_step(observe(my_bfs, PUZZLE, like=dfs, trace=True))
    assert (wrong.kind, wrong.node) == ("out-of-order", 2)


def test_a_view_runs_a_function_as_it_is_defined_now():
    names = {"my_astar": my_astar, "careless": partial(astar, reparent=False)}
    exec("def mine(p, h): return careless(p, h)\ndef guess(board, goal): return 0", names)
    old = names["mine"]
    race = widgets.race(PUZZLE, old, astar, h=manhattan)
    stepper = widgets.stepper(PUZZLE, astar, names["guess"])
    exec("def mine(p, h): return my_astar(p, h)\ndef guess(board, goal): return 1", names)
    assert [result.length for result in race.results] == [12, 10]
    race.on_race(str(PUZZLE.start), race.opening["lanes"])
    assert [result.length for result in race.results] == [10, 10]
    stepper.on_search("1 2/0 3", stepper.opening["lane"])
    assert stepper.result.trace.events[0].h == 1
    assert [r.length for r in widgets.race(PUZZLE, old, names["mine"]).results] == [12, 10]


def raising(problem):
    problem.successors(problem.start)
    return problem.start[99]


def spinning(problem):
    problem.successors(problem.start)
    while True: pass  # noqa: E701  # fmt: skip


def catching_all(problem):
    problem.successors(problem.start)
    while True:
        try:  # noqa: SIM105
            len(problem.start)
        except BaseException:
            pass


def waiting(problem):
    problem.successors(problem.start)
    return queue.PriorityQueue().get()


def own_parent(problem):
    node = Node(problem.successors(problem.start))
    node.parent = node
    return node.path()


@pytest.mark.parametrize(
    ("search", "kind", "line"),
    [
        (raising, "raises", "return problem.start[99]"),
        (spinning, "never-ends", "while True: pass"),
        (catching_all, "never-ends", "while True:"),
        (waiting, "raises", "return queue.PriorityQueue().get()"),
        (own_parent, "never-ends", "return node.path()"),
    ],
)
def test_code_that_fails_keeps_its_steps_and_shows_its_line(search, kind, line, monkeypatch):
    monkeypatch.setattr(observer, "IDLE_LINES", 1000)
    view = widgets.stepper(PUZZLE, search)
    result = view.result
    assert (result.status, result.fault.kind, result.expanded) == ("failed", kind, 1)
    assert line in result.reason and line in view.opening["search"]["observed"]["fault"]
    assert len(draw.search_tree(result)) == 5


def test_a_budget_holds_even_if_the_search_catches_it():
    def stubborn(problem):
        while True:
            try:  # noqa: SIM105
                problem.successors(problem.start)
            except Exception:
                pass

    result = observe(stubborn, PUZZLE, max_nodes=100)
    assert result.status == "limit" and result.generated <= 100


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (None, "gives-up"),
        (2, "wrong-type"),
        ([], "no-solution"),
        ([None, "R", "D"], "root-move"),
        ("DL", "not-a-solution"),
        ("RRR", "not-a-solution"),
    ],
)
def test_what_comes_back_is_played(answer, kind):
    result = observe(lambda problem: answer, Puzzle("1 2 3/4 0 5/7 8 6"))
    assert (result.status, result.fault.kind, result.moves) == ("failed", kind, None)


def test_unsolvable_is_claimed_only_on_evidence():
    island = GraphProblem({"A": ["B"], "C": []}, "A", "C")
    assert observe(my_bfs, island).status == "unsolvable"
    assert observe(lambda problem: None, island).status == "failed"
    assert observe(lambda problem: None, Puzzle("2 1/3 0")).status == "unsolvable"


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((PUZZLE, my_bfs), {}, "function first"),
        ((my_bfs, PUZZLE, manhattan), {}, "no second parameter"),
        ((my_bfs, PUZZLE), {"like": "best"}, "like is one of"),
        ((my_bfs, "1 2/0 3"), {}, "takes a problem"),
    ],
)
def test_bad_arguments(arguments, options, words):
    with pytest.raises(OptionError, match=words):
        observe(*arguments, **options)


def test_experiments_take_a_function_or_a_module(tmp_path):
    code = "from fifteen.exercises import solutions\ndef search(problem, h):\n    return {}\n"
    (tmp_path / "mine.py").write_text(code.format("solutions.my_astar(problem, h)"), "utf-8")
    file, board = tmp_path / "mine.toml", "5 0 6/3 1 2/4 7 8"
    searches = '[[searches]]\nalgorithm = ["astar", "mine:search"]\nheuristic = "manhattan"'
    file.write_text(f'[boards]\nlist = ["{board}"]\n{searches}', "utf-8")
    for _ in range(2):
        runs = experiments.run(file, tmp_path / "out", jobs=1)
    assert (list(runs.length), list(runs.optimal)) == ([13, 13], [True, False])
    assert experiments.summary(runs).reparented.isna().tolist() == [False, True]
    assert experiments.chart(runs).alt
    (tmp_path / "mine.py").write_text(code.format("solutions.my_greedy(problem, h)"), "utf-8")
    with pytest.raises(FolderError, match="another version of mine:search"):
        experiments.run(file, tmp_path / "out", jobs=1)

    def run(search):
        plan = {"boards": {"list": [board]}, "searches": {"algorithm": search}}
        return experiments.run(plan, jobs=1)

    assert run(my_bfs).expanded.item() == bfs(Puzzle(board)).expanded
    with pytest.raises(RunError, match="ZeroDivisionError"):
        run(lambda problem: 1 / 0)
