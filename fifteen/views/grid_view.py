"""Searches side by side on a map that the learner paints."""

from dataclasses import replace
from typing import Any

from fifteen._support.display import figure, function_name
from fifteen._support.numbers import is_shorter
from fifteen.errors import OptionError
from fifteen.explaining.faces import end_of_route
from fifteen.explaining.ground import TINTS, ground_colours
from fifteen.explaining.replay import trace_of
from fifteen.grids import Cell, Grid
from fifteen.result import Result
from fifteen.search import astar, bfs, greedy, uniform_cost
from fifteen.solver.algorithms import colour_of, name_on_a_map, ranking_of
from fifteen.solver.own_searches import first_wrong_step
from fifteen.views.inputs import Subject
from fifteen.views.narration import sentences
from fifteen.views.searches import Choice, Menus, choices_for
from fifteen.views.view import Reply, View

FIRST_MAP = """
.....................
.....................
........555..........
.......55555..###....
......5555555...#....
...S..5555555...#.G..
......5555555...#....
.......55555..###....
........5555.........
.........55..........
.....................
"""
MOST_LANES = 4
LEAST_NODES, MAX_SECONDS = 60_000, 30  # for each lane
MOST_EXPLAINED = 40_000  # events; a longer search is sent without its sentences and scores
#: What each kind of event does to its cell: it waits, is expanded, or is taken as the goal.
MARKS = dict.fromkeys(["generate", "re-parent", "return", "restart"], "w")
MARKS |= {"expand": "e", "goal": "g"}


class GridView(View):
    """The kernel searches after each stroke. The browser replays the lanes against one clock."""

    script = "grid.js"

    def __init__(self, subject: Subject, choices: list[Choice], **settings: Any) -> None:
        self.grid: Grid = subject.source  # as it is painted now
        self.choices, self.menus = choices, Menus(subject, choices)
        super().__init__(
            lambda: self._show_searches(self.grid, choices, progress=True),
            work_on=str(self.grid),
            **self.menus.packed(),
            ground=ground_colours(self.grid),
            tints=TINTS,
            **self._controls(),
            **settings,
        )

    def on_search(self, map: dict[str, Any], lanes: list[dict[str, Any]]) -> None:
        grid, choices = replace(self.grid, **map), []
        for choice, lane in zip(self.choices, lanes, strict=True):
            choice = self.menus.changed(choice, lane)
            if lane["is_usual_h"]:  # which changes when diagonals are switched on or off
                choice = replace(choice, h=grid.usual_heuristics[0], is_usual_h=True)
            choices.append(choice)
        self._show_searches(grid, choices)

    def _show_searches(self, grid: Grid, choices: list[Choice], progress: bool = False) -> None:
        height, width = grid.shape
        nodes = min(grid.least_budget, max(LEAST_NODES, 8 * height * width))
        limits: dict[str, Any] = {"max_nodes": nodes, "max_seconds": MAX_SECONDS}
        results = [choice.run(grid, trace=True, progress=progress, **limits) for choice in choices]
        packed = [_packed(result, width) | _ending(result, results) for result in results]
        self.grid, self.choices, self.results = grid, choices, results
        self.show(results=packed, **self._controls())

    def _controls(self) -> Reply:
        lanes = [
            self.menus.lane_of(choice)
            | {"is_usual_h": choice.is_usual_h, "note": _unusual_options(choice)}
            for choice in self.choices
        ]
        parts = "rows", "start", "goal", "diagonal"
        return {"map": {part: getattr(self.grid, part) for part in parts}, "lanes": lanes}


def _unusual_options(choice: Choice) -> str:
    """What the lane's menus do not show."""
    usual, given = choice.algorithm.options, choice.taken_options.items()
    unusual = {name: value for name, value in given if value != usual[name]}
    return ", ".join(f"{k}: {function_name(v) if callable(v) else v}" for k, v in unusual.items())


def _ending(result: Result, rivals: list[Result]) -> Reply:
    outcome = end_of_route(result)
    if result.cost is not None:
        best = min(rival.cost for rival in rivals if rival.cost is not None)
        proof = "proven optimal" if result.optimal else "not proven optimal"
        excess = f"{figure(result.cost - best, 3)} more than the best here"
        outcome += f", {excess if is_shorter(best, result.cost) else proof}"
    return {
        "expanded": result.expanded,
        "outcome": outcome,
        "why": result.reason,
        "failed": bool(result.fault),
    }


def _packed(result: Result, width: int) -> Reply:
    """The trace, as a list for each field, with a cell as its number in reading order."""

    def number(cell: Cell) -> int:
        return int(cell[0] * width + cell[1])

    trace, score = trace_of(result), ranking_of(result).score
    events = [event for event in trace.events if event.kind in MARKS]
    packed: Reply = {
        "label": name_on_a_map(result),
        "colour": colour_of(result),
        "marks": "".join(MARKS[event.kind] for event in events),
        "cells": [number(trace.states[event.node]) for event in events],
        "route": [number(cell) for cell in result.states()],
        "has_frontier": bool(ranking_of(result).order),
        "is_own": bool(result.like),
    }
    if len(trace.events) <= MOST_EXPLAINED:
        parents = [event.node if event.parent is None else event.parent for event in events]
        packed["parents"] = [number(trace.states[parent]) for parent in parents]
        packed["scores"] = [str(score(event, result)) for event in events]
        packed["sentences"] = _sentence_for_each_expansion(result)
    if wrong := first_wrong_step(result):
        nodes = [node for node in (wrong.node, wrong.rival) if node is not None]
        packed["wrong"] = {
            "clock": sum(event.kind == "expand" for event in trace.events[: wrong.step - 1]),
            "message": wrong.message,
            "cells": [number(trace.states[node]) for node in nodes],
        }
    return packed


def _sentence_for_each_expansion(result: Result) -> list[str]:
    """What to say before the first expansion, and after each."""
    told: list[str] = []
    for event, sentence in zip(trace_of(result).events, sentences(result), strict=True):
        if event.kind == "expand" or not told:
            told.append(sentence)
        elif event.kind in ("re-parent", "reopen", "restart", "not taken"):
            told[-1] += f" {sentence}"
    return told


def grid(
    map: Grid | str = FIRST_MAP, *lanes: Any, h: Any = None, controls: bool = True
) -> GridView:
    """Paint a map, and watch up to four searches cross it: by default BFS, Dijkstra, greedy and A*.

    The map is a `Grid`, or text for `Grid.parse`. A lane is as in `race`, and may be your own
    search. `controls=False` hides the brushes and menus. The view's `grid` is the map as painted.
    """
    lanes = lanes or (bfs, uniform_cost, greedy, astar)
    if len(lanes) > MOST_LANES:
        raise OptionError(f"a grid view has up to {MOST_LANES} lanes, not {len(lanes)}")
    subject = Subject(map if isinstance(map, Grid) else Grid.parse(map), None)
    return GridView(subject, choices_for(lanes, subject, h), show_controls=controls)
