"""A weighted graph, such as a road map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from itertools import combinations
from math import sqrt
from typing import Any, NamedTuple

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch

from fifteen._support.display import figure
from fifteen.draw import palette
from fifteen.draw.map_layout import Box, Point, is_on_edge, overlap, scaled, spread, spring_layout
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, canvas, write
from fifteen.errors import OptionError
from fifteen.graphs import GraphProblem
from fifteen.problem import goal_test

FEW_NODES = 6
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


class Drawing(NamedTuple):
    """The edges, and for each node its place, the words beside it and its colour."""

    spots: Mapping[Any, Point]
    roads: list[Road]
    notes: Mapping[Any, str]
    fills: Mapping[Any, str]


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
    is_goal, roles, notes = goal_test(problem), {}, {}
    for node in nodes:
        roles[node] = "goal" if is_goal(node) else "start" if node == problem.start else ""
        words = [roles[node]]
        if callable(estimates):
            words.append(f"h = {figure(estimates(node, problem.goal), 4)}")
        elif estimates is not None:
            words.append(f"h = {figure(estimates.get(node, 0), 4)}")
        notes[node] = ", ".join(filter(None, words))
    fills = {node: palette.MARKED if role else palette.TILE for node, role in roles.items()}
    edges = [f"{road.tail}–{road.head} costing {figure(road.cost)}" for road in roads]
    alt = f"A graph with the edges {', '.join(edges)}"
    paint = _diagram if len(nodes) <= FEW_NODES and _are_lettered(nodes) else _map
    return paint(Drawing({node: spots[node] for node in nodes}, roads, notes, fills), title, alt)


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


def _diagram(drawing: Drawing, title: str, alt: str) -> Picture:
    """A few lettered nodes, large enough for a slide."""
    spots, roads, notes, fills = drawing
    at = scaled(spots, (50, 45), (420, 130))
    picture, axes = canvas(520, 220, title, alt)
    _paint_roads(axes, roads, at, _cost_places(roads, at, []), 15, {"shrinkA": 19, "shrinkB": 19})
    for node, (x, y) in at.items():
        axes.add_artist(Circle((x, y), 19, fc=fills[node], ec=palette.TRAY, lw=1.5, zorder=4))
        write(axes, x, y, node, 16, weight="bold")
        write(axes, x, y + (-32 if y < 110 else 32), notes[node], 13)
    return picture


def _map(drawing: Drawing, title: str, alt: str) -> Picture:
    """Named nodes, each on a plate with its note, nudged apart until all can be read."""
    spots, roads, notes, fills = drawing
    names = {node: str(node) for node in notes}
    if _are_lettered(spots):  # a role fits beside a letter, and the plate is narrower
        parts = {node: note.partition(", ") for node, note in notes.items() if ", " in note}
        names |= {node: f"{role} {node}" for node, (role, _, _) in parts.items()}
        notes = {**notes, **{node: h for node, (_, _, h) in parts.items()}}
    sizes: dict[Any, Point] = {
        node: (
            max(0.68 * NAME_SIZE * len(names[node]), 0.58 * NOTE_SIZE * len(note)) + 10,
            34 if note else 21,
        )
        for node, note in notes.items()
    }
    corner = max(w for w, _ in sizes.values()) / 2, max(h for _, h in sizes.values()) / 2
    xs, ys = zip(*spots.values(), strict=True)
    # Plates are wide and flat, so a map gains more from height than from width.
    aspect = min(1, max(0.2, 1.4 * (max(ys) - min(ys)) / (max(xs) - min(xs) or 1e-9)))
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
        plates = spread({node: (at[node], sizes[node]) for node in at}, edges, room)
        at = {node: middle for node, (middle, _) in plates.items()}
        costs = _cost_places(roads, at, list(plates.values()))
        if not any(overlap(a, b) for a, b in combinations([*plates.values(), *costs], 2)):
            break
    picture, axes = canvas(*room, title, alt)
    shapes = {}
    for node, (x, y) in at.items():
        (w, h), note = sizes[node], notes[node]
        look: dict[str, Any] = {"fc": fills[node], "ec": palette.TRAY, "lw": 1.2, "zorder": 4}
        shape = FancyBboxPatch((x - w / 2, y - h / 2), w, h, "round,pad=0,rounding_size=6", **look)
        shapes[node] = axes.add_artist(shape)
        write(axes, x, y - 7 if note else y, names[node], NAME_SIZE, weight="bold")
        write(axes, x, y + 8, note, NOTE_SIZE)
    for road, cost in zip(roads, costs, strict=True):
        ends = {
            "patchA": shapes[road.tail],
            "patchB": shapes[road.head],
            "shrinkA": 0,
            "shrinkB": 0,
        }
        _paint_roads(axes, [road], at, [cost], COST_SIZE, ends)
    return picture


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


def _paint_roads(
    axes: Axes,
    roads: list[Road],
    at: Mapping[Any, Point],
    costs: list[Box],
    size: float,
    ends: Mapping[str, Any],
) -> None:
    paper = {"facecolor": palette.PAPER, "edgecolor": "none", "pad": size / 5}
    for road, (place, _) in zip(roads, costs, strict=True):
        arrow = {"arrowstyle": "-|>" if road.one_way else "-", "color": palette.MUTED, "lw": 1.8}
        arrow["mutation_scale"] = 18
        axes.annotate("", at[road.head], at[road.tail], arrowprops=arrow | dict(ends))
        write(axes, *place, figure(road.cost, 4), size, bbox=paper)
