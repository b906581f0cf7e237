"""The exercises on drawing a road map that fools one of the suspects."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import as_number, is_shorter
from fifteen.errors import FifteenError
from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.road_maps import RoadMap
from fifteen.exercises.suspects import astar_one, astar_two
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.solver.own_searches import observe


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
        trial.require_admissible(town, h, road_map.distance_from(town))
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
