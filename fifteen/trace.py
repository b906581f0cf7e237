"""The record of a search, step by step. Trees, tables and live views are all made from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, NamedTuple

from fifteen.frontier import Frontier, Node, PriorityQueue, Stack, Watched
from fifteen.problem import Successor

Kind = Literal[
    "generate", "expand", "duplicate", "re-parent", "reopen", "cut off", "restart", "goal",
    "shorter", "not taken", "return",
]  # fmt: skip


class Event(NamedTuple):
    """One step of a search. Nodes are numbered from 0, in the order of their generation.

    For a `duplicate`, the parent, the move, g and the depth describe the path that was turned
    down. A deepening search has a node `cut off` by its bound, and a `restart` with the next one.
    An observed search finds a `shorter` path, which it may or may not take; or one that is `not
    taken`, going by the solution that it will `return`.
    """

    kind: Kind
    node: int
    parent: int | None
    move: Any
    g: float
    h: float
    priority: tuple[Any, ...] = ()  # the lowest leaves the frontier first; then the oldest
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
    #: For an observed search: each event as it would be, had every shorter path been taken.
    due: list[Event] = field(default_factory=list)
    unjudged: str = ""  # why the order of its steps cannot be judged
    #: The state at which the record of an observed search ends, if no move had led to it.
    strays: list[Any] = field(default_factory=list)


class Placing(NamedTuple):
    """A node as it stood when it was put in the frontier."""

    node: Node
    g: float
    priority: tuple[Any, ...]
    reopens: bool = False


class Recorder(Watched):
    """Also writes the trace. An expansion is written once it is over, a successor at a time."""

    def __init__(self, frontier: Frontier, trace: Trace, picks: Sequence[int] = ()) -> None:
        super().__init__(frontier)
        self.trace, self.picks, self.add = trace, list(picks)[::-1], self._add
        self.nodes: list[Node] = []
        self.latest: list[Event] = []  # for each node, the event that gave it its parent
        self.numbers: dict[bool, dict[Any, int]] = {False: {}, True: {}}  # by `backward` and state
        self.expanding: Event | None = None
        self.offered: list[Successor] = []
        self.placings: dict[Any, list[Placing]] = {}  # of this expansion, by state
        self.arrivals = count()

    def _add(self, node: Node) -> None:
        self.frontier.add(node)
        placing = Placing(node, node.g, self._priority(node))
        if self.expanding:
            self.placings[node.state] = [placing]  # in a stack, it buries any other for its state
        else:
            self._write(placing, node.move, backward=bool(self.nodes))

    def requeue(self, node: Node) -> None:
        reopens = node not in self.waiting
        super().requeue(node)
        placing = Placing(node, node.g, self._priority(node), reopens)
        self.placings.setdefault(node.state, []).append(placing)

    def take(self) -> Node:
        self._write_expansion()
        if not self.picks:
            return super().take()
        self.last = self.nodes[self.picks.pop()]
        if isinstance(self.frontier, PriorityQueue):
            del self.waiting[self.last]
        else:
            self.waiting.remove(self.last)
        return self.last

    def expand(self, successors: list[Successor]) -> None:
        self.expanding, self.offered = self._taken("expand"), successors

    def finish(self, found: bool) -> None:
        self._write_expansion()
        if found:
            goal = self._taken("goal")
            self.trace.twin = self.numbers[not goal.backward].get(self.last.state)

    def _priority(self, node: Node) -> tuple[Any, ...]:
        if isinstance(self.frontier, PriorityQueue):
            return self.frontier.waiting[node][:2]
        return (-next(self.arrivals),) if isinstance(self.frontier, Stack) else ()

    def _write_expansion(self) -> None:
        if not (above := self.expanding):
            return
        for move, state, cost in self.offered:
            g, placings = above.g + cost, self.placings.get(state)
            if placings and placings[0].g == g:
                self._write(placings.pop(0), move, above.backward)
            else:
                known = self.latest[self.numbers[above.backward][state]]
                refused = above.node, move, g, known.h, known.priority, above.depth + 1
                self.trace.events.append(Event("duplicate", known.node, *refused, known.backward))
        self.offered, self.placings = [], {}

    def _write(self, placing: Placing, move: Any, backward: bool) -> None:
        """A state is one node of the tree. Placed a second time, it is re-parented."""
        node, above = placing.node, self.expanding
        number = self.numbers[backward].setdefault(node.state, len(self.nodes))
        is_new = number == len(self.nodes)
        parent, depth = (above.node, above.depth + 1) if above else (None, 0)
        link = parent, move, placing.g, node.h, placing.priority, depth, backward
        event = Event("generate" if is_new else "re-parent", number, *link)
        if is_new:
            self.trace.states.append(node.state)
            self.nodes.append(node)
            self.latest.append(event)
        self.nodes[number], self.latest[number] = node, event
        self.trace.events.append(event)
        if placing.reopens:
            self.trace.events.append(event._replace(kind="reopen"))

    def _taken(self, kind: Kind) -> Event:
        number = self.numbers[False].get(self.last.state)
        if number is None or self.nodes[number] is not self.last:
            number = self.numbers[True][self.last.state]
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
