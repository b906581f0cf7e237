"""States: a board or a piece of text on a canvas, and pictures of boards side by side."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, Point, canvas, write
from fifteen.errors import OptionError

CAPTION_SIZE, GAP, ROOM = 12, 18, PAGE_WIDTH - 2 * MARGIN  # points
TEXT_SIZE, LINE_HEIGHT = 14, 16
LARGEST_NUMBERED = 32


def paint_board(
    axes: Axes,
    board: Board,
    x: float,
    y: float,
    cell: float,
    fills: Mapping[int, str] | None = None,
    pale: bool = False,
    labels: Mapping[int, str] | None = None,
) -> None:
    """Paint a board with its top left corner at (x, y). `fills` colours some of the tiles."""
    tray = palette.FAINT if pale else palette.TRAY
    rim, fill = cell * 0.04, palette.PAPER if pale else palette.TILE
    size = board.cols * cell + 2 * rim, board.rows * cell + 2 * rim
    axes.add_artist(Rectangle((x - rim, y - rim), *size, facecolor=tray, lw=0, zorder=4))
    font = cell * {1: 0.72, 2: 0.56, 3: 0.4}.get(len(str(len(board) - 1)), 0.3)
    squares, colours = [], []
    for index, tile in enumerate(board):
        if not tile:
            continue
        left, top = x + index % board.cols * cell, y + index // board.cols * cell
        x0, y0, x1, y1 = left + rim, top + rim, left + cell - rim, top + cell - rim
        squares.append([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        colours.append((fills or {}).get(tile, fill))
        if max(board.shape) <= LARGEST_NUMBERED:
            weight = "bold" if tile in (fills or {}) else "normal"
            label = labels.get(tile, "") if labels else tile
            write(axes, left + cell / 2, top + cell / 2, label, font, weight=weight)
    axes.add_collection(PolyCollection(squares, facecolors=colours, lw=0, zorder=5), autolim=False)


def largest_face(faces: Iterable[Board | str], cell: float) -> Point:
    """The width and the height in which `paint_face` can paint any of these."""
    sizes = [_size(face, cell) for face in faces]
    return max(width for width, _ in sizes), max(height for _, height in sizes)


def _size(face: Board | str, cell: float) -> Point:
    if isinstance(face, Board):
        return face.cols * cell, face.rows * cell
    lines = face.split("\n")
    return 9.5 * max(map(len, lines)) + 22, LINE_HEIGHT * len(lines) + 8


def paint_face(
    axes: Axes, face: Board | str, middle: float, top: float, cell: float, **style: Any
) -> None:
    """Paint a board in a `style`, or text, whose lines keep their columns as in a terminal."""
    if isinstance(face, Board):
        paint_board(axes, face, middle - face.cols * cell / 2, top, cell, **style)
        return
    lines = face.split("\n")
    font = {"weight": "bold", "family": "monospace" if len(lines) > 1 else None}
    for row, line in enumerate(lines):
        padded = line.ljust(max(map(len, lines)))
        write(axes, middle, top + 12 + row * LINE_HEIGHT, padded, TEXT_SIZE, **font)


def strip(
    count: int, size: Point, captions: Sequence[str], per_row: int, title: str, alt: str
) -> tuple[Picture, Axes, list[Point]]:
    """A canvas with captions under so many places of a size, and the top middle of each place."""
    slot = max(size[0], _width_of(captions)) + GAP
    pitch = size[1] + 15 * max((c.count("\n") + 1 for c in captions), default=0) + GAP
    height = ceil(count / per_row) * pitch - GAP + 6
    picture, axes = canvas(per_row * slot - GAP, height, title, alt)
    places = [((n % per_row + 0.5) * slot - GAP / 2, n // per_row * pitch) for n in range(count)]
    for (x, y), caption in zip(places, captions, strict=False):
        write(axes, x, y + size[1] + 6, caption, CAPTION_SIZE, va="top")
    return picture, axes, places


def in_a_row(count: int, width: float, captions: Sequence[str], wanted: int | None) -> int:
    """How many go in a row of a strip: those wanted, or else so that the rows are even."""
    fit = max(1, int((ROOM + GAP) // (max(width, _width_of(captions)) + GAP)))
    return min(count, wanted or ceil(count / ceil(count / fit)))


def _width_of(captions: Sequence[str]) -> float:
    lines = (line for caption in captions for line in caption.split("\n"))
    return max(map(len, lines), default=0) * 0.58 * CAPTION_SIZE


def board(board: Any, title: str = "", marked: Collection[int] = ()) -> Picture:
    """One board, with the `marked` tiles picked out."""
    return boards([board], title=title, marked=[marked])


def boards(
    boards: Sequence[Any],
    captions: Sequence[str] = (),
    title: str = "",
    *,
    marked: Sequence[Collection[int]] = (),
    settled: Sequence[Collection[int]] = (),
    per_row: int | None = None,
    only: Sequence[Collection[int]] = (),
) -> Picture:
    """Boards side by side. `captions`, `marked`, `settled` and `only` have an entry for each.

    `only` wipes the numbers off all other tiles, as a pattern database does.
    """
    shown = [Board.parse(each) for each in boards]
    if not shown:
        raise OptionError("there are no boards to draw")
    rows, cols = max(b.rows for b in shown), max(b.cols for b in shown)
    per_row = in_a_row(len(shown), cols * 19, captions, per_row)
    cell = min(34, ((ROOM + GAP) / per_row - GAP) / cols, 900 / rows)
    described = [
        f"{caption}: {b}".replace("\n", ", ").removeprefix(": ")[:160]
        for b, caption in zip(shown, [*captions, *[""] * len(shown)], strict=False)
    ]
    size, alt = (cols * cell, rows * cell), "; ".join(described[:12])
    picture, axes, places = strip(len(shown), size, captions, per_row, title, alt)
    for place, each in enumerate(shown):
        fills = dict.fromkeys(settled[place] if place < len(settled) else (), palette.SETTLED)
        fills |= dict.fromkeys(marked[place] if place < len(marked) else (), palette.MARKED)
        labels = {tile: str(tile) for tile in only[place]} if place < len(only) else None
        paint_face(axes, each, *places[place], cell, fills=fills, labels=labels)
    return picture
