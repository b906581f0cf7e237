"""A figure that shows itself in a notebook, and a canvas measured in points to draw it on."""

import textwrap
from base64 import b64encode
from io import BytesIO
from os import PathLike
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from fifteen._support.display import picture_html
from fifteen._support.files import to_save, write_whole
from fifteen.draw.palette import INK, MUTED, PAPER

PAGE_WIDTH = 680  # points; as wide as a notebook's output on a 1280-pixel screen
MARGIN = 14
TITLE_SIZE = 15
SCREEN_DPI, SHARP_DPI = 96, 168
FILE_TYPES = (".png", ".svg", ".pdf")
Point = tuple[float, float]


class Picture(Figure):
    """A figure on white paper, so that it reads in any theme, with a description as alt text."""

    def __init__(self, width: float, height: float, alt: str, **options: Any) -> None:
        super().__init__(figsize=(width / 72, height / 72), facecolor=PAPER, **options)
        self.alt = alt

    def footnote(self, text: str) -> None:
        """Add small print below a chart."""
        lines, old = textwrap.wrap(text, 112), self.get_figheight() * 72
        added = 14 * len(lines) + 6
        self.set_figheight((old + added) / 72)
        share = added / (old + added)
        floor = share
        for legend in self.legends:  # once it is placed by hand, the layout leaves it no room
            legend.set_bbox_to_anchor((0, share, 1, 1 - share))
            floor += (legend.get_window_extent().height * 72 / self.dpi + 8) / (old + added)
        self.set_layout_engine("constrained", rect=(0, floor, 1, 1 - floor), h_pad=0.1, w_pad=0.12)
        style: dict[str, Any] = {"fontsize": 10.5, "color": MUTED, "parse_math": False}
        self.text(0.5, 7 / (old + added), "\n".join(lines), ha="center", va="bottom", **style)
        self.alt += f" {text}"

    def image(self, dpi: int = SHARP_DPI) -> Image.Image:
        """The picture as pixels."""
        buffer = BytesIO()
        self.savefig(buffer, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
        return Image.open(buffer).convert("RGB")

    def png(self) -> bytes:
        """A compact PNG: flat colours lose nothing to a palette, and notebooks stay small."""
        buffer = BytesIO()
        self.image().quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            buffer, format="png"
        )
        return buffer.getvalue()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture as PNG, SVG or PDF, whichever the file's name ends in."""
        file = to_save(path, *FILE_TYPES)
        write_whole(file, self.encoded(file.suffix[1:].lower()))

    def encoded(self, file_type: str) -> bytes:
        """The bytes of a "png", "svg" or "pdf" file."""
        buffer = BytesIO()
        # Type 42 is TrueType. Publishers refuse matplotlib's usual Type 3.
        with rc_context({"svg.hashsalt": "fifteen", "pdf.fonttype": 42}):
            self.savefig(buffer, format=file_type, dpi=2 * SCREEN_DPI)
        return buffer.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png, width = b64encode(self.png()).decode(), round(self.get_figwidth() * SCREEN_DPI)
        html = picture_html(png, width, self.alt)
        data = {"image/png": png, "text/html": html, "text/plain": self.alt}
        return data, {"image/png": {"width": width, "alt": self.alt}}


def wrapped(text: str, width: float, size: float) -> list[str]:
    """The lines that bold text of a font size takes in so many points."""
    return textwrap.wrap(text, max(10, int(width / (0.62 * size))))


def canvas(width: float, height: float, title: str, alt: str) -> tuple[Picture, Axes]:
    """A titled picture with a centred drawing area. One unit is one point, and y runs down."""
    inner = max(width, min(PAGE_WIDTH - 2 * MARGIN, 0.62 * TITLE_SIZE * len(title) + 1))
    lines = wrapped(title, inner, TITLE_SIZE)
    top = MARGIN + (len(lines) * 1.25 * TITLE_SIZE + 10 if lines else 0)
    description = f"{title}{'.' * (title[-1] not in '.?!')} {alt}" if title else alt
    picture = Picture(inner + 2 * MARGIN, top + height + MARGIN, description)
    axes = picture.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    side = MARGIN + (inner - width) / 2
    axes.set(xlim=(-side, width + side), ylim=(height + MARGIN, -top), autoscale_on=False)
    write(axes, width / 2, MARGIN - top, "\n".join(lines), TITLE_SIZE, weight="bold", va="top")
    return picture, axes


def write(axes: Axes, x: float, y: float, text: object, size: float, **style: Any) -> None:
    """Centred text, taken literally: a dollar sign is a dollar sign."""
    style = {"ha": "center", "va": "center_baseline", "color": INK, "zorder": 6, **style}
    axes.text(x, y, str(text), fontsize=size, parse_math=False, **style)
