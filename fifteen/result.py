"""What a search found, and what it cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from fifteen._support.display import counted, figure, function_name, summary_html
from fifteen._support.numbers import as_number
from fifteen.errors import Fault, OptionError, ProblemError
from fifteen.frontier import Node
from fifteen.problem import Heuristic, Problem, Successor
from fifteen.trace import Trace

Status = Literal["solved", "unsolvable", "limit", "failed"]
OUTCOMES = {"unsolvable": "unsolvable", "limit": "stopped at its limit", "failed": "failed"}
MOVES_SHOWN = 90


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a search. `moves`, `length` and `cost` are None unless it was solved."""

    problem: Problem
    algorithm: str  # in words
    search: Callable[..., Any]  # the function that ran, such as astar
    h: Heuristic | None = field(default=None, hash=False)
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)  # such as its weight
    recipe: Any = field(default=None, hash=False)  # equal in two results of the same search
    status: Status = "failed"
    moves: Sequence[Any] | None = None  # one string when every move is a letter, as on a board
    steps: Sequence[Successor] = ()  # each move of the solution, with its next state and its cost
    cost: float | None = None  # the sum of the moves' costs: on a board, the same as the length
    optimal: bool = False  # whether it is proven that no solution costs less
    lower_bound: float = 0  # no solution costs less than this
    reason: str = ""  # why it is unsolvable or unproven, or which budget ran out and what to try
    expanded: int = 0  # nodes whose successors were produced
    generated: int = 0  # the root and every successor produced, duplicates included
    reparented: int = 0
    reopened: int = 0  # the re-parentings of a node that had been expanded
    peak_frontier: int = 0
    seconds: float = 0.0
    trace: Trace | None = None  # only with trace=True
    like: Callable[..., Result] | None = None  # if it was observed: ours, which it is meant to be
    fault: Fault | None = None

    @property
    def length(self) -> int | None:
        """The number of moves in the solution."""
        return None if self.moves is None else len(self.moves)

    @property
    def order(self) -> list[Any]:
        """The states as they left the frontier, ending with the goal. It needs a trace."""
        if not (trace := self.trace):
            raise OptionError("order needs a search that was run with trace=True")
        return [trace.states[e.node] for e in trace.events if e.kind in ("expand", "goal")]

    def states(self) -> Iterator[Any]:
        """Each state of the solution, from the start to the goal."""
        if self.moves is None:
            return
        yield (state := self.problem.start)
        if self.steps:
            yield from (state for _, state, _ in self.steps)
            return
        for move in self.moves:  # a constructed solution can be too long to keep its boards
            yield (state := next(s for m, s, _ in self.problem.successors(state) if m == move))

    @property
    def heuristic(self) -> str | None:
        """The heuristic's name, if the search had one."""
        return None if self.h is None else function_name(self.h)

    @property
    def unusual_ties(self) -> str:
        """The name of the rule for ties, unless it is the one that this search has by default."""
        ties = self.options.get("ties")
        if self.like or not ties or ties == (self.search.__kwdefaults__ or {})["ties"]:
            return ""
        return f"by {function_name(ties)}" if callable(ties) else ties

    @property
    def label(self) -> str:
        """The search in words, such as "A* with manhattan"."""
        return label_of(self.algorithm, self.heuristic, self.unusual_ties)

    @property
    def headline(self) -> str:
        """The outcome in one line."""
        if self.moves is None:
            return f"{self.label}: {OUTCOMES[self.status]}"
        proof = "proven optimal" if self.optimal else "not proven optimal"
        return f"{self.label}: solved in {self.size}, {proof}"

    @property
    def size(self) -> str:
        """The solution's length in words, with its cost if that is different."""
        moves = counted(self.length or 0, "move")
        return moves if self.cost == self.length else f"{moves} at a cost of {figure(self.cost)}"

    @property
    def counts(self) -> str:
        """The work in one line."""
        extras = {"re-parented": self.reparented, "reopened": self.reopened}
        shown = {"expanded": self.expanded, "generated": self.generated}
        shown |= {name: count for name, count in extras.items() if count}
        return ", ".join(f"{count:,} {name}" for name, count in shown.items())

    def _summary(self) -> tuple[str, list[str]]:
        shown = (self.moves or "")[:MOVES_SHOWN]
        moves = shown if isinstance(shown, str) else " ".join(map(str, shown))
        if len(shown) < (self.length or 0):
            moves += "…"
        lines = moves, self.reason, self.counts if self.generated else ""
        return self.headline, [line for line in lines if line]

    def __repr__(self) -> str:
        headline, lines = self._summary()
        return "\n".join([headline, *lines])

    def _repr_html_(self) -> str:
        return summary_html(*self._summary())


def label_of(algorithm: str, heuristic: str | None, ties: str) -> str:
    label = f"{algorithm} with {heuristic}" if heuristic else algorithm
    return f"{label}, ties {ties}" if ties else label


def name_with(name: str, options: Mapping[str, Any]) -> str:
    """What a search is called with these options, such as "weighted A* (w = 2)"."""
    if options.get("weight", 1) != 1:
        name = f"weighted {name} (w = {options['weight']:g})"
    if not options.get("reparent", True):
        return f"{name} (no re-parenting)"
    if not options.get("reopen", True):
        return f"{name} (no reopening)"
    return f"{name} (pruned)" if options.get("prune") else name


def steps_along(problem: Problem, path: list[Node]) -> list[Successor]:
    """The problem's own move, next state and cost for each link of a path.

    The nodes' g will not do: it is out of date below a node that was re-parented a moment ago.
    """
    steps, state = [], problem.start
    for node in path[1:]:
        ways = [step for step in problem.successors(state) if step[1] == node.state]
        if not ways:
            raise ProblemError(f"the search went from {state} to {node.state}, but no move does")
        # Several moves may lead there, and a node that was found backwards has none.
        taken = [step for step in ways if step[0] == node.move] or ways
        move, state, cost = min(taken, key=lambda step: step[2])
        steps.append((move, state, as_number(cost) or 0))
    return steps


def solution_facts(steps: list[Successor]) -> dict[str, Any]:
    """What a Result says of the solution that takes these steps."""
    moves = tuple(move for move, _, _ in steps)
    are_letters = all(isinstance(move, str) and len(move) == 1 for move in moves)
    return {
        "status": "solved",
        "moves": "".join(moves) if are_letters else moves,
        "steps": steps,
        "cost": sum(cost for _, _, cost in steps),
    }
