"""The course's second problem: crossing a map of square cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from inspect import cleandoc
from math import sqrt
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, Self

from fifteen.errors import FileError, GoalError, MapError
from fifteen.files import check_size, decoded, read_bytes
from fifteen.problem import Heuristic, Successor, admissible

__all__ = ["Grid", "manhattan", "octile"]

Cell = tuple[int, int]
OPEN, WALL = ".", "#"
COSTS = {OPEN: 1} | {str(digit): digit for digit in range(1, 10)}
STRAIGHT = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
DIAGONAL = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
ROOT_TWO = sqrt(2)
LONGEST_SIDE_SHOWN = 64
SIGNS = ". for open ground, # for a wall and 1 to 9 for a cost"
MOVING_AI_HEADER = re.compile(r"\s*type\s+octile\s+height\s+(\d+)\s+width\s+(\d+)\s+map\s", re.I)
MOVING_AI_SIGNS = dict.fromkeys(".GS", OPEN) | dict.fromkeys("@OTW", WALL)


@dataclass(frozen=True, repr=False)
class Grid:
    """A map to cross. A state is a cell, (row, column), counted from 0 at the top left.

    A step costs what the cell that it enters costs. A diagonal one costs √2 times that, and may not
    cut the corner of a wall.

    >>> Grid.parse("S5G").successors((0, 0))
    [('R', (0, 1), 5)]
    """

    rows: Sequence[str]  # the ground alone, with no S or G
    start: Cell
    goal: Cell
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

    def cost(self, row: int, column: int) -> int | None:
        """What it costs to enter a cell. None for a wall, and beyond the edge."""
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            return COSTS.get(self.rows[row][column])
        return None

    def successors(self, cell: Cell) -> list[Successor]:
        """A (move, cell, cost) for each step that can be taken."""
        row, column = cell
        found: list[Successor] = []
        for move, (down, right) in STRAIGHT.items():
            if cost := self.cost(row + down, column + right):
                found.append((move, (row + down, column + right), cost))
        if self.diagonal:
            is_free = {move for move, _, _ in found}.issuperset
            for move, (down, right) in DIAGONAL.items():
                if is_free(move) and (cost := self.cost(row + down, column + right)):
                    found.append((move, (row + down, column + right), ROOT_TWO * cost))
        return found

    @property
    def usual_heuristics(self) -> list[Heuristic]:
        """Those that suit a grid. The first is used when none is named."""
        return [octile, manhattan] if self.diagonal else [manhattan, octile]

    @property
    def reversible(self) -> bool:
        """Whether every step can be undone at the same cost."""
        return len({COSTS[sign] for sign in set("".join(self.rows)) - {WALL}}) == 1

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
        if self.cost(row, column) is None:
            height, width = self.shape
            is_inside = 0 <= row < height and 0 <= column < width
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


def apart(cell: Cell, goal: Cell) -> tuple[int, int]:
    """How many rows, and how many columns, lie between two cells."""
    if len(goal) != 2:
        raise GoalError(f"the goal {goal} is not a cell; a board has fifteen.manhattan")
    return abs(cell[0] - goal[0]), abs(cell[1] - goal[1])


@admissible
def manhattan(cell: Cell, goal: Cell) -> int:
    """The cost on open ground, with no diagonals."""
    rows, columns = apart(cell, goal)
    return rows + columns


@admissible
def octile(cell: Cell, goal: Cell) -> float:
    """The cost on open ground with diagonals: as many of them as fit, and the rest straight."""
    rows, columns = apart(cell, goal)
    return ROOT_TWO * min(rows, columns) + abs(rows - columns)


def _has_usual_steps(problem: Any, lowest_cost: float) -> bool:
    steps = getattr(problem.successors, "__func__", None)
    return steps is Grid.successors and not hasattr(problem, "is_goal") and lowest_cost >= 1


def _has_straight_steps(problem: Any, lowest_cost: float) -> bool:
    return _has_usual_steps(problem, lowest_cost) and not problem.diagonal


vars(octile)["holds_for"] = _has_usual_steps
vars(manhattan)["holds_for"] = _has_straight_steps
