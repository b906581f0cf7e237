"""Where a live view puts each node.

A node that is re-parented moves, with its subtree, to a place under its new parent. One layout has
room for every place that is ever used, so no other node has to stir. A young tree would be lost in
that room, so it also has layouts of its own.
"""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from fifteen.explaining.layout import forest_layout
from fifteen.trace import Event, Trace

MOST_YOUNG = 60  # places


class Places:
    """The tree of all places, numbered as they are first needed. It follows a trace's events."""

    def __init__(self) -> None:
        self.above: list[int | None] = []
        self.backward: set[int] = set()
        self.roots = [0]  # of each iteration
        self.place_of: dict[int, int] = {}
        self.parents: dict[int, int | None] = {}
        self.children: dict[int | None, list[int]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self.above)

    def follow(self, event: Event) -> list[tuple[int, int]]:
        """The nodes to which this event gives a place, each with that place."""
        if event.kind == "return" and self.parents.get(event.node) == event.parent:
            return []
        if event.kind in ("shorter", "not taken") and self.parents[event.node] != event.parent:
            assert event.parent is not None
            self.above.append(self.place_of[event.parent])
            return [(event.node, len(self) - 1)]  # where it would be; it stays where it is
        if event.kind in ("re-parent", "return") and event.node in self.parents:
            self.children[self.parents[event.node]].remove(event.node)
        elif event.kind == "restart":
            self.roots.append(len(self))
        elif event.kind not in ("generate", "return"):
            return []
        self.parents[event.node] = event.parent
        self.children[event.parent].append(event.node)
        subtree = [event.node]
        for node in subtree:
            subtree += self.children[node]
            parent = self.parents[node]
            self.place_of[node] = len(self)
            self.above.append(None if parent is None else self.place_of[parent])
        if event.backward:
            self.backward.add(self.place_of[event.node])
        return [(node, self.place_of[node]) for node in subtree]

    def laid_out(self) -> list[tuple[float, int]]:
        """The x and the depth of each place. Every iteration hangs from x = 0."""
        points = []
        for root, end in pairwise([*self.roots, len(self)]):
            layout = forest_layout({n: self.above[n] for n in range(root, end)}, self.backward)
            points += [(x - layout[root][0], depth) for _, (x, depth) in sorted(layout.items())]
        return points


def packed_places(trace: Trace, with_young_trees: bool) -> dict[str, Any]:
    """All the places, and for each event the nodes that take one.

    A young tree has the places that are needed up to a step after which a node is taken.
    """
    places, placings, young = Places(), [], []
    for step, event in enumerate(trace.events):
        is_taken = event.kind in ("expand", "goal")
        if with_young_trees and is_taken and 0 < len(places) <= MOST_YOUNG:
            young.append({"until": step, "places": places.laid_out()})
        placings.append(places.follow(event))
    return {"places": places.laid_out(), "placings": placings, "young": young}
