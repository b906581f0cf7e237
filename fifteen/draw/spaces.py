"""Every state of a tiny puzzle, as one graph."""

from __future__ import annotations

from collections import Counter
from itertools import permutations
from math import cos, sin, tau

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from fifteen._support.shapes import Shape
from fifteen.board import Board, goal_board
from fifteen.draw import palette
from fifteen.draw.picture import Picture, Point, canvas, write
from fifteen.draw.tiles import paint_board
from fifteen.errors import OptionError


def state_space(shape: Shape, title: str = "") -> Picture:
    """Every arrangement of a 2×2, 2×3 or 3×2 board, with an edge for each move."""
    goal = goal_board(shape)
    if len(goal) > 6:
        raise OptionError("only 2x2, 2x3 and 3x2 have few enough states to draw them all")
    everything = [Board(tiles, shape) for tiles in permutations(goal)]
    space: nx.Graph[Board] = nx.Graph((a, b) for a in everything for _, b, _ in a.successors())
    stranger = next(board for board in everything if not nx.has_path(space, goal, board))
    alt = (
        f"A graph of {len(space)} boards in two pieces of {len(space) // 2}, with no edge between."
    )
    rings = len(goal) == 4
    picture, axes = canvas(650, 320 if rings else 440, title, alt)
    for piece, root in enumerate([goal, stranger]):
        at = (
            _paint_ring(axes, space, root, piece)
            if rings
            else _paint_layers(axes, space, root, piece)
        )
        edges = [(at[a], at[b]) for a, b in space.edges if a in at]
        axes.add_collection(LineCollection(edges, color=palette.MUTED, lw=1.6 if rings else 0.5))
    return picture


def _paint_ring(axes: Axes, space: nx.Graph[Board], root: Board, piece: int) -> dict[Board, Point]:
    middle, at = (155 + 340 * piece, 160), {}
    for place, board in enumerate(nx.dfs_preorder_nodes(space, root)):
        angle = tau * place / 12
        at[board] = x, y = middle[0] + 132 * sin(angle), middle[1] - 132 * cos(angle)
        fills = dict.fromkeys(board, palette.MARKED) if piece == place == 0 else {}
        paint_board(axes, board, x - 20, y - 20, 20, fills)
    write(axes, *middle, ["12 boards,\nthe goal at the top", "12 boards,\nand no goal"][piece], 13)
    return at


def _paint_layers(
    axes: Axes, space: nx.Graph[Board], root: Board, piece: int
) -> dict[Board, Point]:
    depth = nx.single_source_shortest_path_length(space, root)
    sizes, seen = Counter(depth.values()), Counter[int]()
    at: dict[Board, Point] = {}
    middle = 100 + 205 * piece
    for board, layer in depth.items():
        at[board] = 95 + 26 * layer, middle + 4.4 * (seen[layer] - (sizes[layer] - 1) / 2)
        seen[layer] += 1
    xs, ys = zip(*at.values(), strict=True)
    axes.scatter(xs, ys, s=11, color=palette.INK, linewidths=0, zorder=3)
    fills = {} if piece else dict.fromkeys(root, palette.MARKED)
    paint_board(axes, root, 84 - 20 * root.cols, middle - 10 * root.rows, 20, fills)
    write(
        axes,
        84 - 10 * root.cols,
        middle + 10 * root.rows + 12,
        ["the goal", "not the goal"][piece],
        12,
    )
    if piece:
        for layer in range(0, max(sizes) + 1, 3):
            write(axes, 95 + 26 * layer, 414, layer, 12)
        write(axes, 368, 432, "moves from the board on the left", 12)
    return at
