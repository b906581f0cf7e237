"""Exercises whose answer is a road map that fools a given search. It is checked by running it."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import as_number, is_shorter
from fifteen.errors import FifteenError
from fifteen.exercises.road_maps import RoadMap
from fifteen.exercises.suspects import astar_one, astar_two
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.verdict import Case, Verdict
from fifteen.search import astar
from fifteen.solver.own_searches import observe

#: The search to fool, and how many times the cheapest cost it must be made to pay.
TARGETS = {"fool_two": (astar_two, 10), "fool_one": (astar_one, 1.5)}


def mark_map(name: str, answer: Any) -> Verdict:
    """Judge a map, or a pair of a map and its estimates."""
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    road_map = RoadMap(*answer) if is_pair else RoadMap(answer, {})
    if is_pair and any(part is ... for part in answer):
        return Verdict("not attempted", "Not attempted yet.")
    try:
        _check_estimates(road_map)
    except FifteenError as error:
        return Verdict("wrong", f"That map cannot be used: {error}.", "wrong-type")
    search, factor = TARGETS[name]
    case, best = Case(road_map.problem, road_map.h, astar), road_map.distance_from("S")
    shown = Verdict("wrong", "", given={"your map": road_map}, case=case, search=search)
    for town in road_map.problem.nodes():
        if not 0 <= (h := road_map.h(town, "G")) <= (left := road_map.distance_from(town)):
            message = diagnosis(name, "not-admissible", town, figure(h), figure(left))
            return replace(shown, message=message, mistake="not-admissible")
    if best == inf:
        return replace(shown, message="No route leads from S to G.", mistake="no-route")
    result = observe(search, case.problem, case.h)
    if result.cost is None:
        return replace(shown, message=f"{result.headline}. {result.reason}", mistake="raises")
    costs = f"{search.__name__} pays {figure(result.cost)}, and the cheapest route costs"
    if is_shorter(best, result.cost) and not is_shorter(result.cost, factor * best):
        return replace(shown, status="right", message=f"{costs} {figure(best)}.")
    message = f"{costs} {figure(best)}. Make it pay at least {factor} times as much."
    return replace(shown, message=message, mistake="not-fooled")


def _check_estimates(road_map: RoadMap) -> None:
    towns = list(road_map.problem.nodes())
    if not isinstance(road_map.estimates, Mapping):
        raise FifteenError('the estimates are a dictionary, such as {"A": 3}')
    for town, h in road_map.estimates.items():
        if town not in towns:
            raise FifteenError(f"there is an estimate for {town!r}, which is not on it")
        if as_number(h) is None:
            raise FifteenError(f"the estimate for {town!r} is {h!r}, which is not a number")
