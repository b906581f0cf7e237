"""A notebook's text and outputs as HTML that needs nothing else."""

import json
import mimetypes
import re
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import MarkdownWithMath

from fifteen.errors import OptionError
from fifteen.lab.outputs import LIVE_VIEW, MARK
from fifteen.widgets.adapter import RECORDED_VIEW

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
LIVE = '<div class="ft-live">'
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class _Renderer(HTMLRenderer):
    """Leaves each formula in an element, until it is known which slide it is on."""

    def inline_math(self, body: str) -> str:
        return f'<ft-tex display="inline">{escape(body)}</ft-tex>'

    def block_math(self, body: str) -> str:
        return f'<ft-tex display="block">{escape(body)}</ft-tex>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def from_markdown(text: str) -> str:
    """With Jupyter's own rules for what is a formula."""
    return MarkdownWithMath(_Renderer(escape=False, allow_harmful_protocols=True)).render(text)


@dataclass
class Page:
    """Renders what goes on one slide, and collects what that needs and what is amiss."""

    folder: Path  # of the notebook
    warnings: list[str] = field(default_factory=list)
    scripts: set[str] = field(default_factory=set)  # of its live views

    def of_code(self, cell: Any) -> list[str]:
        """A cell's outputs. Its code is not shown."""
        if cell.source.strip() and cell.get("execution_count") is None and not cell.outputs:
            self.warnings.append("a cell has not been run, so it shows nothing.")
        parts = []
        for output in cell.outputs:
            if output.output_type == "error":
                fault = f"{output.ename}: {output.evalue}"
                if "raises-exception" not in cell.metadata.get("tags", []):
                    raise OptionError(f"a cell failed with {fault.removesuffix('.')}")
                parts.append(_verbatim(fault))
            elif output.output_type == "stream":
                parts.append(_verbatim(output.text) if output.name == "stdout" else "")
            else:
                parts.append(self._of_output(output.data, output.metadata))
        return [part for part in parts if part]

    def self_contained(self, html: str, attachments: dict[str, Any] | None = None) -> str:
        """With its formulas as MathML, and the files that it shows inside it."""
        page = BeautifulSoup(html, "html.parser")
        for formula in page.find_all("ft-tex"):
            formula.replace_with(BeautifulSoup(self._mathml(formula), "html.parser"))
        for element in page.select("[src]"):
            element["src"] = self._embedded(str(element["src"]), attachments or {})
        return str(page)

    def _of_output(self, data: dict[str, Any], metadata: dict[str, Any]) -> str:
        text = data.get("text/plain", "")
        if kind := next((kind for kind in PICTURES if kind in data), None):
            return self._picture(kind, data, metadata)
        if '<style class="ft-deck">' in data.get("text/html", ""):
            return ""
        if "text/html" in data:
            return self.self_contained(data["text/html"])
        if markdown := data.get("text/markdown") or data.get("text/latex"):
            return self.self_contained(from_markdown(markdown))
        if LIVE_VIEW in data and text:
            self.warnings.append("a widget is left out, with all that is inside it.")
        return _verbatim(text) if text and LIVE_VIEW not in data else ""

    def _picture(self, kind: str, data: dict[str, Any], metadata: dict[str, Any]) -> str:
        alt = metadata.get(kind, {}).get("alt", "")
        picture = f'<img src="{_address(kind, data[kind])}" alt="{escape(alt)}">'
        if not (recording := data.get(RECORDED_VIEW)):
            if MARK in metadata:
                self.warnings.append(
                    "a view is a still picture. Ugolki is never live, and the others "
                    "only if the export runs the notebook."
                )
            elif LIVE_VIEW in data:
                self.warnings.append("a widget is a still picture.")
            return picture
        if error := recording["showing"].get("error"):
            raise OptionError(f"a view could not start: {error.removesuffix('.')}")
        self.scripts.add(recording["script"])
        content = json.dumps(recording, separators=(",", ":")).replace("<", "\\u003c")
        name = sha256(content.encode()).hexdigest()[:12]
        script = f'<script type="application/json" data-name="{name}">{content}</script>'
        return f"{LIVE}{picture}{script}</div>"

    def _mathml(self, formula: Tag) -> str:
        tex = formula.get_text()
        unreadable = OptionError(f"the formula {tex.strip()} cannot be read")
        unescaped = re.sub(r"\\.", "", tex)
        if unescaped.count("{") != unescaped.count("}"):
            raise unreadable
        if re.fullmatch(r"\d[^\\]*[\s(–-]", tex):
            self.warnings.append(f"${tex}$ is shown as a formula. For a price, type \\$.")
        try:
            known = tex.replace("{aligned}", "{align*}")  # which the converter lacks
            mathml: str = convert(known, display=str(formula["display"]))
        except Exception:  # its errors have no common base
            raise unreadable from None
        if unknown := re.search(r">(\\[A-Za-z]+|&)<", mathml):
            self.warnings.append(f"{unknown[1]} is not known here, and is shown as it was typed.")
        return mathml

    def _embedded(self, source: str, attachments: dict[str, Any]) -> str:
        address = urlsplit(source)
        if address.scheme == "data":
            return source
        if address.netloc:
            self.warnings.append(f"{source} needs the network. Save it beside the notebook.")
            return source
        name = unquote(address.path)
        if address.scheme == "attachment" and name in attachments:
            kind, content = next(iter(attachments[name].items()))
            return f"data:{kind};base64,{content}"
        if not (file := self.folder / name).is_file():
            raise OptionError(f"the picture {unquote(source)} is missing")
        kind = mimetypes.guess_type(file)[0]
        return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def _address(kind: str, content: str) -> str:
    """A notebook keeps SVG as text, and other pictures in base 64."""
    encoded = b64encode(content.encode()).decode() if "svg" in kind else content.strip()
    return f"data:{kind};base64,{encoded}"


def _verbatim(text: str) -> str:
    return f"<pre>{escape(TERMINAL_COLOUR.sub('', text))}</pre>"
