"""The pictures that stand for the stepper and the race where no kernel is running."""

from itertools import pairwise
from textwrap import fill
from typing import Any

from fifteen import draw
from fifteen._support.display import figure
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, canvas, write
from fifteen.explaining.replay import trace_of
from fifteen.result import Result
from fifteen.solver.algorithms import colour_of, ranking_of
from fifteen.solver.own_searches import first_wrong_step
from fifteen.widgets.narration import sentences

FEW_NODES = 30  # any more, and a tree would hide the one edge that matters
LANE, LABELS, BAR, GAP = 34, 230, 120, 90  # points


def turning_point(result: Result) -> draw.Picture:
    """The first wrong step, or reopening, or re-parenting, or else the end of the search."""
    events = trace_of(result).events
    if wrong := first_wrong_step(result):
        named = (wrong.node, "this one"), (wrong.rival, "that one")
        tags = {node: words for node, words in named if node is not None}
        return draw.tree(result, wrong.message, until=wrong.step, tags=tags)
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


def outcome(result: Result) -> str:
    """How a lane ended, in a few words."""
    if result.status == "solved":
        return result.size
    return {"limit": "stopped at its budget", "failed": "no answer"}.get(
        result.status, "no solution"
    )
