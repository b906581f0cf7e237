"""The pictures behind the parity proof: inversions as arcs, and the way round a tile."""

from itertools import combinations
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Arc, Rectangle

from fifteen.board import Board, goal_board
from fifteen.draw import palette
from fifteen.draw.picture import Picture, canvas, write
from fifteen.draw.tiles import boards, paint_board
from fifteen.errors import OptionError
from fifteen.parity import blank_row

MOST_CELLS = 25
LINE_LEFT, LINE_WIDTH, PANEL_HEIGHT = 150, 490, 150
Pair = tuple[int, int]


def inversions(board: Any, move: str | None = None, title: str | None = None) -> Picture:
    """A board's inversions as arcs. With a move: before and after, and the arcs that change."""
    shown = [first := Board.parse(board)] + ([first.play(move)] if move else [])
    if len(first) > MOST_CELLS:
        raise OptionError(f"inversions can be drawn for up to {MOST_CELLS} cells, not {len(first)}")
    pairs = [{(a, b) for a, b in combinations(each, 2) if a > b > 0} for each in shown]
    counts = " and then ".join(str(len(each)) for each in pairs)
    if title is None:
        title = f"One arc for each inversion: N = {counts}"
    alt = f"The board {first} read as one line. Arcs join the pairs out of order: {counts}."
    picture, axes = canvas(LINE_LEFT + LINE_WIDTH, PANEL_HEIGHT * len(shown), title, alt)
    fills = {shown[-1][first.blank]: palette.MARKED} if move else {}
    for panel, each in enumerate(shown):
        top, cell = panel * PANEL_HEIGHT, 112 / max(each.shape)
        paint_board(axes, each, 0, top + 14, cell, fills)
        n, k = len(pairs[panel]), blank_row(each)
        when = ["before:  ", f"after {move}:  "][panel] if move else ""
        sums = f"{when}N = {n},  K = {k},  N + K = {n + k}"
        write(axes, LINE_LEFT + LINE_WIDTH / 2, top + 132, sums, 13)
        _paint_line(axes, each, top + 90, pairs[panel], pairs[0] ^ pairs[-1], fills)
    return picture


def _paint_line(
    axes: Axes, board: Board, y: float, pairs: set[Pair], changed: set[Pair], fills: dict[int, str]
) -> None:
    pitch = min(36, (LINE_WIDTH - 8 * (board.rows - 1)) / len(board))
    left = LINE_LEFT + (LINE_WIDTH - pitch * len(board) - 8 * (board.rows - 1)) / 2
    x = {t: left + (cell + 0.5) * pitch + 8 * (cell // board.cols) for cell, t in enumerate(board)}
    for tile in board:
        fill = fills.get(tile, palette.TILE) if tile else palette.TRAY
        corner = x[tile] - pitch / 2, y
        axes.add_artist(Rectangle(corner, pitch, 27, facecolor=fill, edgecolor=palette.TRAY))
        write(axes, x[tile], y + 13.5, tile or "", min(14, pitch * 0.55))
    for a, b in sorted(pairs):
        span = x[b] - x[a]
        colour, width = (palette.WARNING, 2.8) if (a, b) in changed else (palette.MUTED, 1.1)
        height = 2 * 82 * (span / LINE_WIDTH) ** 0.55
        arc = Arc((x[a] + span / 2, y), span, height, theta1=180, theta2=360, ec=colour, lw=width)
        axes.add_artist(arc)


def ways_round(title: str = "") -> Picture:
    """The free cells round a tile, in each kind of place, while the top row is being filled."""
    box, locked = goal_board((5, 5)), [1, 2]
    places = {
        "in the open": 13,
        "at a side": 11,
        "in a corner": 3,
        "below a step": 7,
        "at a step": 8,
    }

    def ring(tile: int) -> list[int]:
        row, col = divmod(box.index(tile), box.cols)
        rows = box.grid()[max(row - 1, 0) : row + 2]
        near = [other for line in rows for other in line[max(col - 1, 0) : col + 2]]
        return [other for other in near if other not in (tile, *locked)]

    tiles = places.values()
    return boards(
        [box] * len(tiles),
        [*places],
        title,
        marked=[*map(ring, tiles)],
        settled=[locked] * len(tiles),
        only=[[tile] for tile in tiles],
        per_row=len(tiles),
    )
