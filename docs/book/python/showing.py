"""Values as HTML, without matplotlib."""

import re
from dataclasses import replace
from html import escape
from math import cos, dist, pi, sin
from typing import Any

from fifteen._support.display import Markdown, figure
from fifteen.board import Board
from fifteen.exams import pages
from fifteen.exercises.road_maps import RoadMap
from fifteen.exercises.verdict import Verdict
from fifteen.views.view import Reply, View

RADIUS = 26  # of a town, which holds its estimate so that no arrowhead is hidden
ARROW = """<marker id="ft-arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="7"
markerHeight="7" orient="auto"><polygon points="0,0 6,3 0,6"/></marker>"""


def html_of(value: Any) -> str:
    if isinstance(value, Verdict):  # the page has a button for hints, and opens the stepper itself
        message = re.sub(r'exercises\.hint\("\w+"\)', "the Hint button", value.message)
        return replace(value, message=message, to_watch=None).html(_drawn)
    if hasattr(type(value), "_repr_html_") and not isinstance(value, Markdown):
        return str(value._repr_html_())
    return verbatim(value if isinstance(value, Markdown) else repr(value))


def described(view: View, **extra: Any) -> Reply:
    """All that the page needs to show a view."""
    return {"script": view.script, "showing": view.opening | extra, "work_on": ascii(view.work_on)}


def verbatim(text: str, most: int = 10_000) -> str:
    return f"<pre>{escape(text[:most])}{'…' * (len(text) > most)}</pre>"


def _drawn(thing: Any) -> str:
    if isinstance(thing, RoadMap):
        return _road_map(thing)
    return html_of(thing) if isinstance(thing, Board) else verbatim(str(thing), 1000)


def _of_question(question: Any) -> str:
    return _road_map(RoadMap(question.problem, question.estimates), question.positions)


pages.picture_of = _of_question


def _road_map(road_map: RoadMap, positions: Any = None) -> str:
    """Unless they have positions, the towns stand in a ring, so that no road runs through one."""
    problem, estimates = road_map
    towns = sorted(problem.nodes(), key=lambda town: (town != problem.start, town == problem.goal))
    turns = {town: 2 * pi * n / len(towns) for n, town in enumerate(towns)}
    spots = positions or {town: (-cos(turn), sin(turn)) for town, turn in turns.items()}
    width = max(4, len(towns)) * 38 + (230 if positions else 110)
    height = 0.6 * width if positions else width
    xs, ys = ([spots[town][axis] for town in towns] for axis in (0, 1))
    across, up = _stretched(xs, width), _stretched(ys, height)
    at = {town: (x, -y) for town, x, y in zip(towns, across, up, strict=True)}
    shapes, words = [], []
    for tail, head, cost in problem.edges():
        edge = RADIUS / (dist(at[tail], at[head]) or 1)
        end, label = (
            _along(at[tail], at[head], share) for share in (1 - edge, 0.48 if positions else 0.56)
        )
        shapes.append(f'<path d="M{at[tail][0]},{at[tail][1]} L{end[0]},{end[1]}"/>')
        words.append(f'<text x="{label[0]}" y="{label[1]}">{figure(cost)}</text>')
    for town, (x, y) in at.items():
        role = "ft-end" * (town == problem.start or problem.is_goal(town))
        shapes.append(f'<circle class="{role}" cx="{x}" cy="{y}" r="{RADIUS}"/>')
        name = escape(str(town))
        words.append(f'<text class="ft-town" x="{x}" y="{y - 7 * bool(estimates)}">{name}</text>')
        if town in estimates:
            h = f"h = {figure(estimates[town])}"
            words.append(f'<text class="ft-town ft-h" x="{x}" y="{y + 8}">{h}</text>')
    box = f'width="{width}" viewBox="{-width / 2} {-height / 2} {width} {height}"'
    about = f'role="img" aria-label="{escape(str(road_map))}"'
    return f'<svg class="ft-roads" {box} {about}>{ARROW}{"".join(shapes + words)}</svg>'


def _stretched(values: list[float], room: float) -> list[float]:
    low, span = min(values), max(values) - min(values) or 1
    return [((value - low) / span - 0.5) * (room - 2.2 * RADIUS) for value in values]


def _along(start: tuple[float, float], end: tuple[float, float], share: float) -> list[float]:
    return [a + share * (b - a) for a, b in zip(start, end, strict=True)]
