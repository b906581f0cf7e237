"""Heuristics by name. A name means what it means for the problem at hand."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import perm
from typing import Any, NamedTuple

from fifteen import heuristics
from fifteen._support.display import function_name
from fifteen._support.shapes import Shape
from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.heuristics.distances import MAX_TABLE_CELLS
from fifteen.heuristics.partitions import MOST_CELLS, NAMED_PARTITIONS, Partition, find_partition
from fifteen.heuristics.patterns import PatternSum
from fifteen.heuristics.walking import check_walkable
from fifteen.problem import Heuristic, Problem, as_heuristic, completed, zero
from fifteen.solver.algorithms import Mark

QUICK_ENTRIES = 40_000  # plain Python builds these sooner than the engine is compiled


class NamedHeuristic(NamedTuple):
    """A heuristic, under the name that users type."""

    function: Heuristic | None  # None for pattern databases, which are made with their options
    colour: str | None = None  # for a chart in which all the searches are one algorithm
    mark: Mark | None = None


HEURISTICS = {
    "misplaced": NamedHeuristic(heuristics.misplaced, "#8d7b00", ("s", "--")),
    "manhattan": NamedHeuristic(heuristics.manhattan, "#00875f", ("o", "-")),
    "linear-conflict": NamedHeuristic(heuristics.linear_conflict, "#b5179e", ("^", "-.")),
    "walking-distance": NamedHeuristic(heuristics.walking_distance, "#00838f", ("D", ":")),
    **dict.fromkeys(NAMED_PARTITIONS, NamedHeuristic(None)),
}


def usual_name(h: Any) -> Any:
    """The name for a built-in function, its name in Python, or groups of tiles; or else h."""
    if partition := find_partition(h):
        return partition.name
    for name, row in HEURISTICS.items():
        if row.function and h in (row.function, row.function.__name__):
            return name
    return h


def dial_share(name: Any) -> float | None:
    """The setting in a name such as dial-0.5, or None if it is no such name."""
    match = re.fullmatch(r"dial-(1|1\.0|0|0\.\d+)", str(name))
    return float(match[1]) if match else None


def is_heuristic_name(name: Any) -> bool:
    """Whether `find_heuristic` knows the name. Groups of tiles are one, as in "1 2 3/4 5"."""
    if not isinstance(name, str):
        return False
    return bool(
        usual_name(name) in HEURISTICS or find_partition(name) or dial_share(name) is not None
    )


def find_heuristic(wanted: Any, problem: Problem, reflect: bool = True) -> Heuristic | None:
    """The function for a table, or for one of this problem's names. None stays None."""
    if wanted is None:
        return None
    if callable(wanted) or isinstance(wanted, Mapping):
        return as_heuristic(wanted)
    its_own = {function_name(h): h for h in completed(problem).usual_heuristics}
    if isinstance(wanted, str) and wanted in its_own:
        return its_own[wanted]
    if isinstance(problem.start, Board):
        return board_heuristic(wanted, reflect)
    kinds = ", ".join(["a function h(state, goal)", "a table of estimates", *map(repr, its_own)])
    raise OptionError(f"on this problem the heuristic is one of: {kinds}; not {wanted!r}")


def board_heuristic(wanted: Any, reflect: bool = True) -> Heuristic:
    """The function for a name or for groups of tiles."""
    if partition := find_partition(wanted):
        return _AnySum(partition, reflect)
    if (share := dial_share(wanted)) is not None:
        return heuristics.dial(share)
    if is_heuristic_name(wanted) and (function := HEURISTICS[usual_name(wanted)].function):
        return function
    raise OptionError(
        "the heuristic is a function, groups of tiles such as 1,2,3/4,5, "
        f"or one of {', '.join(HEURISTICS)}; not {wanted!r}"
    )


def additive_patterns(*groups: Iterable[int]) -> Heuristic:
    """The sum of one database for each group of tiles. Large ones are the engine's tables."""
    if not (partition := find_partition(groups) if groups else None):
        return zero
    h = _AnySum(partition)
    h.__name__ = "patterns " + "-".join(str(len(group)) for group in partition.groups)
    return h


class _AnySum(PatternSum):
    """The readable sum where that will do, and otherwise the engine's."""

    def __call__(self, board: Board, goal: Board) -> int:
        if not self.reflect and _suits_plain_python(self.partition, len(goal)):
            return super().__call__(board, goal)
        from fifteen.engine.lookup import lookup_for

        return lookup_for(self.partition, goal, self.reflect).estimate(board)


@lru_cache(maxsize=8)
def _suits_plain_python(partition: Partition, cells: int) -> bool:
    placings = sum(perm(cells, len(group)) for group in partition.groups)
    return not partition.shape and (placings <= QUICK_ENTRIES or cells > MOST_CELLS)


def check_fit(name: str, shape: Shape) -> None:
    """Refuse, before any work is done, a named heuristic that cannot judge boards of this shape."""
    rows, cols = shape
    if name == usual_name(heuristics.walking_distance):
        check_walkable(rows, cols)
    if partition := find_partition(name):
        partition.check_fit(shape)
    if dial_share(name) is not None and rows * cols > MAX_TABLE_CELLS:
        raise OptionError(f"a dial needs at most {MAX_TABLE_CELLS} cells, not {rows}x{cols}")
