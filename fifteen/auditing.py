"""Judge a heuristic on every state of a small problem or shape, or on a sample of a larger one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from itertools import islice
from math import inf, nan
from operator import ge, itemgetter
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from fifteen.board import Board, face_of
from fifteen.display import captioned_html, figure, summary_html
from fifteen.errors import OptionError, ProblemError
from fifteen.evidence import ROUNDING, Evidence
from fifteen.frontier import PriorityQueue, Queue, lowest_g
from fifteen.goals import goal_board
from fifteen.heuristics import BUILT_IN
from fifteen.heuristics.walking import is_walkable
from fifteen.problem import (
    Heuristic,
    Problem,
    Successor,
    goal_test,
    heuristic_name,
    is_problem,
    zero,
)
from fifteen.progress import progress_bar
from fifteen.puzzle import Puzzle, has_usual_rules
from fifteen.run import Run
from fifteen.sampling import MAX_TABLE_CELLS, distances_to, random_boards
from fifteen.search import best_first, breadth_first

FIRST_LOOK = 3000  # states
NEAR = 10  # moves from the goal, within which a sample has every board
NO_PROOF = (
    "A sample can find a fault, but it proves nothing about the other boards: "
    "h may be too high on any of them."
)


@dataclass(frozen=True, repr=False)
class Audit:
    """What `audit` found. A counterexample is the one nearest the goal, with a caption a state."""

    name: str
    boards: int  # or states
    mean: float  # this and the next two leave out dead ends, from which no goal can be reached
    mean_distance: float
    errors: Counter[float]  # how many boards have each value of true distance − h
    inadmissible_boards: int  # h is above the true distance, or below 0
    inadmissible_example: dict[str, Any]
    inconsistent_example: dict[str, Any]
    dominates: list[str]  # never lower than these, and somewhere higher
    problem: Any = field(default=None, compare=False)
    sample: int = 0  # the random boards, over which the means are taken; 0 if all were tried
    has_rivals: bool = True

    @property
    def admissible(self) -> bool | None:
        """Whether h is between 0 and the true distance on every state. None if it is not known."""
        return self._verdict(self.inadmissible_example)

    @property
    def consistent(self) -> bool | None:
        """Whether h is 0 at the goal, and no move lowers it by more than the move costs."""
        return self._verdict(self.inconsistent_example)

    def _verdict(self, counterexample: dict[str, Any]) -> bool | None:
        return False if counterexample else None if self.sample else True

    @property
    def mean_error(self) -> float:
        """How far h falls short of the true distance, on average."""
        return self.mean_distance - self.mean

    @property
    def accuracy(self) -> float:
        """The mean of h as a share of the mean distance."""
        return self.mean / self.mean_distance if self.mean_distance else nan

    @property
    def _noun(self) -> str:
        return "board" if isinstance(self.problem.start, Board) else "state"

    def _summary(self) -> tuple[str, list[str]]:
        admissible = {
            True: "admissible",
            False: f"NOT admissible on {self.inadmissible_boards:,} of them",
            None: "no overestimate found",
        }
        consistent = {True: "consistent", False: "NOT consistent", None: "no inconsistency found"}
        verdict = f"{admissible[self.admissible]}, and {consistent[self.consistent]}"
        dominated = ", ".join(self.dominates) or "none of the others"
        extent, its, it = "all", "Its", "It"
        if self.sample:
            extent, its, it = (
                "a sample of",
                f"On {self.sample:,} random boards its",
                "In the sample it",
            )
        return f"{self.name}, on {extent} {self.boards:,} {self._noun}s: {verdict}", [
            *([NO_PROOF] if self.sample else []),
            f"{its} mean is {self.mean:.2f}, or {self.accuracy:.0%} of the mean distance.",
            f"Its error, distance − h, is {self.mean_error:.2f} on average, "
            f"and runs from {figure(min(self.errors))} to {figure(max(self.errors))}.",
            *([f"{it} dominates {dominated}."] if self.has_rivals else []),
        ]

    def _examples(self) -> dict[str, dict[str, Any]]:
        smallest = "In the sample, the smallest" if self.sample else "The smallest"
        both = {
            f"{smallest} {self._noun} on which it is not admissible": self.inadmissible_example,
            f"{smallest} case in which it is not consistent": self.inconsistent_example,
        }
        return {title: example for title, example in both.items() if example}

    def __repr__(self) -> str:
        headline, lines = self._summary()
        for title, example in self._examples().items():
            lines.append(f"{title}: " + "; ".join(f"{b} ({note})" for note, b in example.items()))
        return "\n".join([headline, *lines])

    def _repr_html_(self) -> str:
        html = summary_html(*self._summary())
        for title, example in self._examples().items():
            drawn = {note: _html(face_of(self.problem, s)) for note, s in example.items()}
            html += f"<p>{title}:</p>{captioned_html(drawn)}"
        return html


def _html(face: Board | str) -> str:
    return face._repr_html_() if isinstance(face, Board) else f"<pre>{escape(face)}</pre>"


def audit(
    h: Heuristic,
    shape: Any = (3, 3),
    goal: Any = "blank-last",
    against: Heuristic | Iterable[Heuristic] | None = None,
    *,
    sample: int = 100,
    seed: int = 0,
) -> Audit:
    """Try a heuristic on every solvable board of a shape, or on every state of a finite problem.

    It is compared with those in `against`; on the usual puzzle, by default with the built-in ones.
    4×4 has too many boards. There it is tried on a `sample` of random ones, which the engine
    solves, on all that their solutions pass through, and on those nearest the goal.

    >>> from fifteen import manhattan
    >>> report = audit(manhattan, (2, 3))
    >>> report.admissible, report.consistent, report.dominates
    (True, True, ['misplaced'])
    """
    name, problem = heuristic_name(h), shape
    if not is_problem(problem):
        end = goal_board(shape, goal)
        problem = Puzzle(end, end)
    is_usual = has_usual_rules(problem)
    drawn: list[Board] = []
    distance: Mapping[Any, float]
    if is_usual and len(problem.goal) > MAX_TABLE_CELLS:
        drawn, distance = _sampled_distances(problem.goal, sample, seed)
    else:
        distance = distances_to(problem.goal) if is_usual else _distances(problem)
    values = _values(h, problem, distance)  # both are in order of distance
    value_of = dict(zip(distance, values, strict=True))
    wrong = [s for s, value in value_of.items() if not -ROUNDING <= value <= distance[s] + ROUNDING]
    solvable = drawn or [state for state in distance if distance[state] < inf]
    if against is None:
        against = BUILT_IN if is_usual else []
    rivals = [against] if callable(against) else list(against)
    return Audit(
        name,
        boards=len(values),
        mean=fmean(value_of[state] for state in solvable),
        mean_distance=fmean(distance[state] for state in solvable),
        errors=Counter(round(distance[state] - value_of[state], 9) for state in solvable),
        inadmissible_boards=len(wrong),
        inadmissible_example={
            f"h = {figure(value_of[s])}, distance {figure(distance[s])}": s for s in wrong[:1]
        },
        inconsistent_example=_inconsistency(problem, value_of),
        dominates=[heuristic_name(r) for r in rivals if _dominates(values, r, problem, distance)],
        problem=problem,
        sample=len(drawn),
        has_rivals=bool(rivals),
    )


def _sampled_distances(goal: Board, count: int, seed: int) -> tuple[list[Board], dict[Any, float]]:
    """Random boards; and the distance of each board on their way home, from the lowest up."""
    from fifteen import engine

    if not is_walkable(*goal.shape):  # beyond that, the true distances would take too long
        raise OptionError(f"an audit takes shapes up to 4x4 or 2x5, not {goal.rows}x{goal.cols}")
    if not (drawn := random_boards(goal.shape, count, goal=goal, seed=seed)):
        raise OptionError("a sample has at least 1 board")
    distance: dict[Any, float] = {goal: 0}
    for moves in range(1, NEAR + 1):
        distance = {after: moves for b in distance for _, after, _ in b.successors()} | distance
    for board in progress_bar("Solving the sample", count, " boards", iterable=drawn):
        solution = engine.ida_star(Puzzle(board, goal), max_nodes=inf, progress=False)
        distance |= {state: left for left, state in enumerate([*solution.states()][::-1])}
    return drawn, dict(sorted(distance.items(), key=itemgetter(1)))


def _distances(problem: Problem) -> dict[Any, float]:
    """The cost to a goal from each state that the start can reach, from the lowest up."""
    run = Run(problem)
    is_goal, goals = run.is_goal, object()  # one node that stands before all the goals
    backwards: dict[Any, list[Successor]] = defaultdict(list)
    states: list[Any] = []

    def forwards(state: Any) -> list[Successor]:
        states.append(state)
        if is_goal(state):
            backwards[goals].append((None, state, 0))
        found = list(run.successors(state))
        for move, after, cost in found:
            backwards[after].append((move, state, float(cost)))
        return found

    with run:
        everything = SimpleNamespace(start=problem.start, goal=goals, successors=forwards)
        breadth_first(everything, run.watch(Queue()))
    if run.stop.status == "limit":
        raise ProblemError(f"an audit needs every state, and there are more than {len(states):,}")
    if run.evidence.negative_cost:
        raise ProblemError(f"{run.evidence.negative_cost}, so the true distances are unknown")
    if not backwards[goals]:
        raise ProblemError("no goal can be reached from the start, so there is nothing to estimate")
    frontier, distance = PriorityQueue(lowest_g), {}

    def noting_the_distance(state: Any) -> list[Successor]:
        distance[state] = frontier.last.g
        return backwards[state]

    reversed_problem = SimpleNamespace(start=goals, goal=object(), successors=noting_the_distance)
    best_first(reversed_problem, zero, frontier, reparent=True)
    del distance[goals]
    return distance | {state: inf for state in states if state not in distance}


def _values(h: Heuristic, problem: Problem, states: Iterable[Any]) -> list[float]:
    # A learner's function may change its mind between audits, so only our own are remembered.
    if h in BUILT_IN and has_usual_rules(problem) and len(problem.goal) <= MAX_TABLE_CELLS:
        return _remembered_values(h, problem.goal)
    return _fresh_values(h, problem, states)


def _fresh_values(h: Heuristic, problem: Problem, states: Iterable[Any]) -> list[float]:
    evidence, goal = Evidence(problem, h), getattr(problem, "goal", None)
    return [_plain(evidence.estimate_or_explain(state, goal)) for state in states]


def _plain(value: float) -> float:
    return value if type(value) is int else float(value)


@lru_cache(maxsize=8)
def _remembered_values(h: Heuristic, goal: Board) -> list[float]:
    return _fresh_values(h, Puzzle(goal, goal), distances_to(goal))


def _dominates(
    values: list[float], rival: Heuristic, problem: Problem, states: Iterable[Any]
) -> bool:
    # The first states usually settle it, which saves trying the rival on all the others.
    if not all(map(ge, values, _fresh_values(rival, problem, islice(states, FIRST_LOOK)))):
        return False
    theirs = _values(rival, problem, states)
    return all(map(ge, values, theirs)) and values != theirs


def _inconsistency(problem: Problem, value_of: Mapping[Any, float]) -> dict[str, Any]:
    is_goal = goal_test(problem)
    for state, value in value_of.items():
        if abs(value) > ROUNDING and is_goal(state):
            return {f"the goal has h = {figure(value)}": state}
        for move, after, cost in problem.successors(state):
            if after in value_of and value - value_of[after] > float(cost) + ROUNDING:
                then = f"after {move}: h = {figure(value_of[after])}"
                return {f"h = {figure(value)}": state, then: after}
    return {}
