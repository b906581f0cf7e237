"""Ugolki: positions, a chain of jumps as a tree, and the tree of a look-ahead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from fifteen.draw import palette
from fifteen.draw.picture import Picture, canvas, write
from fifteen.errors import OptionError
from fifteen.explaining.layout import tidy_layout
from fifteen.search import bfs
from fifteen.solver.algorithms import find_algorithm
from fifteen.ugolki.evaluation import Evaluation, corner_distance, with_results
from fifteen.ugolki.lookahead import alpha_beta, minimax
from fifteen.ugolki.position import Move, Position
from fifteen.ugolki.rules import SIDE_NAMES, SQUARES, WHITE, Square, square_name

Line = tuple[Move, ...]
PIECE_FILLS = palette.PAPER, palette.INK
MOST_LEAVES = 32


def positions(shown: Sequence[Position], captions: Sequence[str] = (), title: str = "") -> Picture:
    """Up to three positions side by side. The houses are shaded."""
    if not 1 <= len(shown) <= 3:
        raise OptionError(f"one to three positions fit in a picture, not {len(shown)}")
    cell = 30 if len(shown) < 3 else 23
    pitch = 8 * cell + 34
    alt = " ".join(f"{SIDE_NAMES[side]} on {_names(p, side)}." for p in shown for side in (0, 1))
    picture, axes = canvas(len(shown) * pitch - 18, 8 * cell + 18 + 36 * bool(captions), title, alt)
    for place, position in enumerate(shown):
        _paint(axes, position, 16 + place * pitch, cell)
    for place, caption in enumerate(captions):
        write(axes, 16 + place * pitch + 4 * cell, 8 * cell + 22, caption, 12, va="top")
    return picture


def chains(position: Position, piece: Square | str, title: str = "") -> Picture:
    """Every jump that a piece such as "a1" can make: on the board, and as its search tree."""
    square = next(
        (s for side in position.pieces for s in side if piece in (s, square_name(s))), None
    )
    if square is None:
        raise OptionError(f"there is no piece on {piece!r}")
    tree: nx.DiGraph[Square] = nx.DiGraph()
    tree.add_node(square)
    tree.add_edges_from((n.parent.state, n.state) for n in position.chains(square) if n.parent)
    first, *others = map(square_name, tree)
    alt = f"The piece on {first} can jump to {', '.join(others)}."
    picture, axes = canvas(600, 260, title, alt)
    _paint(axes, position, 16, 30)
    axes.add_artist(Circle(_centre(square, 16, 30), 11, fill=False, ec=palette.MARKED, lw=5))
    places = tidy_layout(square, tree.successors)
    across, down = (max(place[axis] for place in places.values()) for axis in (0, 1))
    on_board = {s: _centre(s, 16, 30) for s in tree}
    in_tree = {
        s: (
            450 + (x - across / 2) * min(70, 250 / (across or 1)),
            18 + depth * min(60, 215 / (down or 1)),
        )
        for s, (x, depth) in places.items()
    }
    colour = find_algorithm(bfs).colour
    for at, size in (on_board, 120), (in_tree, 750):
        arrows = nx.draw_networkx_edges(
            tree, at, ax=axes, edge_color=colour, width=2, node_size=size, arrowsize=14
        )
        for arrow in arrows:
            arrow.set_zorder(5)
    for node, spot in in_tree.items():
        fill = palette.MARKED if node == square else palette.TILE
        axes.add_artist(Circle(spot, 14, facecolor=fill, edgecolor=palette.TRAY))
        write(axes, *spot, square_name(node), 12)
    return picture


def game_tree(
    position: Position,
    title: str = "",
    *,
    prune: bool = False,
    depth: int = 3,
    width: int = 3,
    evaluate: Evaluation = corner_distance,
) -> Picture:
    """A look-ahead over `width` of each position's moves. With `prune`, what alpha-beta cuts."""
    if not 1 <= width**depth <= MOST_LEAVES or depth < 1:
        raise OptionError(
            f"width ** depth must be from 1 to {MOST_LEAVES}, so that the tree can be read"
        )
    judge = with_results(evaluate)
    whole = _searched(position, depth, width, judge, minimax)
    seen = _searched(position, depth, width, judge, alpha_beta) if prune else whole
    below = {line: [other for other in whole if other and other[:-1] == line] for line in whole}
    values: dict[Line, float] = {}
    for line in sorted(seen, key=len, reverse=True):
        options = [values[child] for child in below[line] if child in seen]
        values[line] = (max if seen[line].turn == WHITE else min)(options or [judge(seen[line])])
    places = tidy_layout(Line(), below.__getitem__)
    scale = 570 / (max(x for x, _ in places.values()) or 1)
    at = {line: (68 + x * scale, 16 + 72 * layer) for line, (x, layer) in places.items()}
    leaves = [line for line in whole if not below[line]]
    note = f"{sum(line in seen for line in leaves)} of {len(leaves)} leaves are evaluated"
    picture, axes = canvas(
        650, 72 * depth + 60, title, f"A game tree of value {values[()]:g}: {note}."
    )
    best: Line = ()
    while options_left := [c for c in below[best] if values.get(c) == values[()]]:
        best = options_left[0]
    for line in list(whole)[1:]:
        style: dict[str, Any] = {"color": palette.MUTED, "lw": 1}
        if line not in seen:
            style = {"color": palette.FAINT, "lw": 1.2, "ls": "--"}
        elif line == best[: len(line)]:
            style = {"color": palette.ALPHA_BETA if prune else palette.MINIMAX, "lw": 3.5}
        axes.plot(*zip(at[line[:-1]], at[line], strict=True), **style)
    for line, spot in at.items():
        if line not in seen:
            write(axes, *spot, "×", 14, color=palette.WARNING)
            continue
        white, cut = seen[line].turn == WHITE, any(child not in seen for child in below[line])
        fill, ink = PIECE_FILLS if white else PIECE_FILLS[::-1]
        fill, ink = (fill, ink) if below[line] else (palette.TILE, palette.INK)
        text = ("≥" if white else "≤") * cut + f"{values[line]:.3g}".replace("-", "−")
        box = {"boxstyle": "round,pad=0.22", "facecolor": fill, "edgecolor": palette.INK, "lw": 0.8}
        write(axes, *spot, text, 14 if below[line] else 10, color=ink, bbox=box)
    for layer in range(depth + 1):
        turn = (position.turn + layer) % 2
        role = f"{SIDE_NAMES[turn]}\n{('max', 'min')[turn]}" if layer < depth else "scores"
        write(axes, 0, 16 + 72 * layer, role, 12, ha="left", color=palette.MUTED)
    write(axes, 350, 72 * depth + 52, note + "; × was never looked at" * prune, 12)
    return picture


def number_tree(tree: Any) -> Picture:
    """A tiny game given as nested tuples, with a number at each leaf."""
    parts: dict[tuple[int, ...], Any] = {(): tree}

    def below(line: tuple[int, ...]) -> list[tuple[int, ...]]:
        found = dict(enumerate(parts[line])) if isinstance(parts[line], tuple) else {}
        parts.update({(*line, move): part for move, part in found.items()})
        return [(*line, move) for move in found]

    layout = tidy_layout(tuple[int, ...](), below)
    letters = max(len(str(part)) for part in parts.values() if not isinstance(part, tuple))
    room = 16 + 9 * max(2, letters)
    at = {line: (room * (x + 0.5), 8 + 36 * depth) for line, (x, depth) in layout.items()}
    right, bottom = (max(spot[axis] for spot in at.values()) for axis in (0, 1))
    width, height = right + room / 2, bottom + 16
    picture, axes = canvas(width, height, "", f"A game tree with the leaves {tree}.")
    for line, spot in at.items():
        axes.plot(*zip(at[line[:-1]], spot, strict=True), color=palette.MUTED, marker="o")
        if not isinstance(parts[line], tuple):
            write(
                axes, *spot, parts[line], 13, bbox={"boxstyle": "round", "facecolor": palette.TILE}
            )
    return picture


def _searched(
    root: Position, depth: int, width: int, judge: Evaluation, search: Any
) -> dict[Line, Position]:
    """Every position that the real search visits, by the moves that lead to it."""
    visited, lines = {Line(): root}, {id(root): Line()}

    def children(position: Position) -> Iterator[Position]:
        moves = position.moves()
        for move in moves[:: max(1, len(moves) // width)][:width]:  # spread over the pieces
            child, line = position.after(move), (*lines[id(position)], move)
            visited[line], lines[id(child)] = child, line
            yield child

    search(root, depth, judge, children)
    return visited


def _names(position: Position, side: int) -> str:
    return " ".join(map(square_name, sorted(position.pieces[side])))


def _centre(square: Square, left: float, cell: float) -> tuple[float, float]:
    return left + (square[1] + 0.5) * cell, (7.5 - square[0]) * cell


def _paint(axes: Axes, position: Position, left: float, cell: float) -> None:
    for square in SQUARES:
        x, y = _centre(square, left, cell)
        fill = (
            palette.SETTLED
            if any(square in house for house in position.rules.houses)
            else palette.TILE
        )
        axes.add_artist(
            Rectangle((x - cell / 2, y - cell / 2), cell, cell, fc=fill, ec=palette.TRAY, lw=0.5)
        )
    for fill, pieces in zip(PIECE_FILLS, position.pieces, strict=True):
        for piece in pieces:
            axes.add_artist(
                Circle(_centre(piece, left, cell), 0.37 * cell, fc=fill, ec=palette.INK, lw=1.2)
            )
    for line in range(8):
        write(axes, left - 8, (7.5 - line) * cell, line + 1, 11, color=palette.MUTED)
        write(
            axes,
            left + (line + 0.5) * cell,
            8 * cell + 9,
            "abcdefgh"[line],
            11,
            color=palette.MUTED,
        )
