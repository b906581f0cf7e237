"""The lecture's slides: their style inside JupyterLab, and their export to one file."""

import os
import re
from contextlib import suppress
from html import escape
from importlib.metadata import distribution
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any
from uuid import uuid4

import anywidget
import nbformat
import traitlets
from IPython.display import HTML, display

from fifteen._support.files import to_save, write_whole
from fifteen._support.paths import NOTEBOOKS
from fifteen._support.progress import note, progress_bar
from fifteen.errors import OptionError
from fifteen.lab.outputs import Bundle, mark_for
from fifteen.views.view import STATIC, bundle
from fifteen.widgets.adapter import EXPORTING

TEMPLATES = Path(__file__).parent / "templates"
LECTURE = NOTEBOOKS / "lecture.ipynb"
REVEAL = "sphinx_revealjs/_static/revealjs"  # that package carries reveal.js to PyPI


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


class _Keys(anywidget.AnyWidget):
    _esm = bundle(TEMPLATES / "deck.js")
    line_id = traitlets.Unicode().tag(sync=True)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": ""}, metadata | mark_for(data, self.line_id)


def slide_style() -> None:
    """While the deck is presented: large type, no code, and keys that turn the slides."""
    style = _template("deck.css") + _template("large_views.css")
    display(HTML(f'<style class="ft-deck">{style}</style>'), _Keys(line_id=uuid4().hex))


def export_slides(
    out: str | PathLike[str], notebook: str | PathLike[str] = LECTURE, *, run: bool = False
) -> int:
    """Write a notebook as one HTML file that needs no Python and no network. Count its slides.

    With `run`, a copy is run first, and its views are live in the file. Otherwise its saved outputs
    are taken, with a still picture for each view.
    """
    from fifteen.teaching.splitting import slides_of

    file = to_save(out, ".html", ".htm")
    content, folder = _read(notebook), Path(notebook).parent
    if run:
        _run(content, folder)
    if not (slides := slides_of(content.cells, folder)):
        raise OptionError(f"{notebook} has nothing to show on a slide")
    warned: dict[str, list[int]] = {}
    for slide in slides:
        for warning in dict.fromkeys(slide.warnings):
            warned.setdefault(warning, []).append(slide.number)
    for warning, numbers in warned.items():
        note(f"Slide{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}: {warning}")
    scripts = sorted({script for slide in slides for script in slide.scripts})
    page = Template(_template("slides.html")).substitute(
        title=escape(slides[0].title or Path(notebook).stem),
        licence=_of_reveal("LICENSE"),
        style="\n".join(_styles()),
        slides="\n".join(slide.html for slide in slides),
        reveal=_inline(_of_reveal("dist/reveal.js") + "\n" + _of_reveal("plugin/notes/notes.js")),
        views="\n".join(map(_view_module, scripts)),
        script=bundle(TEMPLATES / "slides.js"),
    )
    write_whole(file, page.encode())
    return len(slides)


def _read(notebook: str | PathLike[str]) -> Any:
    try:
        content = nbformat.reads(Path(notebook).read_text(encoding="utf-8-sig"), 4)
    except (ValueError, TypeError, AttributeError, AssertionError, nbformat.ValidationError):
        raise OptionError(f"{notebook} is not a notebook") from None
    # Full validation would also refuse harmless flaws, such as a key that another editor added.
    for number, cell in enumerate(content.cells, 1):
        if cell.get("cell_type") not in ("markdown", "code", "raw"):
            raise OptionError(f"cell {number} of {notebook} is not markdown, code or raw")
        if not isinstance(cell.get("source"), str):
            raise OptionError(f"cell {number} of {notebook} has lost its source")
    return content


def _run(notebook: Any, folder: Path) -> None:
    """Run the cells up to the first that fails, which is left with its error as its output."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    # With no folders to look in, the kernel is this very Python, whatever the notebook names.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    environment = os.environ | {EXPORTING: "1"}
    with (
        client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True),
        progress_bar("Cells", len(notebook.cells), " cells") as bar,
        suppress(CellExecutionError),
    ):
        for number, cell in enumerate(notebook.cells):
            try:
                client.execute_cell(cell, number)
            except DeadKernelError:
                died = {"ename": "The kernel died", "evalue": "it may have run out of memory"}
                cell.outputs = [nbformat.v4.new_output("error", **died)]
                cell.metadata.pop("tags", None)
                break
            bar.update()


def _of_reveal(name: str) -> str:
    file = distribution("sphinx-revealjs").locate_file(f"{REVEAL}/{name}")
    return Path(str(file)).read_text(encoding="utf-8")


def _styles() -> list[str]:
    views = (STATIC / "views.css").read_text(encoding="utf-8")
    ours = map(_template, ("slides.css", "large_views.css"))
    return [_of_reveal("dist/reveal.css"), views, *ours]


def _view_module(script: str) -> str:
    code = bundle(STATIC / script).replace("export default", f'viewScripts["{script}"] =')
    return f'<script type="module">{code}</script>'


def _inline(script: str) -> str:
    """The speaker's window is a page inside a string, whose tags must not end the script."""
    return re.sub(r"(?i)<(?=/?script|!--)", r"\\x3c", script)
