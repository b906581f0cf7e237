"""Where the nodes of a graph go, so that its edges seldom cross and its labels never touch."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import combinations, pairwise, product
from math import dist, hypot
from typing import Any

import networkx as nx

from fifteen.draw.picture import Point

Box = tuple[Point, Point]  # its middle, and its width and height
Place = list[float]  # a point that can be moved
LAYOUTS_TRIED, NUDGES = 30, 100
MOST_COMPARISONS = 200_000  # a tangle never settles, so a large one gets fewer nudges
GAP, GAP_FOR_A_COST = (14, 12), (50, 32)  # points across and down, between two plates
GAP_TO_AN_EDGE = 9


def spring_layout(nodes: list[Any], edges: Collection[tuple[Any, Any]]) -> dict[Any, Point]:
    """The best of several tries: the fewest crossings, and then the most elbow room."""
    network: nx.Graph[int] = nx.empty_graph(len(nodes))
    network.add_edges_from((nodes.index(a), nodes.index(b)) for a, b in edges)
    drawn = list(network.edges)
    # Unseen ties keep the pieces of a graph from flying apart.
    network.add_edges_from(list(pairwise(map(min, nx.connected_components(network)))))

    def faults(spots: list[Point]) -> tuple[int, float]:
        lines = [(spots[a], spots[b]) for a, b in drawn]
        nearest = min((dist(p, q) for p, q in combinations(spots, 2)), default=0)
        return sum(_cross(*one, *other) for one, other in combinations(lines, 2)), -nearest

    tries = [nx.spring_layout(network, iterations=150, seed=n) for n in range(LAYOUTS_TRIED)]
    best = min(([(float(x), float(y)) for x, y in spots.values()] for spots in tries), key=faults)
    return dict(zip(nodes, best, strict=True))


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    def turn(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return bool(turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0)


def scaled(spots: Mapping[Any, Point], corner: Point, size: Point) -> dict[Any, Point]:
    """The spots stretched to fill a rectangle of a canvas, on which y runs down."""
    xs, ys = zip(*spots.values(), strict=True)
    return {
        node: (
            corner[0] + size[0] * (x - min(xs)) / (max(xs) - min(xs) or 1),
            corner[1] + size[1] * (max(ys) - y) / (max(ys) - min(ys) or 1),
        )
        for node, (x, y) in spots.items()
    }


def spread(
    plates: Mapping[Any, Box], edges: Collection[tuple[Any, Any]], room: Point
) -> dict[Any, Box]:
    """Nudge crowded plates apart, and off the edges of others. An edge needs room for its cost."""
    at = {node: list(middle) for node, (middle, _) in plates.items()}
    halves = {node: (width / 2, height / 2) for node, (_, (width, height)) in plates.items()}
    comparisons = len(plates) * (len(plates) // 2 + len(edges)) + 1
    for _ in range(min(NUDGES, MOST_COMPARISONS // comparisons)):
        moved = False
        for a, b in combinations(plates, 2):
            gap = GAP_FOR_A_COST if (a, b) in edges or (b, a) in edges else GAP
            reach = [halves[a][axis] + halves[b][axis] + gap[axis] for axis in (0, 1)]
            moved |= _push(at[a], at[b], reach, [at[b]])
        for (a, b), node in product(edges, plates):
            if node not in (a, b):
                reach = [half + GAP_TO_AN_EDGE for half in halves[node]]
                nearest = _nearest_on_edge(at[a], at[b], at[node], reach)
                moved |= _push(at[node], nearest, reach, [at[a], at[b]])
        for node, axis in product(plates, (0, 1)):
            half = halves[node][axis]
            at[node][axis] = max(half, min(room[axis] - half, at[node][axis]))
        if not moved:
            break
    return {node: ((x, y), plates[node][1]) for node, (x, y) in at.items()}


def _push(point: Place, other: Place, reach: Place, others: list[Place]) -> bool:
    """If the other is within reach of the point, move the point one way and `others` the other."""
    apart = other[0] - point[0], other[1] - point[1] or 0.1
    share = max(abs(apart[0]) / reach[0], abs(apart[1]) / reach[1])
    if share > 0.97:
        return False
    for axis in 0, 1:
        step = apart[axis] * (1 / share - 1) / 4
        point[axis] -= step
        for moved in others:
            moved[axis] += step
    return True


def _nearest_on_edge(a: Place, b: Place, point: Place, reach: Place) -> Place:
    """Nearest, when distances along each axis are measured in units of `reach`."""
    along = [(b[axis] - a[axis]) / reach[axis] for axis in (0, 1)]
    towards = [(point[axis] - a[axis]) / reach[axis] for axis in (0, 1)]
    share = (along[0] * towards[0] + along[1] * towards[1]) / (hypot(*along) ** 2 or 1)
    return [a[axis] + max(0, min(1, share)) * (b[axis] - a[axis]) for axis in (0, 1)]


def overlap(one: Box, other: Box) -> bool:
    """Whether two boxes touch."""
    return all(
        abs(one[0][axis] - other[0][axis]) < (one[1][axis] + other[1][axis]) / 2 + 2
        for axis in (0, 1)
    )


def is_on_edge(box: Box, a: Point, b: Point) -> bool:
    """Whether the line between two points passes through a box."""
    middle, size = box
    x, y = _nearest_on_edge([*a], [*b], [*middle], [*size])
    return overlap(box, ((x, y), (0, 0)))
