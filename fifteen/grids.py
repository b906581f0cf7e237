"""The course's second problem: crossing a map of square cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import sqrt
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from fifteen._support import maps
from fifteen._support.files import check_size, decoded, read_bytes
from fifteen._support.maps import WALL, WATER, Rows
from fifteen.errors import FileError, MapError
from fifteen.problem import Heuristic, Problem, Successor, admissible_on, is_inherited

__all__ = ["Grid", "Scenario", "manhattan", "octile", "read_scenarios"]

Cell = tuple[int, int]
ROOT_TWO = sqrt(2)
LONGEST_SIDE_SHOWN = 64
STEPS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
DIAGONAL_STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
#: The bucket, the map, its width and height, x and y of the start and the goal, and the cost.
SCENARIO = re.compile(r"\s*(\d+)\s+(.+?)((?:\s+\d{1,9}){6})\s+(\d+(?:\.\d*)?)\s*")


def cost_of(sign: str) -> int:
    """What it costs to enter a cell with this sign, if it can be entered."""
    return int(sign) if sign.isdecimal() else 1


@dataclass(frozen=True, repr=False)
class Grid(Problem):
    """A map to cross. A state is a cell, (row, column), counted from 0 at the top left.

    A step costs what the cell that it enters costs. A diagonal one costs √2 times that, and may not
    cut the corner of a wall.

    >>> Grid.parse("S5G").successors((0, 0))
    [('R', (0, 1), 5)]
    """

    rows: Any  # the ground alone, with no S or G: texts, or lists or arrays of costs
    start: Cell
    goal: Cell = field()  # so that it does not inherit a default
    diagonal: bool = False
    wall: Any = field(default=None, kw_only=True, compare=False)  # what `rows` has for one

    least_budget = 8 * 512 * 512  # generated nodes: enough for every cell of a large map

    def __post_init__(self) -> None:
        if self.diagonal not in (True, False):
            raise MapError(f"diagonal is True or False, not {self.diagonal!r}")
        object.__setattr__(self, "rows", maps.ground_of(self.rows, self.wall))
        object.__setattr__(self, "wall", None)  # the rows have # now
        self._set_ends(self.start, self.goal)

    @classmethod
    def parse(
        cls,
        text: str,
        diagonal: bool | None = None,
        *,
        wall: Any = None,
        start: str | Cell | None = None,
        goal: str | Cell | None = None,
    ) -> Self:
        """A map with a row on each line: S, G, . for open ground, # for a wall, or a cost.

        `wall`, `start` and `goal` name other signs. An end may also be given as a cell.
        """
        if not isinstance(text, str):
            raise MapError(f"a map is text, with a row on each line; not a {type(text).__name__}")
        if maps.MOVING_AI_HEADER.match(text) or text.endswith((".map", ".txt", ".csv")):
            raise MapError("Grid.parse takes the rows themselves; Grid.read takes a Moving AI file")
        rows, first, last, says_diagonal = maps.read_map(text, wall, start, goal)
        return cls(rows, first, last, says_diagonal if diagonal is None else diagonal)

    @classmethod
    def read(cls, file: str | PathLike[str], start: Cell, goal: Cell) -> Self:
        """A map in Moving AI's format, with diagonals. See also `read_scenarios`."""
        with _text_of(file) as text:
            return cls(maps.moving_ai_rows(text), start, goal, diagonal=True)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def signs(self) -> set[str]:
        """The kinds of ground that the map has."""
        return set().union(*self.rows)

    @cached_property
    def _costs(self) -> list[list[int]]:
        return _costs_from_land(self.rows)

    def successors(self, cell: Cell) -> list[Successor]:
        """A (move, cell, cost) for each step that can be taken."""
        (row, column), costs = cell, self._costs
        north, south, west, east = row - 1, row + 1, column - 1, column + 1
        above, here, below = costs[north], costs[row], costs[south]
        if not here[column]:
            return self._from_water(row, column)
        found: list[Successor] = []
        if up := above[column]:
            found.append(("U", (north, column), up))
        if left := here[west]:
            found.append(("L", (row, west), left))
        if right := here[east]:
            found.append(("R", (row, east), right))
        if down := below[column]:
            found.append(("D", (south, column), down))
        if not self.diagonal:
            return found
        if up and left and (cost := above[west]):
            found.append(("UL", (north, west), ROOT_TWO * cost))
        if up and right and (cost := above[east]):
            found.append(("UR", (north, east), ROOT_TWO * cost))
        if down and left and (cost := below[west]):
            found.append(("DL", (south, west), ROOT_TWO * cost))
        if down and right and (cost := below[east]):
            found.append(("DR", (south, east), ROOT_TWO * cost))
        return found

    def _from_water(self, row: int, column: int) -> list[Successor]:
        """Water is entered only from water, so a diagonal to it may not pass land."""
        height, width = self.shape

        def sign(r: int, c: int) -> str:
            return str(self.rows[r][c]) if 0 <= r < height and 0 <= c < width else WALL

        found: list[Successor] = []
        for move, (down, right) in (STEPS | DIAGONAL_STEPS if self.diagonal else STEPS).items():
            target = sign(row + down, column + right)
            passed = {target, sign(row + down, column), sign(row, column + right)}
            if WALL not in passed and (target != WATER or passed == {WATER}):
                cost = cost_of(target) * (ROOT_TWO if down and right else 1)
                found.append((move, (row + down, column + right), cost))
        return found

    def cost_range(self) -> tuple[float, float] | None:
        """The least and the most that a step can cost."""
        if not self.has_usual_rules:
            return None
        costs = [cost_of(sign) for sign in self.signs - {WALL}]
        return min(costs), max(costs) * (ROOT_TWO if self.diagonal else 1)

    @property
    def usual_heuristics(self) -> list[Heuristic]:  # type: ignore[override]
        """Those that suit a grid. The first is used when none is named."""
        return [octile, manhattan] if self.diagonal else [manhattan, octile]

    @property
    def has_usual_rules(self) -> bool:
        """Whether our proofs apply. With steps or goals of its own, they may not."""
        has_usual_goal = is_inherited(self.is_goal, Problem.is_goal)
        return is_inherited(self.successors, Grid.successors) and has_usual_goal

    def vouches_for(self, h: Heuristic) -> bool:
        """Manhattan distance overestimates a diagonal step."""
        return self.has_usual_rules and (h is octile or not self.diagonal)

    @property
    def reversible(self) -> bool:  # type: ignore[override]
        """Whether every step is known to have one that undoes it, at the same cost."""
        return self.has_usual_rules and len(self.signs - {WALL}) == 1

    def __str__(self) -> str:
        return maps.map_text(self.rows, self.start, self.goal, self.diagonal)

    def __repr__(self) -> str:
        height, width = self.shape
        steps = " with diagonals" if self.diagonal else ""
        summary = f"A {height}×{width} grid{steps}, from {self.start} to {self.goal}"
        picture = maps.map_text(self.rows, self.start, self.goal, diagonal=False)
        return summary if max(self.shape) > LONGEST_SIDE_SHOWN else f"{summary}\n{picture}"

    def _set_ends(self, start: Any, goal: Any) -> None:
        for end, cell in ("start", start), ("goal", goal):
            object.__setattr__(self, end, self._checked_cell(end, cell))

    def _checked_cell(self, end: str, given: Any) -> Cell:
        try:
            row, column = map(index, given)
        except (TypeError, ValueError):
            raise MapError(
                f"the {end} is two whole numbers, (row, column); not {given!r}"
            ) from None
        height, width = self.shape
        is_inside = 0 <= row < height and 0 <= column < width
        if not is_inside or self.rows[row][column] == WALL:
            fault = "is a wall" if is_inside else f"is outside the {height}×{width} map"
            raise MapError(f"the {end} {row, column} {fault}; a cell is (row, column), or (y, x)")
        return row, column


@lru_cache(maxsize=4)  # the scenarios of one map share it
def _costs_from_land(rows: Rows) -> list[list[int]]:
    """By row and column, with 0 for a wall or water. A wall ends each, and is at index -1 too."""
    costs = {sign: cost_of(sign) for sign in set().union(*rows)} | {WALL: 0, WATER: 0}
    return [[*map(costs.__getitem__, row), 0] for row in [*rows, WALL * len(rows[0])]]


class Scenario(NamedTuple):
    """A problem from one of Moving AI's benchmarks. Those in a bucket have similar costs."""

    grid: Grid
    optimal_cost: float
    bucket: int


def read_scenarios(file: str | PathLike[str]) -> list[Scenario]:
    """The problems in a Moving AI .scen file. Its maps lie beside it, or where it says."""
    scenarios: list[Scenario] = []
    first_on: dict[str, Grid] = {}
    with _text_of(file) as text:
        for number, line in enumerate(text.splitlines(), 1):
            if line.strip() and not re.fullmatch(r"\s*version\s+1(\.0)?\s*", line):
                try:
                    scenarios.append(_scenario(line, Path(file).parent, first_on))
                except MapError as error:
                    raise MapError(f"line {number}: {error}") from None
        if not scenarios:
            raise MapError("it has no scenarios")
    return scenarios


def _scenario(line: str, folder: Path, first_on: dict[str, Grid]) -> Scenario:
    if not (found := SCENARIO.fullmatch(line[:1000])):
        raise MapError(
            "a scenario is a bucket, a map, its width and height, x and y of the start "
            "and of the goal, and the optimal cost"
        )
    bucket, name, numbers, cost = found.groups()
    width, height, x, y, goal_x, goal_y = map(int, numbers.split())
    if name not in first_on:
        as_named = folder / name.replace("\\", "/")
        file = as_named if as_named.is_file() else folder / as_named.name
        first_on[name] = Grid.read(file, (y, x), (goal_y, goal_x))
    grid = copy(first_on[name])  # so that a large map is checked and held only once
    if grid.shape != (height, width):
        raise MapError(f"it is for a {height}×{width} map, but {name} has another size")
    grid._set_ends((y, x), (goal_y, goal_x))
    return Scenario(grid, float(cost), int(bucket))


@contextmanager
def _text_of(file: str | PathLike[str]) -> Iterator[str]:
    """A file's text. A fault in reading it gets the file's name."""
    try:
        with Path(file).open("rb") as stream:
            check_size(content := read_bytes(stream))
        yield decoded(content)
    except OSError as error:
        raise MapError(f"cannot read {file}: {error.strerror}") from None
    except (FileError, MapError) as error:
        raise MapError(f"{file}: {error}") from None


def _is_cell(state: Any) -> bool:
    return isinstance(state, tuple) and len(state) == 2


#: Their proofs need a grid's own steps, so another problem must vouch for them.
admissible_on_grids = admissible_on("the cells of a grid", _is_cell)


@admissible_on_grids
def manhattan(cell: Cell, goal: Cell) -> int:
    """The cost on open ground, with no diagonals."""
    (row, column), (goal_row, goal_column) = cell, goal
    return abs(row - goal_row) + abs(column - goal_column)


@admissible_on_grids
def octile(cell: Cell, goal: Cell) -> float:
    """The cost on open ground with diagonals: as many of them as fit, and the rest straight."""
    (row, column), (goal_row, goal_column) = cell, goal
    rows, columns = abs(row - goal_row), abs(column - goal_column)
    if rows < columns:
        return ROOT_TWO * rows + (columns - rows)
    return ROOT_TWO * columns + (rows - columns)
