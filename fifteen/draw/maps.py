"""A weighted graph, such as a road map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from itertools import combinations
from math import sqrt
from typing import Any, NamedTuple

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from fifteen._support.display import figure
from fifteen.draw import palette
from fifteen.draw.map_layout import Box, is_on_edge, overlap, scaled, spread, spring_layout
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, Point, canvas, write
from fifteen.errors import OptionError
from fifteen.graphs import GraphProblem
from fifteen.problem import goal_test

MOST_NODES, MOST_EDGES = 300, 1000
ARRANGED_NODES, ARRANGED_EDGES = 60, 150  # arranging compares all pairs, and more never fit a page
GROWTH = (1, 1.15, 1.3, 1.5, 1.8, 2.2)  # a map is as wide as the page, unless its labels then touch
NEAR_THE_MIDDLE, BY_THE_HEAD = (0.5, 0.42, 0.58, 0.33, 0.67, 0.25, 0.75), (0.68, 0.75, 0.6)
NAME_SIZE, NOTE_SIZE, COST_SIZE = 13, 11.5, 12.5


class Road(NamedTuple):
    """An edge as it is drawn. One that costs the same both ways is drawn once."""

    tail: Any
    head: Any
    cost: float
    one_way: bool


class Plate(NamedTuple):
    """A node as it is drawn."""

    name: str
    note: str
    fill: str

    @property
    def size(self) -> Point:
        width = max(0.68 * NAME_SIZE * len(self.name), 0.58 * NOTE_SIZE * len(self.note))
        return width + 10, 34 if self.note else 21


def graph(
    problem: GraphProblem,
    estimates: Any = None,
    title: str = "",
    positions: Mapping[Any, Point] | None = None,
) -> Picture:
    """A graph of a few dozen nodes, with the cost on each edge and the estimate h at each node.

    `estimates` is a dictionary or a heuristic. `positions` gives each node an (x, y) on any scale,
    with y running up. The default is the nodes' own `pos`, or else a layout with few crossings.
    """
    if not isinstance(problem, GraphProblem):
        raise OptionError(f"this draws a GraphProblem, not a {type(problem).__name__}")
    nodes, roads = list(problem.nodes()), _roads(problem)
    if len(nodes) > MOST_NODES or len(roads) > MOST_EDGES:
        raise OptionError(
            f"this labels up to {MOST_NODES} nodes and {MOST_EDGES:,} edges, not {len(nodes):,} "
            f"and {len(roads):,}. Draw a part of the graph, or all of it with networkx.draw"
        )
    spots = positions or places_of(problem)
    if missing := [node for node in nodes if node not in spots]:
        raise OptionError(f"positions has no place for {missing[0]!r}")
    is_goal, plates = goal_test(problem), {}
    for node in nodes:
        role = "goal" if is_goal(node) else "start" if node == problem.start else ""
        h = ""
        if estimates is not None:
            value = estimates(node, problem.goal) if callable(estimates) else estimates.get(node, 0)
            h = f"h = {figure(value, 4)}"
        name, note = str(node), ", ".join(filter(None, [role, h]))
        if h and _are_lettered(nodes):  # a role fits beside a letter, and the plate is narrower
            name, note = f"{role} {node}".strip(), h
        plates[node] = Plate(name, note, palette.MARKED if role else palette.TILE)
    edges = [f"{road.tail}–{road.head} costing {figure(road.cost)}" for road in roads]
    room, at, costs = _arranged({node: spots[node] for node in nodes}, roads, plates)
    picture, axes = canvas(*room, title, f"A graph with the edges {', '.join(edges)}")
    _paint(axes, plates, at, roads, costs)
    return picture


def _are_lettered(nodes: Iterable[Any]) -> bool:
    return all(len(str(node)) <= 2 for node in nodes)


def places_of(problem: GraphProblem) -> dict[Any, Point]:
    """The nodes' own `pos`, or else a layout with few crossings."""
    return _own_positions(problem.graph) or _layout(list(problem.nodes()), _roads(problem))


def _roads(problem: GraphProblem) -> list[Road]:
    costs: dict[tuple[Any, Any], float] = {}
    for tail, head, cost in problem.edges():
        costs[tail, head] = min(cost, costs.get((tail, head), cost))
    roads: dict[tuple[Any, Any], Road] = {}
    for (tail, head), cost in costs.items():
        one_way = costs.get((head, tail)) != cost
        if tail != head and (one_way or (head, tail) not in roads):  # no route takes a loop
            roads[tail, head] = Road(tail, head, cost, one_way)
    return list(roads.values())


def _own_positions(network: Any) -> dict[Any, Point] | None:
    spots = nx.get_node_attributes(network, "pos") if isinstance(network, nx.Graph) else {}
    return spots if spots and len(spots) == len(network) else None


def _can_be_arranged(nodes: Sized, roads: Sized) -> bool:
    return len(nodes) <= ARRANGED_NODES and len(roads) <= ARRANGED_EDGES


def _layout(nodes: list[Any], roads: list[Road]) -> dict[Any, Point]:
    if _can_be_arranged(nodes, roads):
        return spring_layout(nodes, [(road.tail, road.head) for road in roads])
    return {node: (x, y) for node, (x, y) in nx.circular_layout(nx.empty_graph(nodes)).items()}


def _arranged(
    spots: Mapping[Any, Point], roads: list[Road], plates: Mapping[Any, Plate]
) -> tuple[Point, dict[Any, Point], list[Box]]:
    """The room that it takes, the nodes' places and the costs', nudged until all can be read."""
    sizes = {node: plate.size for node, plate in plates.items()}
    corner = max(w for w, _ in sizes.values()) / 2, max(h for _, h in sizes.values()) / 2
    xs, ys = zip(*spots.values(), strict=True)
    # Plates are wide and flat, so a map gains more from height than from width.
    tallest = 0.6 if _are_lettered(spots) else 1
    aspect = min(tallest, max(0.2, 1.4 * (max(ys) - min(ys)) / (max(xs) - min(xs) or 1e-9)))
    edges = dict.fromkeys((road.tail, road.head) for road in roads)  # a set, but in order
    is_arranged = _can_be_arranged(spots, roads)
    for growth in GROWTH if is_arranged else GROWTH[-1:]:
        width = growth * min(
            PAGE_WIDTH - 2 * MARGIN, (155 if _are_lettered(spots) else 190) * sqrt(len(spots))
        )
        room = width, width * aspect + 2 * corner[1]
        at = scaled(spots, corner, (max(1, width - 2 * corner[0]), width * aspect))
        if not is_arranged:
            costs = [_cost_places([road], at, [])[0] for road in roads]
            break
        boxes = spread({node: (at[node], sizes[node]) for node in at}, edges, room)
        at = {node: middle for node, (middle, _) in boxes.items()}
        costs = _cost_places(roads, at, list(boxes.values()))
        if not any(overlap(a, b) for a, b in combinations([*boxes.values(), *costs], 2)):
            break
    return room, at, costs


def _cost_places(roads: list[Road], at: Mapping[Any, Point], plates: list[Box]) -> list[Box]:
    """Where each cost is written: near the middle of its edge, and clear of all else."""
    ways = {(road.tail, road.head) for road in roads}
    boxes: list[Box] = []
    for road in roads:
        (x0, y0), (x1, y1) = at[road.tail], at[road.head]
        size = 0.64 * COST_SIZE * len(figure(road.cost, 4)) + 6, COST_SIZE + 4
        # Two ways at different costs share a line, and each cost stands by its own arrowhead.
        shares = BY_THE_HEAD if (road.head, road.tail) in ways else NEAR_THE_MIDDLE
        tries = [((x0 + t * (x1 - x0), y0 + t * (y1 - y0)), size) for t in shares]
        clear = [box for box in tries if not any(overlap(box, b) for b in plates + boxes)]
        others = [(at[a], at[b]) for a, b in ways if {a, b} != {road.tail, road.head}]
        alone = (
            box
            for room in (2.2, 1)  # well clear of other edges if it can be, or a reader must guess
            for box in clear
            if not any(is_on_edge((box[0], (size[0], room * size[1])), *ends) for ends in others)
        )
        boxes.append(next(alone, (clear or tries)[0]))
    return boxes


def _paint(
    axes: Axes,
    plates: Mapping[Any, Plate],
    at: Mapping[Any, Point],
    roads: list[Road],
    costs: list[Box],
) -> None:
    shapes = {}
    for node, plate in plates.items():
        (x, y), (w, h) = at[node], plate.size
        look: dict[str, Any] = {"fc": plate.fill, "ec": palette.TRAY, "lw": 1.2, "zorder": 4}
        shape = FancyBboxPatch((x - w / 2, y - h / 2), w, h, "round,pad=0,rounding_size=6", **look)
        shapes[node] = axes.add_artist(shape)
        write(axes, x, y - 7 if plate.note else y, plate.name, NAME_SIZE, weight="bold")
        write(axes, x, y + 8, plate.note, NOTE_SIZE)
    paper = {"facecolor": palette.PAPER, "edgecolor": "none", "pad": COST_SIZE / 5}
    line = {"color": palette.MUTED, "lw": 1.8, "mutation_scale": 18, "shrinkA": 0, "shrinkB": 0}
    for road, (place, _) in zip(roads, costs, strict=True):
        arrow = line | {"arrowstyle": "-|>" if road.one_way else "-"}
        ends = {"patchA": shapes[road.tail], "patchB": shapes[road.head]}
        axes.annotate("", at[road.head], at[road.tail], arrowprops=arrow | ends)
        write(axes, *place, figure(road.cost, 4), COST_SIZE, bbox=paper)
