"""What each heuristic sees when it looks at a board."""

from collections.abc import Iterator
from math import ceil
from string import ascii_uppercase
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from fifteen._support.display import counted
from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.picture import Picture, Point, canvas, write
from fifteen.draw.tiles import paint_board
from fifteen.errors import OptionError
from fifteen.heuristics import homes, manhattan, misplaced
from fifteen.heuristics.conflicts import linear_conflict, must_leave
from fifteen.heuristics.walking import COLUMNS, ROWS, moves_to_sort, tally, walking_distance
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle

SIDE, TABLE_SIDE = 176, 81  # points
DETOURS_PER_ROW, TABLES_PER_ROW, MOST_DETOURS = 3, 5, 14
LINE_NAMES = "row", "column"


class Detour(NamedTuple):
    """A tile that leaves its home row or column, and those that are out of order with it there."""

    axis: int
    tile: int
    rivals: list[int]


def heuristic(
    board: Any, h: Heuristic, title: str | None = None, goal: Any = "blank-last"
) -> Picture:
    """How `misplaced`, `manhattan`, `linear_conflict` or `walking_distance` adds up on a board."""
    puzzle = board if isinstance(board, Puzzle) else Puzzle(board, goal)
    if h not in (misplaced, manhattan, linear_conflict, walking_distance):
        raise OptionError("only the four built-in heuristics can be drawn on a board")
    if title is None:
        title = f"{h.__name__} is {h(puzzle.start, puzzle.goal)}"
    if h is walking_distance:
        return _lines_sorted(puzzle.start, puzzle.goal, title)
    if h is linear_conflict:
        return _conflicts(puzzle.start, puzzle.goal, title)
    return _tile_costs(puzzle.start, puzzle.goal, h, title)


def detours(board: Board, goal: Board) -> Iterator[Detour]:
    """A smallest choice of tiles to leave each line, so that the rest of it is in order."""
    home = homes(goal)
    for axis in ROWS, COLUMNS:
        for line in range(board.shape[axis]):
            tiles = [t for t in board if t and _place(board, t)[axis] == home[t][axis] == line]
            staying = {tile: home[tile][1 - axis] for tile in tiles}
            for at, tile in enumerate(tiles):
                without = {other: place for other, place in staying.items() if other != tile}
                if must_leave(tuple(without.values())) < must_leave(tuple(staying.values())):
                    rivals = [other for other in tiles[:at] if home[other] > home[tile]]
                    rivals += [other for other in tiles[at:] if home[other] < home[tile]]
                    staying = without
                    yield Detour(axis, tile, rivals)


def sorting_moves(board: Board, goal: Board, axis: int) -> Iterator[tuple[Board, int]]:
    """A shortest way to sort the lines: each board, and the tile that moves next, or at last 0."""
    distance = moves_to_sort(goal, axis)
    while left := distance[tally(board, goal, axis)]:
        line = _place(board, 0)[axis]
        beside = [tile for tile in board if abs(_place(board, tile)[axis] - line) == 1]
        useful = [t for t in beside if distance[tally(_swapped(board, t), goal, axis)] < left]
        _, tile = min((board.apart(board.blank, board.index(t)), t) for t in useful)
        yield board, tile
        board = _swapped(board, tile)
    yield board, 0


def _tile_costs(board: Board, goal: Board, h: Heuristic, title: str) -> Picture:
    cell, costs = SIDE / max(board.shape), _costs(board, goal, h)
    each = ", ".join(f"{cost} for tile {tile}" for tile, cost in costs.items()) or "none"
    alt = f"The board {board}, with a cost on each tile that is not home: {each}."
    picture, axes = canvas(board.cols * cell, board.rows * cell + 32, title, alt)
    _paint_costs(axes, board, costs, cell)
    write(axes, board.cols * cell / 2, board.rows * cell + 22, f"h = {h(board, goal)}", 14)
    return picture


def _conflicts(board: Board, goal: Board, title: str) -> Picture:
    """Manhattan distance, and then a board for each tile that must leave its line."""
    found, base = list(detours(board, goal)), manhattan(board, goal)
    shown, cell = found[:MOST_DETOURS], SIDE / max(board.shape)
    across, down = SIDE + 50, board.rows * cell + 54
    width = min(len(shown) + 1, DETOURS_PER_ROW) * across - 50
    height = ceil((len(shown) + 1) / DETOURS_PER_ROW) * down
    total = f"h = {base} + {2 * len(found)} = {base + 2 * len(found)}"
    if len(found) > len(shown):
        total += f", with {counted(len(found) - len(shown), 'more detour')} not drawn"
    alt = f"The board {board}, with Manhattan distance {base}."
    for axis, tile, rivals in shown:
        alt += f" An arrow takes tile {tile} out of its {LINE_NAMES[axis]} and back,"
        alt += f" to get past {' and '.join(map(str, rivals))}."
    picture, axes = canvas(width, height + 14, title, f"{alt} {total}.")
    _paint_costs(axes, board, _costs(board, goal, manhattan), cell)
    middle, below = board.cols * cell / 2, board.rows * cell + 10
    write(axes, middle, below, f"Manhattan distance: {base}", 12.5, va="top")
    for panel, detour in enumerate(shown, 1):
        left, top = panel % DETOURS_PER_ROW * across, panel // DETOURS_PER_ROW * down
        _paint_detour(axes, board, goal, detour, (left, top), cell)
        caption = (
            f"{detour.tile} must get past each ×,\nso it leaves its {LINE_NAMES[detour.axis]}: +2"
        )
        write(axes, left + middle, top + below, caption, 12.5, va="top")
    write(axes, width / 2, height + 4, total if found else f"no conflict, so h = {base}", 14)
    return picture


def _paint_detour(
    axes: Axes, board: Board, goal: Board, detour: Detour, corner: Point, cell: float
) -> None:
    axis, tile, rivals = detour
    fills = dict.fromkeys(rivals, palette.SETTLED) | {tile: palette.MARKED}
    paint_board(axes, board, *corner, cell, fills, pale=True, labels={t: str(t) for t in fills})
    for rival in rivals:
        _badge(axes, _centre(board, rival, corner, cell), cell, "×", palette.WARNING)
    start, end = _centre(board, tile, corner, cell), _centre(goal, tile, corner, cell)
    if start == end:  # it is home already, so it steps aside and back
        start, end = _moved(start, 1 - axis, -cell / 4), _moved(end, 1 - axis, cell / 4)
    aside = cell if _place(board, tile)[axis] + 1 < board.shape[axis] else -cell
    route = [(start, 0.3), (start, 1.15), (end, 1.15), (end, 0.3)]
    _arrow(axes, [_moved(point, axis, share * aside) for point, share in route], cell / 17)
    box = {"boxstyle": "round,pad=0.1", "facecolor": palette.PAPER, "lw": 0}
    style: dict[str, Any] = {"color": palette.WARNING, "weight": "bold", "bbox": box, "zorder": 8}
    for point in start, end:
        write(axes, *_moved(point, axis, 0.8 * aside), "+1", cell / 4.2, **style)


def _lines_sorted(board: Board, goal: Board, title: str) -> Picture:
    """The board, and beside it a table for each move that sorts its rows, and then its columns."""
    cell = TABLE_SIDE / max(board.shape)
    across, down, left = TABLE_SIDE + 21, board.rows * cell + 26, 160
    ways = [list(sorting_moves(board, goal, axis)) for axis in (ROWS, COLUMNS)]
    heights = [ceil(len(way) / TABLES_PER_ROW) * down + 26 for way in ways]
    vertical, horizontal = (len(way) - 1 for way in ways)
    headings = [
        f"Named by home row: {counted(vertical, 'vertical move')}",
        f"Named by home column: {counted(horizontal, 'horizontal move')}",
    ]
    alt = f"The board {board}, and a table of letters for each move that sorts it."
    width = left + max(4, min(TABLES_PER_ROW, max(map(len, ways)))) * across - 21
    picture, axes = canvas(width, sum(heights) - 10, title, f"{alt} {'. '.join(headings)}.")
    paint_board(axes, board, 0, 36, 1.4 * cell)
    total = f"h = {vertical} + {horizontal} = {vertical + horizontal}"
    total += f"\nManhattan: {manhattan(board, goal)}"
    write(axes, 0.7 * cell * board.cols, 1.4 * cell * board.rows + 46, total, 13, va="top")
    for axis, way in enumerate(ways):
        top = heights[ROWS] if axis == COLUMNS else 0
        write(axes, left, top + 6, headings[axis], 13, ha="left", weight="bold")
        for step, (table, tile) in enumerate(way):
            x, y = left + step % TABLES_PER_ROW * across, top + 36 + step // TABLES_PER_ROW * down
            _paint_table(axes, table, goal, axis, tile, (x, y), cell)
            label = f"move {step + 1}" if tile else "sorted"
            write(axes, x + board.cols * cell / 2, y - 9, label, 11.5, color=palette.MUTED)
    return picture


def _paint_table(
    axes: Axes, table: Board, goal: Board, axis: int, tile: int, corner: Point, cell: float
) -> None:
    """Tiles as the letters of their home lines. Rules part the lines, since only those count."""
    letters = {each: ascii_uppercase[homes(goal)[each][axis]] for each in table}
    paint_board(axes, table, *corner, cell, {tile: palette.MARKED}, pale=True, labels=letters)
    for line in range(table.shape[axis] + 1):
        start = _moved(corner, axis, line * cell)
        end = _moved(start, 1 - axis, table.shape[1 - axis] * cell)
        axes.plot([start[0], end[0]], [start[1], end[1]], color=palette.INK, lw=1.5, zorder=6)
    if tile:
        (x, y), blank = _centre(table, tile, corner, cell), _centre(table, 0, corner, cell)
        clear = 0.36 * cell / max(abs(blank[0] - x), abs(blank[1] - y))  # of the letter
        _arrow(axes, [(x + clear * (blank[0] - x), y + clear * (blank[1] - y)), blank], 2)


def _costs(board: Board, goal: Board, h: Heuristic) -> dict[int, int]:
    steps = {tile: board.apart(at, goal.index(tile)) for at, tile in enumerate(board) if tile}
    return {tile: 1 if h is misplaced else count for tile, count in steps.items() if count}


def _paint_costs(axes: Axes, board: Board, costs: dict[int, int], cell: float) -> None:
    paint_board(axes, board, 0, 0, cell, dict.fromkeys(costs, palette.MARKED))
    for tile, cost in costs.items():
        _badge(axes, _centre(board, tile, (0, 0), cell), cell, cost, palette.INK)


def _badge(axes: Axes, centre: Point, cell: float, text: object, fill: str) -> None:
    x, y = centre[0] + 0.34 * cell, centre[1] - 0.34 * cell
    disc = {"boxstyle": "circle,pad=0.15", "facecolor": fill, "lw": 0}
    write(axes, x, y, text, cell / 4.6, color=palette.PAPER, weight="bold", bbox=disc)


def _arrow(axes: Axes, route: list[Point], width: float) -> None:
    style: dict[str, Any] = {"color": palette.WARNING, "lw": width, "mutation_scale": 5 * width}
    axes.add_artist(FancyArrowPatch(path=Path(route), arrowstyle="-|>", zorder=7, **style))


def _place(board: Board, tile: int) -> tuple[int, int]:
    return divmod(board.index(tile), board.cols)


def _centre(board: Board, tile: int, corner: Point, cell: float) -> Point:
    row, col = _place(board, tile)
    return corner[0] + (col + 0.5) * cell, corner[1] + (row + 0.5) * cell


def _moved(point: Point, axis: int, by: float) -> Point:
    """Towards later rows, or later columns."""
    return (point[0], point[1] + by) if axis == ROWS else (point[0] + by, point[1])


def _swapped(board: Board, tile: int) -> Board:
    return Board([{0: tile, tile: 0}.get(each, each) for each in board], board.shape)
