"""Run the search that a view's controls describe, and pack its trace for the browser."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Unpack

from fifteen._support.numbers import rounded
from fifteen._support.user_code import following
from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.explaining.faces import face_of
from fifteen.explaining.replay import trace_of, turns_of
from fifteen.frontier import tie_rule
from fifteen.problem import Heuristic, Problem
from fifteen.result import Result
from fifteen.run import Limits
from fifteen.search import astar
from fifteen.solver.algorithms import (
    SEARCHES,
    Algorithm,
    colour_of,
    find_algorithm,
    own_algorithm,
    ranking_of,
)
from fifteen.views.inputs import Subject, menu_of, name_in
from fifteen.views.places import Places, packed_places
from fifteen.views.view import Reply, finite

MOST_NODES, MOST_PLACES = 2500, 25_000
LANE_OPTIONS = ("weight", "reparent", "reopen", "ties")
TRACED: Limits = {"trace": True, "max_nodes": 5 * MOST_NODES, "max_seconds": 10}


@dataclass(frozen=True)
class Choice:
    """The settings of one search. An algorithm is given those that it has."""

    algorithm: Algorithm
    h: Heuristic
    options: Mapping[str, Any]
    is_usual_h: bool = False  # none was named

    def __post_init__(self) -> None:
        tie_rule(self.options.get("ties", "oldest"))  # refuses an unknown one

    @property
    def taken_options(self) -> dict[str, Any]:
        return {k: value for k, value in self.options.items() if self.algorithm.takes(k, value)}

    def run(self, problem: Problem, **limits: Unpack[Limits]) -> Result:
        settings = {"progress": False, **self.taken_options, **limits}
        # A user's search may have an estimate of its own, so it is not told that this one is.
        h = None if self.is_usual_h and self.algorithm.own else self.h
        return self.algorithm.run(problem, h, **settings)


def choices_for(lanes: Iterable[Any], subject: Subject, h: Any) -> list[Choice]:
    """A choice for each lane: a search, or a dictionary of settings. `h` is for those with none."""
    choices = []
    for lane in lanes:
        options = dict(lane) if isinstance(lane, Mapping) else {"algorithm": lane}
        algorithm, its_h = options.pop("algorithm", astar), options.pop("h", h)
        if unknown := options.keys() - LANE_OPTIONS:
            keys = ", ".join(["algorithm", "h", *LANE_OPTIONS])
            raise OptionError(f"a lane has {keys}, but no {unknown.pop()!r}")
        if algorithm in subject.heuristic_menu([]).values():
            name = algorithm.__name__
            raise OptionError(f"{name} is a heuristic, and a lane is a search: write h={name}")
        row = find_algorithm(algorithm, SEARCHES)
        choices.append(Choice(row, subject.heuristic(its_h), options, is_usual_h=its_h is None))
    return choices


class Menus:
    """The searches and the heuristics on offer, by name: ours, and those of a user's choices."""

    def __init__(self, subject: Subject, choices: list[Choice]) -> None:
        rows = [*SEARCHES.values(), *(choice.algorithm for choice in choices)]
        self.searches = menu_of((row.name, row) for row in rows)
        self.heuristics = subject.heuristic_menu([choice.h for choice in choices])
        self.latest_searches = {n: following(r.own) for n, r in self.searches.items() if r.own}
        self.latest_heuristics = {name: following(h) for name, h in self.heuristics.items()}

    def packed(self) -> Reply:
        """What the controls need to know of each."""
        algorithms = {
            name: {
                "label": row.label,
                "alias": row.alias,
                "heuristic": row.has_use_for_h,
                "options": list(row.options),
            }
            for name, row in self.searches.items()
        }
        return {"algorithms": algorithms, "heuristics": list(self.heuristics)}

    def lane_of(self, choice: Choice) -> Reply:
        """What the controls say for a choice."""
        return {
            "algorithm": name_in(self.searches, choice.algorithm),
            "h": name_in(self.heuristics, choice.h),
            "weight": choice.options.get("weight", 1),
            "reparent": choice.options.get("reparent", True),
        }

    def changed(self, choice: Choice, lane: Reply) -> Choice:
        """The choice with whatever its controls say now, and a user's functions as they are now."""
        search, h = lane["algorithm"], lane["h"]
        is_usual_h = choice.is_usual_h and self.heuristics.get(h) == choice.h
        if (row := self.searches[search]).own and self.latest_searches[search]() is not row.own:
            self.searches[search] = own_algorithm(self.latest_searches[search](), row.like)
        self.heuristics[h] = self.latest_heuristics[h]()
        options = {**choice.options, **{key: lane[key] for key in LANE_OPTIONS if key in lane}}
        return Choice(self.searches[search], self.heuristics[h], options, is_usual_h)


def shortened(result: Result) -> Result:
    """The result, with its trace cut before the event that would make the tree too large."""
    trace, places = trace_of(result), Places()
    for end, event in enumerate(trace.events):
        places.follow(event)
        if event.node >= MOST_NODES or len(places) > MOST_PLACES:
            nodes = 1 + max(event.node for event in trace.events[:end])
            events, due = trace.events[:end], trace.due[:end]
            trace = replace(trace, events=events, due=due, states=trace.states[:nodes])
            shown = result.status if result.status == "solved" else "limit"  # not all of it
            return replace(result, trace=trace, status=shown)
    return result


def packed(result: Result, with_young_trees: bool = False) -> Reply:
    """All that the browser needs to draw a search at any step, without asking again."""
    trace, ranking = trace_of(result), ranking_of(result)
    faces = [face_of(result.problem, state) for state in trace.states]
    widths = {face.cols if isinstance(face, Board) else 0 for face in faces}
    cols = widths.pop() if len(widths) == 1 else 0
    numbers: dict[Any, int] = {}  # of each score, since thousands of events share a few dozen
    events = []
    for event, due, turn in zip(
        trace.events, trace.due or trace.events, turns_of(trace), strict=True
    ):
        score, best = ranking.score(event, result), ranking.score(due, result)
        values = [finite(event.g), finite(event.h), finite(best.rank) if result.like else turn]
        scores = [numbers.setdefault(each, len(numbers)) for each in dict.fromkeys([score, best])]
        events.append([event.kind, event.node, event.parent, str(event.move), *values, *scores])
    return {
        "label": result.label,
        "colour": colour_of(result),
        "cols": cols,
        "states": [[*face] if cols else str(face) for face in faces],
        **packed_places(trace, with_young_trees),
        "events": events,
        "scores": [
            {
                "rank": finite(rounded(score.rank)),
                "text": str(score),
                "unsummed": score.unsummed,
                "card": score.on_card,
            }
            for score in numbers
        ],
        "twin": trace.twin,
        "cut": trace.events[-1].kind != "goal" and result.status in ("solved", "limit"),
    }
