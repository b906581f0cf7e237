"""How the tiles are split into groups, and how any 4×4 goal is mapped onto the tables.

A table depends only on where its tiles' homes are and where the blank's is, not on what the tiles
are called. Turning or mirroring the box brings the blank's home to a corner (cell 0), a side
(cell 1) or the middle (cell 5), so three sets of tables serve every goal.

If two symmetries do that, one is the other reflected in the diagonal. Each is a *view*: the same
tables then give two estimates, and the larger one is used. A blank on a side has only one view.
"""

from itertools import product
from typing import NamedTuple

from fifteen.board import Board
from fifteen.errors import OptionError

#: The homes of each group's tiles, when the blank's home is cell 0.
PARTITIONS = {
    "5-5-5": ((1, 2, 3, 6, 7), (4, 5, 8, 9, 12), (10, 11, 13, 14, 15)),
    "6-6-3": ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)),
    "7-8": ((1, 2, 3, 4, 5, 6, 7), (8, 9, 10, 11, 12, 13, 14, 15)),
}


class View(NamedTuple):
    """One way to look a board up."""

    cells: list[int]  # where each cell of the board lies in the tables' frame
    groups: list[list[int]]  # the tiles of each group, in the order of their homes there


def group_homes(name: str, blank: int) -> list[list[int]]:
    """The homes of each group, when the blank's home is cell 0, 1 or 5."""
    return [sorted(0 if home == blank else home for home in group) for group in PARTITIONS[name]]


def views_of(name: str, goal: Board) -> tuple[int, list[View]]:
    """The blank's home in the tables' frame, and the one or two views of this goal."""
    if not isinstance(goal, Board):
        raise OptionError(f"{name} is for 4x4 boards, and the goal {goal!r} is none")
    if goal.shape != (4, 4):
        raise OptionError(f"{name} is for 4x4 boards, not {goal.rows}x{goal.cols}; try manhattan")
    symmetries = [
        [(cell // 4 + cell % 4 * 4 if transpose else cell) ^ flip for cell in range(16)]
        for transpose, flip in product((False, True), (0, 3, 12, 15))
    ]
    blank = min(cells[goal.blank] for cells in symmetries)
    return blank, [
        View(cells, [[goal[cells.index(home)] for home in g] for g in group_homes(name, blank)])
        for cells in symmetries
        if cells[goal.blank] == blank
    ]
