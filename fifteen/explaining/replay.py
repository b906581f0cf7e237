"""Play a trace back, to see the search tree as it stood at any step."""

from dataclasses import dataclass
from itertools import groupby

from fifteen.errors import OptionError
from fifteen.result import Result
from fifteen.trace import Event, Trace


def trace_of(result: Result) -> Trace:
    """The result's trace, or an error that says how to get one."""
    if not isinstance(result, Result) or result.trace is None:
        raise OptionError("this needs the result of a search that was run with trace=True")
    if not result.trace.events:
        raise OptionError(f"the board cannot be solved, so nothing was searched. {result.reason}")
    return result.trace


def turns_of(trace: Trace) -> list[int]:
    """For each event, its priority as a whole number, since a rule for ties may give anything."""
    priorities = [event.priority for event in trace.events]
    in_order = sorted(range(len(priorities)), key=priorities.__getitem__)
    turns = [0] * len(priorities)
    for turn, (_, equals) in enumerate(groupby(in_order, priorities.__getitem__)):
        for time in equals:
            turns[time] = turn
    return turns


@dataclass(slots=True)
class TreeNode:
    """A node, as it stands at one step."""

    placed: Event  # the event that gave it its parent, its g and its place in the frontier
    waiting: bool = True
    expansions: tuple[int, ...] = ()  # when it was expanded, counting from 1
    old_parents: tuple[int, ...] = ()
    shorter: Event | None = None  # a path that an observed search found, and was not seen to take


class Replay:
    """The tree after the first `until` events of a trace, or after all. `apply` goes on."""

    def __init__(self, trace: Trace, until: int | None = None) -> None:
        self.trace = trace
        self.nodes: dict[int, TreeNode] = {}
        self.expanded = self.iteration = 0
        self.ends: list[int] = []  # the goal's node, or the two in which two trees met
        for event in trace.events[:until]:
            self.apply(event)

    def apply(self, event: Event) -> None:
        match event.kind:
            case "generate":
                self.nodes[event.node] = TreeNode(event)
            case "restart":
                self.nodes = {event.node: TreeNode(event)}
                self.iteration += 1
            case "return" if event.node not in self.nodes:
                self.nodes[event.node] = TreeNode(event)
            case "re-parent" | "return":
                node = self.nodes[event.node]
                assert node.placed.parent is not None, "only a negative cycle could move a root"
                if event.kind == "re-parent" or event.parent != node.placed.parent:
                    node.old_parents += (node.placed.parent,)
                    node.shorter = None
                node.placed = event
            case "shorter" | "not taken":
                self.nodes[event.node].shorter = event
            case "reopen":
                self.nodes[event.node].waiting = True
            case "expand":
                self.expanded += 1
                self.nodes[event.node].expansions += (self.expanded,)
            case "goal":
                self.ends = [end for end in (event.node, self.trace.twin) if end is not None]
        if event.kind in ("expand", "cut off", "goal"):
            self.nodes[event.node].waiting = False

    def path_to(self, number: int) -> list[int]:
        """The nodes from a root down to this one."""
        path = [number]
        while (parent := self.nodes[path[-1]].placed.parent) is not None:
            path.append(parent)
        return path[::-1]

    def solution(self) -> list[int]:
        """The nodes of the solution, once the goal has been taken."""
        return [number for end in self.ends for number in self.path_to(end)]
