"""The lecture's slides: their style inside JupyterLab, and their export to one file."""

from html import escape
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

import anywidget
import nbformat
from IPython.display import HTML, display
from mistune import create_markdown

from fifteen.errors import OptionError
from fifteen.files import write_whole
from fifteen.lab.outputs import Bundle, mark_for
from fifteen.paths import NOTEBOOKS

TEMPLATES = Path(__file__).parent / "templates"
LECTURE = NOTEBOOKS / "lecture.ipynb"


class _Keys(anywidget.AnyWidget):
    _esm = (TEMPLATES / "deck.js").read_text(encoding="utf-8")

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": ""}, metadata | mark_for(data)


def slide_style() -> None:
    """While the deck is presented: large type, no code, and keys that turn the slides."""
    style = (TEMPLATES / "deck.css").read_text(encoding="utf-8")
    display(HTML(f'<style class="ft-deck">{style}</style>'), _Keys())


def export_slides(out: str | PathLike[str], notebook: str | PathLike[str] = LECTURE) -> int:
    """Write a saved deck as one HTML file, with a still picture for each view. Count its slides."""
    if Path(out).suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"cannot save {out}: end it in .html")
    try:
        cells = nbformat.read(notebook, 4).cells
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise OptionError(f"{notebook} is not a notebook") from None
    slides: list[str] = []
    for cell in cells:
        role = cell.metadata.get("slideshow", {}).get("slide_type")
        slides += [""] * (role in ("slide", "subslide") or not slides)
        if role != "skip":
            slides[-1] += f"<aside>{_html(cell)}</aside>" if role == "notes" else _html(cell)
    page = Template((TEMPLATES / "slides.html").read_text(encoding="utf-8"))
    sections = [f"<section>{slide}</section>" for slide in slides if slide]
    write_whole(Path(out), page.substitute(slides="\n".join(sections)).encode())
    return len(sections)


def _html(cell: Any) -> str:
    markdown = create_markdown(escape=False, plugins=["table"])
    if cell.cell_type == "markdown":
        return str(markdown(cell.source))
    parts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "image/png" in data:
            alt = escape(output.metadata.get("image/png", {}).get("alt", ""))
            parts.append(f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">')
        elif "text/markdown" in data:
            parts.append(str(markdown(data["text/markdown"])))
        else:
            parts.append(
                data.get("text/html")
                or f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"
            )
    return "".join(parts)
