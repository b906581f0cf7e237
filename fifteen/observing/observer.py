"""Call a user's search with a problem and a heuristic that report to us."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from types import FrameType
from typing import Any, Unpack

from fifteen._support.display import counted
from fifteen._support.line_watch import EndlessError, Watch
from fifteen._support.user_code import failing_line
from fifteen.errors import Fault, ProblemError, StopError, in_words
from fifteen.explaining.rankings import Habits
from fifteen.frontier import Node
from fifteen.observing.answers import solution_in
from fifteen.observing.deduction import Deducer, Expansion
from fifteen.problem import Heuristic, Problem, Successor
from fifteen.result import Result, solution_facts, steps_along
from fifteen.run import EXHAUSTED, Limits, Run

IDLE_LINES = 10_000_000  # between two expansions
MOST_MOVES = 1_000_000
UNSEEN = (
    "No expansion was seen, as it never called problem.successors. So its steps cannot be judged."
)
NO_ESTIMATE = (
    "Its order cannot be judged without its estimate, as it asked for none. Name that as the "
    "heuristic: observe(search, problem, h), or widgets.stepper(problem, search, h)."
)


class StandIn:
    """The real problem, in all but its `successors`."""

    def __init__(self, problem: Problem, start: Hashable, successors: Callable[..., Any]) -> None:
        self.__wrapped__, self.start, self.successors = problem, start, successors

    def __getattr__(self, name: str) -> Any:
        if name == "__wrapped__":  # a copy asks before it has one
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # for isinstance
        return type(self.__wrapped__)


class Observer:
    """One call of a user's search. The `Run` counts, keeps the budget and checks the answers."""

    def __init__(
        self,
        problem: Problem,
        h: Heuristic | None,
        habits: Habits,
        watch: Watch | None = None,
        **limits: Unpack[Limits],
    ) -> None:
        self.problem, self.run = problem, Run(problem, h, **limits)
        self.habits, self.watch, self.start = habits, watch or Watch(IDLE_LINES), self.run.start
        try:
            self.waiting, self.expanded = {self.start}, Counter[Hashable]()
        except TypeError as error:
            raise ProblemError(f"a state must be hashable, as a tuple is: {error}") from None
        self.asked_for_h = False
        self.error: BaseException | None = None  # that ended the search
        self.solution: list[Node] = []
        self.expansions: list[Expansion] = []  # these two are kept for a trace
        self.estimates: dict[Hashable, float] = {}
        self._note_estimate(self.start)
        # A search may ask the state itself, as in board.successors().
        if code := getattr(getattr(type(self.start), "successors", None), "__code__", None):
            self.watch.on_call[code] = self._asked_the_state

    def result(
        self,
        search: Callable[..., Any],
        name: str,
        like: Callable[..., Result],
        takes_h: bool,
        is_its_h: bool = True,
    ) -> Result:
        """Unless `is_its_h`, the heuristic is taken for the search's only if that calls it."""
        with self.run.budget.running():
            outcome = self._call(search, takes_h)
        facts, unjudged = self._facts(outcome), ""
        if not self.expanded and self.solution[1:]:
            unjudged = UNSEEN
        elif self.expanded and self.habits.estimates and not (is_its_h or self.asked_for_h):
            unjudged, self.run.h_name, self.estimates = NO_ESTIMATE, None, {}
        if trace := self.run.trace:
            trace.unjudged = unjudged
            deducer = Deducer(trace, self._known_estimate, self.habits, self.solution)
            deducer.deduce(self.start, self.expansions)
        facts.setdefault("reason", unjudged)
        return self.run.report(search, name, {}, like=like, **facts)

    def _call(self, search: Callable[..., Any], takes_h: bool) -> Any:
        """What the search returns, or the fault that ended it."""

        def h(state: Any, goal: Any) -> float:
            self.asked_for_h = True
            with self.watch.paused():
                return self.run.estimate(state, goal)

        h.__qualname__ = "h"  # as an error about its arguments calls it
        problem = StandIn(self.problem, self.start, self._successors)
        try:
            with self.watch:
                answer = search(problem, h) if takes_h else search(problem)
                if isinstance(answer, Iterator):
                    answer = list(islice(answer, MOST_MOVES))
        except (Exception, EndlessError, SystemExit) as error:  # a user's code can raise anything
            return self._fault(self.watch.stop or error)
        if self.watch.stop:
            return self._fault(self.watch.stop)
        return answer.moves if isinstance(answer, Result) else answer

    def _successors(self, state: Any, caller: FrameType | None = None) -> list[Successor]:
        caller = caller or sys._getframe(1)
        with self.watch.paused():
            try:
                found = list(self.run.successors(state))
            except StopError as stop:
                self.watch.stop = stop
                raise
            self.watch.refill()
            self.expanded[state] += 1
            self.waiting.update(child for _, child, _ in found if child not in self.expanded)
            self.waiting.discard(state)
            if self.run.trace:
                for _, child, _ in found:
                    self._note_estimate(child)
                asker = caller.f_code.co_name, caller.f_lasti
                self.expansions.append(Expansion(state, tuple(found), asker))
            return found

    def _asked_the_state(self, frame: FrameType) -> None:
        caller = frame.f_back
        if caller and not caller.f_globals.get("__name__", "").startswith("fifteen."):
            self._successors(frame.f_locals[frame.f_code.co_varnames[0]], caller)

    def _note_estimate(self, state: Any) -> None:
        if self.run.trace and state not in self.estimates:
            self.estimates[state] = self.run.estimate(state, self.run.goal)

    def _known_estimate(self, state: Any) -> float:
        return self.estimates.get(state, 0)

    def _fault(self, error: BaseException) -> Fault:
        self.error, line = error, failing_line(error)
        if isinstance(error, StopError):
            return Fault("budget", error.reason + self._repetition(), line)
        if isinstance(error, EndlessError):
            idle = f"{self.watch.most_lines:,} lines without expanding a node"
            return Fault("never-ends", f"It ran {idle}, and was stopped.", line)
        return Fault("raises", f"It raised an error. {in_words(error)}", line)

    def _repetition(self) -> str:
        """A sentence on where the budget went, if most of it went on states that were done."""
        if self.habits.deepens or self.expanded.total() <= 2 * len(self.expanded):
            return ""
        ((state, times),) = self.expanded.most_common(1)
        return (
            f" It expanded {'the start' if state == self.start else state} again and again: "
            f"{times:,} times. Its {self.expanded.total():,} expansions were of only "
            f"{counted(len(self.expanded), 'state')}."
        )

    def _facts(self, outcome: Any) -> dict[str, Any]:
        if outcome is None:
            if self.run.unsolvable or not self._may_have_a_solution():
                return {"status": "unsolvable", "reason": self.run.unsolvable or EXHAUSTED}
            outcome = self._gave_up()
        if not isinstance(outcome, Fault):
            outcome = solution_in(self.problem, outcome)
        if isinstance(outcome, Fault):
            reason = " ".join(filter(None, [str(outcome), self.run.unsolvable]))
            status = "limit" if outcome.kind == "budget" else "failed"
            return {"status": status, "reason": reason, "fault": outcome}
        self.solution = outcome
        for node in outcome:
            self._note_estimate(node.state)
        return solution_facts(steps_along(self.problem, outcome))

    def _may_have_a_solution(self) -> bool:
        return bool(self.waiting) or any(map(self.run.is_goal, self.expanded))

    def _gave_up(self) -> Fault:
        if not self.expanded and not self.run.is_goal(self.start):
            return Fault("gives-up", "It returned None, and expanded nothing. Is it written yet?")
        if any(map(self.run.is_goal, [*self.waiting, *self.expanded])):
            return Fault("gives-up", "It returned None, though it had come upon the goal.")
        return Fault("gives-up", "It returned None while there were still states to expand.")
