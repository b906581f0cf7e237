import json
import os
import subprocess
import sys

import pytest
from oracles import solves

from fifteen import Puzzle, __version__, random_boards, scramble, solve
from fifteen.cli import main

COMMAND = [sys.executable, "-m", "fifteen"]
BOARD, PRIZE = "1 2 3/7 0 8/5 6 4", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"


@pytest.fixture
def fifteen(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def test_a_missing_file_is_named_in_plain_words(fifteen, tmp_path):
    status, _, err = fifteen("worksheets", "--names", file := tmp_path / "a.txt", "--out", tmp_path)
    assert (status, err) == (2, f"fifteen: {file}: No such file or directory\n")


def test_solve_shows_every_board_then_the_moves_and_the_counts(fifteen):
    status, out, _ = fifteen("solve", BOARD)
    assert status == 0 and "10: R" in out and "Moves: DRULDLURDR" in out and "20 expanded" in out
    assert fifteen("solve", *BOARD.replace("/", " ").split())[1].startswith(out[:200])
    assert "Moves: 6 4 8" in fifteen("solve", BOARD, "--moves", "numbers")[1]


def test_json_keeps_the_order_and_the_exit_status_tells_the_outcome(fifteen, tmp_path):
    (tmp_path / "b.txt").write_text(f"{PRIZE}\n{BOARD}\n", encoding="utf-8")
    status, out, _ = fifteen("solve", tmp_path / "b.txt", "1 2/0 3", "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 1 and [(r["status"], r["length"]) for r in rows] == [
        ("unsolvable", None),
        ("solved", 10),
        ("solved", 1),
    ]
    assert {"moves", "optimal", "expanded", "generated", "seconds"} <= rows[0].keys()
    assert "blank-first goal" in rows[0]["reason"]
    assert fifteen("solve", BOARD, "--algorithm", "bfs", "--max-nodes", 50)[0] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([BOARD, "1 1/2 0"], "1 appears twice"),
        (["missing.txt"], "neither a file nor a board"),
        ([BOARD, "--goal", "1 2/3 0"], "the goal is 2x2"),
        ([BOARD, "--shape", "2x3"], "written as 3x3"),
        ([BOARD, "--heuristic", "6-6-3"], "4x4"),
        ([BOARD, "--max-nodes", "0"], "above 0"),
        ([BOARD, "--save-tree", "tree.doc"], ".svg"),
    ],
)
def test_bad_input(fifteen, arguments, words):
    status, out, error = fifteen("solve", *arguments)
    assert (status, out) == (2, "") and words in error


def test_pictures(fifteen, tmp_path):
    assert (
        fifteen(
            "solve", BOARD, "--save-tree", tmp_path / "t.svg", "--save-solution", tmp_path / "s.gif"
        )[0]
        == 0
    )
    assert (tmp_path / "s.gif").read_bytes().startswith(b"GIF") and b"<svg" in (
        tmp_path / "t.svg"
    ).read_bytes()


@pytest.mark.parametrize(
    ("board", "goal"),
    [
        (random_boards((4, 4), 1, goal="snail", seed=1)[0], "snail"),
        (scramble((5, 5), 42, seed=1), "blank-last"),
        (scramble((10, 10), 22, seed=1), "blank-last"),
        ("8 6 7/2 5 4/3 0 1", "blank-last"),
    ],
    ids=["4x4", "5x5", "10x10", "3x3"],
)
def test_auto_proves_what_is_within_reach(board, goal):
    result = solve(Puzzle(board, goal))
    assert result.optimal and solves(result.problem, result.moves)


def test_auto_constructs_the_rest_and_says_so(fifteen):
    (board,) = random_boards((6, 6), 1, seed=1)
    status, out, _ = fifteen("solve", board, "--max-nodes", 1000, "--json")
    row = json.loads(out)
    assert status == 1 and not row["optimal"] and solves(Puzzle(board), row["moves"])
    status, out, _ = fifteen("solve", *[board] * 4, "--max-seconds", 0.01)
    assert status == 1 and "NOT proven optimal" in out and "4 over budget, so constructed" in out
    assert fifteen("solve", board, "--algorithm", "construct", "--max-nodes", 1000)[0] == 0
    status, out, _ = fifteen("solve", board)
    assert status == 0 and "not proven optimal" in out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([PRIZE], 1, "N + K = 5 is odd"),
        ([BOARD], 0, "Solvable"),
        (["1 2 3/4 0 5/7 8 6", "RD"], 0, "in 2 moves"),
        (["1 2 3/4 0 5/7 8 6", "5", "6"], 0, "in 2 moves"),
        (["1 2 3/4 0 5/7 8 6", "RR"], 1, "move 2 is R"),
        (["1 2 3/4 0 5/7 8 6", "LU"], 1, "try --moves tiles"),
    ],
)
def test_check(fifteen, arguments, status, words):
    found, out, _ = fifteen("check", *arguments)
    assert found == status and words in out


def test_small_jobs_load_no_large_library_and_need_no_utf8():
    code = "import sys; from fifteen.cli import main; main(['solve', '-']); print(*sys.modules)"
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = f"Жук: {BOARD}\nnear: 1 2 7 3/5 6 11 4/9 10 0 8/13 14 15 12".encode()
    out = subprocess.run(
        [sys.executable, "-c", code], input=text, env=env, capture_output=True, check=True
    ).stdout
    assert b"UURDDD" in out and not {b"numba", b"matplotlib", b"pandas", b"numpy"} & set(
        out.split()
    )
    assert __version__.encode() in subprocess.check_output([*COMMAND, "--version"])


def test_typed_boards_do_not_load_the_decoder():
    code = (
        f"import sys; from fifteen.cli import main; main(['solve', '{BOARD}']); print(*sys.modules)"
    )
    assert b"chardet" not in subprocess.check_output([sys.executable, "-c", code]).split()


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file sizes")
@pytest.mark.parametrize("option", [("--save-tree", "old.svg"), ("--save-solution", "old.gif")])
def test_a_full_disk_leaves_the_old_picture_whole(tmp_path, option):
    import resource

    (file := tmp_path / option[1]).write_bytes(b"the old one")
    done = subprocess.run(
        [*COMMAND, "solve", BOARD, option[0], file],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert done.returncode == 2 and f"fifteen: {file}: File too large".encode() in done.stderr
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"the old one"]


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "many.txt").write_text("1 2/0 3\n" * 5000, encoding="utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", tmp_path / "many.txt", "--json"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_on_windows_a_closed_pipe_is_an_invalid_argument():
    script = (
        "import errno, sys; from fifteen import cli; sys.platform = 'win32'\n"
        "def run(arguments): raise OSError(errno.EINVAL, 'Invalid argument', *sys.argv[1:])\n"
        "cli.check.run = run; sys.exit(cli.main(['check', '1 2/3 0']))"
    )
    pipe, file = (
        subprocess.run([sys.executable, "-c", script, *names], capture_output=True, text=True)
        for names in ([], ["a?.txt"])
    )
    assert (pipe.returncode, pipe.stderr) == (141, "")
    assert file.returncode == 2 and "a?.txt" in file.stderr
