"""The exercises on modelling: a problem of the learner's own, and a heuristic for one."""

from collections.abc import Iterator
from math import log
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.models import for_model
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.grids import Cell, Grid
from fifteen.problem import Successor
from fifteen.search import astar, explore

Stack = tuple[int, ...]
#: The door X has the key x, and so on.
CASTLES = """
    SG  S5G/...  SxXG  SXGx  xSXG  x.SG/###X  SxyXG/####Y  S.XG/x#.#  yXSxYG  SxXyYzZG
    xSYG/#X##/#y##  S9G/xX.  SxXXG  xy.SZG/..###z/XY####  Sx..#G/....##/....#X/....##
"""
TALLEST, SCORED_STACKS = 7, 30


def my_keys(grid: Any, doors: Any) -> Any:
    from types import SimpleNamespace

    def successors(state: Any) -> Any:
        cell, held = state  # the keys are a frozenset: their order makes no difference
        found = []
        for move, there, cost in grid.successors(cell):
            if there in doors and doors[there] not in held:
                continue
            now_held = held | {there} if there in doors.values() else held
            found.append((move, (there, now_held), cost))
        return found

    def is_goal(state: Any) -> Any:
        return state[0] == grid.goal  # with any keys at all

    return SimpleNamespace(start=(grid.start, frozenset()), is_goal=is_goal, successors=successors)


class _Doors(dict[Cell, Cell]):
    """For each door, where its key lies. A verdict shows them on the map as well."""

    drawn: str

    def __str__(self) -> str:
        return f"{dict(self)}\nThat is, if x opens X:\n{self.drawn}"


def _castles(seed: int) -> Iterator[tuple[Grid, dict[Cell, Cell]]]:
    random, castles = Random(seed), [castle.split("/") for castle in CASTLES.split()]
    for _ in range(60):
        drawn = "".join(random.sample("SGxXyYzZ" + "#####" + "25" + ".....", 20))
        castles.append([drawn[start : start + 5] for start in range(0, 20, 5)])
    for rows in castles:
        signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        places = {sign: cell for cell, sign in signs.items()}
        doors = _Doors(
            (cell, places[sign.lower()]) for cell, sign in signs.items() if sign in "XYZ"
        )
        doors.drawn = "\n".join(rows)
        yield Grid.parse(doors.drawn.translate(str.maketrans("xyzXYZ", "......"))), doors


hints = [
    "You may stand on the same cell twice, and be able to do more the second time. What has "
    "changed?",
    "Let a state be (cell, held), where `held` is a frozenset of the cells whose keys you have. "
    "`held | {cell}` adds one.",
    "Loop over `grid.successors(cell)`, and skip a door whose key you lack. The goal test looks at "
    "the cell alone.",
]
add("keys", my_keys, for_model(my_keys, _castles, hints=hints, named_moves=True))


def my_pancakes(stack: Any, goal: Any) -> int:
    # Relax the puzzle: a move may mend any one gap. A real flip changes only the pair at the
    # spatula, so it can do no better. The plate counts as the largest pancake of all.
    plate = len(stack) + 1
    gaps = 0
    for upper, lower in zip(stack, (*stack[1:], plate), strict=True):
        if abs(upper - lower) > 1:
            gaps += 1
    return gaps


def _flips(stack: Stack) -> list[Successor]:
    return [(n, stack[:n][::-1] + stack[n:], 1) for n in range(2, len(stack) + 1)]


def _judge_pancakes(trial: Trial) -> Verdict:
    """Every stack must be admissible. The score is how much of A*'s work the heuristic saves."""
    distance: dict[Stack, float] = {}
    estimate: dict[Stack, float] = {}
    for height in range(2, TALLEST + 1):
        goal = tuple(range(1, height + 1))
        for node in explore(goal, _flips):
            stack, distance[node.state] = node.state, node.g
            estimate[stack] = trial.number(trial.call({"stack": stack}, stack, goal))
            trial.require_admissible(stack, estimate[stack], node.g)
    starts = [tuple(trial.random.sample(goal, TALLEST)) for _ in range(SCORED_STACKS)]
    problems: Any = [SimpleNamespace(start=s, goal=goal, successors=_flips) for s in starts]
    blind, perfect, theirs = (
        fmean(astar(problem, h, progress=False).expanded for problem in problems)
        for h in (None, distance, estimate)
    )
    if theirs >= blind:
        message = "It is admissible, but A* expands no fewer nodes with it than with none."
        return Verdict("wrong", message, "no-gain")
    score = log(blind / theirs) / log(blind / perfect)
    message = (
        f"It is admissible. On {SCORED_STACKS} stacks of {TALLEST}, A* expands {theirs:,.1f} nodes "
        f"on average with it, against {blind:,.0f} with no heuristic and {perfect:.1f} with a "
        f"perfect one. On a log scale, it goes {score:.0%} of the way. That is its score."
    )
    return Verdict("right", message, merit=score)


hints = [
    "Start with something surely admissible, such as `int(stack != goal)`, and see its score.",
    "A flip can move every pancake at once, so counting misplaced ones is too high. But look at "
    "*neighbours*. How many pairs that touch does one flip pull apart?",
    "In the goal, pancakes that touch differ by 1. Count the pairs that do not, and think of the "
    "plate as one more pancake.",
]
add("pancakes", my_pancakes, Exercise(_judge_pancakes, hints))
