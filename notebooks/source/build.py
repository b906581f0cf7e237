"""Build the notebooks from their text sources, running each on a fresh kernel.

uv run python notebooks/source/build.py 03 05    # these chapters
uv run python notebooks/source/build.py          # those whose source has changed
"""

import argparse
import re
import time
from datetime import UTC, datetime
from html import escape
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from fifteen.lab.outputs import MARK, SHIPPED_PICTURE, marked_outputs, put_to_rest

SOURCES = Path(__file__).parent
NOTEBOOKS = SOURCES.parent
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
ANSWER, SHOW = "answer", "Show the result"


def sources() -> list[Path]:
    return sorted(SOURCES.glob("*.md"))


def built(source: Path) -> Path:
    return NOTEBOOKS / f"{source.stem}.ipynb"


def read_source(source: Path) -> NotebookNode:
    text = source.read_text(encoding="utf-8")
    # JupyterLab leaves no gap below a list of choices, so a paragraph would look like one more.
    text = re.sub(r"</details>\n\n(?=[A-Z*])", "</details><p></p>\n\n", text)
    notebook = jupytext.reads(text, fmt={"extension": ".md", "split_at_heading": True})
    notebook.metadata = nbformat.from_dict(METADATA)  # without jupytext's, so nothing is paired
    if source.stem == "lecture":
        notebook.cells = as_slides(notebook.cells)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for layout_hint in "lines_to_next_cell", "region_name":
            cell.metadata.pop(layout_hint, None)
    return notebook


def as_slides(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A heading begins a slide, and a paragraph that begins "Notes:" is for the speaker."""
    deck = []
    for cell in cells:
        texts = re.split(r"\n\n(?=Notes:)", cell.source) if cell.cell_type == "markdown" else []
        deck += [nbformat.v4.new_markdown_cell(text) for text in texts if text] or [cell]
    for cell in deck:
        if cell.cell_type == "markdown" and cell.source.startswith(("#", "Notes:")):
            cell.metadata["slideshow"] = {
                "slide_type": "slide" if cell.source[0] == "#" else "notes"
            }
        else:  # any other cell would cost a key press that changes nothing on the screen
            cell.metadata["jupyterlab-deck"] = {"layer": "slide"}
    return deck


def is_current(source: Path) -> bool:
    """Whether the built notebook has the same cells as its source."""

    def inputs(notebook: NotebookNode) -> list[tuple[str, str, dict]]:
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    target = built(source)
    return target.exists() and inputs(nbformat.read(target, 4)) == inputs(read_source(source))


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Run every cell in a folder. An error, or anything on standard error, is a failure."""
    NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RuntimeError(f"this cell warned:\n{cell.source}\n\n{output.text}")
    return notebook


def folded(outputs: list[NotebookNode]) -> NotebookNode:
    """One output that keeps all of these out of sight until it is clicked."""
    parts = []
    for output in outputs:
        data = output.get("data") or {"text/plain": output.get("text", "")}
        parts.append(data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>")
    html = f"<details><summary>{SHOW}</summary>{''.join(parts)}</details>"
    plain = "Run this cell to see the result."
    return nbformat.v4.new_output("display_data", {"text/html": html, "text/plain": plain})


def store_outputs(notebook: NotebookNode) -> None:
    """Make the outputs need no kernel, hold each picture once, and give no answer away."""
    for data, metadata in marked_outputs(notebook):
        put_to_rest(data, metadata)
        metadata.get(MARK, {}).clear()  # it differs in every run
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a progress bar leaves an empty line
            cell.outputs = [out for out in cell.outputs if out.get("data") != {"text/plain": ""}]
            if cell.outputs and ANSWER in cell.metadata.get("tags", []):
                cell.outputs = [folded(cell.outputs)]
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    del output.data["text/html"]  # it is put back when the file is opened
                    output.metadata[SHIPPED_PICTURE] = True


def build(source: Path) -> None:
    notebook = execute(read_source(source), NOTEBOOKS)
    # By this, `fifteen lab` knows an older chapter from a newer one.
    stamp = {"built": datetime.now(UTC).isoformat(timespec="seconds")}
    notebook.metadata = nbformat.from_dict(METADATA | {"fifteen": stamp})
    store_outputs(notebook)
    nbformat.write(notebook, built(source))


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the notebooks from their sources.")
    parser.add_argument("names", nargs="*", help="how the names begin, such as 03")
    names = tuple(parser.parse_args().names)
    chosen = [s for s in sources() if (s.name.startswith(names) if names else not is_current(s))]
    if names and not chosen:
        parser.error(f"no source begins with {' or '.join(names)}")
    for source in chosen:
        began = time.perf_counter()
        build(source)
        size = built(source).stat().st_size / 1e6
        print(f"{built(source).name}: {time.perf_counter() - began:.0f} s, {size:.2f} MB")


if __name__ == "__main__":
    main()
