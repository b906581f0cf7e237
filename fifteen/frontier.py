"""The nodes of a search tree, the frontiers in which they wait, and what "best" means."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from numbers import Real
from operator import attrgetter
from typing import Any, Protocol

from fifteen.errors import OptionError
from fifteen.problem import rounded


@dataclass(slots=True, eq=False)
class Node:
    """A state, and the best way to it found so far."""

    state: Any
    parent: Node | None = field(default=None, repr=False)
    move: Any = None  # what leads from the parent to here
    g: float = 0  # the cost from the start to here
    h: float = 0  # the estimated cost from here to the goal

    def path(self) -> list[Node]:
        """The nodes from the root to this one, found by following the parent links."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Frontier(Protocol):
    """The nodes that have been generated, and are waiting to be expanded."""

    def add(self, node: Node, /) -> None: ...
    def take(self) -> Node: ...
    def __len__(self) -> int: ...


class Reorderable(Frontier, Protocol):
    """A frontier that can be told that a node's g has fallen."""

    def requeue(self, node: Node, /) -> None: ...


class Queue(deque[Node]):
    """A frontier that gives out the oldest node first."""

    __slots__ = ("last",)
    add = deque.append

    def __init__(self) -> None:
        self.last = Node(None)  # the node taken most recently

    def take(self) -> Node:
        self.last = node = self.popleft()
        return node


class Stack(Queue):
    """A frontier that gives out the newest node first."""

    add = deque.appendleft


Priority = Callable[[Node], tuple[float, ...]]


class PriorityQueue(dict[Node, tuple[Any, ...]]):
    """A frontier that gives out the node of lowest priority first; among equals, the oldest.

    It holds each waiting node with its entry in the heap.
    """

    __slots__ = ("arrivals", "heap", "last", "priority", "reopened", "reparented")
    remove = dict.__delitem__

    def __init__(self, priority: Priority) -> None:
        self.priority = priority
        self.heap: list[tuple[Any, ...]] = []
        self.arrivals = count()  # settles every tie, so two nodes are never compared
        self.reparented = self.reopened = 0
        self.last = Node(None)  # the node taken most recently

    def add(self, node: Node) -> None:
        self[node] = entry = (*self.priority(node), next(self.arrivals), node)
        heappush(self.heap, entry)

    def requeue(self, node: Node) -> None:
        """Move a waiting node forward, or reopen one that was expanded."""
        self.reparented += 1
        self.reopened += node not in self
        self.add(node)  # a heap cannot move an entry, so the old one stays until `take` skips it

    def take(self) -> Node:
        node: Node = heappop(self.heap)[-1]
        while node not in self:
            node = heappop(self.heap)[-1]
        del self[node]
        self.last = node
        return node

    @property
    def last_score(self) -> float:
        """The score of the node taken most recently."""
        return self.priority(self.last)[0]


_arrivals = count()
#: What ranks nodes of equal f. Whatever still ties after that goes oldest first.
TIE_RULES: dict[str, Callable[[Node], float]] = {
    "low-h": attrgetter("h"),
    "high-h": lambda node: -node.h,
    "oldest": lambda node: 0,
    "newest": lambda node: -next(_arrivals),
}


def lowest_g(node: Node) -> tuple[float]:
    """Uniform-cost search cares only about the way behind."""
    return (node.g,)


def lowest_h(node: Node) -> tuple[float]:
    """Greedy search cares only about the way ahead."""
    return (node.h,)


def check_weight(weight: float) -> None:
    if not isinstance(weight, Real) or not 0 <= weight < inf:
        raise OptionError(f"the weight must be a number from 0 up, not {weight!r}")


def lowest_f(weight: float = 1, ties: str = "low-h") -> Priority:
    """A* adds the two, and settles equal sums by a tie rule."""
    check_weight(weight)
    if ties not in TIE_RULES:
        raise OptionError(f"ties must be one of {', '.join(TIE_RULES)}, not {ties!r}")
    tie = TIE_RULES[ties]
    if weight == 0:  # 0 × infinity, the estimate of a dead end, would be NaN
        return lambda node: (node.g, tie(node))

    def priority(node: Node) -> tuple[float, float]:
        f = node.g + weight * node.h
        # With costs such as √2, the last bit of a sum would settle ties before the rule could.
        return rounded(f) if type(node.g) is float else f, tie(node)

    return priority
