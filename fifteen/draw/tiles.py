"""States: a board or a piece of text on a canvas, and pictures of boards side by side."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, canvas, write
from fifteen.errors import OptionError

CAPTION_SIZE = 12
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
            write(
                axes,
                left + cell / 2,
                top + cell / 2,
                labels.get(tile, "") if labels else tile,
                font,
                weight=weight,
            )
    axes.add_collection(PolyCollection(squares, facecolors=colours, lw=0, zorder=5), autolim=False)


def text_size(text: str) -> tuple[float, float]:
    """The width and the height that `paint_text` needs."""
    lines = text.split("\n")
    return 9.5 * max(map(len, lines)) + 22, LINE_HEIGHT * len(lines) + 8


def paint_text(axes: Axes, text: str, x: float, top: float) -> None:
    """Paint a state that is not a board. Several lines keep their columns, as in a terminal."""
    lines = text.split("\n")
    style = {"family": "monospace"} if len(lines) > 1 else {}
    for row, line in enumerate(lines):
        padded = line.ljust(max(map(len, lines)))
        write(axes, x, top + 12 + row * LINE_HEIGHT, padded, TEXT_SIZE, weight="bold", **style)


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
    caption_lines = [line for caption in captions for line in caption.split("\n")]
    text_width = max(map(len, caption_lines), default=0) * 0.58 * CAPTION_SIZE
    room, gap = PAGE_WIDTH - 2 * MARGIN, 18
    fit = max(1, int((room + gap) // (max(cols * 19, text_width) + gap)))
    per_row = min(len(shown), per_row or ceil(len(shown) / ceil(len(shown) / fit)))
    cell = min(34, ((room + gap) / per_row - gap) / cols, 900 / rows)
    slot = max(cols * cell, text_width) + gap
    text_height = max((caption.count("\n") + 1 for caption in captions), default=0) * 15
    pitch = rows * cell + text_height + gap
    described = [
        f"{caption}: {b}".replace("\n", ", ").removeprefix(": ")[:160]
        for b, caption in zip(shown, [*captions, *[""] * len(shown)], strict=False)
    ]
    height = ceil(len(shown) / per_row) * pitch - gap + 6
    picture, axes = canvas(per_row * slot - gap, height, title, "; ".join(described[:12]))
    for place, each in enumerate(shown):
        middle, y = place % per_row * slot + (slot - gap) / 2, place // per_row * pitch
        fills = dict.fromkeys(settled[place] if place < len(settled) else (), palette.SETTLED)
        fills |= dict.fromkeys(marked[place] if place < len(marked) else (), palette.MARKED)
        labels = {tile: str(tile) for tile in only[place]} if place < len(only) else None
        paint_board(axes, each, middle - each.cols * cell / 2, y, cell, fills, labels=labels)
        if place < len(captions):
            write(axes, middle, y + rows * cell + 6, captions[place], CAPTION_SIZE, va="top")
    return picture
