import _thread
import csv
import errno
import os
import subprocess
import sys
import threading
from pathlib import Path
from random import Random

import numpy as np
import pytest
from oracles import solves

from fifteen import Board, OptionError, Puzzle, engine, ida_star, manhattan, scramble
from fifteen.datasets import antipodes, korf100
from fifteen.engine import store
from fifteen.engine.building import build_table
from fifteen.engine.indexing import cell_ranks, locate, table_size
from fifteen.heuristics.patterns import PatternDatabase
from fifteen.paths import DATA

with (DATA / "korf100.csv").open(encoding="utf-8") as file:
    PUBLISHED = {row["id"]: row for row in csv.DictReader(file)}
SOLVE = """from fifteen import datasets, engine
print(engine.ida_star(datasets.korf100()["9"], "5-5-5").length)"""


def outcome(result):
    return result.moves, result.expanded, result.generated, result.optimal


def random_goal(shape, blank):
    tiles = Random(blank).sample(range(1, shape[0] * shape[1]), shape[0] * shape[1] - 1)
    return Board([*tiles[:blank], 0, *tiles[blank:]], shape)


def test_korfs_counts_digit_for_digit_on_the_cheap_boards():
    cheap = {n: p for n, p in korf100().items() if int(PUBLISHED[n]["ida_generated"]) < 20_000_000}
    assert len(cheap) > 30
    for number, puzzle in cheap.items():
        assert engine.ida_star(puzzle, "manhattan").generated == int(
            PUBLISHED[number]["ida_generated"]
        )


@pytest.mark.parametrize(("name", "step"), [("6-6-3", 1), ("5-5-5", 5)])
def test_korfs_lengths(name, step):
    for number, puzzle in list(korf100().items())[::step]:
        result = engine.ida_star(puzzle, name)
        assert result.length == int(PUBLISHED[number]["optimal_length"]) and solves(
            puzzle, result.moves
        )


@pytest.mark.parametrize(
    "shape", [(2, 2), (2, 3), (3, 3), (8, 2), (3, 5), (4, 4), (3, 6), (5, 5), (10, 10)]
)
def test_manhattan_node_for_node(shape):
    for seed in range(12):
        goal = random_goal(shape, seed % (shape[0] * shape[1]))
        puzzle = Puzzle(scramble(shape, 2 * seed + seed % 2, goal=goal, seed=seed), goal)
        assert outcome(engine.ida_star(puzzle, manhattan)) == outcome(ida_star(puzzle, manhattan))


@pytest.mark.parametrize(("name", "reflect"), [("6-6-3", True), ("5-5-5", False)])
def test_patterns_node_for_node_wherever_the_goal_has_its_blank(name, reflect):
    for blank in range(16):
        goal = random_goal((4, 4), blank)
        puzzle = Puzzle(scramble((4, 4), 3 + 2 * blank, goal=goal, seed=blank), goal)
        result = engine.ida_star(puzzle, name, reflect=reflect)
        assert outcome(result) == outcome(ida_star(puzzle, engine.pattern_heuristic(name, reflect)))
        assert result.length == engine.ida_star(puzzle, "manhattan").length


@pytest.mark.parametrize(("homes", "blank"), [((1, 4, 5), 0), ((0, 2, 6), 5), ((13, 15), 1)])
def test_the_fast_build_makes_the_readable_table(homes, blank):
    goal, table = random_goal((4, 4), blank), np.empty(table_size(len(homes)), np.uint8)
    build_table(homes, blank, table, lambda done: None)
    expected = PatternDatabase(goal, [goal[home] for home in homes]).table
    assert len(expected) == len(table)
    rows = table.reshape(-1, int(cell_ranks()[0xFFFF << 16 - len(homes) & 0xFFFF]) + 1)
    for cells, moves in expected.items():
        occupied, order = locate(cells)
        assert rows[order, cell_ranks()[occupied]] == moves


@pytest.mark.parametrize("name", ["manhattan", "6-6-3"])
def test_budgets(name):
    for budget in 1, 7, 1000, 2_000_000:
        result = engine.ida_star(antipodes()["1"], name, max_nodes=budget)
        assert result.status == "limit" and budget - 4 <= result.generated <= budget
        assert 50 < result.lower_bound < 80 and "max_nodes" in result.reason
    assert "max_seconds" in engine.ida_star(antipodes()["1"], name, max_seconds=0.01).reason
    assert (
        engine.ida_star(Puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), name).status
        == "unsolvable"
    )


def test_an_interrupt_ends_a_search_that_would_take_days_and_the_engine_works_on():
    engine.prepare(antipodes()["1"], "manhattan")
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        engine.ida_star(antipodes()["1"], "manhattan", max_nodes=float("inf"))
    assert engine.ida_star(korf100()["12"], "manhattan").length == 45


def test_bad_requests():
    with pytest.raises(OptionError, match="4x4"):
        engine.ida_star(Puzzle("1 2/0 3"), "6-6-3")
    with pytest.raises(OptionError, match="5-5-5"):
        engine.ida_star(Puzzle("1 2/0 3"), "6-6")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FIFTEEN_CACHE", str(tmp_path))
    return tmp_path


def reload_tables():
    store._tables.cache_clear()
    return store.tables_for("5-5-5", 0).tobytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-1],
        lambda b: b[:1000],
        lambda b: b + b"x",
        lambda b: b[:9] + b"\xfe" + b[10:],
    ],
)
def test_a_damaged_table_is_rebuilt(cache, damage, capsys):
    good = reload_tables()
    store._tables.cache_clear()
    (file,) = cache.glob("*.table")
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert reload_tables() == good and file.read_bytes() == whole
    assert "damaged" in capsys.readouterr().err


def test_an_outdated_table_is_rebuilt(cache, monkeypatch, capsys):
    reload_tables()
    monkeypatch.setattr(store, "TABLE_FORMAT", 0)
    reload_tables()
    assert "out of date" in capsys.readouterr().err


def test_a_full_disk_leaves_no_draft_and_the_table_in_memory(cache, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "replace", full)
    assert reload_tables()
    assert "No space left" in capsys.readouterr().err and not [
        *cache.glob("*.draft"),
        *cache.glob("*.table"),
    ]


def test_a_cache_that_cannot_be_made(cache, monkeypatch, capsys):
    (cache / "file").touch()
    monkeypatch.setenv("FIFTEEN_CACHE", str(cache / "file" / "below"))
    assert reload_tables() and "kept in memory" in capsys.readouterr().err


def test_two_processes_at_once_and_a_third_that_loads_the_compiled_code(cache):
    pair = [subprocess.Popen([sys.executable, "-c", SOLVE], stdout=subprocess.PIPE) for _ in "ab"]
    assert [process.communicate()[0].strip() for process in pair] == [b"46", b"46"]
    hits = "; from fifteen.engine.batched import _search; print(len(_search.stats.cache_hits))"
    assert subprocess.check_output([sys.executable, "-c", SOLVE + hits]).split() == [b"46", b"1"]


def test_damaged_machine_code_is_compiled_again(tmp_path):
    code = "from fifteen import Puzzle, engine; print(engine.ida_star(Puzzle('1 2/0 3')).moves)"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for _ in range(2):
        for file in tmp_path.rglob("*.nb?"):
            file.write_bytes(b"")
        assert subprocess.check_output([sys.executable, "-c", code], env=env).strip() == b"R"
        sizes = [file.stat().st_size for file in tmp_path.rglob("*.nbi")]
        assert sizes and all(sizes)
