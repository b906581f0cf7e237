"""A question and its key as HTML."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from fifteen._support.display import figure
from fifteen._support.files import write_whole
from fifteen.solver.algorithms import SEARCHES

TASK = "For each search, list the nodes in the order taken, and give the path found and its cost."
CELL = "border:1px solid #888;padding:0.25em 0.35em;text-align:left"
DOCUMENT = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{0}</title>
<style>body {{ max-width: 180mm; margin: auto; font: 10.5pt/1.35 system-ui, sans-serif }}
img {{ max-width: 100%; max-height: 95mm; object-fit: contain }} table {{ break-inside: avoid }}
</style><h2>{0}</h2>{1}</html>"""


class Page(str):
    """HTML that a notebook shows."""

    def _repr_html_(self) -> str:
        return str(self)

    def saved_as(self, file: Path) -> Path:
        write_whole(file, DOCUMENT.format(escape(file.stem), self).encode())
        return file


def picture_of(question: Any) -> str:
    return str(question.figure()._repr_mimebundle_()[0]["text/html"])


def page_of(question: Any, tree: bool, is_key: bool) -> Page:
    picture = picture_of(question)
    parts = [picture, f"<p>{TASK}</p>", answers(question, tree, is_key), on_h(question, is_key)]
    parts.append(f"<p><b>Conventions.</b> {escape(question.conventions(tree))}</p>")
    for name, rows in question.tables(tree).items() if is_key else ():
        cells = [{"step": step} | row.cells() for step, row in enumerate(rows)]
        shown = [{k: v for k, v in row.items() if not (tree and k == "closed")} for row in cells]
        number = f", with {rows[0].open[0].score.name} in brackets" * bool(rows[0].open[0].number)
        parts.append(_table(shown, f"The lists of {SEARCHES[name].label}{number}"))
    return Page("\n".join(parts))


def answers(question: Any, tree: bool, is_key: bool) -> str:
    """A row for each search, blank or filled in."""
    rows, paths = [], question.paths(tree)
    for name, order in question.orders(tree).items():
        path, cost = paths[name]
        cells = {"order": joined(order), "path": joined(path) or "none"}
        if order[-1] is ...:
            cells = {"order": f"{joined(order[:8])} …", "path": f"none in {len(order) - 1:,} steps"}
        cells["cost"] = "" if cost is None else figure(cost)
        blanks = {"order": "\xa0" * 28, "path": "\xa0" * 16, "cost": ""}
        rows.append({"search": SEARCHES[name].label} | (cells if is_key else blanks))
    return _table(rows)


def on_h(question: Any, is_key: bool) -> str:
    """The two questions on h, with or without their answers."""
    lines = []
    for word, faults in [
        ("admissible", question.overestimates),
        ("consistent", question.inconsistencies),
    ]:
        answer = f"<b>{escape(verdict(faults))}</b>" if is_key else "If not, say where it fails."
        lines.append(f"<p>Is h {word}? {answer}</p>")
    return "".join(lines)


def verdict(faults: dict[Any, str]) -> str:
    return f"No: {'; '.join(faults.values())}." if faults else "Yes."


def joined(nodes: Iterable[Any]) -> str:
    return ", ".join(map(str, nodes))


def _table(rows: list[dict[str, Any]], caption: str = "") -> str:
    def line(tag: str, cells: Iterable[Any]) -> str:
        return "<tr>" + "".join(f'<{tag} style="{CELL}">{escape(str(c))}</{tag}>' for c in cells)

    heading = f'<caption style="text-align:left"><b>{escape(caption)}</b></caption>' * bool(caption)
    body = line("th", rows[0]) + "".join(line("td", row.values()) for row in rows)
    style = "width:100%;margin:0.6em 0;border-collapse:collapse;table-layout:auto"
    return f'<table style="{style}">{heading}{body}</table>'
