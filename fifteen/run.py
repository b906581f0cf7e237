"""One run of a search. It stands in for the problem, so that the loops need count nothing."""

import gc
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import inf
from numbers import Real
from time import perf_counter
from traceback import walk_tb
from typing import Any, Self, TypedDict

from fifteen.display import figure
from fifteen.errors import OptionError, ProblemError
from fifteen.evidence import Evidence
from fifteen.frontier import Node, Queue
from fifteen.problem import (
    Heuristic,
    Problem,
    Successor,
    goal_test,
    is_admissible,
    is_problem,
)
from fifteen.progress import progress_bar
from fifteen.result import Result, Status, moves_of, steps_along
from fifteen.trace import Recorder, Trace

DEFAULT_MAX_NODES = 2_000_000
DEFAULT_STATE_BYTES = 400_000_000  # large boards get fewer nodes, so that memory stays under 1 GB
QUIET_SECONDS, NODES_BETWEEN_LOOKS = 3, 300  # when a progress bar appears, and how often it moves
ADVICE = "Try astar with a stronger heuristic, or a larger budget if there is memory for it."
EXHAUSTED = "Every state that can be reached was expanded, and none is the goal."


class Limits(TypedDict, total=False):
    """The options that every search takes."""

    max_nodes: float | None  # generated nodes; math.inf lifts the default
    max_seconds: float | None
    trace: bool  # record every step
    progress: bool  # show a bar if the search is long
    picks: Sequence[int]  # with a trace: the nodes to take first, as a learner picked them


class StopError(Exception):
    """Unwinds a search loop. The caller gets a Result that says why."""

    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


class Run:
    """Counts, keeps the budget, guards h, traces, and claims only what its evidence allows."""

    def __init__(
        self,
        problem: Problem,
        h: Heuristic | None = None,
        *,
        max_nodes: float | None = None,
        max_seconds: float | None = None,
        trace: bool = False,
        progress: bool = True,
        picks: Sequence[int] = (),
        **unknown: Any,
    ) -> None:
        _check_problem(problem)
        for name in unknown:
            hint = ": give the heuristic second, or as h" if name == "heuristic" and h else ""
            hint = ": engine.ida_star has" if name in ("prune", "reflect") else hint
            raise OptionError(f"this search has no option {name}{hint}")
        self.problem, self.goal = problem, getattr(problem, "goal", None)
        self.evidence = Evidence(problem, h)
        self.estimate = self.evidence.estimate
        self.first_state, self.is_goal = problem.start, goal_test(problem)
        self.unsolvable = problem.why_unsolvable() if hasattr(problem, "why_unsolvable") else None
        self.advice: str = getattr(problem, "budget_advice", ADVICE)

        fits = min(DEFAULT_MAX_NODES, DEFAULT_STATE_BYTES // sys.getsizeof(problem.start))
        usual = max(fits // 2 if trace else fits, getattr(problem, "least_budget", 0))
        self.max_nodes = checked_limit("max_nodes", max_nodes, usual)
        self.max_seconds = checked_limit("max_seconds", max_seconds, inf)
        self.progress, self.picks = progress, picks
        self.trace = Trace() if trace else None

        self.expanded, self.generated, self.peak_frontier = 0, 1, 0
        self.frontier: Any = Queue()
        self.recorder: Recorder | None = None
        self.end: Node | None = None  # the goal's node, which the loop returns

    def use_plain_states(self) -> None:
        """Search on cheaper states, if the problem has them. A trace needs the real ones."""
        if hasattr(self.problem, "with_plain_states") and not self.trace:
            plain = self.problem.with_plain_states()
            self.first_state, self.is_goal = plain.start, goal_test(plain)
            self.evidence.produce = plain.successors

    def watch(self, frontier: Any) -> Any:
        """Keep an eye on a frontier. Give the loop what this returns."""
        self.frontier, self.peak_frontier = frontier, 1
        if self.trace:
            self.recorder = Recorder(self.trace, frontier, self.picks)
        return self.recorder if self.trace else frontier

    def __enter__(self) -> Self:
        self.cleanup = ExitStack()
        self.cleanup.enter_context(collector_paused())
        self.stop, self.bar = StopError("unsolvable", EXHAUSTED), None
        self.began, self.next_look = perf_counter(), 0.0
        return self

    def __exit__(self, _kind: Any, error: BaseException | None, traceback: Any) -> bool:
        self.seconds = perf_counter() - self.began
        if isinstance(error, StopError):
            self.stop = error.with_traceback(None)  # which would keep the whole tree alive
        self.cleanup.close()
        if type(error) is TypeError and "unhashable" in str(error) and _raised_by_a_loop(traceback):
            raise ProblemError(f"a state must be hashable, as a tuple is: {error}") from None
        return isinstance(error, StopError)

    # What the loop sees.

    @property
    def start(self) -> Hashable:
        """A loop begins by asking for this, so a problem that knows it is unsolvable ends here."""
        if self.unsolvable:
            raise StopError("unsolvable", self.unsolvable)
        return self.first_state

    def successors(self, state: Any) -> Iterable[Successor]:
        found = self.evidence.successors(state)
        generated = self.generated + len(found)
        if generated > self.next_look:
            self.look_at_budget(generated)
        self.generated = generated
        self.expanded += 1
        if (waiting := len(self.frontier)) >= self.peak_frontier:
            self.peak_frontier = waiting + 1  # with the node that has just left it
        if self.recorder is None and not self.evidence.negative_cost:
            return found
        return self._one_by_one(found)

    def look_at_budget(self, generated: int) -> None:
        """Stop the search if it may not generate so many nodes, or is out of time."""
        seconds = perf_counter() - self.began
        if generated > self.max_nodes:
            raise _out_of(f"{self.max_nodes:,.0f} generated nodes (max_nodes)")
        if seconds > self.max_seconds:
            raise _out_of(f"{self.max_seconds:g} seconds (max_seconds)")
        if self.max_seconds == inf:  # otherwise the clock is read every time
            self.next_look = min(self.max_nodes, generated + NODES_BETWEEN_LOOKS)
        if self.progress and seconds > QUIET_SECONDS:
            if self.bar is None:
                options = {"initial": generated, "unit_scale": True, "delay": 0}
                bar = progress_bar("Generated", None, " nodes", **options)
                self.bar = self.cleanup.enter_context(bar)
            self.bar.update(generated - self.bar.n)

    def _one_by_one(self, found: list[Successor]) -> Iterator[Successor]:
        """Hand out the successors, and see what the loop makes of them."""
        node, above = self.frontier.last, set()
        yield from found if self.recorder is None else self.recorder.expand(found)
        while self.evidence.negative_cost and node:  # it may have become its own ancestor
            if node in above:
                raise ProblemError(f"{node.state} lies on a cycle of negative cost")
            above.add(node)
            node = node.parent

    # What it came to.

    def result(
        self,
        search: Callable[..., Result],
        name: str,
        bound: float | None = None,
        doubt: str = "",
        **options: Any,
    ) -> Result:
        """The outcome. A search that works upwards in cost gives the `bound` that it has reached.

        That makes its solution optimal, unless the search or the evidence raises a `doubt`.
        """
        problem, h_name = self.problem, self.evidence.h_name
        facts: dict[str, Any] = {"trace": self.trace, "search": search, "options": options}
        if self.unsolvable:
            return Result(problem, name, "unsolvable", h_name, reason=self.unsolvable, **facts)
        if self.trace:
            self.trace.unit_costs = self.evidence.lowest_cost >= 1 >= self.evidence.highest_cost
            self.finish_trace()
        facts |= self._claims(bound, doubt)
        if hasattr(problem, "remark_on_costs"):
            facts["reason"] = _sentences(facts["reason"], problem.remark_on_costs())
        return Result(
            problem,
            name,
            heuristic=h_name,
            expanded=self.expanded,
            generated=self.generated,
            reparented=getattr(self.frontier, "reparented", 0),
            reopened=getattr(self.frontier, "reopened", 0),
            peak_frontier=self.peak_frontier and max(self.peak_frontier, len(self.frontier) + 1),
            seconds=self.seconds,
            **facts,
        )

    def _claims(self, bound: float | None, search_doubt: str) -> dict[str, Any]:
        if not self.end and self.stop.status == "unsolvable":
            return {"status": "unsolvable", "reason": self.stop.reason}
        evidence, path = self.evidence, self.end.path() if self.end else []
        steps = steps_along(self.problem, path)
        doubt = evidence.doubt(path, steps)
        lower_bound, proven = -inf if evidence.negative_cost else 0, False
        if is_admissible(evidence.h) and not doubt:
            lower_bound = evidence.estimate(self.problem.start, self.goal)
            if bound is not None and not search_doubt:
                lower_bound, proven = max(lower_bound, bound), True
        if not self.end:
            known = f"Any solution costs at least {figure(lower_bound)}." if lower_bound > 0 else ""
            reason = _sentences(self.stop.reason, known, doubt, self.advice)
            return {"status": "limit", "lower_bound": lower_bound, "reason": reason}
        cost = sum(cost for _, _, cost in steps)
        if proven and cost == inf:
            return {"status": "unsolvable", "reason": "Every route has a move of infinite cost."}
        return {
            "status": "solved",
            "moves": moves_of(steps),
            "steps": steps,
            "cost": cost,
            "optimal": proven,
            "lower_bound": cost if proven else lower_bound,
            "reason": doubt or search_doubt,
        }

    def finish_trace(self) -> None:
        if self.recorder is not None and self.end:
            self.recorder.finish()


def _out_of(budget: str) -> StopError:
    return StopError("limit", f"The budget of {budget} ran out.")


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _raised_by_a_loop(traceback: Any) -> bool:
    *_, (frame, _) = walk_tb(traceback)
    return bool(frame.f_globals.get("__package__") == __package__)


def _check_problem(problem: Any) -> None:
    if not is_problem(problem):
        raise ProblemError(
            "a search takes a problem, such as Puzzle(board), with a start, a goal and "
            f"successors(state); not a {type(problem).__name__}"
        )
    goal = None if hasattr(problem, "is_goal") else problem.goal
    if isinstance(goal, list) and not isinstance(problem.start, list):
        raise ProblemError(f"the goal {goal} is a list: use a tuple for a state, a set for several")


def checked_limit(name: str, value: Any, default: float) -> float:
    """A budget as a number. None means the default."""
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise OptionError(f"{name} must be a number above 0, not {value!r}")
    return float(value)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search tree has no cycles, so the garbage collector would only scan it again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
