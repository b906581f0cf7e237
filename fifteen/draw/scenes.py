"""The two ways to paint a search tree: as cards with a board on each, or as dots."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, FancyArrowPatch, Rectangle

from fifteen._support.display import figure
from fifteen.draw import palette
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Point, write
from fifteen.draw.tiles import largest_face, paint_face
from fifteen.explaining.faces import face_of
from fifteen.explaining.layout import forest_layout, staggered
from fifteen.explaining.rankings import DIGITS

LABEL_SIZE, FOOT = 10.5, 13  # points; the foot of a re-parented card holds its old g
TALLEST = 1300  # points
ASIDE = "old edge", "shorter edge"  # they are no part of the tree, so they may join any two layers


def edge_styles(colour: str) -> dict[str, dict[str, Any]]:
    """How each kind of edge is drawn, by its name in the legend."""
    return {
        "edge": {"color": palette.MUTED, "linewidth": 0.9},
        "solution path": {"color": colour, "linewidth": 3.6},
        "old edge": {"color": palette.REPARENT, "linewidth": 1.7, "linestyle": (0, (2.5, 2))},
        "new edge": {"color": palette.REPARENT, "linewidth": 2.4},
        "shorter edge": {"color": palette.SHORTER, "linewidth": 2.2, "linestyle": (0, (2.5, 1.5))},
        "the same state": {"color": colour, "linewidth": 3, "linestyle": (0, (1, 1))},
    }


class Scene:
    """A tree with a place for each node. Subclasses say what a node looks like."""

    points: dict[int, Point]
    width: float
    height: float
    thinning = 1.0

    def __init__(self, tree: nx.DiGraph[int], colour: str) -> None:
        self.tree, self.colour = tree, colour
        parents = {node: next(tree.predecessors(node), None) for node in tree}
        backward = {node for node in tree if tree.nodes[node]["backward"]}
        self.shorter = {node: at["shorter"] for node, at in tree.nodes.items() if at["shorter"]}
        self.places = forest_layout(parents, backward)

    def edges(self) -> dict[str, list[tuple[int, int]]]:
        """The edges of each kind that the tree has."""
        tree, nodes = self.tree, self.tree.nodes
        kinds = {
            "edge": list(tree.edges),
            "solution path": [(a, b) for a, b in tree.edges if nodes[b]["on_path"]],
            "old edge": [(a, b) for b in tree for a in nodes[b]["old_parents"] if a in tree],
            "new edge": [edge for edge in tree.edges if tree.edges[edge]["reparented"]],
            "shorter edge": [
                (offer.parent, b)
                for b, offer in self.shorter.items()
                if offer.parent in tree and not tree.has_edge(offer.parent, b)
            ],
            "the same state": list(pairwise(end for end in tree.graph["ends"] if end in tree)),
        }
        return {kind: edges for kind, edges in kinds.items() if edges}

    def paint(self, axes: Axes, left: float = 0, top: float = 0) -> None:
        at = {node: (x + left, y + top) for node, (x, y) in self.points.items()}
        for kind, edges in self.edges().items():
            style = edge_styles(self.colour)[kind]
            style["linewidth"] *= self.thinning if kind != "solution path" else 0.8
            route = self.old_edge if kind in ASIDE else self.edge
            lines = [[(x + left, y + top) for x, y in route(a, b)] for a, b in edges]
            layer = 2 if kind == "edge" else 2.5
            axes.add_collection(LineCollection(lines, zorder=layer, **style), autolim=False)
        self.paint_nodes(axes, at)

    def edge(self, a: int, b: int) -> list[Point]:
        return [self.points[a], self.points[b]]

    old_edge = edge
    detour = edge  # a route from one node to another that is not an edge of the tree

    def paint_nodes(self, axes: Axes, at: dict[int, Point]) -> None:
        raise NotImplementedError


class Cards(Scene):
    """Each node is a card: its state, its score, and a badge with its turn to be expanded."""

    def __init__(self, tree: nx.DiGraph[int], colour: str, problem: Any, sideways: bool) -> None:
        super().__init__(tree, colour)
        self.sideways = sideways
        self.scores = {node: data["score"].on_card for node, data in tree.nodes.items()}
        self.feet = {
            node: f"g was {figure(data['old_g'], DIGITS)}"
            for node, data in tree.nodes.items()
            if data["old_g"] is not None
        }
        self.feet |= {
            node: f"or g = {figure(offer.g, DIGITS)}"
            for node, offer in self.shorter.items()
            if offer.g < tree.nodes[node]["g"]
        }
        self.faces = {node: face_of(problem, data["state"]) for node, data in tree.nodes.items()}
        self.cell = 13.0 if len(self.faces[min(tree)]) <= 10 else 14.5
        face = largest_face(self.faces.values(), self.cell)
        label_width = 0.66 * LABEL_SIZE * max(map(len, self.scores.values()))
        foot_width = 0.55 * LABEL_SIZE * max(map(len, self.feet.values()), default=0)
        self.card = w, h = max(face[0], label_width, foot_width) + 7, face[1] + LABEL_SIZE + 10
        self.foot = FOOT if self.feet else 0
        across, down = (w + 27, h + self.foot + 12) if sideways else (w + 13, h + self.foot + 22)
        self.points = {
            node: (depth * across, x * down) if sideways else (x * across, depth * down)
            for node, (x, depth) in self.places.items()
        }
        old_edges = [self.old_edge(a, b) for kind in ASIDE for a, b in self.edges().get(kind, [])]
        top = min([-h / 2, *(y for route in old_edges for _, y in route)])  # one may pass above
        self.points = {n: (x + w / 2 + 8, y - top + 8) for n, (x, y) in self.points.items()}
        self.width = max(x for x, _ in self.points.values()) + w / 2 + 8
        self.height = max(y for _, y in self.points.values()) + h / 2 + self.foot + 2

    def edge(self, a: int, b: int) -> list[Point]:
        """From rim to rim, so that an edge runs in the gap between two layers."""
        (ax, ay), (bx, by), along = self.points[a], self.points[b], 0 if self.sideways else 1
        half = math.copysign(self.card[along] / 2, self.places[b][1] - self.places[a][1])
        dx, dy = (half, 0.0) if self.sideways else (0.0, half)
        ay += FOOT * (dy > 0 and a in self.feet)
        by += FOOT * (dy < 0 and b in self.feet)
        return [(ax + dx, ay + dy), (bx - dx, by - dy)]

    def old_edge(self, a: int, b: int) -> list[Point]:
        """Straight between neighbouring layers. Otherwise round the tree, clear of the cards."""
        near = abs(self.places[a][1] - self.places[b][1]) == 1
        return self.edge(a, b) if near else self.detour(a, b)

    def paint(self, axes: Axes, left: float = 0, top: float = 0) -> None:
        super().paint(axes, left, top)
        aside = [(kind, *edge) for kind in ASIDE for edge in self.edges().get(kind, [])]
        for kind, a, b in aside:  # it may point up, so it needs a head
            (x0, y0), (x1, y1) = self.old_edge(a, b)[-2:]
            tip, back = (x1 + left, y1 + top), 1 / math.hypot(x1 - x0, y1 - y0)
            tail = tip[0] + (x0 - x1) * back, tip[1] + (y0 - y1) * back
            head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 14, "shrinkB": 0}
            colour = edge_styles(self.colour)[kind]["color"]
            axes.add_artist(FancyArrowPatch(tail, tip, color=colour, zorder=6, **head))

    def detour(self, a: int, b: int) -> list[Point]:
        """Out by the gap below one card, round the side of the tree, and in above the other."""
        turn = -1 if self.sideways else 1  # work as if the tree were upright
        (w, h), at = self.card[::turn], {n: point[::turn] for n, point in self.points.items()}
        (ax, ay), (bx, by) = at[a], at[b]
        foot_across, foot_along = (0, self.foot)[::turn]
        below, above = ay + h / 2 + foot_along + 11, by - h / 2 - 17
        passed = [x for x, y in at.values() if min(below, above) < y < max(below, above)] or [bx]
        sides = min(passed) - w / 2 - 18, max(passed) + w / 2 + foot_across + 12
        side = min(sides, key=lambda x: abs(x - ax) + abs(x - bx))
        ax, bx = (x + math.copysign(w / 5, side - x) for x in (ax, bx))
        route = [(ax, ay + h / 2), (ax, below), (side, below), (side, above), (bx, above)]
        return [(y, x) if self.sideways else (x, y) for x, y in [*route, (bx, by - h / 2)]]

    def paint_nodes(self, axes: Axes, at: dict[int, Point]) -> None:
        w, h = self.card
        for node, data in self.tree.nodes(data=True):
            x, top = at[node][0], at[node][1] - h / 2
            waiting = not data["expansions"] and not data["on_path"]
            rim: dict[str, Any] = {"edgecolor": palette.MUTED, "linewidth": 0.9}
            if waiting:
                rim["linestyle"] = (0, (3, 2))
            if data["on_path"]:
                rim = {"edgecolor": self.colour, "linewidth": 2.2}
            if data["old_parents"] or data.get("marked"):
                rim |= {"edgecolor": palette.REPARENT, "linewidth": 2.2}
            axes.add_artist(Rectangle((x - w / 2, top), w, h, fc=palette.PAPER, zorder=3, **rim))
            paint_face(axes, self.faces[node], x, top + 3.5, self.cell, pale=waiting)
            write(axes, x, top + h - 8.5, self.scores[node], LABEL_SIZE)
            if node in self.feet:
                colour = palette.SHORTER if data["shorter"] else palette.REPARENT
                foot = Rectangle((x - w / 2, top + h), w, FOOT, color=colour, lw=2.2)
                axes.add_artist(foot).set_zorder(3)
                write(axes, x, top + h + 6, self.feet[node], LABEL_SIZE, color=palette.PAPER)
            for again, turn in enumerate(data["expansions"][:2]):
                spot = x + (w / 2 + 1.5) * (1 if again else -1), top - 2
                axes.add_artist(Circle(spot, 7.2, facecolor=palette.INK, lw=0, zorder=7))
                write(axes, *spot, turn, 8.5, color=palette.PAPER, weight="bold", zorder=8)


class Dots(Scene):
    """Each node is a dot: solid if it was expanded, hollow if not."""

    def __init__(self, tree: nx.DiGraph[int], colour: str) -> None:
        super().__init__(tree, colour)
        layers = 1 + max(depth for _, depth in self.places.values())
        self.diameter = max(2.6, min(8, 130 / len(tree) ** 0.5, 500 / layers))
        self.thinning = self.diameter / 9
        self.width = PAGE_WIDTH - 2 * MARGIN
        self.points = staggered(self.places, self.width, self.diameter + 0.9, min(40, 330 / layers))
        # A depth-first tree has thousands of layers, which would not fit on any page.
        squeeze = min(1, TALLEST / max(1, *(y for _, y in self.points.values())))
        self.points = {node: (x, y * squeeze) for node, (x, y) in self.points.items()}
        self.height = max(y for _, y in self.points.values()) + self.diameter

    def paint_nodes(self, axes: Axes, at: dict[int, Point]) -> None:
        nodes = self.tree.nodes
        rims = [self.colour if nodes[node]["on_path"] else palette.INK for node in at]
        solid = [nodes[node]["expansions"] or nodes[node]["on_path"] for node in at]
        axes.scatter(
            [x for x, _ in at.values()],
            [y for _, y in at.values()],
            s=self.diameter**2,
            facecolors=[
                rim if full else palette.PAPER for rim, full in zip(rims, solid, strict=True)
            ],
            edgecolors=rims,
            linewidths=self.diameter / 9,
            zorder=3,
        )
