"""The problem of crossing a graph, however the graph is written."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from numbers import Number
from typing import Any

from fifteen._support.numbers import as_number
from fifteen.errors import ProblemError
from fifteen.problem import Problem, Successor

Weight = str | Callable[[Any, Any, Any], float | None] | None
FORMS = '{"A": {"B": 3}}, {"A": ["B", "C"]}, {"A": [("B", 3)]} or a networkx graph'


class GraphProblem(Problem):
    """The problem of getting from `start` to `goal`: a node, a set of nodes, or a test for one.

    The graph is a dictionary of neighbours, whose edges are one-way, or a networkx graph.
    `weight` is as in networkx: the attribute that holds an edge's cost, or a function
    (from, to, attributes) that gives the cost, or None to hide the edge.

    >>> GraphProblem({"A": {"B": 3}}, "A", "B").successors("A")
    [('B', 'B', 3)]
    """

    def __init__(self, graph: Any, start: Hashable, goal: Any, weight: Weight = "weight") -> None:
        if not isinstance(graph, Mapping) and not hasattr(graph, "adj"):
            raise ProblemError(
                f"a graph is written like {FORMS}, not as a {type(graph).__name__}; "
                "networkx.Graph(edges) reads a list of edges"
            )
        self.graph, self.start, self.goal, self.weight = graph, start, goal, weight
        nodes, ends = list(self.nodes()), [start]
        if isinstance(goal, Set) and goal not in nodes:
            ends += goal
        elif not callable(goal):
            ends.append(goal)
        for end in ends:
            if end not in nodes:
                hint = "; several goals go in a set" if isinstance(end, list | tuple) else ""
                raise ProblemError(f"{end!r} is not a node of the graph{hint}")
        for node, neighbour, cost in self.edges():
            if as_number(cost) is None or cost < 0:
                raise ProblemError(
                    f"the edge from {node!r} to {neighbour!r} has the weight {cost!r}, "
                    "but a cost must be a number, and may not be negative"
                )

    def successors(self, state: Hashable) -> list[Successor]:
        """A move is named after the node that it leads to."""
        costs = ((to, self._cost(state, to, edge)) for to, edge in self._neighbours(state))
        return [(to, to, cost) for to, cost in costs if cost is not None]

    def nodes(self) -> Iterable[Any]:
        """Every node, with those that are only named as a neighbour."""
        neighbours = [to for node in self.graph for to, _ in self._neighbours(node)]
        return dict.fromkeys([*self.graph, *neighbours]).keys()

    def states_to_audit(self) -> Iterable[Any]:
        """An estimate is judged at every node, whether or not the start can reach it."""
        return self.nodes()

    def edges(self) -> Iterator[tuple[Any, Any, float]]:
        """A (from, to, cost) for each way along each edge."""
        for node in self.graph:
            yield from ((node, to, cost) for _, to, cost in self.successors(node))

    def remark_on_costs(self) -> str:
        """A warning if edges that look as if they had a cost were counted as 1."""
        if not isinstance(self.weight, str):
            return ""
        edges = [edge for node in self.graph for _, edge in self._neighbours(node)]
        described = [one for edge in edges if isinstance(edge, Mapping) for one in _parallel(edge)]
        lacking = [edge for edge in described if self.weight not in edge]
        if not lacking:
            return ""
        if len(lacking) < len(described):
            return f"Some edges have no {self.weight!r}, so each of those was counted as 1."
        remark = f"No edge has a {self.weight!r}, so each was counted as 1."
        for edge in lacking:
            for name, value in edge.items():
                is_number = isinstance(value, Number) and not isinstance(value, bool)
                if is_number or str(value).replace(".", "", 1).isdecimal():
                    return f"{remark} To use their {name!r}, give GraphProblem weight={name!r}."
        return "" if self.weight == "weight" else remark

    def _neighbours(self, node: Any) -> Iterable[tuple[Any, Any]]:
        """Each neighbour, with the edge to it: a cost, or a dictionary of attributes."""
        listed = self.graph[node] if node in self.graph else None  # noqa: SIM401 (no nx get)
        if listed is None or isinstance(listed, Mapping):
            return (listed or {}).items()
        if isinstance(listed, Iterator):
            raise ProblemError(f"the neighbours of {node!r} can be read only once: use list(...)")
        if isinstance(listed, str) or not isinstance(listed, Iterable):
            raise ProblemError(f"the neighbours of {node!r} are {listed!r}; write them as {FORMS}")
        if isinstance(listed, Set):  # a set of text comes in another order in every process
            listed = sorted(listed, key=repr)
        return [entry if self._is_pair(entry, node) else (entry, {}) for entry in listed]

    def _is_pair(self, entry: Any, node: Any) -> bool:
        """Whether an entry is (neighbour, cost), and not a node such as (row, column)."""
        if self._has(entry):
            return False
        is_stray_cost = isinstance(entry, Number) and isinstance(node, str) and entry != self.goal
        if is_stray_cost or isinstance(entry, Mapping):
            raise ProblemError(f"{node!r} has the neighbour {entry!r}; write them as {FORMS}")
        if not isinstance(entry, tuple | list):
            return False
        if isinstance(node, tuple) and isinstance(entry, tuple) and _layout(entry) == _layout(node):
            return False
        if len(entry) != 2:
            raise ProblemError(f"{node!r} has the neighbour {entry!r}; write them as {FORMS}")
        return True

    def _has(self, node: Any) -> bool:
        try:
            return node in self.graph
        except TypeError:  # it is not hashable, so it is no node
            return False

    def _cost(self, node: Any, neighbour: Any, edge: Any) -> Any:
        if self.weight is None:
            return 1
        if callable(self.weight):
            attributes = edge if isinstance(edge, Mapping) else {"weight": edge}
            return self.weight(node, neighbour, attributes)
        if not isinstance(edge, Mapping):
            return edge
        costs = [one.get(self.weight, 1) for one in _parallel(edge)]
        costs = [cost for cost in costs if cost is not None]
        faulty = [cost for cost in costs if as_number(cost) is None]
        return faulty[0] if faulty else min(costs, default=None)


def _parallel(edge: Mapping[Any, Any]) -> Iterable[Mapping[Any, Any]]:
    """The attributes of each edge between two nodes. A multigraph keeps them under keys."""
    under_keys = edge and all(isinstance(value, Mapping) for value in edge.values())
    return edge.values() if under_keys else [edge]


def _layout(node: tuple[Any, ...]) -> list[bool]:
    return [isinstance(part, tuple) for part in node]
