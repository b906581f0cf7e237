"""Whether a user's functions are still those that made the stored rows.

It is asked in a fresh process, as the runs are made in one: this one may hold an older import.
"""

from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from math import isclose
from typing import Any, NamedTuple

from fifteen._support.processes import worker
from fifteen.board import Board
from fifteen.datasets import scramble
from fifteen.errors import RunError
from fifteen.experiments.digests import Digests, digests
from fifteen.experiments.searches import Search
from fifteen.heuristics import manhattan
from fifteen.puzzle import Puzzle

Rows = list[Mapping[Any, Any]]
RERUNS, TRIAL_BOARDS, TRIAL_NODES = 3, 12, 200


class Examined(NamedTuple):
    """What was found of one search's own functions."""

    code: Digests
    repeats_its_rows: bool


def examined(searches: Mapping[Search, Rows], goal: Board) -> dict[Search, Examined]:
    """For each search, given its stored rows and a goal of the experiment."""
    found = {}
    with worker() as process:
        for search, rows in searches.items():
            try:
                found[search] = process.submit(_examine, search, rows, goal).result()
            except BrokenExecutor:
                raise RunError(f"{search.own_names} failed: its worker died") from None
    return found


def _examine(search: Search, rows: Rows, goal: Board) -> Examined:
    boards = [scramble(goal.shape, 5 * n, goal=goal, seed=n) for n in range(TRIAL_BOARDS)]
    code: Digests = {}
    if search.own_heuristic:
        h = search.own_heuristic.function()
        code |= digests(h, search.heuristic, lambda: [h(board, goal) for board in boards])
    if search.own_search:
        puzzle, row = Puzzle(boards[1], goal), search.row
        code |= digests(
            search.own_search.function(),
            search.algorithm,
            lambda: row.run(puzzle, manhattan, max_nodes=TRIAL_NODES, progress=False),
        )
    try:
        return Examined(code, _repeats(search, rows))
    except Exception:  # it did not fail when the rows were made
        return Examined(code, False)


def _repeats(search: Search, rows: Rows) -> bool:
    """Every estimate of a start, and a few whole runs. This sees files that the code reads."""
    for row in rows:
        estimate = search.estimate_at_start(Puzzle(row["board"], row["goal"]))
        if estimate is not None and not isclose(estimate, row["h_start"]):
            return False
    solved = sorted((r for r in rows if r["status"] == "solved"), key=lambda r: r["generated"])
    return all(_runs_alike(search, row) for row in solved[: len(solved) // 2 + 1][-RERUNS:])


def _runs_alike(search: Search, old: Mapping[Any, Any]) -> bool:
    search = replace(search, readable=old["ran_in"] != "engine")
    spare = 4  # the engine stops up to so many nodes short of its budget
    new = search.run(Puzzle(old["board"], old["goal"]), {"max_nodes": old["generated"] + spare})
    # A stored row may claim too much for the very same function. Then the new run gives a reason.
    same_claim = new.optimal == old["optimal"] or bool(new.reason)
    return bool(new.generated == old["generated"] and new.status == "solved" and same_claim)
