"""A quiz on an exam question: name the nodes in order, and then judge h."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from fifteen._support.display import figure
from fifteen._support.numbers import is_shorter
from fifteen.explaining.blackboard import Row
from fifteen.problem import goal_test
from fifteen.solver.algorithms import SEARCHES
from fifteen.views.view import Reply, View

#: For each question on h: what it asks, and what to say if nothing fails.
ON_H = [
    ("Is h admissible?", "No estimate is above the true cost to the goal."),
    ("Is h consistent?", "h(n) ≤ c + h(n′) holds on every edge."),
]


class QuizView(View):
    """The kernel works out every answer, and the reason against every other. The browser asks."""

    script = "quiz.js"

    def __init__(
        self, questions: Callable[[int], Any], seed: int, tree: bool, **settings: Any
    ) -> None:
        self.questions, self.tree = questions, tree
        first = questions(seed)
        work_on = [seed, tree, first.estimates, *first.problem.edges(), *settings.values()]
        super().__init__(lambda: self.on_graph(seed), ascii(work_on), first_seed=seed, **settings)

    def on_graph(self, seed: int) -> None:
        self.question = question = self.questions(seed)
        problem, is_goal, tree = question.problem, goal_test(question.problem), self.tree
        names, places, paths = (
            list(map(str, question.estimates)),
            question.places(),
            question.paths(tree),
        )
        nodes = [
            {
                "name": str(node),
                "at": list(map(float, places[node])),
                "h": figure(h),
                "role": "goal" if is_goal(node) else "start" * (node == problem.start),
            }
            for node, h in question.estimates.items()
        ]
        searches = {
            name: {
                "label": SEARCHES[name].label,
                "order": _ranking(name).order,
                "steps": [_step(name, *pair, names) for pair in pairwise(rows)],
                "ending": _ending(rows, *paths[name]),
            }
            for name, rows in question.tables(tree).items()
        }
        faults = question.overestimates, question.inconsistencies
        on_h = [
            {"question": asked, "answer": not found, "reason": _reason(found) or praise}
            for (asked, praise), found in zip(ON_H, faults, strict=True)
        ]
        edges = [[str(tail), str(head), figure(cost)] for tail, head, cost in problem.edges()]
        words = {"on_h": on_h, "conventions": question.conventions(tree), "has_closed": not tree}
        self.show(seed=seed, nodes=nodes, edges=edges, searches=searches, **words)


def _ranking(search: str) -> Any:
    return SEARCHES[search].ranking


def _step(search: str, before: Row, after: Row, names: list[str]) -> Reply:
    """A choice: the lists as they stand, the right node, and what is wrong with each other."""
    assert after.taken
    right = after.taken.name
    return {
        "right": right,
        "open": [[e.name, str(e.score) if e.number else ""] for e in before.open],
        "closed": before.closed,
        "objections": {name: _objection(search, before, name) for name in names if name != right},
    }


def _objection(search: str, row: Row, name: str) -> str:
    best, ranking = row.open[0], _ranking(search)
    picked = next((entry for entry in row.open if entry.name == name), None)
    if not picked:
        if name in row.closed:
            return f"{name} has been expanded, and is not on the open list."
        why = (
            "no node with an edge to it has been expanded"
            if row.closed
            else "the start comes first"
        )
        return f"{name} is not on the open list yet: {why}."
    if not best.number:
        because = ranking.because.format(value=best.score.value)
        return f"{best.name} comes before {name}: {because}. Successors go in alphabetical order."
    if is_shorter(best.score.rank, picked.score.rank):
        return f"{name} has {picked.score}, but {best.name} has {best.score}. {ranking.rule}"
    tie = f"{name} ties with {best.name}, at {best.score.name} = {best.number}"
    return f"{tie}, and {best.name} comes first in the alphabet."


def _ending(rows: list[Row], path: list[Any], cost: float | None) -> str:
    if cost is None:
        return "It has found no path." + " It goes on, and may never end." * bool(rows[-1].open)
    return f"Its path is {', '.join(map(str, path))}, at a cost of {figure(cost)}."


def _reason(faults: dict[Any, str]) -> str:
    return next((f"It fails here: {words}." for words in faults.values()), "")
