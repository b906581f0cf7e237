"""The engine with a user's own function."""

import json
import subprocess
import sys
from functools import cache

import own_heuristics as own
import psutil
import pytest

from fifteen import (
    HeuristicError,
    Puzzle,
    admissible,
    audit,
    engine,
    experiments,
    ida_star,
    manhattan,
    solve,
)
from fifteen.cli import main
from fifteen.datasets import antipodes, korf100
from fifteen.errors import SpecError

PUZZLE = Puzzle(own.START)
MINE = """from fifteen import admissible, manhattan

@admissible
def corners(board, goal):
    walled_in = all(board[cell] == goal[cell] != 0 for cell in (1, board.cols))
    return manhattan(board, goal) + 2 * (walled_in and board[0] != goal[0])

def broken(board, goal):
    return board[99]
"""


def everything(result):
    counts = result.expanded, result.generated, result.lower_bound
    return result.moves, result.optimal, result.reason, result.label, counts


def name_of(h):
    return getattr(h, "__name__", "partial")


def slow_but(functions, *quick):
    return [h if h in quick else pytest.param(h, marks=pytest.mark.slow) for h in functions]


@pytest.mark.parametrize("h", slow_but(own.COMPILED, own.plain_loop, own.corners), ids=name_of)
def test_it_generates_the_same_nodes_and_makes_the_same_claims(h, capsys):
    assert everything(engine.ida_star(PUZZLE, h)) == everything(ida_star(PUZZLE, h))
    assert "in Python" not in capsys.readouterr().err


@pytest.mark.slow
def test_other_shapes_and_goals_budgets_and_pruning():
    for puzzle in Puzzle("8 6 7/2 5 4/3 0 1"), Puzzle("5 1 2 7/0 4 3 6", "blank-first"):
        expected = ida_star(puzzle, own.plain_loop)
        assert everything(engine.ida_star(puzzle, own.plain_loop)) == everything(expected)
        assert engine.ida_star(puzzle, own.plain_loop, prune=True).moves == expected.moves
    limited = engine.ida_star(antipodes()["1"], own.plain_loop, max_nodes=5000)
    assert limited.status == "limit" and 4996 <= limited.generated <= 5000
    assert (
        "max_seconds" in engine.ida_star(antipodes()["1"], own.plain_loop, max_seconds=0.1).reason
    )
    assert "dead end" in engine.ida_star(PUZZLE, lambda board, goal: float("inf")).reason
    assert "far too high" in engine.ida_star(PUZZLE, lambda b, goal: 1e9 * (b[0] == 1)).reason


@pytest.mark.parametrize("h", slow_but(own.FAILING, own.beyond_the_board), ids=name_of)
def test_a_failure_on_one_board_is_an_error_that_names_the_board(h):
    with pytest.raises(HeuristicError, match=f"^On {own.RARE}, .*{own.FAILING[h]}"):
        engine.ida_star(PUZZLE, h)


@pytest.mark.parametrize("h", own.IN_PYTHON, ids=name_of)
def test_any_other_function_runs_in_python_and_one_line_says_why(h, capsys):
    assert everything(engine.ida_star(PUZZLE, h)) == everything(ida_star(PUZZLE, h))
    (line,) = capsys.readouterr().err.splitlines()
    place = h.__code__.co_firstlineno + 1 if hasattr(h, "__code__") else 0
    assert "runs in Python" in line and own.IN_PYTHON[h].format(place) in line and len(line) < 200


def test_a_function_in_python_can_be_pruned_weighted_and_limited():
    puzzle = Puzzle("8 6 7/2 5 4/3 0 1")
    for options in {"prune": True}, {"weight": 1.5}, {"max_nodes": 500}:
        mine, ours = (engine.ida_star(puzzle, h, **options) for h in (own.by_name, "manhattan"))
        assert mine.moves == ours.moves and abs(mine.generated - ours.generated) <= 4
    assert "max_seconds" in engine.ida_star(antipodes()["1"], own.by_name, max_seconds=0.1).reason


def test_a_number_past_64_bits_is_left_to_python(capsys):
    result = engine.ida_star(PUZZLE, own.overflows)
    assert everything(result) == everything(ida_star(PUZZLE, own.overflows))
    assert result.length == ida_star(PUZZLE, manhattan).length
    (line,) = capsys.readouterr().err.splitlines()
    assert "in Python from here on" in line


def test_no_machine_code_outlives_what_a_cached_helper_gave(capsys):
    settings = {"weight": 3}

    @cache
    def weight_for(goal):
        return settings["weight"]

    @admissible
    def h(board, goal):
        return weight_for(goal) * manhattan(board, goal)

    puzzle = Puzzle("8 6 7/2 5 4/3 0 1")
    assert engine.ida_star(puzzle, h).length > 31
    settings["weight"] = 1
    weight_for.cache_clear()
    result = engine.ida_star(puzzle, h)
    assert (result.length, result.optimal) == (31, True) and not capsys.readouterr().err


@pytest.mark.parametrize(
    ("h", "message"),
    [
        (lambda board: 0, "takes 1 positional argument"),
        (lambda board, goal: None, "returned None"),
        (lambda board, goal: board[0][0], r"not subscriptable\n.*board\[0\]\[0\]"),
    ],
)
def test_a_plain_bug_is_not_blamed_on_the_compiler(h, message):
    with pytest.raises(HeuristicError, match=message):
        engine.ida_star(PUZZLE, h)


def test_solve_goes_on_with_the_readable_search(capsys):
    own.SEEN.clear()
    result = solve(PUZZLE, "ida", own.counting)
    assert result.moves == ida_star(PUZZLE, manhattan).moves and len(own.SEEN) == result.generated
    assert capsys.readouterr().err.count("counting runs in Python") == 1
    with pytest.raises(IndexError):
        solve(PUZZLE, "ida", own.beyond_the_board)


@pytest.mark.slow
def test_a_changed_helper_or_table_is_compiled_again(monkeypatch):
    before = engine.ida_star(PUZZLE, own.with_helpers).generated
    monkeypatch.setattr(own, "steps", lambda cell, home: int(cell != home))
    after = engine.ida_star(PUZZLE, own.with_helpers).generated
    assert before < after == ida_star(PUZZLE, own.with_helpers).generated
    weights = [1]

    def weighted(board, goal):
        return weights[0] * manhattan(board, goal)

    for weights[0] in 1, 2:
        assert engine.ida_star(PUZZLE, weighted).generated == ida_star(PUZZLE, weighted).generated


@pytest.mark.slow
@pytest.mark.parametrize("h", [own.every_pair, own.with_tables])
def test_a_function_leaks_no_memory(h):
    engine.ida_star(antipodes()["1"], h, max_nodes=1000)
    before = psutil.Process().memory_info().rss
    engine.ida_star(antipodes()["1"], h, max_nodes=100_000)
    assert psutil.Process().memory_info().rss - before < 30e6


@pytest.mark.slow
def test_a_function_without_its_source_or_whose_file_has_changed(tmp_path):
    (tmp_path / "edited.py").write_text("def h(board, goal):\n    return board[0] != goal[0]\n")
    (tmp_path / "two.py").write_text("one, other = lambda b, g: 0, lambda b, g: b[1] != g[1]\n")
    code = """
import edited, pathlib, two
from fifteen import *
from fifteen import engine
pathlib.Path("edited.py").write_text("def h(board, goal):\\n    return 77\\n")
def typed(board, goal):
    return sum([board.apart(cell, goal.index(t)) for cell, t in enumerate(board) if t])
for h in typed, edited.h, two.one, two.other:
    puzzle = Puzzle(scramble((4, 4), 8, seed=1))
    print(engine.ida_star(puzzle, h).generated == ida_star(puzzle, h).generated)
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert output.split() == [b"True"] * 4


@pytest.mark.slow
def test_the_command_line_takes_groups_a_function_and_pruning(tmp_path, monkeypatch, capsys):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    puzzle, groups = korf100()["9"], [[1, 2, 3], [4, 5, 8, 9], [6, 7, 10, 11], [12, 13, 14, 15]]
    command = ["solve", str(puzzle.start), "--goal", "blank-first", "--json", "--heuristic"]
    written = "1,2,3/4,5,8,9/6,7,10,11/12,13,14,15"
    for text, heuristic in (written, groups), ("mine:corners", own.corners):
        assert main([*command, text, "--prune"]) == 0
        row = json.loads(capsys.readouterr().out)
        assert row["generated"] == engine.ida_star(puzzle, heuristic, prune=True).generated
    for text, message in [
        ("1,2/2,3", "tile 2 is listed twice"),
        ("manhatan", "one of misplaced, manhattan"),
        ("mine:missing", "cannot be used"),
        ("mine:broken", "the heuristic broken raised IndexError"),
    ]:
        assert main([*command, text]) == 2 and message in capsys.readouterr().err


def specification(*heuristics, **options):
    searches = {"algorithm": "ida", "heuristic": list(heuristics), **options}
    return {"boards": {"set": "korf100", "numbers": [79, 12]}, "searches": searches}


@pytest.mark.slow
def test_an_experiment_compiles_groups_and_a_function_from_a_notebook(tmp_path):
    code = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell({MINE!r})
from fifteen import experiments
heuristics = [shell.user_ns["corners"], [[1, 2, 3], [4, 5], *([t] for t in range(6, 16))]]
searches = dict(algorithm="ida", heuristic=heuristics, prune=[False, True])
experiments.run(dict(boards=dict(set="korf100", numbers=[9]), searches=searches), "out", jobs=1)
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    runs, puzzle = experiments.load(tmp_path / "out"), korf100()["9"]
    assert runs.search.nunique() == 4 and set(runs.length) == {46} and runs.optimal.all()
    expected = [engine.ida_star(puzzle, own.corners, prune=p).generated for p in (False, True)]
    assert list(runs.generated[:2]) == expected
    assert runs.heuristic[2].startswith("1 2 3/4 5/6/7")


@pytest.mark.slow
def test_an_experiment_runs_in_python_what_cannot_be_compiled(capsys):
    runs = experiments.run(specification(own.by_name) | {"budget": {"max_nodes": 999}}, jobs=1)
    assert list(runs.name) == ["79", "12"] and set(runs.generated) == {999}
    assert capsys.readouterr().err.count("by_name runs in Python") == 1
    limited = specification(own.by_name, prune=True) | {"budget": {"max_nodes": 999}}
    assert set(experiments.run(limited, jobs=1).ran_in) == {"python"}
    assert capsys.readouterr().err.count("by_name runs in Python") == 1


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (specification([1, 2], [2, 3]), "heuristic: tile 2 is listed twice"),
        (specification([[1, 2], [16]]), "has no tile 16"),
        (specification(1, 2, 3), "each is a list of tiles"),
        (specification("manhattan", prune="yes"), "true or false"),
        (specification("7-8") | {"boards": {"set": "antipodes", "numbers": 18}}, "1 to 17, not 18"),
    ],
)
def test_mistakes_in_a_specification(spec, message):
    with pytest.raises(SpecError, match=message):
        experiments.run(spec)


def test_an_audit_of_a_sample_finds_faults_and_claims_no_proof():
    sound = audit(own.walking_distance, (4, 4), sample=6, against=[manhattan, own.too_high])
    assert (sound.admissible, sound.consistent, sound.dominates) == (None, None, ["manhattan"])
    assert "proves nothing" in repr(sound) and "proves nothing" in sound._repr_html_()
    assert "admissible" not in repr(sound) and sum(sound.errors.values()) == 6

    def high_far_away(board, goal):
        return manhattan(board, goal) + 40 * (manhattan(board, goal) > 25)

    faulty = audit(high_far_away, (4, 4), sample=6, against=[])
    assert faulty.admissible is False and faulty.consistent is False
    ((caption, board),) = faulty.inadmissible_example.items()
    distance = engine.ida_star(Puzzle(board), "linear-conflict").length
    assert caption == f"h = {high_far_away(board, own.GOAL)}, distance {distance}"
