"""The exercises on modelling: a problem of the learner's own, a heuristic, and two road maps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import inf, log
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import as_number, is_shorter
from fifteen.errors import FifteenError
from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.models import for_model
from fifteen.exercises.road_maps import RoadMap
from fifteen.exercises.suspects import astar_one, astar_two
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.grids import Cell, Grid
from fifteen.problem import Successor
from fifteen.search import astar, explore
from fifteen.solver.own_searches import observe

Stack = tuple[int, ...]
#: The door X has the key x, and so on.
CASTLES = """
    SG  S5G/...  SxXG  SXGx  xSXG  x.SG/###X  SxyXG/####Y  S.XG/x#.#  yXSxYG  SxXyYzZG
    xSYG/#X##/#y##  S9G/xX.  SxXXG  xy.SZG/..###z/XY####  Sx..#G/....##/....#X/....##
"""
TALLEST, SCORED_STACKS = 7, 30


def my_keys(grid: Any, doors: Any) -> Any:
    from types import SimpleNamespace

    def successors(state: Any) -> Any:
        cell, held = state  # the keys are a frozenset: their order makes no difference
        found = []
        for move, there, cost in grid.successors(cell):
            if there in doors and doors[there] not in held:
                continue
            now_held = held | {there} if there in doors.values() else held
            found.append((move, (there, now_held), cost))
        return found

    def is_goal(state: Any) -> Any:
        return state[0] == grid.goal  # with any keys at all

    return SimpleNamespace(start=(grid.start, frozenset()), is_goal=is_goal, successors=successors)


class _Doors(dict[Cell, Cell]):
    """For each door, where its key lies. A verdict shows them on the map as well."""

    drawn: str

    def __str__(self) -> str:
        return f"{dict(self)}\nThat is, if x opens X:\n{self.drawn}"


def _castles(seed: int) -> Iterator[tuple[Grid, dict[Cell, Cell]]]:
    random, castles = Random(seed), [castle.split("/") for castle in CASTLES.split()]
    for _ in range(60):
        drawn = "".join(random.sample("SGxXyYzZ" + "#####" + "25" + ".....", 20))
        castles.append([drawn[start : start + 5] for start in range(0, 20, 5)])
    for rows in castles:
        signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        places = {sign: cell for cell, sign in signs.items()}
        doors = _Doors(
            (cell, places[sign.lower()]) for cell, sign in signs.items() if sign in "XYZ"
        )
        doors.drawn = "\n".join(rows)
        yield Grid.parse(doors.drawn.translate(str.maketrans("xyzXYZ", "......"))), doors


hints = [
    "You may stand on the same cell twice, and be able to do more the second time. What has "
    "changed?",
    "Let a state be (cell, held), where `held` is a frozenset of the cells whose keys you have. "
    "`held | {cell}` adds one.",
    "Loop over `grid.successors(cell)`, and skip a door whose key you lack. The goal test looks at "
    "the cell alone.",
]
add("keys", my_keys, for_model(my_keys, _castles, hints=hints, named_moves=True))


def my_pancakes(stack: Any, goal: Any) -> int:
    # Relax the puzzle: a move may mend any one gap. A real flip changes only the pair at the
    # spatula, so it can do no better. The plate counts as the largest pancake of all.
    plate = len(stack) + 1
    gaps = 0
    for upper, lower in zip(stack, (*stack[1:], plate), strict=True):
        if abs(upper - lower) > 1:
            gaps += 1
    return gaps


def _flips(stack: Stack) -> list[Successor]:
    return [(n, stack[:n][::-1] + stack[n:], 1) for n in range(2, len(stack) + 1)]


def _judge_pancakes(trial: Trial) -> Verdict:
    """Every stack must be admissible. The score is how much of A*'s work the heuristic saves."""
    distance: dict[Stack, float] = {}
    estimate: dict[Stack, float] = {}
    for height in range(2, TALLEST + 1):
        goal = tuple(range(1, height + 1))
        for node in explore(goal, _flips):
            stack, distance[node.state] = node.state, node.g
            estimate[stack] = trial.number(trial.call({"stack": stack}, stack, goal))
            _require_admissible(trial, stack, estimate[stack], node.g)
    starts = [tuple(trial.random.sample(goal, TALLEST)) for _ in range(SCORED_STACKS)]
    problems: Any = [SimpleNamespace(start=s, goal=goal, successors=_flips) for s in starts]
    blind, perfect, theirs = (
        fmean(astar(problem, h, progress=False).expanded for problem in problems)
        for h in (None, distance, estimate)
    )
    if theirs >= blind:
        message = "It is admissible, but A* expands no fewer nodes with it than with none."
        return Verdict("wrong", message, "no-gain")
    score = log(blind / theirs) / log(blind / perfect)
    message = (
        f"It is admissible. On {SCORED_STACKS} stacks of {TALLEST}, A* expands {theirs:,.1f} nodes "
        f"on average with it, against {blind:,.0f} with no heuristic and {perfect:.1f} with a "
        f"perfect one. On a log scale, it goes {score:.0%} of the way. That is its score."
    )
    return Verdict("right", message, merit=score)


def _require_admissible(trial: Trial, state: Any, h: float, left: float) -> None:
    if not 0 <= h <= left:
        true = f"it must lie between 0 and {figure(left)}, the true cost from there"
        trial.fail("not-admissible", f"The estimate for {state} is {figure(h)}, but {true}.")


hints = [
    "Start with something surely admissible, such as `int(stack != goal)`, and see its score.",
    "A flip can move every pancake at once, so counting misplaced ones is too high. But look at "
    "*neighbours*. How many pairs that touch does one flip pull apart?",
    "In the goal, pancakes that touch differ by 1. Count the pairs that do not, and think of the "
    "plate as one more pancake.",
]
add("pancakes", my_pancakes, Exercise(_judge_pancakes, hints))


def _to_fool(search: Any, factor: float, hints: list[str]) -> Exercise:
    """An exercise to draw a map on which the search pays so many times the cheapest cost."""

    def to_watch(answer: Any, seed: int, case: int) -> dict[str, Any]:
        problem, h = _road_map(answer)
        return {"problem": problem, "algorithm": search, "h": h}

    return Exercise(partial(_judge_map, search, factor), hints, to_watch, is_code=False)


def _road_map(answer: Any) -> RoadMap:
    """A map, or a pair of a map and its estimates."""
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    roads, estimates = answer if is_pair else (answer, {})
    if not isinstance(estimates, Mapping):
        raise FifteenError('the estimates are a dictionary, such as {"A": 3}')
    road_map = RoadMap.of(roads, estimates)
    for town, h in estimates.items():
        if town not in road_map.problem.nodes():
            raise FifteenError(f"there is an estimate for {town!r}, which is not on it")
        if as_number(h) is None:
            raise FifteenError(f"the estimate for {town!r} is {h!r}, which is not a number")
    return road_map


def _judge_map(search: Any, factor: float, trial: Trial) -> Verdict:
    if isinstance(trial.answer, tuple | list) and ... in trial.answer:
        return Verdict("not attempted", "Not attempted yet.")
    try:
        road_map = _road_map(trial.answer)
    except FifteenError as error:
        trial.fail("wrong-type", f"That map cannot be used: {error}.")
    trial.begin({"your map": road_map}, 0)
    for town, h in road_map.estimates.items():
        _require_admissible(trial, town, h, road_map.distance_from(town))
    if (best := road_map.distance_from("S")) == inf:
        trial.fail("no-route", "No route leads from S to G.")
    if (result := observe(search, *road_map)).cost is None:
        trial.fail("raises", f"{result.headline}. {result.reason}")
    costs = f"{search.__name__} pays {figure(result.cost)}, and the cheapest route costs"
    message = f"{costs} {figure(best)}."
    if not is_shorter(best, result.cost) or is_shorter(result.cost, factor * best):
        trial.fail("not-fooled", f"{message} Make it pay at least {factor} times as much.")
    return replace(trial.passed(1), message=message, given=trial.given)


def my_fool_two() -> Any:
    # The direct road generates G at once, however dear it is.
    return {"S": {"G": 20, "A": 1}, "A": {"G": 1}}


hints = [
    "It returns the first route to G that it sees. How soon can it be made to see one?",
    "Three towns are enough, and you need no estimates.",
]
add("fool_two", my_fool_two, _to_fool(astar_two, 10, hints))


def my_fool_one() -> Any:
    # A's estimate keeps it waiting until B has been closed by the dear road.
    # Once A has been expanded, the cheap way to B is thrown away.
    roads = {"S": {"A": 1, "B": 10}, "A": {"B": 1}, "B": {"G": 10}}
    return roads, {"A": 11}


hints = [
    "It is right whenever h is consistent, so you need one estimate that is high, next to one that "
    "is low.",
    "Give a town B two ways in. The dear one must be expanded first, so hold the cheap one back "
    "with a high estimate.",
    "That estimate may not exceed the true cost to G. A long road from B to G makes room for it.",
]
add("fool_one", my_fool_one, _to_fool(astar_one, 1.5, hints))
