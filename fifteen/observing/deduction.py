"""A trace, deduced from nothing but the states that a search expanded, in their order.

A state is one node, however many copies the search keeps. It hangs from the first path that the
search was offered or, for a search that should re-parent, from the cheapest.
"""

from collections.abc import Callable, Sequence
from typing import Any

from fifteen._support.numbers import is_shorter
from fifteen.explaining.rankings import Habits
from fifteen.frontier import Node
from fifteen.problem import Successor
from fifteen.trace import Event, Kind, Trace


class Deducer:
    """Writes the trace as the search goes."""

    def __init__(
        self, trace: Trace, start: Any, estimate: Callable[[Any], float], habits: Habits
    ) -> None:
        self.trace, self.start, self.estimate, self.habits = trace, start, estimate, habits
        self.placed: dict[Any, Event] = {}  # for each state, the event that gave it its parent
        self.closed: set[Any] = set()
        self.starts_offered: list[Any] = []  # as successors
        self.askers: set[object] = set()  # since another state than the start was expanded

    def begin(self) -> None:
        self._place("generate", self.start, None, None, 0)

    def expand(self, state: Any, successors: Sequence[Successor], asker: object) -> None:
        """`asker` is the place in the user's code that wanted the successors."""
        if self.trace.strays or state not in self.placed:
            self.trace.strays = self.trace.strays or [state]
            return
        # A second place that asks about the start, as a debugging print does, begins nothing new.
        is_echo = bool(self.askers) and asker not in self.askers
        self.askers = (
            (self.askers if is_echo else set()) | {asker} if state == self.start else set()
        )
        if not is_echo and self._is_restart(state):
            self.placed, self.closed = {}, set()
            self._place("restart", state, None, None, 0)
        above, events = self.placed[state], self.trace.events
        events.append(above._replace(kind="expand"))
        self.closed.add(state)
        for move, child, cost in successors:
            known, g = self.placed.get(child), above.g + cost
            if child == self.start:
                self.starts_offered.append(child)
            if known is None:
                self._place("generate", child, above, move, g)
            elif self.habits.reparents and cost >= 0 and is_shorter(g, known.g):
                self._reparent(child, above, move, g)
            else:
                offer = {"parent": above.node, "move": move, "g": g, "depth": above.depth + 1}
                events.append(known._replace(kind="duplicate", **offer))

    def finish(self, path: list[Node]) -> None:
        """Make the tree's links those of the solution that was returned, wherever they differ."""
        if self.trace.strays:
            return
        above, on_path = self.placed[self.start], {self.start: self.placed[self.start]}
        for node in path[1:]:
            known = self.placed.get(node.state)
            if node.state not in on_path:  # a tree cannot show a loop in the solution
                link = above.node, node.move, node.g
                if known is None or (known.parent, known.move, known.g) != link:
                    self._place("return", node.state, above, node.move, node.g)
                on_path[node.state] = self.placed[node.state]
            above = on_path[node.state]
        self.trace.events.append(above._replace(kind="goal"))

    def _is_restart(self, state: Any) -> bool:
        """Whether this must be the root again, and cannot be the end of a cycle."""
        if not self.habits.deepens or state != self.start or state not in self.closed:
            return False
        offered = self.starts_offered
        return not offered or (state is self.start and offered[0] is not state)

    def _reparent(self, state: Any, above: Event, move: Any, g: float) -> None:
        self._place("re-parent", state, above, move, g)
        if state in self.closed:
            self.closed.remove(state)
            self.trace.events.append(self.placed[state]._replace(kind="reopen"))

    def _place(self, kind: Kind, state: Any, above: Event | None, move: Any, g: float) -> None:
        if known := self.placed.get(state):
            number, h = known.node, known.h
        else:
            number, h = len(self.trace.states), self.estimate(state)
            self.trace.states.append(state)
        parent, depth = (above.node, above.depth + 1) if above else (None, 0)
        self.placed[state] = Event(kind, number, parent, move, g, h, depth=depth)
        self.trace.events.append(self.placed[state])
