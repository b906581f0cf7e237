import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path
from random import Random

import pandas as pd
import psutil
import pytest
from filelock import FileLock
from matplotlib.text import Text

from fifteen import Puzzle, admissible, astar, experiments, goal_board, manhattan
from fifteen._support.paths import DATA
from fifteen.errors import FolderError, RunError, SpecError
from fifteen.experiments.plan import Plan, perform
from fifteen.experiments.summaries import caveats

SPEC = {
    "seed": 3,
    "boards": {"shape": "2x3", "count": 12},
    "searches": [
        {"algorithm": "bfs"},
        {"algorithm": "astar", "heuristic": "manhattan", "weight": [1, 2]},
    ],
}
SLOW = """
[boards]
shape = "2x3"
count = 60
[[searches]]
algorithm = "greedy"
heuristic = "own:slow"
"""
OWN = """
import time
def slow(board, goal):
    time.sleep(0.03 * (board == goal))
    return sum(a != b for a, b in zip(board, goal) if a)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and file size limits")


def counts(runs):
    return runs.drop(columns="seconds")


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def with_heuristic(h):
    return SPEC | {"searches": {"algorithm": "astar", "heuristic": h}}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    experiments.run(SPEC, folder, jobs=1)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def test_rows_are_those_of_the_searches_for_any_number_of_jobs(finished):
    runs = experiments.load(finished)
    assert counts(experiments.run(SPEC, jobs=2)).equals(counts(runs))
    for row in runs.query("options == 'weight=2'").itertuples():
        result = astar(Puzzle(row.board, row.goal), manhattan, weight=2)
        assert (row.length, row.expanded, row.peak_frontier) == (
            result.length,
            result.expanded,
            result.peak_frontier,
        )
    assert {"summary.csv", "chart-nodes.png", "chart-nodes.svg"} <= snapshot(finished).keys()
    assert (runs.attrs["format_version"], runs.attrs["seed"]) == (3, 3)


def test_a_chart_speaks_only_of_the_boards_that_it_shows():
    @admissible
    def cheat(board, goal):
        # It steers the search round a few boards, so no run gets to see that it is too high.
        return manhattan(board, goal) + 100 * (hash(board) % 15 == 0 and board != goal)

    boards = [{"shape": "3x3", "distances": [8, 20], "count": 5}, {"shape": "2x3", "count": 3}]
    searches = {
        "algorithm": ["greedy", "astar"],
        "heuristic": ["linear_conflict", cheat],
        "weight": 1,
    }
    runs = experiments.run({"boards": boards, "searches": searches}, jobs=1)
    assert runs.search.nunique() == 4
    assert "3x3 and 2x3, pooled over 2 goals" in caveats(runs)
    picture = experiments.chart(runs)
    words = " ".join(" ".join(text.get_text() for text in picture.findobj(Text)).split())
    assert picture.alt.startswith("At distance 20,")
    assert "10 boards of 3x3 (goal: blank-last)" in words and "left out: 3" in words
    assert "A* with cheat calls them optimal" in words


def test_a_heuristic_that_cannot_fit_is_refused_before_a_folder_is_made(tmp_path):
    spec = {"boards": {"shape": "3x3"}, "searches": {"algorithm": "ida", "heuristic": "6-6-3"}}
    with pytest.raises(SpecError, match="needs 4x4"):
        experiments.run(spec, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_edited_module_is_read_afresh_and_its_old_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    searches = {"algorithm": "astar", "heuristic": "edited:h"}
    spec = {
        "boards": {"shape": "3x3", "count": 2},
        "searches": searches,
        "budget": {"max_nodes": 9},
    }
    for value in 0, 1:
        (tmp_path / "edited.py").write_text(f"def h(board, goal): return {value}", encoding="utf-8")
        runs = experiments.run(spec, f"out{value}", jobs=1)
        assert set(zip(runs.status, runs.h_start, strict=True)) == {("limit", value)}
    with pytest.raises(FolderError, match="another version"):
        experiments.run(spec, "out0", jobs=1)


@pytest.mark.slow
def test_a_real_scheduler_and_two_workers_give_the_same_rows(finished, tmp_path):
    cluster = f"""
from distributed import LocalCluster
from fifteen import experiments
if __name__ == "__main__":
    with LocalCluster(None, 2, 1, host="127.0.0.1", dashboard_address=None) as c:
        experiments.run({SPEC!r}, "out", scheduler=c.scheduler_address)
"""
    (tmp_path / "cluster.py").write_text(cluster, encoding="utf-8")
    subprocess.run([sys.executable, "cluster.py"], cwd=tmp_path, check=True, timeout=200)
    assert counts(experiments.load(tmp_path / "out")).equals(counts(experiments.load(finished)))


@pytest.mark.parametrize("kept", [0, 20, 1500])
def test_a_file_cut_anywhere_resumes(finished, folder, kept):
    file = folder / "runs.csv"
    file.write_bytes(file.read_bytes()[:kept])
    before = experiments.load(folder)
    after = experiments.run(SPEC, folder, jobs=1)
    assert counts(after).equals(counts(experiments.load(finished)))
    assert list(after.seconds[: len(before)]) == list(before.seconds), "finished rows ran again"


def resaved(file, drop=0, end="\r\n", **dialect):
    """Save the rows as a spreadsheet would, with a column of notes in front and an empty row."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        titles, *rows = csv.reader(stream)
    rows = [["ok, é\nagain", *row] for row in rows[: len(rows) - drop]][::-1]
    if dialect.get("delimiter") == ";":
        rows = [[c.replace(".", ",").replace("True", "TRUE") for c in row] for row in rows]
    csv.writer(text := StringIO(), **dialect).writerows([["note", *titles], [""] * 20, *rows])
    file.write_bytes((text.getvalue().rstrip() + end).encode())


@pytest.mark.parametrize(
    "saving",
    [{"delimiter": ";"}, {"quoting": csv.QUOTE_ALL}, {"end": ""}, {"end": "\r\n,,,,\r\n\r\n"}],
    ids=str,
)
def test_rows_that_went_through_a_spreadsheet_load_and_resume(finished, folder, saving):
    whole = experiments.load(finished)
    resaved(folder / "runs.csv", drop=2, **saving)
    assert experiments.load(folder).drop(columns="note").equals(whole[:-2])
    resumed = experiments.run(SPEC, folder, jobs=1)
    assert list(resumed.note) == ["ok, é\nagain"] * (len(whole) - 2) + ["", ""]
    assert counts(resumed.drop(columns="note")).equals(counts(whole))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (",True,", ",WAHR,", "on line 2, optimal is 'WAHR', not True or False"),
        ("\n1,", "\n1.2E+10,", "on line 3, run is '1.2E.10', not a whole number"),
        ("\n1,", "\n0,", "line 3 lists run 0 a second time"),
        (",solved,", ",Solved.,", "on line 2, status is 'Solved.'"),
        ("\n1,", "\n１,", "on line 3, run is '１'"),
        (",status,", ",outcome,", "must have the column 'status'"),
        (",BFS,bfs,,,", ",", "line 2 has 29 cells"),
    ],
)
def test_damaged_rows_are_refused_for_their_true_cause(folder, old, new, words):
    file = folder / "runs.csv"
    file.write_bytes(damaged := file.read_bytes().replace(old.encode(), new.encode(), 1))
    with pytest.raises(FolderError, match=words):
        experiments.run(SPEC, folder, jobs=1)
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("source", ["version 1", "version 3"])
@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("seconds", "inf", "on line 3, seconds is 'inf', not a finite number"),
        ("seconds", "", "on line 3, seconds is '', not a finite number"),
        ("seconds", "-1", "on line 3, seconds is '-1', not a finite number"),
        ("search", "A*\xa0with manhattan", r"more labels than searches: 'A\*\\xa0with.* \(run 1\)"),
    ],
)
def test_an_edited_cell_does_not_change_the_figures_in_silence(folder, source, column, cell, words):
    if source == "version 1":
        shutil.copytree(Path(__file__).parents[1] / "format_1", folder, dirs_exist_ok=True)
    table = pd.read_csv(folder / "runs.csv", dtype=str, keep_default_na=False)
    table.loc[1, column] = cell
    table.to_csv(folder / "runs.csv", index=False)
    with pytest.raises(FolderError, match=words):
        experiments.load(folder)


def test_a_solved_run_needs_its_cost(folder):
    table = pd.read_csv(folder / "runs.csv", dtype=str, keep_default_na=False)
    table.assign(cost="").to_csv(folder / "runs.csv", index=False)
    with pytest.raises(FolderError, match="on line 2, the run is solved, but its cost"):
        experiments.load(folder)


def test_a_label_may_be_edited_in_all_its_rows(folder):
    file = folder / "runs.csv"
    file.write_bytes(file.read_bytes().replace(b",BFS,", b",blind,"))
    assert experiments.summary(experiments.load(folder)).index[0] == "blind"


def test_columns_may_be_moved_and_capitalised(finished, folder):
    table = pd.read_csv(folder / "runs.csv", dtype=str, keep_default_na=False)
    table.iloc[:, ::-1].rename(columns=str.title).to_csv(folder / "runs.csv", index=False)
    assert experiments.load(folder).equals(experiments.load(finished))


def test_a_row_that_was_cut_off_is_not_dropped_in_silence(folder, capsys):
    (folder / "runs.csv").write_bytes((folder / "runs.csv").read_bytes()[:-30])
    assert len(experiments.load(folder)) == 35 and "not complete" in capsys.readouterr().err


def test_a_file_of_boards_keeps_its_goal_and_its_stored_names(tmp_path):
    (file := tmp_path / "boards.txt").write_text("Puzzle\n1 2/0 3\ngoal: blank-first", "utf-8")
    spec = SPEC | {"boards": {"file": str(file)}}
    with pytest.raises(SpecError, match="the file gives the goal 0 1/2 3"):
        Plan(SPEC | {"boards": {"file": str(file), "goal": "snail"}})
    experiments.run(spec, out := tmp_path / "out", jobs=1)
    lines = (out / "runs.csv").read_bytes().splitlines(keepends=True)
    (out / "runs.csv").write_bytes(b"".join(lines[:-1]))
    file.write_text("Puzzle #1\n1 2/0 3\ngoal: blank-first", "utf-8")
    assert list(experiments.run(spec, out, jobs=1).name) == ["Puzzle"] * 3
    file.write_text("Puzzle\n0 2/1 3\ngoal: blank-first", "utf-8")
    with pytest.raises(FolderError, match="differs in its boards"):
        experiments.run(spec, out, jobs=1)


@posix_only
@pytest.mark.slow
def test_ctrl_c_then_kill_then_a_full_disk_lose_nothing(tmp_path):
    import resource

    (tmp_path / "slow.toml").write_text(SLOW, encoding="utf-8")
    (tmp_path / "own.py").write_text(OWN, encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "fifteen",
        "experiment",
        "slow.toml",
        "--out",
        "out",
        "--jobs",
        "1",
    ]
    file, kept = tmp_path / "out" / "runs.csv", b""
    for stop in signal.SIGINT, signal.SIGKILL:
        process = subprocess.Popen(
            command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
        )
        while not file.exists() or file.stat().st_size < len(kept) + 400:
            assert process.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert b"Traceback" not in process.communicate(timeout=60)[1] and process.returncode
        assert all(w.status() == "zombie" for w in psutil.wait_procs(workers, timeout=3)[1])
        assert file.read_bytes().startswith(kept)
        kept = file.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(kept) + 333,) * 2)

    full = subprocess.run(command, cwd=tmp_path, capture_output=True, preexec_fn=fill_disk)
    assert full.returncode == 1 and b"resumes" in full.stderr and file.read_bytes().endswith(b"\n")
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert file.read_bytes().startswith(kept)
    assert list(experiments.load(file.parent).run) == list(range(60))


def test_folders_that_are_not_ours_are_refused_untouched(folder):
    before = snapshot(folder)
    with pytest.raises(FolderError, match="differs in its boards"):
        experiments.run(SPEC | {"seed": 4}, folder)
    assert snapshot(folder) == before
    with FileLock(folder / ".lock"), pytest.raises(FolderError, match="another process"):
        experiments.run(SPEC, folder)
    manifest = json.loads(before["manifest.json"]) | {"format_version": 99}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(FolderError, match="upgrade"):
        experiments.run(SPEC, folder)
    (folder / "manifest.json").unlink()
    with pytest.raises(FolderError, match="no manifest"):
        experiments.run(SPEC, folder)
    assert snapshot(folder)["runs.csv"] == before["runs.csv"]


@pytest.mark.parametrize(
    ("fault", "words"), [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: os._exit(1), "worker died")]
)
def test_a_failure_names_its_board_and_a_mended_heuristic_resumes(tmp_path, fault, words):
    cases = Plan(SPEC).cases
    bad = cases[5].problem.start

    def own(board, goal):
        return fault() if board == bad else 2 * manhattan(board, goal)

    spec = with_heuristic(own) | {
        "boards": {"list": [goal := cases[0].problem.goal, goal.play("U"), bad]}
    }
    with pytest.raises(RunError, match=rf"board 3 \({bad}\).*{words}"):
        experiments.run(spec, tmp_path, jobs=1)
    assert len(experiments.load(tmp_path)) == 2

    def own(board, goal):
        return 0

    with pytest.raises(FolderError, match="another version of own"):
        experiments.run(spec | {"searches": with_heuristic(own)["searches"]}, tmp_path)

    def own(board, goal):
        return 2 * manhattan(board, goal)

    assert len(experiments.run(spec | {"searches": with_heuristic(own)["searches"]}, tmp_path)) == 3


def test_names_stay_text_and_budgets_are_counted_apart(tmp_path):
    names = ["=1+1", "'quoted", "NA", "007", 'a,"b"', "$x^$ Жук", "-2"]
    boards = ["1 2 3/4 0 5", "1 2 3/0 4 5", "4 5 0/1 2 3", "2 1 3/4 5 0", *["1 2 0/4 5 3"] * 3]
    spec = SPEC | {
        "boards": {"list": dict(zip(names, boards, strict=True))},
        "budget": {"max_nodes": 400},
    }
    runs = experiments.run(spec, tmp_path, jobs=1)
    assert list(runs.name.unique()) == names
    with (tmp_path / "runs.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.startswith(("=", "-")) for row in csv.reader(file) for cell in row)
    bfs = experiments.summary(runs).loc["BFS"]
    assert (bfs.limit, bfs.unsolvable, bfs.compared, bfs.length) == (1, 1, 5, 1.2)
    assert "BFS on 1" in experiments.chart(runs).alt


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"sead": 1}, "sead is not a key.*Did you mean seed"),
        ({"budget": {"max_nodes": -1}}, "budget.max_nodes is -1.*above 0"),
        ({"boards": {"shape": "3by3"}}, "boards: a shape is"),
        ({"boards": {"shape": "2x2", "distances": [9]}}, "0 to 6"),
        ({"boards": {"set": "korf100", "goal": "snail"}}, "boards.goal is not a key"),
        ({"boards": {"shape": "128x128", "count": 1_000_000}}, "over the limit of 25,000,000"),
        ({"boards": {"shape": "128x128", "count": 1500, "scrambles": range(20)}}, "30,000 boards"),
        ({"boards": [{"shape": "128x128", "count": 1500}] * 2}, r"boards\[2\].*over the limit"),
        ({"boards": [{"shape": "2x5", "count": 600_000}] * 2}, "or 1,000,000 boards"),
        ({"searches": {"algorithm": "astar", "heuristic": "octile"}}, "one of misplaced"),
        ({"boards": {"count": 3}}, "boards needs one of"),
        ({"searches": [{"algorithm": "a*"}]}, r"searches\[1\].algorithm.*astar"),
        ({"searches": {"algorithm": "astar"}}, "heuristic is missing"),
        ({"searches": {"algorithm": "bfs", "weight": 2}}, "weight is not a key"),
        ({"searches": {"algorithm": "ida", "heuristic": "no_such_module:h"}}, "No module named"),
    ],
)
def test_a_mistake_names_its_key(change, words):
    with pytest.raises(SpecError, match=words):
        Plan(SPEC | change)


def walks(board, moves, before=None):
    """Where every walk ends that never steps straight back."""
    if not moves:
        return {board}
    after = [child for _, child, _ in board.successors() if child != before]
    return set().union(*(walks(child, moves - 1, board) for child in after))


def drawn(**boards):
    return [case.problem.start for case in Plan(SPEC | {"boards": boards}).cases]


@pytest.mark.parametrize(("shape", "moves"), [((4, 4), 4), ((3, 3), 0), ((3, 3), 9), ((2, 2), 30)])
def test_scrambles_are_distinct_or_all_there_are(shape, moves):
    every, boards = walks(goal_board(shape), moves), drawn(shape=shape, scrambles=moves, count=500)
    assert len(boards) == len(every) and set(boards) == every
    fewer = max(1, len(every) - 1)
    assert drawn(shape=shape, scrambles=moves, count=fewer) == boards[:fewer]


def test_random_boards_are_distinct_and_a_listed_repeat_is_said():
    assert len(drawn(shape="2x2")) == len(set(drawn(shape="2x2"))) == 12
    assert len(set(drawn(shape="2x3", count=1000))) == 360
    twice = experiments.run(SPEC | {"boards": {"list": ["1 2/0 3", "1 2/0 3", "0 2/1 3"]}}, jobs=1)
    assert "3 boards of 2x2 (goal: blank-last), of which 2 are distinct" in caveats(twice)


def test_intervals_cover_the_mean_about_as_often_as_they_claim(finished):
    template, random, covered = experiments.load(finished).query("algorithm == 'bfs'"), Random(1), 0
    for _ in range(30):
        runs = pd.concat([template] * 5, ignore_index=True)
        runs["name"], runs["generated"] = (
            runs.index.astype(str),
            [random.randint(0, 100) for _ in range(60)],
        )
        row = experiments.summary(runs).iloc[0]
        covered += (
            row.generated_low < 50 < row.generated_high
            and row.generated_high - row.generated_low < 20
        )
    assert covered >= 25


@pytest.mark.parametrize("name", experiments.SHIPPED)
def test_a_sample_of_each_recorded_result_comes_out_the_same(name):
    runs, plan = experiments.recorded(name), Plan(name)
    assert len(runs) == len(plan) and runs.attrs["fingerprint"] == plan.fingerprint()
    cheap = runs[
        ~runs.heuristic.isin(["7-8", "6-6-6-6"])
        & (runs.generated < runs.algorithm.map({"ida": 3e7}).fillna(5e4))
    ]
    for row in cheap.sample(min(12, len(cheap)), random_state=1).to_dict("records"):
        fresh = perform(plan[row["run"]])
        assert all(
            fresh[key] == row[key]
            for key in (
                "board",
                "problem",
                "cost",
                "search",
                "length",
                "expanded",
                "generated",
                "reparented",
            )
        )


def test_the_recorded_4x4_results_match_the_published_ones():
    runs, korf = experiments.recorded("korf100"), pd.read_csv(DATA / "korf100.csv")
    assert list(runs.query("heuristic == 'manhattan'").generated) == list(korf.ida_generated)
    assert all(
        list(group.length) == list(korf.optimal_length) for _, group in runs.groupby("search")
    )
    assert list(experiments.recorded("antipodes").length) == [80] * 17
