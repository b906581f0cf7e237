"""Search trees, drawn from the trace of a real search."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice, pairwise
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path

from fifteen._support.display import counted, figure
from fifteen.draw import palette
from fifteen.draw.picture import Picture, canvas, write
from fifteen.draw.scenes import Cards, Dots, Scene, edge_styles
from fifteen.draw.traces import graph_of, search_tree
from fifteen.errors import OptionError
from fifteen.explaining.replay import Replay, trace_of
from fifteen.result import Result
from fifteen.solver.algorithms import colour_of

MOST_CARDS, MOST_DOTS, LONGEST_PATH = 90, 5000, 1000
LARGEST_CARD_SCENE = 1150, 1300  # points; any larger and the tiles could not be read
LEGEND_HEIGHT = 46


def tree(
    result: Result,
    title: str | None = None,
    *,
    until: int | None = None,
    sideways: bool = False,
    dots: bool = False,
    jumps: bool = False,
    tags: Mapping[int, str] | None = None,
) -> Picture:
    """The tree of a search that ran with `trace=True`: boards if they fit, otherwise dots.

    `until` stops after so many events. `sideways` puts the root on the left. `jumps` adds an
    arrow wherever the next node to be expanded was not a child of the last one. `tags` puts a
    few words above some nodes, by their numbers. Past 5,000 nodes, the first 5,000 and the
    solution are drawn, and the picture says so.
    """
    replay = Replay(trace_of(result), until)
    if not replay.nodes:
        raise OptionError(f"until={until} leaves nothing to draw")
    graph = graph_of(result, replay, _first_nodes(replay))
    left_out, colour = len(replay.nodes) - len(graph), colour_of(result)
    scene: Scene | None = None
    if not dots and len(graph) <= MOST_CARDS:
        scene = Cards(graph, colour, result.problem, sideways)
        if scene.width > LARGEST_CARD_SCENE[0] or scene.height > LARGEST_CARD_SCENE[1]:
            scene = None
    scene = scene or Dots(graph, colour)
    expanded = sum(len(node["expansions"]) for node in graph.nodes.values())
    if title is None:
        title = _title(result, replay, finished=until is None)
    note = f"The {left_out:,} nodes that were generated last are left out." if left_out else ""
    if result.like and not note:
        note = "Seen from outside: a node hangs from its first path, or from the solution’s."
    alt = f"A search tree of {counted(len(graph), 'node')}, with {counted(expanded, 'expansion')}."
    alt = f"{alt} {note}".strip()
    width = max(scene.width + 60 * jumps, 520)
    picture, axes = canvas(width, scene.height + LEGEND_HEIGHT + 20 * bool(note), title, alt)
    scene.paint(axes, (width - scene.width) / 2)
    _paint_tags(axes, scene, (width - scene.width) / 2, tags or {})
    if note:
        write(axes, width / 2, scene.height + 16, note, 12, style="italic")
    extra = _paint_jumps(axes, scene, (width - scene.width) / 2) if jumps else []
    _legend(axes, scene, result, extra)
    return picture


def reparenting(
    result: Result, which: int = 0, title: str | None = None, *, only: str | None = None
) -> Picture:
    """The two rival paths to a node, just before and just after it changes its parent.

    `only="before"` or `only="after"` draws that half, for a slide.
    """
    if only not in (None, "before", "after"):
        raise OptionError(f'only is "before" or "after", not {only!r}')
    events = trace_of(result).events
    steps = [step for step, event in enumerate(events) if event.kind == "re-parent"]
    if not 0 <= which < len(steps):
        raise OptionError(f"this search has {len(steps)} re-parentings, so none is number {which}")
    event = events[steps[which]]
    before, after = (search_tree(result, steps[which] + done) for done in (0, 1))
    involved = nx.ancestors(before, event.node) | nx.ancestors(after, event.node) | {event.node}
    before.nodes[event.node]["marked"] = True
    colour, old_g = colour_of(result), before.nodes[event.node]["g"]
    was, now = "", ""
    if before.nodes[event.node]["expansions"]:
        was, now = ", and already expanded", ", and due to be expanded again"
    scenes = {
        caption: Cards(graph.subgraph(involved).copy(), colour, result.problem, sideways=True)
        for caption, graph in [
            (f"Before: g = {figure(old_g)}{was}", before),
            (f"After: g = {figure(event.g)}{now}", after),
        ]
        if caption.lower().startswith(only or "")
    }
    if title is None:
        title = f"A new parent lowers g from {figure(old_g)} to {figure(event.g)}"
    width = max(520, *(scene.width for scene in scenes.values()))
    height = sum(scene.height + 32 for scene in scenes.values()) + LEGEND_HEIGHT - 12
    alt = "Two branches lead to one node. It hangs from the longer, and then from the shorter."
    picture, axes = canvas(width, height, title, alt)
    top = 0.0
    for caption, scene in scenes.items():
        write(axes, 0, top + 8, caption, 13, ha="left", weight="bold")
        scene.paint(axes, 0, top + 20)
        top += scene.height + 32
    _legend(axes, scene, result, [])
    return picture


def _first_nodes(replay: Replay) -> set[int]:
    """The oldest nodes and the solution, with everything that is above them in the tree."""
    kept = set(islice(replay.nodes, MOST_DOTS))
    for end in replay.ends:
        kept.update(replay.path_to(end)[:LONGEST_PATH])
    for number in list(kept):
        parent = replay.nodes[number].placed.parent
        while parent is not None and parent not in kept:
            kept.add(parent)
            parent = replay.nodes[parent].placed.parent
    return kept


def _title(result: Result, replay: Replay, finished: bool) -> str:
    if not finished:
        title = f"{result.label} has expanded {counted(replay.expanded, 'node')} so far"
    else:
        outcome = "no goal" if result.moves is None else f"a {result.length:,}-move solution"
        title = f"{result.label} expands {counted(result.expanded, 'node')} and finds {outcome}"
    return f"{title}; this is iteration {replay.iteration + 1}" if replay.iteration else title


def _paint_tags(axes: Axes, scene: Scene, left: float, tags: Mapping[int, str]) -> None:
    box = {"boxstyle": "round,pad=0.2", "color": palette.WARNING}
    above = 10 + (scene.card[1] / 2 if isinstance(scene, Cards) else 0)
    for node, (x, y) in scene.points.items():
        if node in tags:
            write(axes, left + x + 6, y - above, tags[node], 10.5, color=palette.PAPER, bbox=box)


def _paint_jumps(axes: Axes, scene: Scene, left: float) -> list[Line2D]:
    turns = {t: node for node, data in scene.tree.nodes.items() for t in data["expansions"]}
    order = [turns[turn] for turn in sorted(turns)]
    jumps = [(a, b) for a, b in pairwise(order) if not scene.tree.has_edge(a, b)]
    style: dict[str, Any] = {"color": palette.WARNING, "linewidth": 2}
    for a, b in jumps:
        route = Path([(x + left, y) for x, y in scene.detour(a, b)])
        arrow = FancyArrowPatch(path=route, arrowstyle="-|>", mutation_scale=16, **style)
        axes.add_artist(arrow).set_zorder(2.8)
    return [Line2D([], [], marker=">", label="jump", **style)] if jumps else []


def _legend(axes: Axes, scene: Scene, result: Result, extra: list[Line2D]) -> None:
    cards = isinstance(scene, Cards)
    mark: dict[str, Any] = {"linestyle": "", "markersize": 10, "color": palette.INK}
    handles: list[Any] = [
        Line2D(
            [], [], marker="o", label="expanded, in this order" if cards else "expanded", **mark
        ),
        Patch(fc=palette.PAPER, ec=palette.MUTED, ls="--", label=_waiting_label(result))
        if cards
        else Line2D([], [], marker="o", mfc=palette.PAPER, label=_waiting_label(result), **mark),
    ]
    styles = edge_styles(scene.colour)
    handles += [Line2D([], [], label=k, **styles[k]) for k in scene.edges() if k != "edge"] + extra
    if cards and (meaning := scene.tree.nodes[min(scene.tree)]["score"].formula):
        handles.append(Line2D([], [], linestyle="", label=f"under each node: {meaning}"))
    axes.legend(handles=handles, loc="lower center", ncols=3, frameon=False, fontsize=11.5)


def _waiting_label(result: Result) -> str:
    return "only evaluated" if result.heuristic else "only generated"
