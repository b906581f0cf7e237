"""Experiments on maps, graphs and a user's own problems."""

import runpy
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import networkx as nx
import pandas as pd
import pytest

from fifteen import GraphProblem, Puzzle, astar, experiments, grids, uniform_cost
from fifteen.cli import main
from fifteen.errors import FolderError, OptionError, RunError, SpecError
from fifteen.experiments.plan import Plan
from fifteen.experiments.spec import SHIPPED_FOLDER
from fifteen.grids import Grid, read_scenarios

ROOT = Path(__file__).parents[2]
DIJKSTRA = {"algorithm": "uniform-cost"}
TOML = """
[problems]
scenarios = "rooms.map.scen"
buckets = {}

[[searches]]
algorithm = "astar"
heuristic = "octile"
weight = [1, 2]
"""


def counts(runs):
    return runs.drop(columns="seconds")


def on(problems, *searches):
    return {"problems": problems, "searches": list(searches) or DIJKSTRA}


def jugs(small, large, pour=1):
    def successors(state):
        a, b = state
        room = min(a, large - b)
        return [("fill", (small, b), 1), ("pour", (a - room, b + room), pour), ("tip", (a, 0), 1)]

    return SimpleNamespace(start=(0, 0), is_goal=lambda s: s[1] == 1, successors=successors)


def test_scenarios_beside_a_toml_file_run_resume_and_extend(tmp_path, capsys):
    for file in SHIPPED_FOLDER.glob("rooms.*"):
        shutil.copy(file, tmp_path)
    spec, out = tmp_path / "mine.toml", tmp_path / "out"
    spec.write_text(TOML.format([4]), "utf-8")
    first = experiments.run(spec, out, jobs=2)
    spec.write_text(TOML.format([2, 4]), "utf-8")
    assert main(["experiment", str(spec), "--out", str(out), "--by", "bucket"]) == 0
    assert "the same 10 problems" in capsys.readouterr().out
    runs = experiments.load(out)
    assert list(runs.seconds[10:]) == list(first.seconds)
    assert counts(runs).equals(counts(experiments.run(experiments.specification(spec), jobs=1)))
    for scenario, row in zip(
        read_scenarios(tmp_path / "rooms.map.scen"), runs[1::2].itertuples(), strict=False
    ):
        result = astar(scenario.grid, weight=2)
        assert (row.cost, row.reopened, row.bucket) == (result.cost, result.reopened, scenario[2])

    rows = (tmp_path / "rooms.map").read_text("utf-8")
    (tmp_path / "rooms.map").write_text(rows.replace("@", ".", 1), "utf-8")
    with pytest.raises(FolderError, match="differs in its problems"):
        experiments.run(spec, out)


def test_the_shipped_maps_are_the_generators_and_astar_finds_networkxs_costs():
    for name, lines in runpy.run_path(str(ROOT / "benchmarks/make_maps.py"))["files"]().items():
        assert (SHIPPED_FOLDER / name).read_text("utf-8").splitlines() == lines
    proven = experiments.recorded("maps").query("optimal")
    assert len(proven) == 180 and (proven.cost - proven.optimal_cost).abs().max() < 1e-7
    assert Plan(experiments.specification("maps")).fingerprint() == Plan("maps").fingerprint()


def test_any_list_of_problems_gives_the_rows_of_its_searches():
    network = nx.gnm_random_graph(12, 30, seed=1)
    problems = [
        Grid.parse("S5G\n..."),
        GraphProblem(network, 0, {5, 7}),
        GraphProblem({"-a": {"b": 0.5}, "c": {}}, "-a", "c"),
        jugs(3, 5),
        Puzzle("1 2 3/0 4 5"),
    ]
    runs = experiments.run(on(problems, DIJKSTRA, {"algorithm": "bfs"}), jobs=2)
    for problem, row in zip(problems, runs[::2].itertuples(), strict=True):
        result = uniform_cost(problem)
        assert (row.status, row.generated) == (result.status, result.generated)
        assert row.cost == result.cost or result.cost is None
    assert list(runs.board[::2]) == ["(0, 0)", "0", "-a", "(0, 0)", "1 2 3/0 4 5"]
    bfs = experiments.summary(runs).loc["BFS"]
    assert (bfs.compared, bfs.unsolvable, bfs.cost_over_optimal_max) == (4, 1, 6 / 4)
    assert (
        "Over the same 4 problems. Unsolvable problems left out: 1" in experiments.chart(runs).alt
    )


def test_problems_with_the_same_ends_are_paired_by_what_they_are():
    fields = [Grid.parse(text) for text in ("S.G\n...", "S#G\n...", "S9G\n.2.")]
    one = experiments.run(on(dict(zip("abc", fields, strict=True))), jobs=1)
    for field in fields:
        astar(field)  # which fills its caches
    greedy = {"algorithm": "greedy", "heuristic": grids.manhattan}
    other = experiments.run(on(fields[:0:-1], greedy), jobs=1)
    row = experiments.summary(pd.concat([one, other])).loc["greedy with manhattan"]
    assert list(one.name) == ["a", "b", "c"] and row.boards == 2
    assert row.cost_over_optimal == pytest.approx((4 / 4 + 10 / 5) / 2)


def test_a_problem_is_known_by_its_code_and_its_values():
    @dataclass
    class Count:
        goal: int
        start: int = 0

        def successors(self, n):
            return [("+", n + 1, 1)]

    class Leap(Count):
        def successors(self, n):
            return [("+", n + 2, 1)]

    def keys():
        network = nx.path_graph(4)
        problems = [jugs(3, 5), jugs(3, 7), jugs(3, 5, 2), Count(4), Count(6), Leap(4)]
        problems += [GraphProblem(network, 0, 3), GraphProblem(network, 0, 3, lambda a, b, e: 2)]
        return [case.key for case in Plan(on(problems)).cases]

    first = keys()
    assert len(set(first)) == 8 and first == keys()


SCRIPT = """
from types import SimpleNamespace
from fifteen import experiments

def successors(letters):
    return [(letter, letters - {letter}, 1) for letter in sorted(letters)]

starts = map(frozenset, ["stream", "brook"])
problems = [SimpleNamespace(start=s, goal=frozenset(), successors=successors) for s in starts]
experiments.run({"problems": problems, "searches": {"algorithm": "uniform-cost"}}, "out", jobs=1)
"""


@pytest.mark.parametrize(
    ("has_source", "words"), [(True, "differs in its problems"), (False, "other results now")]
)
def test_own_problems_resume_in_another_process_until_they_change(tmp_path, has_source, words):
    def run(code):
        (tmp_path / "study.py").write_text(code if has_source else f"exec({code!r})", "utf-8")
        command = [sys.executable, "study.py"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    run(SCRIPT).check_returncode()
    first = experiments.load(tmp_path / "out")
    run(SCRIPT.replace('"brook"', '"brook", "rill"')).check_returncode()
    assert experiments.load(tmp_path / "out")[:2].equals(first)
    assert words in run(SCRIPT.replace("}, 1)", "}, 2)").replace('k"', 'k", "rill"')).stderr


def test_a_table_of_estimates_and_a_failing_problem(tmp_path):
    trip = GraphProblem({(0, 0): {(0, 1): 2}}, (0, 0), (0, 1))
    table = {"algorithm": "astar", "heuristic": {(0, 0): 1.5, (0, 1): 0}}
    assert list(experiments.run(on([trip], table), tmp_path, jobs=1).h_start) == [1.5]
    broken = SimpleNamespace(start="here", goal="there", successors=lambda state: 1 / 0)
    with pytest.raises(RunError, match=r"on problem 2 \(here\) failed: ZeroDivisionError"):
        experiments.run(on([trip, broken]), jobs=1)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (on([]), "a list of problems"),
        (on(["1 2/0 3"]), "a list of problems"),
        (on("arena.map.scen"), "a table with scenarios ="),
        (on({"scenario": "x"}), "Did you mean scenarios"),
        (on({"scenarios": "nowhere.scen"}), "problems: cannot read nowhere.scen"),
        (on({"scenarios": str(SHIPPED_FOLDER / "rooms.map.scen"), "buckets": 3}), "in bucket 3"),
        (on([Grid.parse("SG")], {"algorithm": "astar", "heuristic": "misplaced"}), "'octile'"),
        (
            on([Grid.parse("SG")], {"algorithm": "ida", "heuristic": "octile", "prune": True}),
            "prune",
        ),
        (on([SimpleNamespace(start=0, goal=(n for n in ()), successors=len)]), "cannot be sent"),
        ({"searches": DIJKSTRA}, r"needs \[boards\] or \[problems\]"),
    ],
)
def test_a_mistake_is_named(spec, words):
    with pytest.raises(SpecError, match=words):
        Plan(spec)


@pytest.mark.slow
def test_a_cluster_gives_the_same_rows(tmp_path):
    cluster = """
from types import SimpleNamespace
from distributed import LocalCluster
from fifteen import experiments
if __name__ == "__main__":
    spec = experiments.specification("maps")
    spec["problems"] = [table | {"count": 3} for table in spec["problems"]]
    own = SimpleNamespace(start=(0, 0), goal=(0, 5), successors=lambda s: [("+", (0, s[1] + 1), 2)])
    spec["problems"].append({"list": [own]})
    spec["searches"] = {"algorithm": ["bfs", "uniform-cost"]}
    experiments.run(spec, "here")
    with LocalCluster(None, 2, 1, host="127.0.0.1", dashboard_address=None) as c:
        experiments.run(spec, "there", scheduler=c.scheduler_address)
"""
    (tmp_path / "cluster.py").write_text(cluster, encoding="utf-8")
    subprocess.run([sys.executable, "cluster.py"], cwd=tmp_path, check=True, timeout=200)
    here, there = (counts(experiments.load(tmp_path / name)) for name in ("here", "there"))
    assert len(here) == 14 and here.equals(there)


def test_options_are_columns_with_their_defaults():
    runs = experiments.recorded("maps")
    assert list(runs.weight[:11].fillna(0)) == [1, 1.2, 1.2, 1.5, 1.5, 2, 2, 4, 4, 0, 0]
    assert list(runs.ties[8:11]) == ["low-h", "oldest", "oldest"]
    closed = runs.query("weight == 2 and reopen == False")
    assert len(closed) == 90 and not closed.reopened.any() and runs[runs.reopen].reopened.any()


@pytest.mark.parametrize("by", ["bucket", "weight", "length", ["board_set", "reopen"]], ids=str)
def test_a_summary_by_any_column_is_that_of_pandas(by):
    runs = experiments.recorded("maps").query("bucket < 6")
    base = runs[runs.search == "uniform cost"].set_index("name").generated
    runs = runs.assign(over=runs.cost / runs.optimal_cost, base=runs.name.map(base))
    table = experiments.summary(runs, "uniform cost", by=by).sort_index()
    groups = runs.groupby([*([by] if isinstance(by, str) else by), "search"], dropna=False)
    assert list(table.runs) == list(groups.size())
    assert list(table.cost_over_optimal) == pytest.approx(list(groups.over.mean()))
    assert list(table.ratio) == pytest.approx(list(groups.generated.sum() / groups.base.sum()))
    with pytest.raises(OptionError, match="not 'bukcet'"):
        experiments.summary(runs, by="bukcet")


def test_the_optimum_is_known_only_where_it_is_stated_or_proven():
    runs = experiments.recorded("weights")
    lengths = runs.pivot(index="name", columns="search", values="length").astype(float)
    over = lengths["greedy with manhattan"] / lengths["A* with manhattan"]
    greedy = experiments.summary(runs).iloc[-1]
    assert greedy.cost_over_optimal == pytest.approx(over.mean())
    assert (greedy.cost_over_optimal_max, greedy.optimum_known) == (over.max(), 500)
    unproven = experiments.summary(runs[~runs.optimal])
    assert not unproven.optimum_known.any() and unproven.cost_over_optimal.isna().all()
