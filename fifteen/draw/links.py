"""Search nodes as the records that they are, with an arrow for each parent link."""

from collections.abc import Mapping
from typing import Any

from matplotlib.patches import Circle, FancyArrowPatch, Rectangle

from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.picture import Picture, canvas, write
from fifteen.draw.tiles import largest_face, paint_face
from fifteen.errors import OptionError
from fifteen.explaining.layout import forest_layout
from fifteen.frontier import Node

CELL, ROW, LABELS, GAP = 22, 22, 62, 62  # points


def parent_links(nodes: Mapping[str, Node], title: str = "") -> Picture:
    """Each node under its name, with its parent link, its move and its state."""
    names, listed = list(nodes), list(nodes.values())
    if not listed or any(node.parent and node.parent not in listed for node in listed):
        raise OptionError("name at least one node, and the parent of every node that you name")
    parents = {
        n: listed.index(node.parent) if node.parent else None for n, node in enumerate(listed)
    }
    faces = [n.state if isinstance(n.state, Board) else str(n.state) for n in listed]
    across, down = largest_face(faces, CELL)
    w, h = LABELS + across + 10, 3 * ROW + down + 10
    places = forest_layout(parents)
    corners = [(places[n][1] * (w + GAP), places[n][0] * (h + 14)) for n in parents]
    links = [f"{names[n]} links to {names[to]}" for n, to in parents.items() if to is not None]
    size = max(x for x, _ in corners) + w, max(y for _, y in corners) + h
    picture, axes = canvas(*size, title, f"Search nodes: {'; '.join(links or names)}.")
    for number, (name, node) in enumerate(nodes.items()):
        (x, y), parent = corners[number], parents[number]
        axes.add_artist(Rectangle((x, y), w, h, fc=palette.PAPER, ec=palette.MUTED))
        axes.add_artist(Rectangle((x, y), w, ROW, fc=palette.SETTLED, ec=palette.MUTED))
        write(axes, x + w / 2, y + ROW / 2, name, 13, weight="bold")
        fields = {"parent": "" if node.parent else None, "move": node.move, "state": ""}
        for row, (field, value) in enumerate(fields.items(), 1):
            write(axes, x + 14, y + (row + 0.6) * ROW, field, 12, ha="left")
            write(axes, x + LABELS, y + (row + 0.6) * ROW, value, 12, ha="left", weight="bold")
        paint_face(axes, faces[number], x + LABELS + across / 2, y + 3 * ROW + 3, CELL)
        if parent is not None:
            tail = x + 6, y + 1.6 * ROW
            tip = corners[parent][0] + w, corners[parent][1] + h / 2 + (y - corners[parent][1]) / 4
            head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 18, "shrinkA": 0}
            axes.add_artist(FancyArrowPatch(tail, tip, color=palette.INK, lw=2, zorder=6, **head))
            axes.add_artist(Circle(tail, 3.5, color=palette.INK, zorder=6))
    return picture
