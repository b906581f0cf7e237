"""The record of a search, step by step. Trees, tables and live views are all made from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fifteen.frontier import Node, PriorityQueue, Stack
from fifteen.problem import Successor

Kind = Literal[
    "generate", "expand", "duplicate", "re-parent", "reopen", "cut off", "restart", "return", "goal"
]


class Event(NamedTuple):
    """One step of a search. Nodes are numbered from 0, in the order of their generation.

    For a `duplicate`, the parent, the move, g and the depth describe the path that was turned
    down. A deepening search has a node `cut off` by its bound, and a `restart` with the next one.
    An observed search may `return` a solution that hangs a node elsewhere than the tree did.
    """

    kind: Kind
    node: int
    parent: int | None
    move: Any
    g: float
    h: float
    priority: tuple[float, ...] = ()  # the lowest leaves the frontier first; then the oldest
    depth: int = 0
    backward: bool = False  # in a tree that grows from the goal


@dataclass
class Trace:
    """The events of one search, and the state of each numbered node."""

    events: list[Event] = field(default_factory=list)
    states: list[Any] = field(default_factory=list)
    bounds: list[float] = field(default_factory=list)  # of each iteration, if the search deepens
    twin: int | None = None  # if two trees met: the other one's node for the state where they did
    unit_costs: bool = True
    #: The state at which the record of an observed search ends, if no move had led to it.
    strays: list[Any] = field(default_factory=list)


class Recorder:
    """Stands in for the frontier, and writes down what the loop does with it."""

    def __init__(self, trace: Trace, frontier: Any, picks: Sequence[int] = ()) -> None:
        self.trace, self.frontier, self.picks = trace, frontier, list(picks)[::-1]
        self.nodes: list[Node] = []
        self.latest: list[Event] = []  # for each node, the event that gave it its parent
        self.numbers: dict[bool, dict[Any, int]] = {False: {}, True: {}}  # by `backward` and state
        self.expanding: Event | None = None

    def add(self, node: Node) -> None:
        number, above = len(self.nodes), self.expanding
        backward = above.backward if above else number > 0
        self.numbers[backward][node.state] = number
        self.nodes.append(node)
        self.trace.states.append(node.state)
        self.frontier.add(node)
        self.latest.append(self._queued("generate", number, backward))

    def requeue(self, node: Node) -> None:
        number = self.numbers[False][node.state]
        self.latest[number] = self._queued("re-parent", number, False)
        if node not in self.frontier:
            self.trace.events.append(self.latest[number]._replace(kind="reopen"))
        self.frontier.requeue(node)

    def take(self) -> Node:
        if self.picks:
            self.frontier.last = self.nodes[self.picks.pop()]
            self.frontier.remove(self.frontier.last)
        else:
            self.frontier.take()
        node: Node = self.frontier.last
        return node

    def __len__(self) -> int:
        return len(self.frontier)

    def expand(self, successors: list[Successor]) -> Iterator[Successor]:
        """Hand out the successors of the node that was just taken, and note those left unused."""
        above = self.expanding = self._taken("expand")
        events = self.trace.events
        for move, state, cost in successors:
            before = len(events)
            yield move, state, cost
            if len(events) == before:
                known = self.latest[self.numbers[above.backward][state]]
                refused = above.node, move, above.g + cost, known.h, known.priority, above.depth + 1
                events.append(Event("duplicate", known.node, *refused, known.backward))

    def finish(self) -> None:
        """The node that was just taken ends the search."""
        goal = self._taken("goal")
        self.trace.twin = self.numbers[not goal.backward].get(self.frontier.last.state)

    def _queued(self, kind: Kind, number: int, backward: bool) -> Event:
        node, above = self.nodes[number], self.expanding
        parent, depth = (above.node, above.depth + 1) if above else (None, 0)
        priority: tuple[float, ...] = (-number,) if isinstance(self.frontier, Stack) else ()
        if isinstance(self.frontier, PriorityQueue):
            priority = self.frontier.priority(node)
        event = Event(kind, number, parent, node.move, node.g, node.h, priority, depth, backward)
        self.trace.events.append(event)
        return event

    def _taken(self, kind: Kind) -> Event:
        node = self.frontier.last
        number = self.numbers[False].get(node.state)
        if number is None or self.nodes[number] is not node:
            number = self.numbers[True][node.state]
        self.trace.events.append(self.latest[number]._replace(kind=kind))
        return self.trace.events[-1]


class PathRecorder:
    """Writes down a search that keeps only its path. Each iteration grows a tree of its own."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.iterations = trace, 1
        self.offered = Event("generate", 0, None, None, 0, 0)

    def add(self, state: Any, h: float) -> None:
        """The loop has made a node of the successor that it was last offered."""
        self._write_new(self.offered._replace(h=h), state)

    def expand(self, successors: list[Successor]) -> Iterator[Successor]:
        """Hand out the successors of the newest node, and note those that got no further."""
        events = self.trace.events
        if self.iterations < len(self.trace.bounds):
            self.iterations += 1
            self._write_new(events[0]._replace(kind="restart"), self.trace.states[0])
        above = events[-1]._replace(kind="expand")
        events.append(above)
        for move, state, cost in successors:
            g, depth = above.g + cost, above.depth + 1
            self.offered = Event("generate", 0, above.node, move, g, 0, depth=depth)
            yield move, state, cost
            if events[-1].kind == "generate":
                events.append(events[-1]._replace(kind="cut off"))

    def finish(self) -> None:
        """The newest node is the goal."""
        self.trace.events.append(self.trace.events[-1]._replace(kind="goal"))

    def _write_new(self, event: Event, state: Any) -> None:
        self.trace.events.append(event._replace(node=len(self.trace.states)))
        self.trace.states.append(state)
