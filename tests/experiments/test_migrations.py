"""Folders that earlier releases wrote open whole, and resume."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from fifteen import experiments
from fifteen.errors import FolderError
from fifteen.exercises.solutions import my_astar

ASTAR = {"algorithm": "astar", "heuristic": "manhattan"}


def old_folder(version, tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / f"format_{version}", tmp_path / "old")


def as_written(file):
    return pd.read_csv(file, dtype=str, keep_default_na=False)


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != ".lock"}


def counts(runs):
    return runs.drop(columns=["seconds", "reopened"])


@pytest.mark.parametrize(("version", "stored"), [(1, 10), (2, 18)])
def test_opening_gives_todays_columns_and_writes_nothing(tmp_path, version, stored):
    before = snapshot(folder := old_folder(version, tmp_path))
    runs = experiments.load(folder)
    assert snapshot(folder) == before and (len(runs), runs.attrs["format_version"]) == (stored, 3)
    assert runs.cost.equals(runs.length.astype(float))
    assert list(runs.reopened.isna()) == list(runs.reparented > 0)
    assert runs.dtypes.equals(experiments.recorded("maps").dtypes)


def test_a_folder_of_format_1_resumes(tmp_path):
    stored = experiments.load(folder := old_folder(1, tmp_path))
    assert stored.name.iloc[0] == "=1+1" and list(stored.weight[:2].fillna(0)) == [0, 1.5]
    assert set(stored.status) == {"solved", "limit", "unsolvable"}
    resumed = experiments.run(folder / "experiment.toml", folder, jobs=1)
    assert len(resumed) == 12 and resumed[:10].equals(stored)
    assert json.loads((folder / "manifest.json").read_bytes())["format_version"] == 3


def test_a_folder_of_format_1_can_be_extended(tmp_path):
    folder = old_folder(1, tmp_path)
    stored, spec = experiments.load(folder), experiments.specification(folder / "experiment.toml")
    assert set(stored.ran_in) == {"python"} and "pooled" in experiments.report(stored).notes
    spec |= {"searches": [ASTAR, *spec["searches"]], "budget": {"max_nodes": 5000}}
    after = experiments.run(spec, folder, jobs=1)
    assert counts(after).equals(counts(experiments.run(spec, jobs=1)))
    assert set(stored[stored.status == "solved"].seconds) <= set(after.seconds)


def test_a_folder_of_format_2_resumes_and_its_repeated_scrambles_are_set_aside(tmp_path, capsys):
    folder = old_folder(2, tmp_path)
    before, spec = as_written(folder / "runs.csv"), folder / "experiment.toml"
    assert list(experiments.load(folder).scramble) == [2] * 10 + [14] * 8
    after = experiments.run(spec, folder, jobs=1)
    assert "All came out the same" in capsys.readouterr().err
    assert counts(after).equals(counts(experiments.run(spec, jobs=1)))
    aside = as_written(folder / "set-aside-1.csv")
    assert aside[before.columns].equals(before[4:10].reset_index(drop=True))
    kept = ["board", "search", "generated", "seconds"]
    assert len(before.drop(range(4, 10))[kept].merge(as_written(folder / "runs.csv"))) == 12
    assert experiments.run(spec, folder).equals(after) and not capsys.readouterr().err


def test_a_function_that_changed_since_format_2_is_refused_untouched(tmp_path):
    file = (folder := old_folder(2, tmp_path)) / "mine.py"
    # It differs on one board, which is no start, and which only the longest run meets.
    longest = experiments.load(folder).nlargest(1, "generated").iloc[0]
    rare = f"Board.parse({longest.board!r}).successors()[0][1]"
    file.write_text(
        f"from fifteen import Board\nRARE = {rare}\n"
        + file.read_text("utf-8").replace("return ", "return 30 * (board == RARE) + "),
        "utf-8",
    )
    before = snapshot(folder)
    with pytest.raises(FolderError, match="another version of mine:wrong_columns"):
        experiments.run(folder / "experiment.toml", folder, jobs=1)
    assert snapshot(folder) == before


@pytest.mark.parametrize("version", [1, 2])
def test_a_users_column_with_one_of_the_new_titles_is_kept(tmp_path, version):
    file = old_folder(version, tmp_path) / "runs.csv"
    as_written(file).assign(cost="dear", weight="heavy").to_csv(file, index=False)
    runs = experiments.run(file.with_name("experiment.toml"), file.parent, jobs=1)
    assert list(runs.loc[0, ["my_cost", "my_weight", "cost"]]) == ["dear", "heavy", runs.length[0]]


@pytest.mark.parametrize("version", [1, 2])
def test_a_crash_between_the_rows_and_the_manifest_loses_nothing(tmp_path, version):
    manifest = (folder := old_folder(version, tmp_path)) / "manifest.json"
    old = manifest.read_bytes()
    runs = experiments.run(folder / "experiment.toml", folder, jobs=1)
    manifest.write_bytes(old)
    assert experiments.load(folder).equals(runs)


def test_rows_of_the_released_dfs_are_made_again(tmp_path, capsys):
    folder = old_folder(1, tmp_path)
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes().replace(b"bfs", b"dfs").replace(b"BFS", b"DFS"))
    experiments.run(folder / "experiment.toml", folder, jobs=1)
    assert "dfs is run afresh" in capsys.readouterr().err
    assert list(as_written(folder / "set-aside-1.csv").algorithm) == ["dfs"] * 5


def test_counts_that_cannot_be_seen_in_a_users_search_are_empty_and_not_zero(tmp_path):
    unseen = ["reparented", "reopened", "peak_frontier"]
    boards = {"list": ["1 2 3/7 0 8/5 6 4"]}
    runs = experiments.run({"boards": boards, "searches": [ASTAR, ASTAR | {"algorithm": my_astar}]})
    assert runs[unseen].isna().to_numpy().tolist() == [[False] * 3, [True] * 3]
    assert runs.reparented.mean() == 1
    assert experiments.summary(runs).share_reparenting.isna().tolist() == [False, True]

    folder = old_folder(2, tmp_path)
    cells = as_written(folder / "runs.csv")
    is_mine = cells.heuristic == "manhattan"
    cells.loc[is_mine, ["algorithm", "options"]] = "mine:search", ""
    cells.to_csv(folder / "runs.csv", index=False)
    old = experiments.load(folder)
    assert list(old.peak_frontier.isna()) == list(old.reparented.isna()) == list(is_mine)
