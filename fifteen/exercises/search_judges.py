"""Judges for the searches. They replay the moves and watch the expansions, and allow any ties."""

import dis
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import product
from types import SimpleNamespace
from typing import Any, NamedTuple

from fifteen.board import Board
from fifteen.exercises.meter import Meter
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import RoadMap, Verdict, WrongAnswerError
from fifteen.graphs import GraphProblem
from fifteen.heuristics import manhattan, misplaced
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle
from fifteen.sampling import boards_at_distance
from fifteen.search import astar, uniform_cost

#: Boards on which a search does enough work for a slow frontier to show.
LARGE = {"bfs": "1 2 3/7 0 8/5 6 4", "greedy": "4 1 2/6 0 3/7 5 8", "astar": "0 1 2/3 4 5/6 7 8"}
#: Without re-parenting, A* goes wrong on these.
WITNESSES = [Puzzle("1 2 3/7 0 8/5 6 4"), Puzzle("1 6 5/4 2 0/7 3 8")]


class Run(NamedTuple):
    """One call of a learner's search."""

    moves: list[Any] | None
    cost: float | None
    best: float | None
    expanded: list[Any]

    @property
    def facts(self) -> dict[str, str]:
        moves = " ".join(self.moves or []) or "no moves"
        return {
            "Expected": "None" if self.best is None else f"a solution of cost {self.best:g}",
            "Came_back": "None" if self.moves is None else f"{moves} (cost {self.cost:g})",
        }


def _run(
    trial: Trial, given: dict[str, Any], real: Any, watched: Any, log: list[Any], h: Any, best: Any
) -> Run:
    """Call the search, and fail unless its answer is a legal solution, or None."""
    value = trial.call(given, watched, *([h] if h else []))
    if value is None:
        return Run(None, None, best, log)
    is_sequence = isinstance(value, str | list | tuple | deque)
    if is_sequence and value and None in (value[0], value[-1]):
        trial.fail("root-move", Came_back=value)
    if not is_sequence or not all(isinstance(move, str) for move in value):
        trial.wrong_type("a list of moves, or None if there is no solution", value)
    if best is None:
        trial.fail("no-solution", Expected=None, Came_back=value)
    if (cost := _cost(real, list(value))) is None:
        backwards = _cost(real, list(value)[::-1]) is not None
        trial.fail("reversed" if backwards else "not-a-solution", Came_back=value)
    return Run(list(value), cost, best, log)


def _cost(problem: Any, moves: list[str]) -> float | None:
    state, total = problem.start, 0
    for move in moves:
        if not (steps := [step for step in problem.successors(state) if step[0] == move]):
            return None
        state, total = steps[0][1], total + steps[0][2]
    return total if state == problem.goal else None


def _on_board(trial: Trial, puzzle: Puzzle, h: Heuristic | None, meter: Meter | None = None) -> Run:
    meter = meter or Meter()
    start, goal = meter.watched(puzzle.start), meter.watched(puzzle.goal)
    watched = SimpleNamespace(start=start, goal=goal, successors=lambda board: board.successors())
    given = {"start": puzzle.start, "goal": puzzle.goal}
    run = _run(trial, given, puzzle, watched, meter.expanded, h, astar(puzzle).cost)
    if run.best == 0 != run.cost:
        trial.fail("already-solved", **run.facts)
    return run._replace(expanded=[Board(board) for board in run.expanded])


def _on_map(trial: Trial, roads: str, **estimates: int) -> Run:
    """Roads are one-way, and written like "SA1 AG2"."""
    road_map = RoadMap(tuple((r[0], r[1], int(r[2:])) for r in roads.split()), estimates)
    graph: dict[str, Any] = {town: {} for road in road_map.roads for town in road[:2]}
    for a, b, cost in road_map.roads:
        graph[a][b] = {"weight": cost}
    real, log = GraphProblem(graph, "S", "G"), list[str]()

    def successors(town: str) -> Any:
        log.append(town)
        return real.successors(town)

    def h(town: str, goal: str) -> int:
        return estimates.get(town, 0)

    watched = SimpleNamespace(start="S", goal="G", successors=successors)
    return _run(trial, {"road map": road_map}, real, watched, log, h, uniform_cost(real).cost)


def _puzzles() -> Iterator[Puzzle]:
    """From the smallest up, with an unusual goal now and then."""
    for shape, farthest in ((2, 2), 6), ((2, 3), 21):
        for distance, goal in product(range(farthest + 1), ("blank-last", "snail")):
            for board in boards_at_distance(shape, distance, 2, goal=goal, seed=1):
                yield Puzzle(board, goal)


def _must_be_shortest(trial: Trial, run: Run, mistake: str, *details: str) -> None:
    if run.cost != run.best:
        trial.fail("gives-up" if run.moves is None else mistake, *details, **run.facts)


def _last_checks(trial: Trial, h: Heuristic | None) -> Verdict | None:
    """What all searches with a memory must get right: no solution, clashing hashes, and speed."""
    _on_board(trial, Puzzle("2 1/3 0"), h)
    try:
        trusts_hashes = _on_board(trial, Puzzle("0 3/2 1"), h, Meter(clashing=True)).moves is None
    except WrongAnswerError:
        trusts_hashes = True
    if trusts_hashes:
        trial.fail("hash-only")
    meter = Meter()
    with meter.watching_work(trial.exercise):
        run = _on_board(trial, Puzzle(LARGE[trial.exercise]), h, meter)
    if run.moves is None:
        trial.fail("gives-up", **run.facts)
    return meter.slowness(trial.exercise, len(run.expanded) + 1)


def breadth_first(trial: Trial) -> Verdict | None:
    for puzzle in _puzzles():
        _must_be_shortest(trial, _on_board(trial, puzzle, None), "not-shortest")
    return _last_checks(trial, None)


def greedy_search(trial: Trial) -> Verdict | None:
    for puzzle in _puzzles():
        run, h = _on_board(trial, puzzle, misplaced), partial(misplaced, goal=puzzle.goal)
        if run.moves is None:
            trial.fail("hill-climbing", Expected="a solution", Came_back=None)
        waiting, closed = {puzzle.start}, set()
        for board in dict.fromkeys(run.expanded):
            if h(board) > h(best := min(sorted(waiting), key=h, default=board)):
                trial.given |= {"you expanded": board, "while this waited": best}
                trial.fail("not-lowest-h", Expected=f"h = {h(best)}", Came_back=f"h = {h(board)}")
            closed.add(board)
            waiting = waiting.union(after for _, after, _ in board.successors()) - closed
    return _last_checks(trial, misplaced)


def a_star(trial: Trial) -> Verdict | None:
    for roads, estimates in [  # C tempts a search that ranks by h, by g, or by too much h
        ("SC9 SA1 AB1 BG1", {}),
        ("SC1 SA1 AG1", {"C": 9}),
        ("SC5 SA1 AB1 BG2", {"A": 3, "B": 2}),
    ]:
        run = _on_map(trial, roads, **estimates)
        _must_be_shortest(trial, run, "wrong-priority")
        if "C" in run.expanded:
            trial.fail("wrong-priority", Expanded=" ".join(run.expanded))
    stale = "fresh-duplicate" if _sets_a_parent(trial.function) else "no-reparenting"
    for mistake, roads, estimates in [
        (stale, "SB5 SA1 AB1 BG1", {}),
        ("early-goal-test", "SG5 SA1 AG1", {}),
        ("not-requeued", "SB5 SA1 AB1 BG1 SC2 CG2", {}),
        ("no-reopening", "SA3 AB3 BG3 SB8 SG10", {"S": 9, "A": 6}),
    ]:
        _must_be_shortest(trial, _on_map(trial, roads, **estimates), mistake, "B")
    for puzzle in *_puzzles(), *WITNESSES:
        _must_be_shortest(trial, _on_board(trial, puzzle, manhattan), stale, "a board")
    return _last_checks(trial, manhattan)


def _sets_a_parent(function: Any) -> bool:
    """Both mistakes with a duplicate give the same answers, so only the code tells them apart."""
    steps = dis.get_instructions(function) if hasattr(function, "__code__") else []
    return any(step.opname == "STORE_ATTR" and "parent" in step.argval for step in steps)


def iterative_deepening(trial: Trial) -> None:
    for roads, mistake in ("SA1 AB1 BG1", "not-deepening"), ("SG5", "goal-before-bound"):
        run = _on_map(trial, roads)
        _must_be_shortest(trial, run, "wrong-answer")
        if run.expanded.count("S") < 2:
            trial.fail(mistake)
    if _on_map(trial, "SA0 AB0 BG0").expanded.count("S") > 1:
        trial.fail("ignores-cost")
    for roads in "SA1 AB1 SB1 BG1", "SG3 SA1 AG1", "SG4 SA1 AB1 BG1", "SG2 SA0 AG1":
        run = _on_map(trial, roads)
        iterations = run.expanded.count("S")
        needed = (run.best or 0) + 1  # one for each f from 0 up
        if run.moves is None and iterations > 0:
            trial.fail("visited-set", **run.facts)
        _must_be_shortest(trial, run, "visited-set" if iterations > needed else "skipped-bound")
    if "C" in _on_map(trial, "SC1 SA1 AG1", C=9).expanded:
        trial.fail("ignores-h")
    for puzzle in *_puzzles(), *WITNESSES:
        if (astar(puzzle).length or 0) <= 14:
            _must_be_shortest(trial, _on_board(trial, puzzle, manhattan), "visited-set")
