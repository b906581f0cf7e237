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
from typing import Any

from fifteen._support.numbers import rounded
from fifteen.errors import OptionError, ProblemError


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
        node = self
        while node.parent is not None:
            node = node.parent
            nodes.append(node)
        nodes.reverse()
        return nodes


Score = Callable[[Node], float]
#: The name of a rule, or a function of a state. Its lowest value goes first.
Ties = str | Callable[[Any], Any]


class Frontier:
    """The nodes that have been generated, and are waiting to be expanded."""

    waiting: Any
    add: Callable[[Node], None]
    take: Callable[[], Node]
    requeue: Callable[[Node], None]

    def __len__(self) -> int:
        return len(self.waiting)


class Queue(Frontier):
    """A frontier that gives out the oldest node first."""

    def __init__(self) -> None:
        self.waiting: deque[Node] = deque()

    def add(self, node: Node) -> None:
        self.waiting.append(node)

    def take(self) -> Node:
        return self.waiting.popleft()


class Stack(Frontier):
    """A frontier that gives out the newest node first."""

    def __init__(self) -> None:
        self.waiting: list[Node] = []

    def add(self, node: Node) -> None:
        self.waiting.append(node)

    def take(self) -> Node:
        return self.waiting.pop()


class PriorityQueue(Frontier):
    """A frontier that gives out the lowest score first; then goes by `ties`; then the oldest."""

    def __init__(self, score: Score, ties: Ties = "low-h") -> None:
        self.score, self.tie = score, tie_rule(ties)
        self.arrivals = count()  # settles every tie, so two nodes are never compared
        self.heap: list[tuple[float, Any, int, Node]] = []
        self.waiting: dict[Node, tuple[Any, ...]] = {}  # with each node's latest entry in the heap

    def add(self, node: Node) -> None:
        entry = (self.score(node), self.tie(node), next(self.arrivals), node)
        heappush(self.heap, entry)
        self.waiting[node] = entry

    def requeue(self, node: Node) -> None:
        """A heap cannot move an entry. So add a second one, with the node's new score."""
        self.add(node)

    def take(self) -> Node:
        """The best waiting node. An entry whose node has left already is skipped."""
        while True:
            _score, _tie, _arrival, node = heappop(self.heap)
            if node in self.waiting:
                del self.waiting[node]
                return node


def lowest_g(node: Node) -> float:
    """Uniform-cost search cares only about the way behind."""
    return node.g


def lowest_h(node: Node) -> float:
    """Greedy search cares only about the way ahead."""
    return node.h


def lowest_f(weight: float = 1) -> Score:
    """A* adds the two."""
    check_weight(weight)

    def score(node: Node) -> float:
        f = node.g + weight * node.h
        # With costs such as √2, the last bit of a sum would settle ties before the rule could.
        return rounded(f) if type(node.g) is float else f

    return score if weight else lowest_g  # 0 × infinity, the estimate of a dead end, would be NaN


def check_weight(weight: float) -> None:
    if not isinstance(weight, Real) or not 0 <= weight < inf:
        raise OptionError(f"the weight must be a number from 0 up, not {weight!r}")


def alphabetical(state: Any) -> tuple[int, Any]:
    """Where a state goes in an index: numbers by value, text in any case, tuples part by part."""
    if isinstance(state, tuple):
        return 2, tuple(map(alphabetical, state))
    return (0, state) if isinstance(state, Real) else (1, str(state).casefold())


_arrivals = count()
TIE_RULES: dict[str, Callable[[Node], Any]] = {
    "low-h": attrgetter("h"),
    "high-h": lambda node: -node.h,
    "oldest": lambda node: 0,
    "newest": lambda node: -next(_arrivals),
    "alphabetical": lambda node: alphabetical(node.state),
}


def tie_rule(ties: Ties) -> Callable[[Node], Any]:
    """What ranks nodes of equal score."""
    if callable(ties):
        return lambda node: ties(node.state)
    if ties not in list(TIE_RULES):
        rules = ", ".join(TIE_RULES)
        raise OptionError(f"ties is a function of a state or one of {rules}; not {ties!r}")
    return TIE_RULES[ties]


class Watched(Frontier):
    """Stands in for a frontier, and counts what the loop does with it."""

    def __init__(self, frontier: Frontier) -> None:
        self.frontier, self.waiting = frontier, frontier.waiting
        self.add = frontier.add
        self.last = Node(None)  # the node taken most recently
        self.peak = self.reparented = self.reopened = 0
        self.may_form_cycles = False  # only a negative cost can make a node its own ancestor

    def take(self) -> Node:
        if len(self.waiting) > self.peak:
            self.peak = len(self.waiting)
        self.last = node = self.frontier.take()
        return node

    def requeue(self, node: Node) -> None:
        self.reparented += 1
        if node not in self.waiting:
            self.reopened += 1
        above = node.parent if self.may_form_cycles else None
        while above:
            if above is node:
                raise ProblemError(f"{node.state} lies on a cycle of negative cost")
            above = above.parent
        self.frontier.requeue(node)

    def expand(self, successors: list[Any]) -> None:
        """The loop has been given these successors of the last node. Only a trace cares."""

    def finish(self, found: bool) -> None:
        """The loop has ended, and perhaps `found` the goal. Only a trace cares."""
