"""Hold a learner's search to one of ours, step by step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from fifteen._support.numbers import is_shorter
from fifteen.board import Board
from fifteen.deepening import depth_first
from fifteen.exercises import advice
from fifteen.exercises.meter import Meter
from fifteen.exercises.road_maps import RoadMap
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.explaining.faces import face_of, name_of, noun_for
from fifteen.explaining.replay import trace_of
from fifteen.graphs import GraphProblem
from fifteen.grids import Grid
from fifteen.observing.observer import Observer
from fifteen.observing.wrong_steps import WrongStep
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.run import Run
from fifteen.search import best_first, breadth_first, explore, newest_first
from fifteen.solver.algorithms import SEARCHES, Algorithm
from fifteen.solver.own_searches import first_wrong_step

#: A case is large if ours generates more nodes. Only so many are judged, and then how it ends.
LARGE, DEEPENING_NODES, METERED_NODES = 5_000, 30_000, 3_000
#: A search that takes longer on a part of a large case, or on all, is not blamed: it may print.
LARGE_SECONDS, WHOLE_SECONDS = 4, 12
FEW = 20  # expansions to watch, or towns to draw
#: The verdicts' names for the kinds of wrong step, where they differ.
MISTAKES = {"longer-path": "no-reparenting", "stopped-early": "early-goal-test"}


class Task(NamedTuple):
    """A problem, with its heuristic if the search takes one."""

    problem: Any
    h: Heuristic | None


def run_of_ours(model: Algorithm, task: Task) -> Result:
    """Ours, unless the case is large: then it stops at that limit."""
    return model.run(task.problem, task.h, max_nodes=LARGE, progress=False)


def judge(like: str, draw: Callable[[int], list[Task]], trial: Trial) -> Verdict:
    trial.forbid(Run.__init__, breadth_first, newest_first, best_first, depth_first, explore)
    search, tasks = _Search(trial, SEARCHES[like]), draw(trial.seed)
    search.require_a_fresh_start(tasks[0])
    work = [search.try_on(task, number) for number, task in enumerate(tasks)]
    by_work = sorted(range(len(tasks)), key=work.__getitem__)
    boards = [tasks[number] for number in by_work if type(tasks[number].problem) is Puzzle]
    verdict = None
    if boards and not search.model.habits.deepens:
        search.try_with_clashing_hashes(boards[len(boards) // 2])
        verdict = search.slowness(boards[-1])
    to_watch = [by_work[0], *(number for number in by_work if work[number] <= FEW)][-1]
    return replace(verdict or trial.passed(len(tasks)), case=to_watch)


class _Search:
    """A learner's search, and what we ask of it."""

    def __init__(self, trial: Trial, model: Algorithm) -> None:
        self.trial, self.model = trial, model

    def require_a_fresh_start(self, task: Task) -> None:
        """Or else one case would spoil the next, and the blame would fall on a right step."""
        for is_repeat in False, True:
            self.trial.begin(_shown(task))
            result = self._observe(task, max_nodes=METERED_NODES, max_seconds=LARGE_SECONDS)
            if not is_repeat and result.status != "solved":
                return
        if result.status == "failed":
            self.trial.fail("remembers", advice.REMEMBERS, The_second_time=result.reason)

    def try_on(self, task: Task, number: int) -> int:
        """Fail, or else give the number of expansions that ours needs."""
        ours = run_of_ours(self.model, task)
        is_large = ours.status == "limit"
        limits = {"max_nodes": DEEPENING_NODES if self.model.habits.deepens else 2 * LARGE}
        if is_large:
            limits = {"max_nodes": LARGE, "max_seconds": LARGE_SECONDS}
        self.trial.begin(_shown(task), number)
        result = self._observe(task, trace=True, **limits)
        self._judge_steps(task, result)
        if is_large and result.status == "limit" and result.seconds < LARGE_SECONDS:
            self.trial.begin(_shown(task))
            with self.trial.watch.paused():
                result = self._observe(task, max_seconds=WHOLE_SECONDS)
        # Ties may lead a right search far afield, unless a bound holds it in.
        if result.status != "limit" or (self.model.habits.deepens and not is_large):
            self._judge_ending(result, ours)
        return ours.expanded

    def try_with_clashing_hashes(self, task: Task) -> None:
        result = self._metered(task, Meter(self.trial.watch, hashing=lambda board: board.blank))
        if result.fault and result.fault.kind == "gives-up":
            self.trial.fail("hash-only", advice.HASH_ONLY)

    def slowness(self, task: Task) -> Verdict | None:
        meter = Meter(self.trial.watch)
        with meter.watching_lists():
            result = self._metered(task, meter)
        return meter.slowness(result.expanded) if result.expanded else None

    def _metered(self, task: Task, meter: Meter) -> Result:
        self.trial.begin(_shown(task))
        puzzle = Puzzle(task.problem.start, task.problem.goal)
        puzzle.start, puzzle.goal = meter.watched(puzzle.start), meter.watched(puzzle.goal)
        limits = {"max_nodes": METERED_NODES, "max_seconds": LARGE_SECONDS}
        return self._observe(Task(puzzle, task.h), **limits)

    def _observe(self, task: Task, **limits: Any) -> Result:
        trial, model = self.trial, self.model
        self.observer = Observer(*task, model.habits, trial.watch, progress=False, **limits)
        result = self.observer.result(trial.answer, "it", model.function, model.takes_heuristic)
        trial.require_own_work()
        return result

    def _judge_steps(self, task: Task, result: Result) -> None:
        trial, error = self.trial, self.observer.error
        if result.fault and result.fault.kind not in ("budget", "never-ends"):
            cause = advice.cause_of(error, trial.answer, result, self.model)
            if error and result.fault.kind == "raises":
                trial.raised(error, *cause or ())
            if cause:
                trial.fail(*cause)
        if task.h and result.expanded > 1 and not self.observer.asked_for_h:
            trial.fail("ignores-h", advice.IGNORES_H)
        if (wrong := first_wrong_step(result)) is not None:
            self._fail_at(wrong, result)

    def _judge_ending(self, result: Result, ours: Result) -> None:
        if self.observer.error and result.fault and result.fault.kind == "raises":
            self.trial.raised(self.observer.error)
        if fault := result.fault:
            message = advice.followed_by_rule(fault.message, fault.kind, result, self.model)
            if fault.kind == "gives-up" and ours.status == "limit":
                ours = self.model.run(result.problem, result.h, progress=False)
            if fault.kind in ("gives-up", "budget") and ours.moves is not None:
                message += (
                    f" It made {result.expanded:,} expansions. Ours makes {ours.expanded:,}, and "
                    f"finds a solution of {ours.size}."
                )
            self.trial.fail(fault.kind, message, At=fault.line)
        if ours.optimal and is_shorter(ours.cost or 0, result.cost or 0):
            message = "Your solution works, but there is a shorter one."
            self.trial.fail("not-shortest", message, Expected=ours.size, Came_back=result.size)

    def _fail_at(self, wrong: WrongStep, result: Result) -> None:
        trace, problem, facts = trace_of(result), result.problem, {}
        for pointer, node in ("this", wrong.node), ("that", wrong.rival):
            if node is not None and not name_of(problem, state := trace.states[node]):
                self.trial.given[f"{pointer} {noun_for(problem)}"] = face_of(problem, state)
        if name_of(problem, problem.start):
            steps = [event for event in trace.events[: wrong.step] if event.kind == "expand"]
            expanded = [name_of(problem, trace.states[event.node]) for event in steps]
            facts["Expanded up to then"] = ", ".join(expanded)
        message = advice.followed_by_rule(wrong.message, wrong.kind, result, self.model)
        names = MISTAKES if self.model.habits.reparents else {}
        self.trial.fail(names.get(wrong.kind, wrong.kind), message, **facts)


def _shown(task: Task) -> dict[str, Any]:
    """What a verdict draws of a case, by caption."""
    problem, h = task
    if isinstance(problem, GraphProblem) and len(towns := [*problem.nodes()]) <= FEW:
        estimates = {town: h(town, problem.goal) for town in towns} if h else {}
        return {"road map": RoadMap(problem, estimates)}
    if isinstance(problem, Grid):
        return {"map": problem}
    ends = {"start": problem.start, "goal": getattr(problem, "goal", None)}
    ends = {name: end for name, end in ends.items() if end is not None and not callable(end)}
    return {name: end if isinstance(end, Board) else str(end) for name, end in ends.items()}
