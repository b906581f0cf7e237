"""A folder on its second day: the experiment has grown, or a function has changed."""

import importlib
import json
import os
import shutil
import subprocess
import sys
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from fifteen import Puzzle, additive_patterns, astar, experiments, ida_star, manhattan
from fifteen.cli import main
from fifteen.errors import FolderError, SpecError
from fifteen.experiments.digests import digest_of
from fifteen.experiments.plan import Plan
from fifteen.heuristics import dial

BFS, ASTAR = {"algorithm": "bfs"}, {"algorithm": "astar", "heuristic": "manhattan"}
SMALL = {"boards": {"shape": "2x3", "count": 4}, "searches": [BFS], "budget": {"max_nodes": 600}}
MINE = '''
from functools import cache
from fifteen import manhattan
import tuning

RARE, NAMES, MEMO = 2, {"corner", "edge", "middle"}, {}

class Scale:
    def __init__(self, by):
        self.by, self.calls = by, 0

    def __call__(self, value):
        self.calls += 1
        return self.by * value if value > 99 else value

scale = Scale(3)

@cache
def helper(board, bonus=5):
    from late import extra
    return (RARE + bonus + tuning.step() + extra + len(NAMES)) * (board[0] > 99)

def h(board, goal):
    """Manhattan distance, but for boards that do not occur."""
    if board not in MEMO:
        MEMO[board] = scale(manhattan(board, goal)) + helper(board)
    return MEMO[board]
'''
FILES = {"mine.py": MINE, "tuning.py": "def step(): return 1", "late.py": "extra = 1"}
TOML = """
boards = { shape = "2x3", count = 3 }
searches = [{ algorithm = "astar", heuristic = ["manhattan", "mine:h"] }]
"""


def counts(runs):
    return runs.drop(columns="seconds")


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != ".lock"}


def with_heuristic(h, **more):
    return {"boards": SMALL["boards"], "searches": ASTAR | {"heuristic": h, **more}}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    experiments.run(SMALL, folder := tmp_path_factory.mktemp("small"), jobs=1)
    return folder


@pytest.fixture
def folder(small, tmp_path):
    return shutil.copytree(small, tmp_path / "copy")


@pytest.mark.parametrize(
    "more",
    [
        {"boards": {"shape": "2x3", "count": 7}, "searches": [ASTAR, BFS]},
        {"boards": [SMALL["boards"], {"list": ["1 2 3/4 0 5"]}], "budget": {"max_nodes": 9000}},
        {"searches": [BFS | {"label": "=blind", "max_nodes": 800}]},
    ],
    ids=["boards and searches", "a set and a budget", "a label"],
)
def test_an_extended_folder_is_as_a_fresh_one_and_reuses_its_rows(folder, more):
    before = experiments.load(folder)
    assert set(before.status) == {"solved", "limit"}
    after = experiments.run(SMALL | more, folder, jobs=1)
    assert counts(after).equals(counts(experiments.run(SMALL | more, jobs=1)))
    aside = [pd.read_csv(file) for file in folder.glob("set-aside-*.csv")]
    assert all(set(rows.status) == {"limit"} for rows in aside)
    assert set(before.seconds) <= set(after.seconds).union(*(rows.seconds for rows in aside))
    assert set(before[before.status == "solved"].seconds) <= set(after.seconds)
    assert experiments.run(SMALL | more, folder).equals(after)


@pytest.mark.parametrize(
    ("less", "part"),
    [
        ({"boards": {"shape": "2x3", "count": 3}}, "boards"),
        ({"searches": ASTAR}, "searches"),
        ({"budget": {"max_nodes": 599}}, "budget"),
        ({"searches": BFS | {"max_nodes": 100}}, "budget"),
    ],
)
def test_less_is_refused_untouched(folder, less, part):
    before = snapshot(folder)
    with pytest.raises(FolderError, match=f"differs in its {part}"):
        experiments.run(SMALL | less, folder)
    assert snapshot(folder) == before


def test_a_larger_draw_at_a_distance_extends_too(tmp_path):
    def drawn(count):
        return {"boards": {"shape": "3x3", "distances": [7, 9], "count": count}, "searches": ASTAR}

    experiments.run(drawn(5), tmp_path, jobs=1)
    after = experiments.run(drawn(30), tmp_path, jobs=1)
    assert counts(after).equals(counts(experiments.run(drawn(30), jobs=1)))
    with pytest.raises(FolderError, match="differs in its boards"):
        experiments.run(drawn(40) | {"seed": 9}, tmp_path)


@pytest.mark.parametrize("cut", range(2, 24, 3))
def test_a_line_cut_in_the_newer_columns_is_not_misread(folder, cut):
    (folder / "runs.csv").write_bytes((folder / "runs.csv").read_bytes()[:-cut])
    assert len(experiments.load(folder)) == 3


@pytest.fixture(scope="module")
def first_day(tmp_path_factory):
    home = tmp_path_factory.mktemp("first")
    for name, text in (FILES | {"mine.toml": TOML}).items():
        (home / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-B", "-m", "fifteen", "experiment", "mine.toml", "--out", "out"]
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run(command, cwd=home, check=True, capture_output=True, env=environment)
    return home


@pytest.fixture
def home(first_day, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_day, tmp_path / "second"))
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    yield Path()
    for name in FILES:
        sys.modules.pop(name.removesuffix(".py"), None)


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "old", "new", "part"),
    [
        ("mine.py", "+ helper", "- helper", "the code of h"),
        ("mine.py", "board[0] > 99", "board[0] > 98", "the code of helper"),
        ("mine.py", "bonus=5", "bonus=6", "bonus, the code of helper"),
        ("mine.py", "MEMO = 2", "MEMO = 3", "RARE"),
        ("mine.py", "value > 99", "value > 98", "the code of Scale.__call__"),
        ("tuning.py", "1", "2", "the code of step"),
        ("late.py", "1", "2", "late.extra"),
    ],
)
def test_an_edit_that_no_stored_row_shows_is_noticed(home, file, old, new, part):
    before = snapshot(home / "out")
    edit(file, old, new)
    with pytest.raises(FolderError, match=f"another version of mine:h: {part} changed.*new folder"):
        experiments.run("mine.toml", "out")
    assert snapshot(home / "out") == before


def test_a_changed_object_has_every_row_checked(home, capsys):
    before = experiments.load("out")
    edit("mine.py", "Scale(3)", "Scale(4)")
    assert experiments.run("mine.toml", "out").equals(before)
    assert "its 3 rows, each run is made again.\nAll came out the same" in capsys.readouterr().err
    assert experiments.run("mine.toml", "out").equals(before) and not capsys.readouterr().err


def test_a_change_that_one_run_alone_shows_is_noticed(tmp_path):
    def counting(bonus):
        spec = with_heuristic(lambda board, goal: manhattan(board, goal) + bonus.get(board, 0))
        return spec | {"boards": {"shape": "2x3", "count": 12}}

    runs = experiments.run(counting({}), tmp_path, jobs=1)
    orders = [astar(Puzzle(board), trace=True) for board in runs.board]
    *others, hardest = sorted(orders, key=lambda result: result.generated)
    seen = {board for result in others for board in result.trace.states}
    rare = next(board for board in hardest.order[1:] if board not in seen)
    with pytest.raises(FolderError, match="it gives other results now"):
        experiments.run(counting({rare: 50}), tmp_path)


def test_comments_and_a_new_process_change_nothing_and_the_flag_redoes_one_search(home, capsys):
    before = experiments.load("out")
    edit("mine.py", "def h(", "# A remark.\n\ndef unused(): pass\n\ndef h(")
    edit("mine.py", "do not occur", "never occur")
    assert experiments.run("mine.toml", "out").equals(before)
    assert capsys.readouterr().err == ""
    edit("mine.py", "board[0] > 99", "board[0] == 2")
    assert main(["experiment", "mine.toml", "--out", "out", "--jobs", "1"]) == 2
    assert main(["experiment", "mine.toml", "--out", "out", "--rerun-changed"]) == 0
    printed = capsys.readouterr()
    assert "typical ratio" in printed.out and "set-aside-1.csv" in printed.err
    after = experiments.load("out")
    assert after[::2].equals(before[::2]) and not after.generated.equals(before.generated)
    assert counts(after).equals(counts(experiments.run("mine.toml", jobs=1)))
    assert list(pd.read_csv("out/set-aside-1.csv").generated) == list(before.generated[1::2])


def test_a_reloaded_module_is_noticed(home):
    sys.path.insert(0, str(home.absolute()))
    mine = importlib.import_module("mine")
    first = experiments.run(with_heuristic(mine.h), "again", jobs=1)
    old = mine.h
    importlib.reload(mine)
    assert experiments.run(with_heuristic(old), "again").equals(first)
    edit("mine.py", "bonus=5", "bonus=66")
    importlib.reload(mine)
    with pytest.raises(FolderError, match="the code of helper changed"):
        experiments.run(with_heuristic(mine.h), "again")


def test_a_file_that_the_function_reads_is_noticed_by_its_results(tmp_path):
    (file := tmp_path / "weight.txt").write_text("1", encoding="utf-8")

    def h(board, goal):
        return int(file.read_text(encoding="utf-8")) * manhattan(board, goal)

    experiments.run(with_heuristic(h), tmp_path / "out", jobs=1)
    file.write_text("2", encoding="utf-8")
    with pytest.raises(FolderError, match="it gives other results now"):
        experiments.run(with_heuristic(h), tmp_path / "out")


def closing_over(value):
    return lambda board, goal: value


def test_values_of_any_kind_count():
    makers = [
        lambda n: closing_over(np.arange(5000) == n),
        lambda n: closing_over({(a, a): a == n for a in range(99)}),
        lambda n: closing_over({"a", "b", "c", n}),
        lambda n: closing_over(dial(n / 4)),
        lambda n: closing_over(additive_patterns([1, 2], [n + 2])),
        lambda n: partial(max, n),
        lambda n: lru_cache(closing_over(n)),
        lambda n: closing_over([n, 0.5].count),
        lambda n: closing_over(pd.Series([n])),
    ]
    one, same, other = (digest_of([make(n) for make in makers], "h").wholes for n in (1, 1, 2))
    assert one == same and len({*one, *other}) == 2 * len(makers)


def test_labels_tell_apart_functions_of_one_name(tmp_path):
    functions = [closing_over(0), lambda board, goal: manhattan(board, goal)]
    with pytest.raises(SpecError, match=r"two different heuristics are named.*a label"):
        Plan(with_heuristic(functions))
    runs = experiments.run(with_heuristic(functions, label=["none", "some"]), tmp_path, jobs=1)
    first = Puzzle(runs.board[0])
    assert list(runs.search[:2]) == ["none", "some"]
    assert list(runs.generated[:2]) == [astar(first, h).generated for h in functions]
    turned = experiments.run(with_heuristic(functions[::-1], label=["some", "none"]), tmp_path)
    assert list(turned.seconds[:2]) == list(runs.seconds[1::-1])
    with pytest.raises(FolderError, match="another version"):
        experiments.run(with_heuristic(functions, label=["some", "none"]), tmp_path)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"searches": ASTAR | {"weight": [1, 2], "label": "x"}}, "one for each of 2 searches"),
        ({"searches": [ASTAR | {"label": "x"}, BFS | {"label": "x"}]}, "searches are named x"),
        ({"searches": [BFS, BFS | {"max_nodes": 5}]}, "searches are named bfs"),
        ({"searches": BFS | {"label": " "}}, "label is ' '"),
        ({"searches": BFS | {"lable": "x"}}, "Did you mean label"),
        ({"searches": BFS | {"max_nodes": [1, 2]}}, "max_nodes is .1, 2., but it must be a number"),
        ({"boards": {"shape": "4x4", "scrambles": -1}}, "scrambles is -1"),
        ({"boards": {"shape": "3x3", "scrambles": 5, "distances": 5}}, "distances or scrambles"),
    ],
)
def test_a_mistake_in_the_new_keys_is_named(change, words):
    with pytest.raises(SpecError, match=words):
        Plan(SMALL | change)


def test_scrambles_and_weighted_ida_star(capsys):
    boards = {"shape": "4x4", "scrambles": [9, 20], "count": 3}
    searches = {"algorithm": "ida", "heuristic": "manhattan", "weight": [1, 1.5]}
    runs = experiments.run({"boards": boards, "searches": searches}, jobs=1)
    assert set(runs.ran_in) == {"engine"} and runs.board.nunique() == 6
    assert list(runs.length[::2] % 2) == [1, 1, 1, 0, 0, 0] and runs.length[::2].max() <= 20
    for row in runs[1::2].itertuples():
        result = ida_star(Puzzle(row.board), weight=1.5)
        assert (row.search, row.generated, row.optimal) == (result.label, result.generated, False)
    more = Plan({"boards": boards | {"count": 5}, "searches": searches})
    assert set(runs.board) < {str(case.problem.start) for case in more.cases}
    both = Plan({"boards": boards, "searches": searches | {"algorithm": ["astar", "ida"]}})
    assert [search.option_text for search in both.searches] == ["", "weight=1.5", ""]
    assert "weight does not go to ida" in capsys.readouterr().err


NOTEBOOK = """
import sys
from dataclasses import dataclass
from enum import Enum
from fifteen import experiments, goal_board, manhattan

class Side(Enum):
    LEFT = 1

@dataclass(frozen=True)
class Settings:
    bonus: int
    names: frozenset

SETTINGS, HOMES, RARE = Settings(2, frozenset("abc")), {}, {99: 1}

def homes(goal):
    if goal not in HOMES:
        HOMES[goal] = {tile: cell for cell, tile in enumerate(goal)}
    return HOMES[goal]

def mine(board, goal, memo={}):
    mine.calls += 1
    if (board, goal) not in memo:
        rare = RARE.get(homes(goal)[1], 0) * SETTINGS.bonus * Side.LEFT.value
        memo[board, goal] = manhattan(board, goal) + rare
    return memo[board, goal]

mine.calls = 0
for cols in sys.argv[1:]:  # what else was tried in this kernel
    mine(goal_board((2, int(cols))), goal_board((2, int(cols))))
search = {"algorithm": "astar", "heuristic": mine}
experiments.run({"boards": {"shape": "2x3", "count": 2}, "searches": search}, "out", jobs=1)
"""


def in_a_kernel(code, folder, *tried):
    shell = "from IPython import InteractiveShell as Shell; Shell.instance().run_cell"
    return as_main(f"{shell}({code!r}).raise_error()", folder, *tried)


def as_main(code, folder, *tried):
    command = [sys.executable, "-c", code, *tried]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def notebooks_first_day(tmp_path_factory):
    in_a_kernel(NOTEBOOK, home := tmp_path_factory.mktemp("notebook"), "3").check_returncode()
    return home


@pytest.fixture
def from_notebook(notebooks_first_day, tmp_path):
    return shutil.copytree(notebooks_first_day, tmp_path / "again")


def test_a_notebooks_function_resumes_however_full_its_caches_are(from_notebook):
    before = experiments.load(from_notebook / "out")
    assert in_a_kernel(NOTEBOOK, from_notebook, "3").stderr == ""
    assert in_a_kernel(NOTEBOOK, from_notebook, "3", "4").stderr.endswith("came out the same.\n")
    assert experiments.load(from_notebook / "out").equals(before)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("+ rare", "- rare", ": the code of mine changed."),
        ("Settings(2", "Settings(3", "each run is made again"),
        ("LEFT = 1", "LEFT = 2", "each run is made again"),
        ("99: 1", "99: 1, 98: 1", "each run is made again"),
        ("99: 1", "0: 1", "it gives other results now"),
    ],
)
def test_an_edit_in_a_notebook_is_noticed(from_notebook, old, new, words):
    assert words in in_a_kernel(NOTEBOOK.replace(old, new), from_notebook, "3").stderr


def test_a_function_with_no_source_has_every_row_checked(tmp_path):
    hidden = "exec({!r})".format
    assert as_main(hidden(NOTEBOOK), tmp_path).stderr == ""
    assert as_main(hidden(NOTEBOOK), tmp_path).stderr.endswith("came out the same.\n")
    edited = NOTEBOOK.replace("+ rare", "* (board[0] != 1)")
    assert "it gives other results now" in as_main(hidden(edited), tmp_path).stderr


def test_numbers_may_come_from_numpy_and_pandas(tmp_path):
    boards = {"set": "korf100", "numbers": pd.Series([55, 12])}
    spec = {"boards": boards, "searches": BFS, "budget": {"max_nodes": np.int64(9)}}
    assert list(experiments.run(spec, tmp_path, jobs=1).name) == ["55", "12"]


def test_rows_of_a_search_that_a_release_has_changed_are_made_again(tmp_path, capsys):
    spec = SMALL | {"searches": [BFS, {"algorithm": "dfs"}]}
    first = experiments.run(spec, tmp_path, jobs=1)
    manifest = json.loads((tmp_path / "manifest.json").read_text("utf-8"))
    manifest["searches"][1]["edition"] -= 1
    (tmp_path / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    again = experiments.run(spec, tmp_path, jobs=1)
    assert "dfs is run afresh" in capsys.readouterr().err
    assert list(pd.read_csv(tmp_path / "set-aside-1.csv").algorithm) == ["dfs"] * 4
    is_bfs = first.algorithm == "bfs"
    assert list(again.seconds[is_bfs]) == list(first.seconds[is_bfs]) and len(again) == 8


def test_ties_and_reopening_are_options_of_an_experiment():
    beside_astar = ASTAR | {"algorithm": ["astar", "greedy"], "ties": "newest"}
    searches = [BFS | {"ties": "alphabetical"}, ASTAR | {"reopen": False}, beside_astar]
    runs = experiments.run(SMALL | {"searches": searches}, jobs=1)
    assert list(runs.options[:4]) == ["ties=alphabetical", "reopen=false", "ties=newest", ""]
    with pytest.raises(SpecError, match="alphabetical"):
        experiments.run(SMALL | {"searches": [BFS | {"ties": "newest"}]})
