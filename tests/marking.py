"""The assignment in docs/teaching.md, under the real nbgrader. `.ci/check-marking` runs this."""

import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
from lab import KERNEL

from fifteen.exercises import solution

MANUAL = (Path(__file__).parent.parent / "docs/teaching.md").read_text(encoding="utf-8")
SECTION = MANUAL.split("## Marks")[1].split("\n## ")[0]


def write(notebook, folder):
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "lift.ipynb")


def assignment():
    cells = []
    for caption, code in re.findall(
        r"((?:Autograde|Read-only).*)\n\n```python\n((?s:.*?))```", SECTION
    ):
        points = re.search(r"(\d+) points", caption)
        is_answer = caption.startswith("Autograded")
        role = {"grade": bool(points), "locked": not is_answer, "solution": is_answer}
        role |= {"grade_id": f"cell{len(cells)}", "schema_version": 3, "task": False}
        role |= {"points": int(points[1])} if points else {}
        cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": role}))
    return nbformat.v4.new_notebook(cells=cells, metadata=KERNEL)


def test_right_wrong_and_empty_submissions(tmp_path):
    def run(command):
        subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, check=True)

    generate, *marking = re.findall(r"(?m)^nbgrader (?:generate|autograde|export).*", SECTION)
    write(assignment(), tmp_path / "source/lift")
    run(generate)
    released = tmp_path / "release/lift/lift.ipynb"
    assert not re.search("hidden|successors|waiting", released.read_text(encoding="utf-8"))
    model, search = (cell.source for cell in assignment().cells[1::2])
    ours = solution("uniform_cost").strip("`").removeprefix("python")
    answers = {
        "model": [model, search],
        "right": [model.replace('"up"', '"U"'), ours + "\nmy_cheapest = my_uniform_cost"],
        # These pass the cases that they were given.
        "roof": [model.replace("<= top", "<= 99").replace("1 <= m", "-9 <= m"), search],
        "rote": [model, search.replace("done.add(state)", "pass")],
        "borrowed": [model, "from fifteen import uniform_cost as my_cheapest"],
        "empty": [],
    }
    for student, codes in answers.items():
        notebook = nbformat.read(released, 4)
        for cell, code in zip(notebook.cells[1::2], codes, strict=False):
            cell.source = code
        write(notebook, tmp_path / "submitted" / student / "lift")
    for command in marking:
        run(command)
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {"model": 15, "right": 15, "roof": 10, "rote": 5, "borrowed": 5, "empty": 0}
