"""One sentence for each step of a search: what has just happened, and why."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any

from fifteen._support.display import counted, figure
from fifteen._support.numbers import is_shorter, rounded
from fifteen.explaining.faces import name_of, noun_for
from fifteen.explaining.rankings import DIGITS, Score
from fifteen.explaining.replay import Replay, trace_of, turns_of
from fifteen.result import Result
from fifteen.solver.algorithms import ranking_of
from fifteen.trace import Event

#: What is known of a second path that an observed search has found.
FATES = {
    "re-parent": " Your solution goes this way, so you took it.",
    "not taken": " You do not take it: your solution keeps the longer one.",
    "shorter": " Whether you take it cannot be seen.",
    "duplicate": "",
}


def sentences(result: Result) -> Iterator[str]:
    """What to say after each event of the result's trace."""
    narrator = (_Onlooker if result.like else _Narrator)(result)
    for time, event in enumerate(narrator.trace.events):
        yield narrator.tell(event)
        narrator.follow(event, time)


class _Narrator:
    """Keeps the tree and the frontier as they stand just before the event that is being told."""

    def __init__(self, result: Result) -> None:
        self.result, self.trace, self.ranking = result, trace_of(result), ranking_of(result)
        self.replay = Replay(self.trace, until=0)
        self.noun = noun_for(result.problem)
        self.entries: dict[int, tuple[Any, ...]] = {}  # of each waiting node, its place in the heap
        self.heap: list[tuple[Any, ...]] = []
        self.turns = turns_of(self.trace)
        self.ranks, self.waiting_turns = Counter[float](), Counter[int]()

    def follow(self, event: Event, time: int) -> None:
        if event.node in self.entries and event.kind in ("re-parent", "expand"):
            self._count(self.replay.nodes[event.node].placed, -1)
            self.waiting_turns[self.entries.pop(event.node)[0]] -= 1
        self.replay.apply(event)
        if event.kind in ("generate", "re-parent") and self.ranking.order:
            self._count(event, 1)
            self.waiting_turns[self.turns[time]] += 1
            self.entries[event.node] = self.turns[time], time, event.node
            heappush(self.heap, self.entries[event.node])

    def tell(self, event: Event) -> str:
        name, score = self._name(event), self.ranking.score(event, self.result)
        match event.kind:
            case "generate":
                return self._generated(event, score)
            case "expand":
                return f"Expand {name or f'this {self.noun}'}: {self._why_taken(event, score)}."
            case "re-parent":
                old = figure(self.replay.nodes[event.node].placed.g, DIGITS)
                again = f"is reached again {self._after(event.g)} instead of {old}"
                moves = ", and it moves up the stack" if self.ranking.restacks else ""
                return f"{name or f'This {self.noun}'} {again}: its parent changes{moves}."
            case "reopen":
                return (
                    f"{name or 'It'} was already expanded with the old g, so it is reopened: "
                    "back into the frontier it goes."
                )
            case "duplicate":
                return self._duplicate(event)
            case "cut off":
                return f"{score} is beyond the bound of {self._bound()}: the search turns back."
            case "restart":
                return (
                    f"There is no goal within the bound of {self._bound()}. The search forgets "
                    f"everything, and begins again with a bound of {self._bound(1)}."
                )
            case _:
                return self._found(event)

    def _generated(self, event: Event, score: Score) -> str:
        root = "The goal" if event.backward else "The start"
        if not self.ranking.order:
            if event.parent is None:
                return f"The start has {score}, so the first bound is {self._bound()}."
            return f"{self._via(event)} gives a {self.noun} with {score}."
        if event.parent is None:
            return f"{root} goes into the frontier, with {score}."
        return f"{self._via(event)} gives a new {self.noun}, with {score}: it joins the frontier."

    def _duplicate(self, event: Event) -> str:
        known = self.replay.nodes[event.node].placed.g
        again = f"{self._via(event)} reaches a known {self.noun} {self._after(event.g)}"
        if is_shorter(event.g, known):
            moves_waiting_nodes = self.ranking.restacks or self.result.options.get("reparent")
            lack = "reopen an expanded node" if moves_waiting_nodes else "re-parent"
            return (
                f"{again} instead of {figure(known, DIGITS)}, but this search does not {lack}: "
                "the shorter path is lost."
            )
        return (
            f"{again}, no better than the {figure(known, DIGITS)} it has: the duplicate is dropped."
        )

    def _found(self, event: Event) -> str:
        after = self._after(event.g if self.result.cost is None else self.result.cost)
        if self.trace.twin is not None:
            return f"The other tree has this {self.noun} too. Their links join the ends {after}."
        if not self.ranking.order:
            return f"This is the goal, reached {after}: the path that led here is the solution."
        return f"The goal leaves the frontier, reached {after}: the parent links give the solution."

    def _why_taken(self, event: Event, score: Score) -> str:
        because = self.ranking.because.format(score=score, value=score.value, bound=self._bound())
        if not self.ranking.order:
            return because
        if len(self.entries) == 1:
            return "it is the only node in the frontier"
        while self.entries.get(self.heap[0][-1]) is not self.heap[0]:
            heappop(self.heap)
        best = f"{score} is {self.ranking.best}"
        ties = self.ranks[rounded(score.rank)] - 1
        tied = f"{best} in the frontier; it ties with {counted(ties, 'other')}"
        if self.heap[0][-1] != event.node:
            return f"{score} ties with {counted(ties, 'other')}, and you chose it"
        if because or not ties:
            return because or f"{best} in the frontier"
        alike = self.waiting_turns[self.entries[event.node][0]] - 1
        if rule := self.result.unusual_ties:
            return f"{tied}, and the rule for ties is “{rule}”"
        if not alike:
            return f"{tied}, and has the lowest h"
        return f"{tied}, and is the oldest" + (
            " of those with the lowest h" if alike < ties else ""
        )

    def _count(self, event: Event, change: int) -> None:
        self.ranks[rounded(self.ranking.score(event, self.result).rank)] += change

    def _name(self, event: Event) -> str:
        return name_of(self.result.problem, self.trace.states[event.node])

    def _via(self, event: Event) -> str:
        if event.move == self.trace.states[event.node]:
            return f"The edge to {event.move}"
        return f"Move {event.move}" if len(str(event.move)) == 1 else f"The move “{event.move}”"

    def _after(self, cost: float) -> str:
        if self.trace.unit_costs:
            return f"in {counted(cost, 'move')}"
        return f"at a cost of {figure(cost, DIGITS)}"

    def _bound(self, later: int = 0) -> str:
        bounds = self.trace.bounds
        return figure(bounds[self.replay.iteration + later], DIGITS) if bounds else ""


class _Onlooker(_Narrator):
    """Tells of a user's search only what could be seen from outside it, and never why."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.time = 0
        self.least: dict[int, float] = {}  # the g of the shortest path that was due, by node

    def follow(self, event: Event, time: int) -> None:
        self.replay.apply(event)
        self.time, due = time + 1, self.trace.due[time]
        if due.kind in ("generate", "restart", "re-parent"):
            self.least[due.node] = due.g

    def tell(self, event: Event) -> str:
        name, due = self._name(event) or f"this {self.noun}", self.trace.due[self.time]
        score, known = self._scores(event, due), self.replay.nodes.get(event.node)
        match event.kind:
            case "generate" if event.parent is None:
                return f"Your search is given the start, with {score}."
            case "generate":
                return f"{self._via(event)} gives a new {self.noun}, with {score}."
            case "expand":
                again = " again" if known and known.expansions else ""
                return f"You expand {name}{again}. Its path gives {score}."
            case "re-parent" | "duplicate" | "shorter" | "not taken":
                had = self.least[event.node]
                than = "a shorter path than" if is_shorter(due.g, had) else "no better than"
                reaches = f"{self._via(event)} reaches {name} {self._after(due.g)}"
                return f"{reaches}, {than} the {figure(had, DIGITS)} it had.{FATES[event.kind]}"
            case "restart":
                return "You go back to the start: a new iteration begins."
            case "return":
                return f"Your solution reaches {name} {self._after(event.g)}, by this edge."
            case _:
                return f"You return a solution of {self.result.size}."

    def _scores(self, event: Event, due: Event) -> str:
        drawn, best = (self.ranking.score(each, self.result) for each in (event, due))
        return f"{drawn}" if drawn == best else f"{drawn}, or {best} by the shorter way"
