"""The trace of a user's search, made from the states that it expanded and the solution it returned.

A state is one node, however many copies the search keeps. Its links cannot be seen, so a node hangs
from the first path to it, unless the solution takes another. Any other shorter path is shown beside
it. Each step is written a second time as it was due: with every shorter path taken, if the
algorithm takes them. That is what the search is judged by.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from fifteen._support.numbers import is_shorter
from fifteen.explaining.rankings import Habits
from fifteen.frontier import Node
from fifteen.problem import Successor
from fifteen.trace import Event, Kind, Trace


class Expansion(NamedTuple):
    """One call of `successors`."""

    state: Any
    successors: Sequence[Successor]
    asker: object  # the place in the user's code that wanted them


class Step(NamedTuple):
    """One step, twice."""

    seen: Event
    due: Event

    def as_a(self, kind: Kind, due_as: Kind | None = None) -> "Step":
        return Step(self.seen._replace(kind=kind), self.due._replace(kind=due_as or kind))

    def onwards(self, child: Event, move: Any, cost: float) -> "Step":
        """The path that goes on from here to that node, by one move."""
        seen, due = (
            child._replace(parent=at.node, move=move, g=at.g + cost, depth=at.depth + 1)
            for at in self
        )
        return Step(seen, due)


class Deducer:
    """Writes the trace, once the search has ended. `solution` is empty if it found none."""

    def __init__(
        self, trace: Trace, estimate: Callable[[Any], float], habits: Habits, solution: list[Node]
    ) -> None:
        self.trace, self.estimate, self.habits = trace, estimate, habits
        self.solution = solution
        self.kept = {node.state: node for node in reversed(solution)}
        self.placed: dict[Any, Step] = {}  # for each state, what gave it its parent
        self.settled: set[Any] = set()  # the states that hang from the solution's own path

    def deduce(self, start: Any, expansions: list[Expansion]) -> None:
        restarts = _restarts(start, expansions) if self.habits.deepens else set()
        self._plant("generate", start)
        for time, (state, successors, _) in enumerate(expansions):
            if state not in self.placed:
                self.trace.strays = [state]
                return
            if time in restarts:
                self._plant("restart", start)
            above = self.placed[state]
            self._write(above.as_a("expand"))
            for successor in successors:
                self._offer(state, above, successor)
        if self.solution:
            self._finish()

    def _plant(self, kind: Kind, start: Any) -> None:
        root = self._new_node(start)
        self.placed, self.settled = {start: Step(root, root).as_a(kind)}, {start}
        self._write(self.placed[start])

    def _offer(self, state: Any, above: Step, successor: Successor) -> None:
        move, child, cost = successor
        known = self.placed.get(child)
        offer = above.onwards(known.seen if known else self._new_node(child), move, cost)
        is_kept = self._settles(state, child, offer.seen)
        if not known:
            self.placed[child] = offer.as_a("generate")
            return self._write(self.placed[child])
        is_due = self.habits.reparents and cost >= 0 and is_shorter(offer.due.g, known.due.g)
        kind: Kind = "re-parent" if is_kept else "shorter" if is_due else "duplicate"
        if kind == "shorter" and self._goes_another_way(state, child, offer.due):
            kind = "not taken"
        offer = offer.as_a(kind, "re-parent" if is_due else "duplicate")
        seen, due = offer.seen if is_kept else known.seen, offer.due if is_due else known.due
        self.placed[child] = Step(seen, due)
        return self._write(offer)

    def _settles(self, state: Any, child: Any, offer: Event) -> bool:
        """Whether this offer is the solution's own path to the child. That is noted."""
        kept = self.kept.get(child)
        if state not in self.settled or child in self.settled or not (kept and kept.parent):
            return False
        if (kept.parent.state, kept.move, kept.g) == (state, offer.move, offer.g):
            self.settled.add(child)
        return child in self.settled

    def _goes_another_way(self, state: Any, child: Any, offer: Event) -> bool:
        """Whether the solution has the child, but at a higher cost and by another edge."""
        kept = self.kept.get(child)
        if not (kept and kept.parent and is_shorter(offer.g, kept.g)):
            return False
        return (kept.parent.state, kept.move) != (state, offer.move)

    def _finish(self) -> None:
        """Follow the solution, and note each link of it that the tree lacks or that was not due."""
        on_path = {self.solution[0].state: self.placed[self.solution[0].state].seen}
        for before, node in pairwise(self.solution):
            if node.state in on_path:  # a tree cannot show a loop in the solution
                continue
            above, known = on_path[before.state], self.placed.get(node.state)
            event = known.seen if known else self._new_node(node.state)
            link = {"parent": above.node, "move": node.move, "g": node.g, "depth": above.depth + 1}
            on_path[node.state] = event = event._replace(**link)
            is_drawn = known and known.seen == event
            if not (
                known and is_drawn and (known.due.g, known.due.depth) == (event.g, event.depth)
            ):
                self._write(Step(event, event).as_a("return"))
        goal = on_path[self.solution[-1].state]
        self._write(Step(goal, goal).as_a("goal"))

    def _new_node(self, state: Any) -> Event:
        self.trace.states.append(state)
        return Event("generate", len(self.trace.states) - 1, None, None, 0, self.estimate(state))

    def _write(self, step: Step) -> None:
        self.trace.events.append(step.seen)
        self.trace.due.append(step.due)


def _restarts(start: Any, expansions: list[Expansion]) -> set[int]:
    """The expansions of the start that must be of the root again, and not of a cycle's end."""
    restarts, askers = set(), set[object]()  # those who asked since another state was expanded
    offered: list[Any] = []  # the start, as a successor
    for time, (state, successors, asker) in enumerate(expansions):
        # A second place that asks about the start, as a debugging print does, begins nothing new.
        is_echo = bool(askers) and asker not in askers
        askers = (askers if is_echo else set()) | {asker} if state == start else set()
        is_root = not offered or (state is start and offered[0] is not state)
        if time and state == start and is_root and not is_echo:
            restarts.add(time)
        offered = offered or [child for _, child, _ in successors if child == start]
    return restarts
