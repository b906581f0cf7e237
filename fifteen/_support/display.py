"""How boards, results, names and code are shown. The HTML needs no script or style sheet."""

import inspect
import re
import textwrap
from collections.abc import Sequence
from decimal import ROUND_HALF_EVEN, Context, Decimal
from html import escape
from typing import Any

TILE_FILL, TILE_INK, FRAME = "#f6e7c8", "#1f2328", "#6b5b45"
LARGEST_SIDE_SHOWN = 24
LETTER_WIDTH = 0.6  # em, in a typewriter font


def figure(value: Any, digits: int = 6) -> str:
    """A number for people: whole if it is whole, and otherwise to so many significant digits."""
    value = float(value) + 0.0  # never "-0"
    if value.is_integer() or abs(value) >= 10**digits:
        return f"{value:,.0f}".replace("inf", "∞")
    return f"{value:,.{digits}g}"


def roughly(value: float) -> str:
    """A number at a glance, such as "2.5", "1,234" or "55.7 million"."""
    if abs(value) >= 1e15:
        return f"{value:.0e}".replace("e+", "e")
    for size, word in (1e12, "trillion"), (1e9, "billion"), (1e6, "million"):
        if abs(value) >= size:
            return f"{value / size:.3g} {word}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def significant(value: float, digits: int = 3, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    """To so many digits. A bound is rounded outwards, so that it still holds."""
    return Context(digits, rounding).create_decimal(f"{value:.12g}").normalize()


def counted(count: float, noun: str) -> str:
    """Such as "1 move" or "12 moves"."""
    return f"{figure(count)} {noun}" if count == 1 else f"{figure(count)} {noun}s"


def function_name(function: Any) -> str:
    """The name under which a function, or anything else that can be called, appears in results."""
    return getattr(function, "__name__", type(function).__name__)


def board_html(grid: Sequence[Sequence[int]]) -> str:
    """A board as a table that carries its own colours, so that it reads in any theme."""
    rows, cols = len(grid), len(grid[0])
    if max(rows, cols) > LARGEST_SIDE_SHOWN:
        return f"<p>A {rows}×{cols} board, too large to show. <code>print</code> lists it.</p>"
    side = 36 if max(rows, cols) <= 10 else 28
    style = (
        f"width:{side}px;height:{side}px;padding:0;text-align:center;font-size:{side // 2 - 2}px;"
        f"font-weight:bold;border:2px solid {FRAME};color:{TILE_INK};background-color:"
    )

    def cell(tile: int) -> str:
        return f'<td style="{style}{TILE_FILL if tile else FRAME}">{tile or ""}</td>'

    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in grid)
    return f'<table style="border-collapse:collapse;margin:0">{body}</table>'


def captioned_html(parts: dict[str, str]) -> str:
    """Pieces of HTML side by side, each under its caption."""
    box = '<div style="display:inline-block;vertical-align:top;margin-right:24px">'
    return "".join(f"{box}<b>{escape(name)}</b>{html}</div>" for name, html in parts.items())


def summary_html(headline: str, lines: Sequence[str]) -> str:
    """A headline in bold above lines of plain text."""
    body = "<br>".join([f"<b>{escape(headline)}</b>", *map(escape, lines)])
    style = "border-left:4px solid #888;padding-left:10px;margin:4px 0;word-break:break-word"
    return f'<p style="{style}">{body}</p>'


def picture_html(png: str, width: int, alt: str) -> str:
    """A PNG in base 64 as HTML, since JupyterLab ignores the alt text of a PNG output."""
    source = f"data:image/png;base64,{escape(png)}"
    return f'<img src="{source}" width="{escape(str(width))}" alt="{escape(alt)}">'


def printable(name: str) -> str:
    """A name from a file as one line, without anything that could steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in name)


class Markdown(str):
    """Text that a notebook shows as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)


class Code(Markdown):
    """Python to read. A line that is too long for the window breaks between words, and hangs."""

    @classmethod
    def of(cls, code: str) -> "Code":
        return cls(f"```python\n{code}```")

    def _repr_html_(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        code = self.removeprefix("```python\n").removesuffix("```")
        coloured = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        lines = []
        for plain, line in zip(code.splitlines(), coloured.splitlines(), strict=True):
            indent = len(plain) - len(plain.lstrip())
            hang = f"{LETTER_WIDTH * (indent + 4):.1f}em"
            style = (
                f"display:inline-block;vertical-align:top;padding-left:{hang};text-indent:-{hang}"
            )
            lines.append(f'<span style="{style}">{line}</span>\n')
        style = "white-space:pre-wrap;word-break:normal;margin:0;padding:6px;background:none"
        return f'<div class="highlight"><pre style="{style}">{"".join(lines)}</pre></div>'


def source_text(thing: Any) -> str:
    """The code of a function or a class, without the examples in its docstring."""
    code = textwrap.dedent(inspect.getsource(thing))
    return re.sub(r'\n\n *>>> .*?"""', '"""', code, flags=re.DOTALL)
