"""Run the search that a view's controls describe, and pack its trace for the browser."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, Unpack

from fifteen.board import Board, face_of
from fifteen.catalogue import SEARCHES, Algorithm, colour_of, ranking_of
from fifteen.draw.layout import forest_layout
from fifteen.problem import Heuristic, Problem
from fifteen.replay import trace_of
from fifteen.result import Result
from fifteen.run import Limits
from fifteen.trace import Trace
from fifteen.widgets.narration import rounded_rank
from fifteen.widgets.view import Reply, finite

MOST_NODES = 2500
TRACED: Limits = {"trace": True, "max_nodes": 5 * MOST_NODES, "max_seconds": 10}
Place = tuple[float, int]


@dataclass(frozen=True)
class Choice:
    """The settings of one search. An algorithm is given those that it has."""

    algorithm: Algorithm
    h: Heuristic
    weight: float = 1
    reparent: bool = True

    def run(self, problem: Problem, **limits: Unpack[Limits]) -> Result:
        settings = {"weight": self.weight, "reparent": self.reparent}
        options = {name: settings[name] for name in settings if name in self.algorithm.options}
        return self.algorithm.run(problem, self.h, **{"progress": False, **options, **limits})


def algorithm_menu() -> Reply:
    """Each search by name, with what the controls need to know of it."""
    return {
        name: {"label": row.label, "heuristic": row.takes_heuristic, "options": list(row.options)}
        for name, row in SEARCHES.items()
    }


def shortened(result: Result) -> Result:
    """The result, with its trace cut before the event that would make too many nodes."""
    trace = trace_of(result)
    end = next((i for i, event in enumerate(trace.events) if event.node >= MOST_NODES), None)
    cut = replace(trace, events=trace.events[:end], states=trace.states[:MOST_NODES])
    return replace(result, trace=cut)


def places_of(trace: Trace, kept: Sequence[Place] = (), last_parent: bool = False) -> list[Place]:
    """Where each node stays for good: under its first parent, or else under its last.

    The first nodes may be `kept` in the places that they have.
    """
    kinds = ["generate", "restart", "re-parent"] if last_parent else ["generate", "restart"]
    parents = {event.node: event.parent for event in trace.events if event.kind in kinds}
    backward = {event.node for event in trace.events if event.backward}
    if not kept:
        roots = [0, *(event.node for event in trace.events if event.kind == "restart")]
        places = []
        for root, end in pairwise([*roots, len(trace.states)]):  # each iteration hangs from x = 0
            layout = forest_layout({node: parents[node] for node in range(root, end)}, backward)
            places += [(x - layout[root][0], depth) for _, (x, depth) in sorted(layout.items())]
        return places
    places = list(kept)
    taken = {(round(2 * x) + side, depth) for x, depth in kept for side in (-1, 0, 1)}
    for node in range(len(kept), len(trace.states)):  # the nearest free spot, in half steps
        x, depth = places[parents[node] or 0]
        depth += -1 if node in backward else 1
        tries = (round(2 * x) + step * side for step in count() for side in (1, -1))
        spot = next(spot for spot in tries if (spot, depth) not in taken)
        taken |= {(spot + side, depth) for side in (-1, 0, 1)}
        places.append((spot / 2, depth))
    return places


def packed(result: Result, places: Sequence[Place]) -> Reply:
    """All that the browser needs to draw a search at any step, without asking again."""
    trace, ranking = trace_of(result), ranking_of(result)
    faces = [face_of(result.problem, state) for state in trace.states]
    widths = {face.cols if isinstance(face, Board) else 0 for face in faces}
    cols = widths.pop() if len(widths) == 1 else 0
    numbers: dict[Any, int] = {}  # of each score, since thousands of events share a few dozen
    events = []
    for event in trace.events:
        score = numbers.setdefault(ranking.score(event, result), len(numbers))
        values = [finite(event.g), finite(event.h), [*map(finite, event.priority)]]
        events.append([event.kind, event.node, event.parent, str(event.move), *values, score])
    return {
        "label": result.label,
        "colour": colour_of(result),
        "cols": cols,
        "states": [[*face] if cols else str(face) for face in faces],
        "places": places,
        "events": events,
        "scores": [
            {
                "rank": finite(rounded_rank(score)),
                "text": str(score),
                "unsummed": score.unsummed,
                "card": score.on_card,
            }
            for score in numbers
        ],
        "twin": trace.twin,
        "cut": trace.events[-1].kind != "goal" and not _shows_all_of_a_failure(result),
    }


def _shows_all_of_a_failure(result: Result) -> bool:
    return result.status == "unsolvable" and len(trace_of(result).states) < MOST_NODES
