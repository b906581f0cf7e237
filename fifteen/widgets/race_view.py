"""Two or three searches on one problem, side by side."""

from typing import Any

from fifteen import draw
from fifteen._support.display import figure
from fifteen._support.numbers import is_shorter
from fifteen.datasets import scramble
from fifteen.errors import OptionError
from fifteen.explaining.replay import trace_of
from fifteen.result import Result
from fifteen.search import astar, bfs, greedy
from fifteen.widgets.inputs import Subject, name_in
from fifteen.widgets.searches import (
    TRACED,
    Choice,
    choices_for,
    packed,
    packed_menu,
    search_menu,
    shortened,
)
from fifteen.widgets.stills import finish_line, outcome
from fifteen.widgets.view import View, bundle

MAX_NODES, MAX_SECONDS = 500_000, 4
SCRAMBLE_MOVES = 24


class RaceView(View):
    """The kernel runs the searches. The browser replays them against one clock of expansions."""

    script_without_kernel = "race.js"
    _esm = bundle(script_without_kernel)

    def __init__(self, subject: Subject, choices: list[Choice]) -> None:
        self.subject, self.choices = subject, choices
        self.menu = subject.heuristic_menu([choice.h for choice in choices])
        self.searches = search_menu(choices)
        lanes = [
            {
                "algorithm": name_in(self.searches, choice.algorithm),
                "h": name_in(self.menu, choice.h),
                "weight": choice.options.get("weight", 1),
                "reparent": choice.options.get("reparent", True),
            }
            for choice in choices
        ]
        super().__init__(
            lambda: self.on_race(subject.source, lanes),
            text=subject.text,
            algorithms=packed_menu(self.searches),
            heuristics=list(self.menu),
            lanes=lanes,
        )

    def on_race(self, text: Any, lanes: list[dict[str, Any]]) -> None:
        problem, results, searches = self.subject.problem(text), [], []
        unit_costs = True
        for lane, first in zip(lanes, self.choices, strict=True):
            algorithm, h = self.searches[lane["algorithm"]], self.menu[lane["h"]]
            options = {**first.options, "weight": lane["weight"], "reparent": lane["reparent"]}
            choice = Choice(algorithm, h, options)
            result = choice.run(problem, **TRACED)
            unit_costs &= trace_of(result).unit_costs
            searches.append(packed(shortened(result)))
            if result.status == "limit":
                result = choice.run(problem, max_nodes=MAX_NODES, max_seconds=MAX_SECONDS)
            results.append(result)
        self.results = results
        replies = [
            {
                "search": search,
                "expanded": result.expanded,
                "outcome": _verdict(result, results, unit_costs),
            }
            for search, result in zip(searches, results, strict=True)
        ]
        self.show(text=self.subject.text_of(problem), lanes=lanes, results=replies)

    def on_shuffle(self, lanes: list[dict[str, Any]]) -> None:
        goal = self.subject.shuffled_goal()
        self.on_race(scramble(goal.shape, SCRAMBLE_MOVES, goal=goal), lanes)

    def still(self) -> draw.Picture:
        word = "from" if self.subject.is_fixed else "on"
        return finish_line(self.results, f"A race {word} {self.results[0].problem.start}")


def _verdict(result: Result, rivals: list[Result], unit_costs: bool) -> str:
    if result.cost is None:
        return result.reason if result.status == "failed" else outcome(result)
    best = min(rival.cost for rival in rivals if rival.cost is not None)
    aim = "shortest" if unit_costs and result.cost == result.length else "cheapest"
    verdict = f"{result.size}, {'proven' if result.optimal else 'not proven'} {aim}"
    if is_shorter(best, result.cost):
        verdict = f"{result.size}, {figure(result.cost - best)} more than the best here"
    return f"{verdict}. {result.reason}" if result.reason else verdict


def race(
    board: Any = "1 6 5/4 2 0/7 3 8",
    *lanes: Any,
    h: Any = None,
    goal: Any = "blank-last",
) -> RaceView:
    """Race two or three searches on a board or any other problem: by default BFS, greedy and A*.

    A lane is a search, ours or your own, or a dictionary with any of the keys `algorithm`, `h`,
    `weight`, `reparent`, `reopen` and `ties`: `race(board, my_astar, {"reparent": False})`. `h` is
    for the lanes that name none.
    """
    lanes = lanes or (bfs, greedy, astar)
    if not 2 <= len(lanes) <= 3:
        raise OptionError(f"a race has two or three lanes, not {len(lanes)}")
    subject = Subject(board, goal)
    return RaceView(subject, choices_for(lanes, subject, h))
