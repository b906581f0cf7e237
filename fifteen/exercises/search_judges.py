"""Judges for the searches. Each case is observed, and its trace is read as the stepper reads it."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from fifteen._support.numbers import is_shorter
from fifteen.board import Board
from fifteen.datasets import boards_at_distance, scramble
from fifteen.deepening import depth_first, ida_star
from fifteen.exercises.meter import Meter
from fifteen.exercises.road_maps import RoadMap, random_maps
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Case, Verdict
from fifteen.explaining.replay import trace_of
from fifteen.heuristics import manhattan, misplaced
from fifteen.observing.observer import RAISED, Observer
from fifteen.observing.wrong_steps import WrongStep
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.run import Run
from fifteen.search import astar, best_first, bfs, breadth_first, greedy, newest_first
from fifteen.solver.algorithms import find_algorithm
from fifteen.solver.own_searches import first_wrong_step

MOST_NODES, METERED_NODES = 30_000, 3_000
#: Boards on which a search does enough work for a slow frontier to show.
LARGE = {bfs: "1 2 3/7 0 8/5 6 4", greedy: "4 1 2/6 0 3/7 5 8", astar: "0 1 2/3 4 5/6 7 8"}
SMALL = Puzzle("0 3/2 1")
UNSOLVABLE = [Puzzle("2 1/3 0"), Puzzle("2 1 3/4 5 0")]
#: Without re-parenting, A* goes wrong on the first of these.
ON_3X3 = [Puzzle("1 2 3/7 0 8/5 6 4"), Puzzle("2 4 3/1 0 5/7 8 6")]
#: Each town has one way in, so only the priority can be at fault.
TREES = [
    RoadMap.parse("SG1"),
    RoadMap.parse("SC9 SA1 AB1 BG1"),
    RoadMap.parse("SC1 SA1 AG1", C=9),
    RoadMap.parse("SC5 SA1 AB1 BG2", A=3, B=2),
    RoadMap.parse("SA2 AB2 BC2 SD5 DG5"),
    RoadMap.parse("SA1 SB1000 AG1000", A=998),
    RoadMap.parse("SA1 SB1000 BG1", A=1000),
    RoadMap.parse("SA0.75 SB0.5 SC0.25 AG0.5"),
]
#: Each has a second way to a town, and asks one more thing than those before it.
DETOURS = [
    RoadMap.parse("SB5 SA1 AB1 BG1"),
    RoadMap.parse("SG5 SA1 AG1"),
    RoadMap.parse("SB5 SA1 AB1 BG1 SC3 CG2"),
    RoadMap.parse("SA3 AB3 BG3 SB8 SG10", S=9, A=6),
    RoadMap.parse("SB1 SA0 AB0 BG0"),
    RoadMap.parse("SB1001 SA500 AB500 BG1"),
]
#: The verdicts' names for the kinds of wrong step, where they differ.
MISTAKES = {"longer-path": "no-reparenting", "stopped-early": "early-goal-test"}


class _Judge:
    """Holds a learner's search to one of ours."""

    def __init__(self, trial: Trial, like: Callable[..., Result]) -> None:
        self.trial, self.like = trial, like
        trial.forbid(Run.__init__, breadth_first, newest_first, best_first, depth_first)
        self._require_a_fresh_start()

    def _require_a_fresh_start(self) -> None:
        """Or else one case would spoil the next, and the blame would fall on a right step."""
        case = Case(SMALL, None if self.like is bfs else manhattan, self.like)
        for is_repeat in False, True:
            self.trial.begin({"start": SMALL.start, "goal": SMALL.goal})
            result = self._observe(case, max_nodes=METERED_NODES)
            if result.status != "solved":
                if is_repeat:
                    self.trial.fail("remembers", The_second_time=result.reason)
                return

    def on_maps(self, maps: list[RoadMap]) -> None:
        for road_map in maps:
            self._try({"road map": road_map}, Case(road_map.problem, road_map.h, self.like))

    def on_boards(self, puzzles: list[Puzzle], h: Heuristic | None = None) -> None:
        for puzzle in puzzles:
            self._try({"start": puzzle.start, "goal": puzzle.goal}, Case(puzzle, h, self.like))

    def on_memory(self, h: Heuristic | None = None) -> Verdict | None:
        """What a search that remembers must get right: no solution, clashing hashes, and speed."""
        self.on_boards(UNSOLVABLE, h)
        self.on_boards([SMALL], h)
        clashing = Meter(self.trial.watch, hashing=lambda board: board.blank)
        result = self._metered(SMALL, h, clashing)
        if result.fault and result.fault.kind == "gives-up":
            self.trial.fail("hash-only")
        meter = Meter(self.trial.watch)
        with meter.watching_lists():
            result = self._metered(Puzzle(LARGE[self.like]), h, meter)
        return meter.slowness(self.trial.exercise, result.expanded) if result.expanded else None

    def _metered(self, puzzle: Puzzle, h: Heuristic | None, meter: Meter) -> Result:
        self.trial.begin({"start": puzzle.start, "goal": puzzle.goal})
        watched = Puzzle(puzzle.start, puzzle.goal)
        watched.start, watched.goal = meter.watched(puzzle.start), meter.watched(puzzle.goal)
        return self._observe(Case(watched, h, self.like), max_nodes=METERED_NODES)

    def _observe(self, case: Case, **limits: Any) -> Result:
        trial, ranking = self.trial, find_algorithm(self.like).ranking
        assert ranking
        observer = Observer(
            case.problem, case.h, ranking.habits, trial.watch, progress=False, **limits
        )
        result = observer.result(trial.answer, "your search", self.like)
        trial.require_own_work()
        return result

    def _try(self, given: dict[str, Any], case: Case) -> None:
        trial = self.trial
        trial.begin(given, case)
        result = self._observe(case, trace=True, max_nodes=MOST_NODES)
        fault = result.fault
        if fault and fault.error:
            trial.raised(fault.error, fault.message.removeprefix(RAISED), fault.line)
        # On a board, a search can also find its moves with `play`. Then only its answer is seen.
        is_seen = result.expanded or not isinstance(case.problem, Puzzle)
        if is_seen and (wrong := first_wrong_step(result)):
            self._fail_at(wrong, result)
        if fault and fault.kind == "budget":
            trace = trace_of(result)
            states = {trace.states[event.node] for event in trace.events if event.kind == "expand"}
            if result.expanded < 2 * len(states):
                return  # no step was wrong, and its ties have led it far afield
            trial.fail("too-many-nodes", result.expanded, len(states))
        if fault:
            trial.fail(fault.kind, seen=fault.message, At=fault.line)
        if self.like is not greedy and result.cost is not None:
            best = astar(case.problem, case.h).cost or 0
            if is_shorter(best, result.cost):
                trial.fail("not-shortest", Expected=f"a cost of {best:g}", Came_back=result.size)

    def _fail_at(self, wrong: WrongStep, result: Result) -> None:
        trace, facts = trace_of(result), {}
        if isinstance(result.problem.start, Board):
            for caption, node in ("this board", wrong.node), ("that board", wrong.rival):
                if node is not None:
                    self.trial.given[caption] = trace.states[node]
        else:
            steps = trace.events[: wrong.step]
            towns = [trace.states[event.node] for event in steps if event.kind == "expand"]
            facts["Expanded up to then"] = " ".join(towns)
        self.trial.fail(MISTAKES.get(wrong.kind, wrong.kind), seen=wrong.message, **facts)


def _puzzles(trial: Trial, farthest: int = 21) -> Iterator[Puzzle]:
    """From the smallest up, with an unusual goal now and then."""
    for shape, most in ((2, 2), 6), ((2, 3), farthest):
        for distance, goal in product(range(most + 1), ("blank-last", "snail")):
            for board in boards_at_distance(shape, distance, 1, goal=goal, seed=trial.seed):
                yield Puzzle(board, goal)
    yield from ON_3X3
    for shape in (3, 2), (3, 3), (4, 4):
        yield Puzzle(scramble(shape, 6, seed=trial.seed))


def layer_by_layer(trial: Trial) -> Verdict | None:
    judge = _Judge(trial, bfs)
    judge.on_boards(list(_puzzles(trial)))
    return judge.on_memory()


def greedy_search(trial: Trial) -> Verdict | None:
    judge = _Judge(trial, greedy)
    for h in misplaced, manhattan:
        judge.on_boards(list(_puzzles(trial)), h)
    return judge.on_memory(misplaced)


def a_star(trial: Trial) -> Verdict | None:
    judge = _Judge(trial, astar)
    judge.on_maps([*TREES, *DETOURS, RoadMap.parse("SA1 AB1 BS1 GA1")])
    judge.on_maps(random_maps(trial.random, 200, cycles=True))
    judge.on_boards(list(_puzzles(trial)), manhattan)
    return judge.on_memory(manhattan)


def iterative_deepening(trial: Trial) -> None:
    judge = _Judge(trial, ida_star)
    judge.on_maps([*TREES, *DETOURS, *random_maps(trial.random, 200, cycles=False)])
    judge.on_boards(list(_puzzles(trial, farthest=8)), manhattan)
