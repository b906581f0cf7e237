"""Two or three searches on one problem, side by side."""

from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import is_shorter
from fifteen.datasets import scramble
from fifteen.errors import OptionError
from fifteen.explaining.faces import outcome
from fifteen.explaining.replay import trace_of
from fifteen.result import Result
from fifteen.search import astar, bfs, greedy
from fifteen.views.inputs import Subject
from fifteen.views.searches import TRACED, Choice, Menus, choices_for, packed, shortened
from fifteen.views.view import View

MAX_NODES, MAX_SECONDS = 500_000, 4
SCRAMBLE_MOVES = 24


class RaceView(View):
    """The kernel runs the searches. The browser replays them against one clock of expansions."""

    script = "race.js"

    def __init__(self, subject: Subject, choices: list[Choice]) -> None:
        self.subject, self.choices, self.menus = subject, choices, Menus(subject, choices)
        lanes = list(map(self.menus.lane_of, choices))
        settings = self.menus.packed() | {"text": subject.text, "lanes": lanes}
        super().__init__(lambda: self.on_race(subject.source, lanes), **settings)

    def on_race(self, text: Any, lanes: list[dict[str, Any]]) -> None:
        problem, results, searches = self.subject.problem(text), [], []
        unit_costs = True
        for lane, first in zip(lanes, self.choices, strict=True):
            choice = self.menus.changed(first, lane)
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
