"""Every search in the catalogue works everywhere."""

import json
from collections import Counter
from io import StringIO
from pathlib import Path

import pytest
from oracles import distances, solves
from problems import romania
from tqdm import tqdm

from fifteen import (
    Board,
    GraphProblem,
    Puzzle,
    astar,
    bfs,
    bidirectional,
    dfs,
    draw,
    experiments,
    goal_board,
    iterative_deepening,
    manhattan,
    solve,
    widgets,
)
from fifteen._support import budget
from fifteen.cli import main
from fifteen.draw.palette import looks_of
from fifteen.solver.algorithms import SEARCHES

BOARD = "4 1 3/2 0 5"
each_row = pytest.mark.parametrize("row", SEARCHES.values(), ids=list(SEARCHES))


def test_the_uninformed_searches_on_every_2x3_board():
    for tiles, distance in distances(goal_board((2, 3))).items():
        puzzle = Puzzle(Board(tiles, (2, 3)))
        for search in [bidirectional, iterative_deepening][: 1 + (distance < 13)]:
            result = search(puzzle)
            assert result.optimal and result.length == distance and solves(puzzle, result.moves)
        assert solves(puzzle, dfs(puzzle).moves) and not dfs(puzzle).optimal


def test_two_shallow_searches_cost_less_than_one_deep_one():
    puzzle = Puzzle("8 6 7/2 5 4/3 0 1")
    assert bidirectional(puzzle).expanded < 181_440 / 10


@each_row
def test_a_search_that_gives_up_does_not_say_unsolvable(row):
    assert row.function(Puzzle("8 6 7/2 5 4/3 0 1"), max_nodes=20_000).status != "unsolvable"


@each_row
def test_the_manual_lists_it(row):
    manual = Path(__file__).parents[2] / "docs/command-line.md"
    assert f"`{row.name}`" in manual.read_text(encoding="utf-8")


@each_row
def test_solve_the_command_line_and_the_pictures(row, capsys, tmp_path):
    direct = row.function(Puzzle(BOARD))
    assert direct.algorithm == row.label and solves(direct.problem, direct.moves)
    for name in row.name, row.function, row.function.__name__:
        assert solve(BOARD, name).generated == direct.generated
    tree = tmp_path / "tree.svg"
    assert main(["solve", BOARD, "--algorithm", row.name, "--json", "--save-tree", str(tree)]) == 0
    assert json.loads(capsys.readouterr().out)["moves"] == direct.moves
    assert row.colour in tree.read_text(encoding="utf-8")
    assert looks_of([direct.label])[0].colour == row.colour


@each_row
@pytest.mark.parametrize(
    "problem", [Puzzle(BOARD), GraphProblem(romania(), "Arad", "Iasi")], ids=["board", "map"]
)
def test_the_trace_the_stepper_and_the_race(row, problem):
    plain, traced = row.function(problem), row.function(problem, trace=True)
    kinds = Counter(event.kind for event in traced.trace.events)
    assert (plain.moves, plain.expanded, 1) == (traced.moves, kinds["expand"], kinds["goal"])
    assert plain.generated == kinds["generate"] + kinds["duplicate"] + kinds["re-parent"]
    tree = draw.search_tree(traced)
    assert {n["state"] for n in tree.nodes.values() if n["on_path"]} == set(plain.states())
    view = widgets.stepper(problem, row.function)
    search = view.opening["search"]
    assert len(search["told"]) == len(search["events"]) and search["colour"] == row.colour
    shown = draw.search_tree(view.result)
    assert len({search["places"][node] for node in shown}) == len(shown)
    assert not any("you chose" in sentence for sentence in search["sentences"])
    assert view.still().alt and json.dumps(view.opening, allow_nan=False)
    assert widgets.race(problem, row.name, bfs).results[0].expanded == plain.expanded


def test_experiments():
    searches = {"algorithm": [*SEARCHES, dfs, "uniform_cost"], "heuristic": "misplaced"}
    runs = experiments.run({"boards": {"list": [BOARD]}, "searches": searches}, jobs=1)
    assert list(runs.algorithm) == list(SEARCHES)
    for row, stored in zip(SEARCHES.values(), runs.itertuples(), strict=True):
        result = solve(BOARD, row.name, "misplaced" if row.takes_heuristic else None)
        assert (stored.search, stored.generated) == (result.label, result.generated)
    renamed = runs.assign(search=[f"greedy {n}" for n in runs.index])
    drawn = experiments.chart(renamed).encoded("svg").decode()
    assert all(row.colour in drawn for row in SEARCHES.values())


def test_a_name_is_not_parsed():
    assert looks_of(["A* is what I hoped for"])[0].colour is None
    heavy = astar(Puzzle(BOARD), weight=2)
    assert "#7b52ab" in draw.bars({"mine": 1}, "", "x", like=[heavy]).encoded("svg").decode()


def test_a_function_of_the_same_name_is_not_taken_for_ours():
    def astar(problem, h):
        return []

    for result in widgets.stepper(BOARD, astar).result, solve(BOARD, astar):
        assert (result.algorithm, result.status, result.expanded) == ("your astar", "failed", 0)


def test_solve_takes_any_heuristic():
    result = solve(BOARD, heuristic=lambda board, goal: manhattan(board, goal))
    assert result.heuristic == "<lambda>" and solves(result.problem, result.moves)


def test_what_the_stepper_says():
    def told(*arguments):
        search = widgets.stepper(*arguments).opening["search"]
        return [search["sentences"][number] for number in search["told"]]

    assert told("1 2/0 3", iterative_deepening)[:6] == [
        "The start has depth = 0, so the first bound is 0.",
        "Expand this board: depth = 0 is within the bound of 0.",
        "Move U gives a board with depth = 1.",
        "depth = 1 is beyond the bound of 0: the search turns back.",
        "Move R gives a board with depth = 1.",
        "depth = 1 is beyond the bound of 0: the search turns back.",
    ]
    assert told("1 2/0 3", bidirectional)[-1].endswith("Their links join the ends in 1 move.")
    on_a_map = told(GraphProblem(romania(), "Arad", "Bucharest"), "uniform-cost")
    assert "Bucharest is reached again at a cost of 418 instead of 450: its parent changes." in (
        on_a_map
    )
    assert "Expand Zerind: g = 75 is the lowest in the frontier." in on_a_map


@each_row
def test_a_long_search_shows_progress(row, monkeypatch):
    bars = []

    def bar(*_, **options):
        bars.append(tqdm(file=StringIO()))
        return bars[-1]

    monkeypatch.setattr(budget, "progress_bar", bar)
    hard = Puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
    row.function(hard, max_nodes=50)
    monkeypatch.setattr(budget, "QUIET_SECONDS", 0)
    row.function(hard, max_nodes=700, progress=False)
    assert not bars
    row.function(hard, max_nodes=700)
    assert len(bars) == 1 and 600 <= bars[0].n <= 700 and bars[0].disable
