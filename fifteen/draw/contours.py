"""The iterations of IDA*, each as the part of one tree that it reaches."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from fifteen._support.display import figure
from fifteen.deepening import ida_star
from fifteen.draw import palette
from fifteen.draw.picture import Picture, Point, canvas, write
from fifteen.errors import OptionError
from fifteen.explaining.layout import forest_layout, staggered
from fifteen.explaining.replay import trace_of
from fifteen.problem import Heuristic, Problem
from fifteen.solver.algorithms import colour_of
from fifteen.trace import Trace

MOST_NODES, MOST_PANELS = 3000, 6
MOST_GENERATED = 10 * MOST_NODES * MOST_PANELS
WIDTH, GAP, HEADING, FOOTING = 650, 14, 50, 50  # points
DEEPEST_LABELLED = 16
NEW, AGAIN, CUT, LOWEST = "expanded, new", "expanded again", "cut off", "lowest cut off"
#: The marker, the fill and the colour of the number on it.
LOOKS = {
    NEW: ("o", palette.INK, palette.PAPER),
    AGAIN: ("o", palette.PAPER, palette.INK),
    CUT: ("s", palette.PAPER, palette.WARNING),
    LOWEST: ("D", palette.MARKED, palette.INK),
}


@dataclass
class Tree:
    """All the iterations in one. A path has one number, and so one place in every panel."""

    parents: dict[int, int | None] = field(default_factory=dict)
    f: dict[int, float] = field(default_factory=dict)
    roles: list[dict[int, str]] = field(default_factory=list)  # of its nodes, for each iteration
    solution: list[int] = field(default_factory=list)


def contours(problem: Problem, h: Heuristic, title: str = "") -> Picture:
    """A panel for each bound, with the nodes that it cuts off. Each shows its f, if that fits."""
    result = ida_star(problem, h, trace=True, max_nodes=MOST_GENERATED)
    if result.status == "unsolvable" or result.length == 0:
        raise OptionError("contours need a problem with a solution of at least one move")
    bounds, tree = trace_of(result).bounds, merged(trace_of(result))
    counts = [sum(role in (NEW, AGAIN) for role in roles.values()) for roles in tree.roles]
    if not tree.solution or len(bounds) > MOST_PANELS or max(counts) > MOST_NODES:
        raise OptionError(f"contours can show {MOST_PANELS} iterations of {MOST_NODES} nodes")
    places, per_row, size = _layout(tree)
    pitch, colour = WIDTH / per_row, colour_of(result)
    floors = [0.0]  # where each row of panels ends
    for first in range(0, len(bounds), per_row):
        deepest = max(places[node][1] for roles in tree.roles[first:][:per_row] for node in roles)
        floors.append(floors[-1] + HEADING + deepest + FOOTING)
    alt = (
        f"Growing trees of {', '.join(map(str, counts))} expanded nodes, under the bounds "
        f"{', '.join(map(figure, bounds))}. The lowest f that one cuts off is the next one's bound."
    )
    picture, axes = canvas(WIDTH, floors[-1] + 36, title, alt)
    for panel, roles in enumerate(tree.roles):
        row, column = divmod(panel, per_row)
        left, top, middle = column * pitch + GAP / 2, floors[row], (column + 0.5) * pitch
        at = {node: (left + x, top + HEADING + y) for node, (x, y) in places.items()}
        heading = f"bound {figure(bounds[panel])}\n{counts[panel]:,} expanded"
        write(axes, middle, top, heading, 13, va="top")
        _paint(axes, tree, roles, at, size)
        is_last = panel + 1 == len(bounds)
        footing = "★ the goal" if is_last else f"◆ next bound\n{figure(bounds[panel + 1])}"
        write(axes, middle, floors[row + 1] - 32, footing, 12, weight="bold", va="top")
    path = [(at[node], at[parent]) for node, parent in pairwise(tree.solution)]
    axes.add_collection(LineCollection(path, color=colour, lw=4))
    axes.plot(*at[tree.solution[0]], marker="*", markersize=max(15, 1.3 * size), color=colour)
    _legend(axes, colour, labelled=size > 10)
    return picture


def merged(trace: Trace) -> Tree:
    """Lay the iterations of a trace over each other. The solution runs from the goal up."""
    tree, expanded = Tree(roles=[{}]), set[int]()
    numbers: dict[tuple[int | None, str, str], int] = {}
    number_of: dict[int | None, int] = {}
    for event in trace.events:
        if event.kind == "restart":
            tree.roles.append({})
        if event.kind not in ("expand", "cut off", "goal"):
            continue
        parent = number_of.get(event.parent)
        path = parent, str(event.move), str(trace.states[event.node])
        node = number_of[event.node] = numbers.setdefault(path, len(numbers))
        tree.parents[node], tree.f[node] = parent, event.g + event.h
        if event.kind == "expand":
            tree.roles[-1][node] = AGAIN if node in expanded else NEW
            expanded.add(node)
        elif event.kind == "cut off":
            sets_bound = tree.f[node] in trace.bounds[len(tree.roles) :][:1]
            tree.roles[-1][node] = LOWEST if sets_bound else CUT
        else:
            tree.roles[-1][node], tree.solution = "goal", [node]
    while tree.solution and (parent := tree.parents[tree.solution[-1]]) is not None:
        tree.solution.append(parent)
    return tree


def _layout(tree: Tree) -> tuple[dict[int, Point], int, float]:
    """Each node's place in a panel, the panels in a row, and the size of a node."""
    tidy, panels = forest_layout(tree.parents), len(tree.roles)
    columns = max(x for x, _ in tidy.values()) + 1
    depth = max(layer for _, layer in tidy.values())
    size = 12 + 5 * max(len(figure(f, 3)) for f in tree.f.values())
    spacing = 1.3 * size
    per_row = min(panels, int(WIDTH // (columns * spacing + GAP)))
    if not per_row or depth > DEEPEST_LABELLED:  # numbers could not be read, so nodes are dots
        spacing = min(7, 95 / len(tidy) ** 0.5)  # a crowd shrinks, to stay on one screen
        places = staggered(tidy, WIDTH / panels - GAP, spacing, 270 / (depth + 1))
        return places, panels, 0.7 * spacing
    step = min((WIDTH / per_row - GAP) / columns, 2 * spacing)
    left = (WIDTH / per_row - GAP - (columns - 1) * step) / 2
    places = {node: (left + x * step, layer * 1.35 * spacing) for node, (x, layer) in tidy.items()}
    return places, per_row, size


def _paint(
    axes: Axes, tree: Tree, roles: dict[int, str], at: dict[int, Point], size: float
) -> None:
    for role, (_, _, ink) in LOOKS.items():
        nodes = [node for node in roles if roles[node] == role]
        edges = [(at[tree.parents[node] or 0], at[node]) for node in nodes]
        width, dashes = min(1, size / 6), ":" if role in (CUT, LOWEST) else "-"
        axes.add_collection(LineCollection(edges, color=palette.MUTED, lw=width, linestyle=dashes))
        xs, ys = [at[node][0] for node in nodes], [at[node][1] for node in nodes]
        axes.plot(xs, ys, zorder=3, **_mark(role, size))
        for node in nodes if size > 10 else ():
            write(axes, *at[node], figure(tree.f[node], 3), 11.5, color=ink, weight="bold")


def _mark(role: str, size: float) -> dict[str, Any]:
    marker, fill, _ = LOOKS[role]
    edge = palette.WARNING if role in (CUT, LOWEST) else palette.INK
    size *= 0.9 if role in (CUT, LOWEST) else 1  # corners make them look larger
    rim = min(0.8, size / 6)
    return {"marker": marker, "ms": size, "mfc": fill, "mec": edge, "mew": rim, "linestyle": ""}


def _legend(axes: Axes, colour: str, labelled: bool) -> None:
    handles = [Line2D([], [], label=role, **_mark(role, 10)) for role in LOOKS]
    handles.append(Line2D([], [], color=colour, lw=3, marker="*", ms=13, label="solution"))
    axes.legend(
        handles=handles,
        title="Each number is f = g + h" if labelled else "Too many nodes to show each f",
        loc="lower center",
        ncols=5,
        frameon=False,
        fontsize=11.5,
        title_fontsize=11.5,
        columnspacing=1,
        handletextpad=0.3,
    )
