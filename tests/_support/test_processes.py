"""Users' functions reach the process that checks them, and those that run an experiment."""

import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from fifteen import additive_patterns, exercises
from fifteen._support.processes import PACKAGE_HOME

#: It runs as `__main__`, as a notebook does.
SCRIPT = """
import functools, itertools, multiprocessing, warnings
from fifteen import Board, additive_patterns, admissible, exercises, experiments, manhattan

warnings.simplefilter("error")
counter = itertools.count(5, 2)
next(counter)

def counting(board, goal):
    assert next(counter) >= 7 and next(counter) % 2
    return manhattan(board, goal)

def closure():
    @functools.lru_cache(maxsize=None)
    def inner(board, goal):
        return manhattan(board, goal)
    return lambda board, goal: inner(board, goal)

@admissible
@functools.cache
def cached(board, goal, again=True):
    return cached(board, goal, False) if again else manhattan(board, goal)

def mark(_):
    return exercises.check("distinct", lambda boards: len(set(boards))).status

if __name__ == "__main__":
    own = [counting, closure(), cached]
    mine = exercises.for_function(lambda *pair: manhattan(*pair), [(Board([1, 2, 0, 3]),) * 2])
    print(*(mine.check(h).status for h in own))
    searches = {"algorithm": "astar", "heuristic": [*own, additive_patterns([1, 2], [3, 4, 5])]}
    runs = experiments.run({"boards": {"list": ["4 1 3/2 0 5"]}, "searches": searches}, jobs=1)
    print(runs.length.nunique(), *runs.optimal)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*pool.map(mark, [0]))
        pool.close()
        pool.join()  # or `with` may kill the process while it is giving back its semaphores
"""


def test_closures_caches_counters_and_patterns(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=200
    )
    expected = ["right right right", "1 False False True True", "right"]
    assert (done.stdout.splitlines(), done.stderr) == (expected, "")


def test_our_own_patterns_are_a_better_heuristic():
    assert exercises.check("better_heuristic", additive_patterns([1, 2, 3, 4], [5, 6, 7, 8])).passed


def test_a_learners_file_does_not_hide_the_standard_library(tmp_path, monkeypatch):
    (tmp_path / "queue.py").write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert exercises.check("distinct", lambda boards: len(set(boards))).passed


def test_what_cannot_be_sent_is_named():
    stream = (n for n in range(3))
    verdict = exercises.check("manhattan", lambda board, goal: next(stream))
    assert "cannot be sent" in verdict.message and "generator" in verdict.message


def test_a_clone_that_is_only_on_the_path_as_in_colab(tmp_path):
    """A bare Python is given our libraries, but does not see the editable installation."""
    (tmp_path / "own.py").write_text("def count(boards): return len(set(boards))", encoding="utf-8")
    script = f"""
import multiprocessing, os
os.chdir({str(PACKAGE_HOME)!r})
from fifteen import exercises
os.chdir({str(tmp_path)!r})
import own
print(exercises.check("distinct", own.count).status)
"""
    bare = tmp_path / "bare"
    venv.create(bare, symlinks=os.name == "posix")
    python = next(bare.glob("*/python.exe" if os.name == "nt" else "bin/python"))
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    done = subprocess.run([python, "-c", script], cwd=bare, env=environment, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"right", b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on open files")
@pytest.mark.parametrize("hard", ["hard", "256"])
def test_more_workers_than_the_limit_on_open_files_has_room_for(hard):
    script = f"""
import os, resource
hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
from fifteen.experiments.workers import local_lanes
with local_lanes(40) as lanes:
    print(len({{job.result() for job in [lane.submit(os.getpid) for lane in lanes]}}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("40" if hard == "hard" else "5", "")
