"""The pictures that stand for the views where no kernel is running, and those that they save."""

from base64 import b64encode
from itertools import pairwise
from textwrap import fill
from typing import Any

from fifteen import draw
from fifteen._support.display import figure
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, canvas, wrapped, write
from fifteen.errors import OptionError
from fifteen.explaining.faces import outcome
from fifteen.explaining.replay import trace_of
from fifteen.parity import blank_row, inversions
from fifteen.result import Result
from fifteen.solver.algorithms import colour_of, ranking_of
from fifteen.views.grid_view import GridView
from fifteen.views.narration import sentences
from fifteen.views.play_view import PlayView
from fifteen.views.quiz_view import QuizView
from fifteen.views.race_view import RaceView
from fifteen.views.stepper_view import StepperView
from fifteen.views.ugolki_view import UgolkiView
from fifteen.views.view import Reply, View

FEW_NODES = 10  # any more, and a tree would hide the one edge that matters
LANE, LABELS, BAR, GAP = 34, 230, 120, 90  # points


def still_of(view: View, is_for_a_learner: bool) -> draw.Picture:
    """A learner's shows no more than the view does at first. A handout's makes the view's point."""
    if failure := view.opening.get("error"):
        return _notice(failure)
    match view:
        case PlayView():
            start, goal = view.puzzle.start, view.puzzle.goal
            counts = f"\nN = {inversions(start)}, K = {blank_row(start)}" * view.settings["parity"]
            return draw.boards([start, goal], [f"start{counts}", "goal"], "A board to play")
        case StepperView() if is_for_a_learner or view.result.like:
            return draw.tree(view.result, f"{view.result.label}, at its first step", until=1)
        case StepperView():
            return (hard_choice if view.settings["practice"] else turning_point)(view.result)
        case RaceView():
            word = "from" if view.subject.is_fixed else "on"
            return finish_line(view.results, f"A race {word} {view.results[0].problem.start}")
        case QuizView():
            picture: draw.Picture = view.question.figure()
            return picture
        case GridView():
            return draw.grid(view.results)
    assert isinstance(view, UgolkiView)
    return draw.positions(view.game.positions[-1:], title="A game of Ugolki")


def saved(view: View, file_type: str, step: int | None = None) -> Reply:
    """A file for the browser to download: the stepper's tree or solution, or any other's still."""
    if not isinstance(view, StepperView):
        name, content = "map", still_of(view, is_for_a_learner=False).encoded(file_type)
    elif file_type != "gif":
        name, content = "tree", draw.tree(view.result, until=step).encoded(file_type)
    elif view.result.moves is None:
        raise OptionError("This search found no solution, so there is none to save.")
    else:
        name, content = "solution", draw.animation(view.result).gif
    return {"name": f"{name}.{file_type}", "content": b64encode(content).decode()}


def turning_point(result: Result) -> draw.Picture:
    """The first reopening, or re-parenting, or else the end of the search."""
    events = trace_of(result).events
    kinds = [event.kind for event in events]
    if "re-parent" not in kinds:
        return draw.tree(result, until=None if kinds[-1] == "goal" else len(events))
    step = kinds.index("reopen") - 1 if "reopen" in kinds else kinds.index("re-parent")
    told = list(sentences(result))[step : step + 1 + ("reopen" in kinds)]
    if kinds[:step].count("generate") <= FEW_NODES:
        return draw.tree(result, " ".join(told), until=step + len(told))
    which = kinds[:step].count("re-parent")
    return draw.reparenting(result, which, " ".join(told), only="after")


def hard_choice(result: Result) -> draw.Picture:
    """Just before the search first leaves the branch that it is on, or else halfway."""
    events = trace_of(result).events
    choices = [step for step, event in enumerate(events) if event.kind in ("expand", "goal")]
    if len(choices) < 2 or not ranking_of(result).order:
        return turning_point(result)
    jumps = [b for a, b in pairwise(choices) if events[b].parent != events[a].node]
    step = jumps[0] if jumps else choices[len(choices) // 2]
    return draw.tree(result, f"Which node does {result.label} take next?", until=step)


def finish_line(results: list[Result], title: str) -> draw.Picture:
    """Two bars for each lane: the work that it did, and the solution that it found."""
    by_cost = any(result.cost != result.length for result in results)
    columns: dict[str, list[Any]] = {
        "nodes expanded": [result.expanded for result in results],
        "cost of the solution" if by_cost else "moves in the solution": [r.cost for r in results],
    }
    alt = " ".join(f"{r.label}: {r.expanded:,} expanded, {outcome(r)}." for r in results)
    picture, axes = canvas(PAGE_WIDTH - 2 * MARGIN, LANE * (len(results) + 0.6), title, alt)
    rows = [LANE * (lane + 1.1) for lane in range(len(results))]
    for y, result in zip(rows, results, strict=True):
        write(axes, LABELS - 10, y, fill(result.label, 32), 12, ha="right")
    for column, (heading, values) in enumerate(columns.items()):
        left, most = LABELS + column * (BAR + GAP), max(value or 0 for value in values)
        write(axes, left, 8, heading, 12.5, ha="left", weight="bold")
        for y, result, value in zip(rows, results, values, strict=True):
            length = BAR * float(value / most) if value and value > 0 else 0
            axes.barh(y, length, LANE * 0.6, left, color=colour_of(result))
            words = outcome(result) if value is None else figure(value)
            write(axes, left + length + 6, y, words, 12.5, ha="left")
    return picture


def _notice(message: str) -> draw.Picture:
    lines = wrapped(message, 560, 12)[:8]
    picture, axes = canvas(560, 16 * len(lines), "This view could not start", message)
    write(axes, 280, 0, "\n".join(lines), 12, va="top")
    return picture
