"""Call a user's search with a problem and a heuristic that report to us."""

import sys
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from types import FrameType
from typing import Any, Unpack

from fifteen._support.line_watch import EndlessError, Watch, failing_line
from fifteen.errors import Fault, ProblemError, StopError, in_words
from fifteen.explaining.rankings import Habits
from fifteen.frontier import Node
from fifteen.observing.answers import solution_in
from fifteen.observing.deduction import Deducer
from fifteen.problem import Heuristic, Problem, Successor
from fifteen.result import Result, solution_facts, steps_along
from fifteen.run import EXHAUSTED, Limits, Run

IDLE_LINES = 10_000_000  # between two expansions
MOST_MOVES = 1_000_000
RAISED = "It raised an error. "


class _Reporting:
    """The problem that the search is given. It is the real one, in all but `successors`."""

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
        self.problem, self.h, self.run = problem, h, Run(problem, h, **limits)
        self.watch, self.start = watch or Watch(IDLE_LINES), self.run.start
        try:
            self.waiting, self.expanded = {self.start}, set[Hashable]()
        except TypeError as error:
            raise ProblemError(f"a state must be hashable, as a tuple is: {error}") from None
        self.deducer = None
        if self.run.trace:
            self.deducer = Deducer(self.run.trace, self.start, self._estimate_of, habits)
            self.deducer.begin()
        # A search may ask the state itself, as in board.successors().
        if code := getattr(getattr(type(self.start), "successors", None), "__code__", None):
            self.watch.on_call[code] = self._asked_the_state

    def result(self, search: Callable[..., Any], name: str, like: Callable[..., Result]) -> Result:
        with self.run.budget.running():
            outcome = self._call(search)
        return self.run.report(search, name, {}, like=like, **self._facts(outcome))

    def _call(self, search: Callable[..., Any]) -> Any:
        """What the search returns, or the fault that ended it."""

        def h(state: Any, goal: Any) -> float:
            with self.watch.paused():
                return self.run.estimate(state, goal)

        h.__qualname__ = "h"  # as an error about its arguments calls it
        problem = _Reporting(self.problem, self.start, self._successors)
        try:
            with self.watch:
                answer = search(problem, h) if self.h else search(problem)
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
            self.expanded.add(state)
            self.waiting.update(child for _, child, _ in found if child not in self.expanded)
            self.waiting.discard(state)
            if self.deducer:
                self.deducer.expand(state, found, (caller.f_code.co_name, caller.f_lasti))
            return found

    def _asked_the_state(self, frame: FrameType) -> None:
        caller = frame.f_back
        if caller and not caller.f_globals.get("__name__", "").startswith("fifteen."):
            self._successors(frame.f_locals[frame.f_code.co_varnames[0]], caller)

    def _estimate_of(self, state: Any) -> float:
        return self.run.estimate(state, self.run.goal)

    def _fault(self, error: BaseException) -> Fault:
        line = failing_line(error)
        if isinstance(error, StopError):
            return Fault("budget", error.reason, line)
        if isinstance(error, EndlessError):
            idle = f"{self.watch.most_lines:,} lines without expanding a node"
            return Fault("never-ends", f"It ran {idle}, and was stopped.", line)
        return Fault("raises", RAISED + in_words(error), line, type(error))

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
        return self._solved(outcome)

    def _may_have_a_solution(self) -> bool:
        return bool(self.waiting) or any(map(self.run.is_goal, self.expanded))

    def _gave_up(self) -> Fault:
        if not self.expanded and not self.run.is_goal(self.start):
            return Fault("gives-up", "It returned None, and expanded nothing. Is it written yet?")
        if any(map(self.run.is_goal, self.waiting | self.expanded)):
            return Fault("gives-up", "It returned None, though it had come upon the goal.")
        return Fault("gives-up", "It returned None while there were still states to expand.")

    def _solved(self, path: list[Node]) -> dict[str, Any]:
        if self.deducer:
            self.deducer.finish(path)
        return solution_facts(steps_along(self.problem, path))
