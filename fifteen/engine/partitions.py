"""How a partition and a goal are mapped onto tables.

A table depends only on where its tiles' homes are and where the blank's is, not on what the tiles
are called. So we turn or mirror the box to bring the blank's home to the lowest cell that it can
have. On 4×4 that is a corner (cell 0), a side (cell 1) or the middle (cell 5), and three sets of
tables serve every goal.

If the blank's home is on a diagonal of a square, the box can also be reflected in that. Each of the
two is a *view*: the same tables then give two estimates, and the larger one is used.
"""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from fifteen._support.shapes import Shape
from fifteen.board import Board
from fifteen.heuristics.partitions import NAMED_PARTITIONS, Groups, Partition

#: The three classic splits of 4×4. Chapter 07 draws all that are here, in a row of three.
PARTITIONS = {name: NAMED_PARTITIONS[name].groups for name in ("5-5-5", "6-6-3", "7-8")}


class Layout(NamedTuple):
    """All that a set of tables depends on."""

    shape: Shape
    homes: Groups
    blank: int

    @property
    def title(self) -> str:
        return "-".join(str(len(group)) for group in self.homes)

    @property
    def file_name(self) -> str:
        for named in NAMED_PARTITIONS.values():
            if (named.shape, _homes_of(named, self.blank)) == (self.shape, self.homes):
                return f"{named.name}-blank{self.blank}"
        rows, cols = self.shape
        return f"{rows}x{cols}-{self.title}-{crc32(repr(tuple(self)).encode()):08x}"


class View(NamedTuple):
    """One way to look a board up."""

    cells: list[int]  # where each cell of the board lies in the tables' frame
    groups: list[list[int]]  # the tiles of each group, in the order of their homes there


def views_of(partition: Partition, goal: Board) -> tuple[Layout, list[View]]:
    """The tables for this goal, and its one or two views. The first has the groups as given."""
    symmetries = _symmetries(*goal.shape)
    blank = min(cells[goal.blank] for cells in symmetries)
    first, *others = [cells for cells in symmetries if cells[goal.blank] == blank]
    mirrored = [cells for cells in others if abs(cells[1] - cells[0]) != abs(first[1] - first[0])]
    if partition.shape:
        homes = _homes_of(partition, blank)
    else:
        homes = tuple(tuple(sorted(first[goal.index(t)] for t in g)) for g in partition.groups)
    return Layout(goal.shape, homes, blank), [
        View(cells, [[goal[cells.index(home)] for home in group] for group in homes])
        for cells in [first, *mirrored[:1]]
    ]


def _homes_of(named: Partition, blank: int) -> Groups:
    """The tile whose home the blank has taken gets the corner instead."""
    return tuple(tuple(sorted(0 if home == blank else home for home in g)) for g in named.groups)


def _symmetries(rows: int, cols: int) -> list[list[int]]:
    """For each way to lay the box on itself: where each cell goes."""
    cells = np.arange(rows * cols).reshape(rows, cols)
    flips = [cells, cells[:, ::-1], cells[::-1], cells[::-1, ::-1]]
    turns = [flip.T for flip in flips] if rows == cols else []
    return [grid.ravel().tolist() for grid in flips + turns]
