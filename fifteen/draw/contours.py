"""The iterations of IDA*, each as the part of one tree that it expands."""

from matplotlib.collections import LineCollection

from fifteen.catalogue import colour_of
from fifteen.deepening import ida_star
from fifteen.display import figure
from fifteen.draw import palette
from fifteen.draw.layout import forest_layout, staggered
from fifteen.draw.picture import Picture, canvas, write
from fifteen.errors import OptionError
from fifteen.problem import Heuristic, Problem
from fifteen.replay import Replay, trace_of

MOST_NODES, MOST_PANELS = 3000, 6
MOST_GENERATED = 10 * MOST_NODES * MOST_PANELS


def contours(problem: Problem, h: Heuristic, title: str = "") -> Picture:
    """A panel for each bound. Dots are expanded nodes: hollow, if they were expanded before."""
    result = ida_star(problem, h, trace=True, max_nodes=MOST_GENERATED)
    if result.status == "unsolvable" or result.length == 0:
        raise OptionError("contours need a problem with a solution of at least one move")
    trace = trace_of(result)
    replay, bounds = Replay(trace, until=0), trace.bounds
    parents: dict[int, int | None] = {}
    iterations: list[list[int]] = [[] for _ in bounds]
    # A path is drawn in one place in every panel, so its nodes all go by the number of the first.
    numbers: dict[tuple[int | None, str, str], int] = {}
    first: dict[int | None, int] = {}
    for event in trace.events:
        replay.apply(event)
        if event.kind in ("expand", "goal"):
            parent = first.get(event.parent)
            path = parent, str(event.move), str(trace.states[event.node])
            first[event.node] = numbers.setdefault(path, len(numbers))
            parents[first[event.node]] = parent
        if event.kind == "expand":
            iterations[replay.iteration].append(first[event.node])
    if not replay.ends or len(bounds) > MOST_PANELS or max(map(len, iterations)) > MOST_NODES:
        raise OptionError(f"contours can show {MOST_PANELS} iterations of {MOST_NODES} nodes")
    solution = [first[node] for node in replay.solution()]
    width = 650 / len(bounds) - 14
    places = staggered(forest_layout(parents), width, 5.5, 270 / len(solution))
    counts = ", ".join(str(len(nodes)) for nodes in iterations)
    height = max(y for _, y in places.values()) + 52
    picture, axes = canvas(650, height + 20, title, f"Growing trees of {counts} expanded nodes.")
    colour, earlier = colour_of(result), set[int]()
    for panel, (bound, nodes) in enumerate(zip(bounds, iterations, strict=True)):
        left = 7 + panel * (width + 14)
        at = {node: (x + left, y + 42) for node, (x, y) in places.items()}
        write(
            axes, left + width / 2, 0, f"f ≤ {figure(bound)}\n{len(nodes)} expanded", 13, va="top"
        )
        edges = [(at[parents[node] or 0], at[node]) for node in nodes if node]
        axes.add_collection(LineCollection(edges, color=palette.MUTED, lw=0.7))
        fills = [palette.PAPER if node in earlier else palette.INK for node in nodes]
        xs, ys = zip(*(at[node] for node in nodes), strict=True)
        axes.scatter(xs, ys, s=20, c=fills, edgecolors=palette.INK, linewidths=0.8, zorder=3)
        earlier |= set(nodes)
    axes.plot(*zip(*(at[node] for node in solution), strict=True), color=colour, lw=3.5)
    axes.plot(*at[solution[-1]], marker="*", markersize=15, color=colour)
    write(axes, 90, height + 10, "● new in this iteration     ○ expanded again", 12, ha="left")
    write(axes, 560, height + 10, "━ solution     ★ goal", 12, ha="right", color=colour)
    return picture
