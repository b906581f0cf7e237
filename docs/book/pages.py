"""The notebooks and the README as Markdown for Sphinx."""

import json
import os
import re
import subprocess
import sys
from base64 import b64decode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from fifteen import exercises
from fifteen._support.display import Code, picture_html
from fifteen._support.paths import NOTEBOOKS
from fifteen.exercises.catalogue import COURSE
from fifteen.teaching.rendering import from_markdown

ADAPTER = Path(__file__).parent / "python"
FOR_JUPYTER = re.compile(r"<!-- JupyterLab -->.*?<!-- /JupyterLab -->", re.DOTALL)
HELP = re.compile(r'`exercises\.(hint|solution)\("\w+"\)`')
PICTURE = re.compile(r'<img src="data:image/(png|gif);base64,([^"]+)"([^>]*)>')
ABOUT = """<p class="ft-about">The views are live, and a cell with a button runs in this page.
There is <a href="#a-new-cell">a new cell</a> for your own code. Your work stays in this browser.
<a href="{0}" download>Download the notebook</a> ·
<a href="{0}" id="ft-answers" hidden>Download it with your answers</a></p>"""
OWN_CELL = "## A new cell\n\nTry anything here. It knows all the names of this chapter."
LECTURE = """# The lecture

The main path in 90 minutes, as slides with live views and speaker's notes.

<a href="../slides.html">Open the slides</a> · <a href="lecture.ipynb" download>Download the
notebook</a> · [Plans and worksheets](../docs/teaching.md)
"""


def relinked(text: str) -> str:
    return re.sub(r"(\]\([\w./]+)\.ipynb", r"\1.md", text).replace("(../README.md", "(../index.md")


def front_page(readme: str, notebooks: list[Path]) -> str:
    """The README's first paragraph and its chapters, around a board to play."""
    title, opening = readme.split("\n\n")[:2]
    chapters = readme[readme.index("## The chapters") : readme.index("## The book")]
    manual = re.findall(r"(?m)^\| \[.+?\]\(((?:docs/|data/|CHANGELOG)\S*md)\)", readme)
    source = "from fifteen import widgets\nwidgets.play()"
    board = {"source": source, "is_bare": True} | _tried([source], [])[0]
    parts = [
        title,
        opening,
        _raw('<div class="ft-cell"><div class="ft-output"></div></div>' + _data("index", [board])),
        "**[Start with chapter 00](notebooks/00_start_here.ipynb)**, here in your browser. To have "
        "every cell run, [install the course](docs/installing.md) and open it in JupyterLab.",
        chapters,
        'The book includes the work of others, under <a href="_static/licences.txt">these '
        "licences</a>.",
        _contents("The course", [f"notebooks/{file.stem}" for file in notebooks]),
        _contents("The manual", manual),
    ]
    return "\n\n".join(parts)


def of_notebook(file: Path, folder: Path) -> str:
    """Its pictures are written to the folder."""
    if file.stem == "lecture":
        return LECTURE
    cells = nbformat.read(file, 4).cells
    if any(cell.cell_type == "code" for cell in cells):
        cells[-1:-1] = [new_markdown_cell(OWN_CELL), new_code_cell("\n", id="your-own")]
    code = [cell for cell in cells if cell.cell_type == "code"]
    answers = [n for n, cell in enumerate(code) if "exercise" in cell.metadata.get("tags", [])]
    findings, parts, entries = _tried([cell.source for cell in code], answers), [], list[Any]()
    for cell in cells:
        if cell.cell_type == "markdown":
            parts.append(_in_the_page(cell.source))
            continue
        entry = {"source": cell.source, "id": cell.id} | findings[len(entries)]
        entry |= _help_for(cell.source) if len(entries) in answers else {}
        entries.append(entry)
        parts.append(_raw(_with_pictures_apart(_of_code(cell, entry), folder)))
    title, rest = "\n\n".join(parts).split("\n", 1)
    about = _raw(ABOUT.format(file.name) + _data(file.stem, entries)) if code else ""
    return "\n\n".join([title, about, rest])


def _tried(cells: list[str], answers: list[int]) -> list[dict[str, Any]]:
    """What each cell does with only the standard library, which is what -S leaves."""
    command = [sys.executable, "-S", str(ADAPTER / "recording.py")]
    environment = os.environ | {"PYTHONPATH": str(NOTEBOOKS.parent)}
    request = json.dumps([cells, answers])
    return list(
        json.loads(subprocess.check_output(command, input=request, text=True, env=environment))
    )


def _in_the_page(text: str) -> str:
    return HELP.sub(lambda call: f"*{call[1].title()}*", FOR_JUPYTER.sub("", text))


def _help_for(source: str) -> dict[str, Any]:
    (name,) = re.findall(r'exercises\.check\("(\w+)"', source)
    worked = exercises.solution(name)
    solution = worked._repr_html_() if isinstance(worked, Code) else from_markdown(worked)
    hints = list(map(from_markdown, COURSE[name][0].hints))
    return {"exercise": name, "hints": hints, "solution": solution}


def _of_code(cell: Any, entry: dict[str, Any]) -> str:
    shown = "".join(map(_of_output, cell.outputs))
    if entry.get("awaits_an_answer"):
        shown = "" if "exercise" in entry else "<p>Write your answer above, and then press Run.</p>"
    elif "view" in entry:
        is_folded = "answer" in cell.metadata.get("tags", [])
        shown = "<details><summary>Open the view</summary></details>" * is_folded
    where = "" if entry["runs"] else '<p class="ft-elsewhere">This cell runs in JupyterLab.</p>'
    code = f'<div class="ft-code">{Code.of(cell.source)._repr_html_()}</div>'
    return f'<div class="ft-cell">{code}{where}<div class="ft-output">{shown}</div></div>'


def _of_output(output: Any) -> str:
    data = output.get("data") or {"text/plain": output.text}
    if "image/png" in data:
        return picture_html(data["image/png"], **output.metadata["image/png"])
    return str(data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>")


def _with_pictures_apart(html: str, folder: Path) -> str:
    """Each is also a link to itself, since a phone shows it small."""

    def saved(picture: re.Match[str]) -> str:
        content = b64decode(picture[2])
        name = f"{sha256(content).hexdigest()[:12]}.{picture[1]}"
        (folder / name).write_bytes(content)
        return f'<a href="{name}"><img src="{name}"{picture[3]}></a>'

    return PICTURE.sub(saved, html)


def _data(name: str, cells: list[dict[str, Any]]) -> str:
    content = json.dumps({"name": name, "cells": cells}, separators=(",", ":"))
    content = content.replace("<", "\\u003c")
    return f'<script type="application/json" id="ft-chapter">{content}</script>'


def _raw(html: str) -> str:
    return f"~~~~~~{{raw}} html\n{html}\n~~~~~~"


def _contents(caption: str, entries: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *entries, "```"])
