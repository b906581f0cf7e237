"""A tidy layered layout for trees, in the manner of Reingold and Tilford."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

N = TypeVar("N")
Outline = list[tuple[float, float]]  # the leftmost and rightmost x in each layer of a subtree


def tidy_layout(root: N, children: Callable[[N], Iterable[N]]) -> dict[N, tuple[float, int]]:
    """An (x, depth) for each node. Nodes of one depth are at least 1 apart, and x starts at 0.

    Each subtree is pushed as close to its left siblings as their outlines allow, and a parent is
    centred over its children. Nothing recurses, because a greedy tree can be thousands deep.
    """
    order, below = [root], {}
    for node in order:
        below[node] = list(children(node))
        order += below[node]
    outlines: dict[N, Outline] = {}
    offset: dict[N, float] = {}
    for node in reversed(order):
        joined: Outline = []
        for child in below[node]:
            offset[child], joined = _join(joined, outlines.pop(child))
        middle = offset[below[node][-1]] / 2 if below[node] else 0
        for child in below[node]:
            offset[child] -= middle
        outlines[node] = [(0, 0), *((left - middle, right - middle) for left, right in joined)]
    places = {root: (-min(left for left, _ in outlines[root]), 0)}
    for node in order:
        x, depth = places[node]
        places.update({child: (x + offset[child], depth + 1) for child in below[node]})
    return places


def forest_layout(
    parents: Mapping[int, int | None], backward: Collection[int] = ()
) -> dict[int, tuple[float, int]]:
    """The same for a search's trees. Those that grow `backward` rise to meet the first."""
    above_forward, above_backward = -1, -2
    children: dict[int, list[int]] = {
        node: [] for node in (*parents, above_forward, above_backward)
    }
    for node, parent in sorted(parents.items()):
        if parent is None:
            parent = above_backward if node in backward else above_forward
        children[parent].append(node)
    down = tidy_layout(above_forward, children.__getitem__)
    up = tidy_layout(above_backward, children.__getitem__)
    floor = sum(max(depth for _, depth in half.values()) for half in (down, up))
    widths = [max(x for x, _ in half.values()) for half in (down, up)]
    shifts = [(max(widths) - width) / 2 for width in widths]
    places = {node: (x + shifts[0], depth - 1) for node, (x, depth) in down.items() if depth}
    return places | {
        node: (x + shifts[1], floor - depth) for node, (x, depth) in up.items() if depth
    }


def _join(left: Outline, right: Outline) -> tuple[float, Outline]:
    """How far to shift `right` so that it clears `left`, and the outline of the two together."""
    shift = max((a[1] + 1 - b[0] for a, b in zip(left, right, strict=False)), default=0)
    shifted = [(low + shift, high + shift) for low, high in right]
    shared = [(a[0], b[1]) for a, b in zip(left, shifted, strict=False)]
    return shift, shared + left[len(shared) :] + shifted[len(shared) :]


def staggered(
    places: dict[N, tuple[float, int]], width: float, spacing: float, layer_gap: float
) -> dict[N, tuple[float, float]]:
    """Squeeze a layout into a width. A crowded layer spreads down to keep nodes `spacing` apart."""
    widest = max(x for x, _ in places.values())
    scale = min(width / (widest or 1), 8 * spacing)
    layers: dict[int, list[tuple[float, N]]] = {}
    for node, (x, depth) in places.items():
        layers.setdefault(depth, []).append((x * scale + (width - widest * scale) / 2, node))
    points, top = {}, 0.0
    for depth in sorted(layers):
        row_ends: list[float] = []
        for x, node in sorted(layers[depth], key=lambda entry: entry[0]):
            row = next((r for r, end in enumerate(row_ends) if x - end >= spacing), len(row_ends))
            row_ends[row : row + 1] = [x]
            points[node] = x, top + row * spacing
        top += (len(row_ends) - 1) * spacing + max(spacing, layer_gap)
    return points
