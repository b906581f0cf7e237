"""Divide a notebook into slides as it looks: a heading begins one, and "Notes:" is private."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement

from fifteen.errors import OptionError
from fifteen.teaching.rendering import LIVE, Page, from_markdown

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
FENCED_CODE = r"^[ >]*(?P<fence>```|~~~).*?(?:(?P=fence)|\Z)"
LINE_START = r"(?:^|<br ?/?>)(?:[ \t>#*_+-]|\d+\.|<\w+>)*"  # in a list or a quotation too
NOTES = r"(?:(?:speaker|presenter|lecturer)(?:['’]s)? notes?|notes)[ *_]*:[*_]*[ \t]*"
CODE_OR_NOTES = re.compile(f"(?ims){FENCED_CODE}|{LINE_START}{NOTES}")


@dataclass
class Slide(Page):
    """What the room sees, and what the speaker does."""

    number: int = 1
    title: str = ""
    parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def html(self) -> str:
        page = f'<div class="ft-page"><div class="ft-slide">{"".join(self.parts)}</div></div>'
        notes = f'<aside class="notes">{"".join(self.notes)}</aside>' if self.notes else ""
        return f'<section data-number="{self.number}">{page}{notes}</section>'


def slides_of(cells: list[Any], folder: Path) -> list[Slide]:
    """A slide type that was set in JupyterLab counts too, where the text does not decide."""
    slides = [Slide(folder)]
    for cell in cells:
        role = cell.metadata.get("slideshow", {}).get("slide_type")
        if role in ("slide", "subslide"):
            _begin(slides)
        try:
            if role != "skip":
                _add_cell(slides, cell, role)
            elif cell.cell_type == "code":
                Page(folder).of_code(cell)  # later slides may need it not to fail
        except OptionError as error:
            name = f"slide {slides[-1].number}" + f" ({slides[-1].title})" * bool(slides[-1].title)
            raise OptionError(f"{name}: {error}. Nothing was written") from None
    return slides if slides[-1].parts or slides[-1].notes else slides[:-1]


def _begin(slides: list[Slide]) -> None:
    if slides[-1].parts or slides[-1].notes:
        slides.append(Slide(slides[-1].folder, number=len(slides) + 1))


def _add_cell(slides: list[Slide], cell: Any, role: str | None) -> None:
    slide, before = slides[-1], len(slides[-1].parts)
    if cell.cell_type == "markdown":
        public, *private = _cut_at_notes(cell.source)
        _add_text(slides, public, cell, role, is_private=role == "notes")
        for text in private:
            _add_text(slides, f"Notes: {text}", cell, role, is_private=True)
    elif cell.cell_type == "raw":
        slide.warnings.append("a raw cell is left out.")
    elif role == "notes":
        slide.notes.extend(slide.of_code(cell))
    else:
        _add_outputs(slides, cell)
    if role == "fragment" and (added := "".join(slide.parts[before:])):
        slide.parts[before:] = [f'<div class="fragment">{added}</div>']


def _add_outputs(slides: list[Slide], cell: Any) -> None:
    """A view needs the whole screen, so a second one goes on to a slide with the same title."""
    first = slides[-1]
    for part in first.of_code(cell):
        if LIVE in part and any(LIVE in earlier for earlier in slides[-1].parts):
            _begin(slides)
            slides[-1].title = first.title
            slides[-1].parts.append(f"<h2>{escape(first.title)}</h2>")
        slides[-1].parts.append(part)


def _cut_at_notes(source: str) -> list[str]:
    """Done to the source, as Markdown would join such a line to what the room sees above it."""
    pieces, start = [], 0
    for found in CODE_OR_NOTES.finditer(source):
        if not found["fence"]:
            pieces.append(source[start : found.start()])
            start = found.end()
    return [*pieces, source[start:]]


def _add_text(
    slides: list[Slide], text: str, cell: Any, role: str | None, is_private: bool
) -> None:
    above = ""
    for block in filter(_shows, BeautifulSoup(from_markdown(text), "html.parser")):
        kind, words = _leading(block)
        is_subtitle = above in HEADINGS and kind > above
        continues = role in ("-", "fragment") or (role == "notes" and above)
        if kind in (*HEADINGS, "hr") and not (is_subtitle or continues):
            _begin(slides)
            is_private = False
        slide, above = slides[-1], kind
        if not is_private and (role == "notes" or words.casefold() == "notes"):
            slide.warnings.append('the room sees what may be notes. To hide it, begin "Notes:".')
        if kind in HEADINGS and not is_private:
            slide.title = slide.title or words
        if kind != "hr":
            html = block.decode() if isinstance(block, Tag) else escape(block.get_text())
            html = slide.self_contained(html, cell.get("attachments", {}))
            (slide.notes if is_private else slide.parts).append(html)


def _shows(block: PageElement) -> bool:
    """Comments and the space between blocks do not."""
    return isinstance(block, Tag) or bool(block.get_text().strip())


def _leading(block: PageElement) -> tuple[str, str]:
    """The element that a block begins with, even if it is centred or boxed: its kind and text."""
    while isinstance(block, Tag) and block.name in ("div", "center") and any(map(_shows, block)):
        block = next(filter(_shows, block))
    return block.name if isinstance(block, Tag) else "p", block.get_text().strip()
