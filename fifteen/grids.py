"""The course's second problem: crossing a map of square cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import cleandoc
from math import sqrt
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, Self

from fifteen._support.files import check_size, decoded, read_bytes
from fifteen.errors import FileError, MapError
from fifteen.problem import Heuristic, Problem, Successor, admissible_on, is_inherited

__all__ = ["Grid", "manhattan", "octile"]

Cell = tuple[int, int]
OPEN, WALL = ".", "#"
COSTS = {OPEN: 1} | {str(digit): digit for digit in range(1, 10)}
COST_OF_BYTE = bytes(COSTS.get(chr(byte), 0) for byte in range(256))
ROOT_TWO = sqrt(2)
DIAGONAL_COSTS = [ROOT_TWO * cost for cost in range(10)]
LONGEST_SIDE_SHOWN = 64
SIGNS = ". for open ground, # for a wall and 1 to 9 for a cost"
MOVING_AI_HEADER = re.compile(r"\s*type\s+octile\s+height\s+(\d+)\s+width\s+(\d+)\s+map\s", re.I)
MOVING_AI_SIGNS = dict.fromkeys(".GS", OPEN) | dict.fromkeys("@OTW", WALL)


@dataclass(frozen=True, repr=False)
class Grid(Problem):
    """A map to cross. A state is a cell, (row, column), counted from 0 at the top left.

    A step costs what the cell that it enters costs. A diagonal one costs √2 times that, and may not
    cut the corner of a wall.

    >>> Grid.parse("S5G").successors((0, 0))
    [('R', (0, 1), 5)]
    """

    rows: Sequence[str]  # the ground alone, with no S or G
    start: Cell
    goal: Cell = field()  # so that it does not inherit a default
    diagonal: bool = False

    least_budget = 8 * 512 * 512  # generated nodes: enough for every cell of a large map

    def __post_init__(self) -> None:
        if self.diagonal not in (True, False):
            raise MapError(f"diagonal is True or False, not {self.diagonal!r}")
        explanation = f"the ground has {SIGNS}; Grid.parse reads an S and a G too"
        object.__setattr__(self, "rows", _checked_rows(self.rows, {*COSTS, WALL}, explanation))
        for end in "start", "goal":
            object.__setattr__(self, end, self._checked_cell(end, getattr(self, end)))

    @classmethod
    def parse(cls, text: str, diagonal: bool = False) -> Self:
        """A map with a row on each line: S, G, . for open ground, # for a wall, or a cost."""
        if not isinstance(text, str):
            raise MapError(f"a map is text, with a row on each line; not a {type(text).__name__}")
        if MOVING_AI_HEADER.match(text) or text.endswith((".map", ".txt")):
            raise MapError("Grid.parse takes the rows themselves; Grid.read takes a Moving AI file")
        rows = _checked_rows(_lines(text), {*COSTS, WALL, "S", "G"}, f"a map has S, G, {SIGNS}")
        ground = [re.sub("[SG]", OPEN, row) for row in rows]
        return cls(ground, _only("S", rows), _only("G", rows), diagonal)

    @classmethod
    def read(cls, file: str | PathLike[str], start: Cell, goal: Cell) -> Self:
        """A map in Moving AI's format, with diagonals. Its scenarios give the column first."""
        try:
            with Path(file).open("rb") as stream:
                check_size(content := read_bytes(stream))
            return cls(_moving_ai_rows(decoded(content)), start, goal, diagonal=True)
        except OSError as error:
            raise MapError(f"cannot read {file}: {error.strerror}") from None
        except (FileError, MapError) as error:
            raise MapError(f"{file}: {error}") from None

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def _costs(self) -> list[bytes]:
        """By row and column, with 0 for a wall. One more wall ends each, and is at index -1 too."""
        rows = [*self.rows, WALL * len(self.rows[0])]
        return [(row + WALL).encode().translate(COST_OF_BYTE) for row in rows]

    def successors(self, cell: Cell) -> list[Successor]:
        """A (move, cell, cost) for each step that can be taken."""
        (row, column), costs = cell, self._costs
        north, south, west, east = row - 1, row + 1, column - 1, column + 1
        above, here, below = costs[north], costs[row], costs[south]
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
            found.append(("UL", (north, west), DIAGONAL_COSTS[cost]))
        if up and right and (cost := above[east]):
            found.append(("UR", (north, east), DIAGONAL_COSTS[cost]))
        if down and left and (cost := below[west]):
            found.append(("DL", (south, west), DIAGONAL_COSTS[cost]))
        if down and right and (cost := below[east]):
            found.append(("DR", (south, east), DIAGONAL_COSTS[cost]))
        return found

    def cost_range(self) -> tuple[float, float] | None:
        """The least and the most that a step can cost."""
        if not self.has_usual_rules:
            return None
        costs = [cost for sign, cost in COSTS.items() if any(sign in row for row in self.rows)]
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
        costs = {COSTS[sign] for sign in set("".join(self.rows)) - {WALL}}
        return self.has_usual_rules and len(costs) == 1

    def __str__(self) -> str:
        rows = [list(row) for row in self.rows]
        for sign, (row, column) in ("G", self.goal), ("S", self.start):
            rows[row][column] = sign
        return "\n".join(map("".join, rows))

    def __repr__(self) -> str:
        height, width = self.shape
        steps = " with diagonals" if self.diagonal else ""
        summary = f"A {height}×{width} grid{steps}, from {self.start} to {self.goal}"
        return summary if max(self.shape) > LONGEST_SIDE_SHOWN else f"{summary}\n{self}"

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


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in cleandoc(text.removeprefix("\ufeff")).strip().splitlines()]


def _checked_rows(rows: Sequence[str], signs: set[str], explanation: str) -> tuple[str, ...]:
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise MapError("the rows of a grid are a list of texts; for one text, use Grid.parse")
    if not any(rows):
        raise MapError("the map is empty")
    for number, row in enumerate(rows):
        if strangers := set(row) - signs:
            column = min(map(row.index, strangers))
            raise MapError(f"the cell {number, column} is {row[column]!r}, but {explanation}")
        if len(row) != len(rows[0]):
            raise MapError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
    return tuple(rows)


def _only(sign: str, rows: Sequence[str]) -> Cell:
    cells = [divmod(found.start(), len(rows[0])) for found in re.finditer(sign, "".join(rows))]
    if len(cells) != 1:
        has = f"one at {cells[0]} and another at {cells[1]}" if cells else "none"
        raise MapError(f"a map has exactly one {sign}, but this has {has}")
    return cells[0]


def _moving_ai_rows(text: str) -> list[str]:
    if not (header := MOVING_AI_HEADER.match(text)):
        raise MapError(
            "a Moving AI map begins with the lines 'type octile', 'height H', 'width W' and 'map'; "
            "for a map with an S and a G, give its text to Grid.parse"
        )
    explanation = f"a Moving AI map has only {' '.join(MOVING_AI_SIGNS)}"
    rows = _checked_rows(_lines(text[header.end() :]), set(MOVING_AI_SIGNS), explanation)
    promised, found = f"{int(header[1])}×{int(header[2])}", f"{len(rows)}×{len(rows[0])}"
    if promised != found:
        raise MapError(f"its height and width say {promised}, but its rows make {found}")
    return [row.translate(str.maketrans(MOVING_AI_SIGNS)) for row in rows]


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
