"""What a search found, and what it cost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fifteen.display import counted, figure, summary_html
from fifteen.errors import ProblemError
from fifteen.frontier import Node
from fifteen.problem import Problem, Successor, as_number
from fifteen.trace import Trace

Status = Literal["solved", "unsolvable", "limit", "failed"]
OUTCOMES = {"unsolvable": "unsolvable", "limit": "stopped at its limit", "failed": "failed"}
MOVES_SHOWN = 90


class Fault(NamedTuple):
    """Why a user's own search gave no solution."""

    kind: str
    message: str
    line: str = ""  # where their code was, and what it says there
    error: type[BaseException] | None = None

    def __str__(self) -> str:
        return (
            f"{self.message.removesuffix('.')}. It was at {self.line}"
            if self.line
            else self.message
        )


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a search. `moves`, `length` and `cost` are None unless it was solved."""

    problem: Problem
    algorithm: str
    status: Status
    heuristic: str | None = None
    moves: Sequence[Any] | None = None  # one string when every move is a letter, as on a board
    cost: float | None = None  # the sum of the moves' costs: on a board, the same as the length
    optimal: bool = False  # whether it is proven that no solution costs less
    lower_bound: float = 0  # no solution costs less than this
    expanded: int = 0  # nodes whose successors were produced
    generated: int = 0  # the root and every successor produced, duplicates included
    reparented: int = 0
    reopened: int = 0  # the re-parentings of a node that had been expanded
    peak_frontier: int = 0
    seconds: float = 0.0
    reason: str = ""  # why it is unsolvable or unproven, or which budget ran out and what to try
    trace: Trace | None = None  # only with trace=True
    steps: Sequence[Successor] = ()  # each move of the solution, with its next state and its cost
    search: Callable[..., Result] | None = None  # the function that ran, such as astar
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)  # such as its weight
    like: Callable[..., Result] | None = None  # if it was observed: ours, which it is meant to be
    fault: Fault | None = None

    @property
    def length(self) -> int | None:
        """The number of moves in the solution."""
        return None if self.moves is None else len(self.moves)

    @property
    def label(self) -> str:
        """The search in words, such as "A* with manhattan"."""
        return f"{self.algorithm} with {self.heuristic}" if self.heuristic else self.algorithm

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


def steps_along(problem: Problem, path: list[Node]) -> list[Successor]:
    """The problem's own move, next state and cost for each link of a path.

    The nodes' g will not do: it is out of date below a node that was re-parented a moment ago.
    """
    steps, state = [], problem.start
    for node in path[1:]:
        options = list(problem.successors(state))
        # Moves may share a name, and a state may be reached by several. Or the nodes hold plain
        # stand-ins for the states, or were found backwards and have no moves.
        same_state = [step for step in options if step[1] == node.state]
        fitting = [step for step in same_state or options if step[0] == node.move] or same_state
        if not fitting:
            raise ProblemError(f"the search went from {state} to {node.state}, but no move does")
        move, state, cost = min(fitting, key=lambda step: step[2])
        steps.append((move, state, as_number(cost) or 0))
    return steps


def moves_of(steps: list[Successor]) -> Sequence[Any]:
    """The moves alone: one string if each is a letter, and otherwise a tuple."""
    moves = tuple(move for move, _, _ in steps)
    letters = all(isinstance(move, str) and len(move) == 1 for move in moves)
    return "".join(moves) if letters else moves
