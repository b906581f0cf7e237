"""The assignment in docs/teaching.md, under the real nbgrader. `.ci/check-marking` runs this."""

import csv
import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from lab import KERNEL

from fifteen.exercises import solution, suspects

MANUAL = (Path(__file__).parent.parent / "docs/teaching.md").read_text(encoding="utf-8")
SECTION = MANUAL.split("## Marks")[1].split("\n## ")[0]


def write(notebook, folder):
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "astar.ipynb")


def assignment():
    cells = []
    for caption, code in re.findall(r"(Autograde.*)\n\n```python\n((?s:.*?))```", SECTION):
        points = re.search(r"(\d+) points", caption)
        role = {"grade": bool(points), "locked": bool(points), "solution": not points}
        role |= {"grade_id": f"cell{len(cells)}", "schema_version": 3, "task": False}
        role |= {"points": int(points[1])} if points else {}
        cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": role}))
    return nbformat.v4.new_notebook(cells=cells, metadata=KERNEL)


def test_a_right_a_wrong_and_an_empty_submission(tmp_path):
    def run(command):
        subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, check=True)

    generate, *marking = re.findall(r"(?m)^nbgrader (?:generate|autograde|export).*", SECTION)
    write(assignment(), tmp_path / "source/astar")
    run(generate)
    released = tmp_path / "release/astar/astar.ipynb"
    assert not re.search("solutions|2027", released.read_text(encoding="utf-8"))
    heuristic = "from fifteen import {} as my_heuristic"
    answers = {
        "right": [
            solution("astar").strip("`").removeprefix("python"),
            heuristic.format("linear_conflict"),
        ],
        "wrong": [
            inspect.getsource(suspects) + "my_astar = astar_one",
            heuristic.format("misplaced"),
        ],
        "empty": [],
    }
    for student, codes in answers.items():
        notebook = nbformat.read(released, 4)
        for cell, code in zip(notebook.cells[::2], codes, strict=False):
            cell.source = code
        write(notebook, tmp_path / "submitted" / student / "astar")
    for command in marking:
        run(command)
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == pytest.approx({"right": 10 + 5 * 0.14 / 0.25, "wrong": 0, "empty": 0}, abs=0.02)
