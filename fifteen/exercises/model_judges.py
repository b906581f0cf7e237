"""The judges for the exercises on modelling: a problem of the learner's own, and a heuristic."""

from collections.abc import Iterator
from math import log
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from fifteen.exercises.solutions import my_keys
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.grids import Cell, Grid
from fifteen.problem import Heuristic, Successor, completed, is_problem, zero
from fifteen.result import Result
from fifteen.search import astar, explore, uniform_cost

Doors = dict[Cell, Cell]  # for each door, where its key lies
Stack = tuple[int, ...]
MOST_NODES = 30_000
#: The door X has the key x, and so on.
CASTLES = [
    "SG",
    "S5G/...",
    "SxXG",
    "SXGx",
    "xSXG",
    "x.SG/###X",
    "SxyXG/####Y",
    "S.XG/x#.#",
    "yXSxYG",
    "SxXyYzZG",
    "xSYG/#X##/#y##",
    "S9G/xX.",
    "SxXXG",
    "xy.SZG/..###z/XY####",
    "Sx..#G/....##/....#X/....##",
]
TALLEST, SCORED_STACKS = 7, 30


def keys(trial: Trial) -> None:
    """Search the learner's model, and walk its answer under the real rules."""
    model = trial.answer

    def searched(grid: Grid, doors: Doors) -> Any:
        problem = model(grid, dict(doors))
        if not is_problem(problem):
            return problem
        return uniform_cost(problem, max_nodes=MOST_NODES, progress=False)

    trial.answer = searched
    for castle in [*CASTLES, *_random_castles(trial.random)]:
        text = castle.replace("/", "\n")
        grid, doors = _read_castle(text)
        theirs = trial.call({"the map; x opens X": f"\n{text}", "doors": doors}, grid, doors)
        if not isinstance(theirs, Result):
            trial.wrong_type("a problem, with start, is_goal and successors", theirs)
        if theirs.status == "limit":
            trial.fail("too-many-states", theirs.expanded)
        best = uniform_cost(my_keys(grid, doors))
        if theirs.moves is None and best.moves is not None:
            trial.fail("no-route" if doors else "no-goal", A_cheapest_route=best.moves)
        if theirs.moves is not None:
            _walk(trial, grid, doors, theirs)
            if theirs.cost != best.cost:
                trial.fail("too-dear", A_cheapest_route=best.moves, Your_route=theirs.moves)


def _walk(trial: Trial, grid: Grid, doors: Doors, theirs: Result) -> None:
    visited, paid = [grid.start], 0.0
    for move in theirs.moves or ():
        if not (steps := [step for step in grid.successors(visited[-1]) if step[0] == move]):
            trial.fail("no-such-move", move, visited[-1], Your_route=theirs.moves)
        _, cell, cost = steps[0]
        if cell in doors and doors[cell] not in visited:
            trial.fail("locked-door", cell, Your_route=theirs.moves)
        visited.append(cell)
        paid += cost
    if visited[-1] != grid.goal:
        trial.fail("stops-short", visited[-1], Your_route=theirs.moves)
    if paid != theirs.cost:
        trial.fail("wrong-costs", theirs.cost, paid, Your_route=theirs.moves)


def _read_castle(text: str) -> tuple[Grid, Doors]:
    rows = text.splitlines()
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    places = {sign: cell for cell, sign in signs.items()}
    doors = {cell: places[sign.lower()] for cell, sign in signs.items() if sign in "XYZ"}
    return Grid.parse(text.translate(str.maketrans("xyzXYZ", "......"))), doors


def _random_castles(random: Random) -> Iterator[str]:
    for _ in range(60):
        signs = random.sample("SGxXyYzZ" + "#####" + "25" + ".....", 20)
        yield "/".join("".join(signs[start : start + 5]) for start in range(0, 20, 5))


def _flips(stack: Stack) -> list[Successor]:
    return [(n, stack[:n][::-1] + stack[n:], 1) for n in range(2, len(stack) + 1)]


def pancakes(trial: Trial) -> Verdict:
    """Every stack must be admissible. The score is how much of A*'s work the heuristic saves."""
    distance: dict[Stack, float] = {}
    estimate: dict[Stack, float] = {}
    for height in range(2, TALLEST + 1):
        goal = tuple(range(1, height + 1))
        for node in explore(goal, _flips):
            stack, distance[node.state] = node.state, node.g
            estimate[stack] = trial.number(trial.call({"stack": str(stack)}, stack, goal))
            if not 0 <= estimate[stack] <= node.g:
                trial.fail("not-admissible", stack, estimate[stack], node.g)
    starts = [tuple(trial.random.sample(goal, TALLEST)) for _ in range(SCORED_STACKS)]

    def mean_expanded(h: Heuristic) -> float:
        problems = [
            completed(SimpleNamespace(start=s, goal=goal, successors=_flips)) for s in starts
        ]
        return fmean(astar(problem, h, progress=False).expanded for problem in problems)

    blind = mean_expanded(zero)
    perfect = mean_expanded(lambda stack, goal: distance[stack])
    theirs = mean_expanded(lambda stack, goal: estimate[stack])
    if theirs >= blind:
        trial.given = {}
        trial.fail("no-gain")
    score = log(blind / theirs) / log(blind / perfect)
    figures = SCORED_STACKS, TALLEST, theirs, blind, perfect, score
    return Verdict("right", diagnosis(trial.exercise, "scored", *figures), merit=score)
