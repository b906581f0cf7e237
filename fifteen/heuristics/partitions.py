"""Ways to split the tiles into groups, each of which gets a pattern database."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from fifteen._support.shapes import Shape
from fifteen.errors import OptionError

MOST_CELLS = 25  # for the engine's tables
Groups = tuple[tuple[int, ...], ...]
WRITTEN_GROUPS = re.compile(r"[\d\s,/]+")  # as a board is written: 1 2 3/4 5 6


class Partition(NamedTuple):
    """Disjoint groups of tiles. They need not hold every tile."""

    name: str
    groups: Groups
    #: One of ours has a shape. Its tiles are those of the blank-first goal, and stand for their
    #: homes, so that its groups keep their outlines under any goal.
    shape: Shape | None = None

    def check_fit(self, shape: Shape) -> None:
        """Refuse a shape that it was not made for, or that lacks one of its tiles."""
        (rows, cols), highest = shape, max(map(max, self.groups))
        if self.shape and self.shape != shape:
            wanted = "x".join(map(str, self.shape))
            raise OptionError(
                f"the heuristic {self.name} needs {wanted}, not {rows}x{cols}: "
                "try manhattan, or groups of your own"
            )
        if highest >= rows * cols:
            raise OptionError(
                f"{rows}x{cols} has no tile {highest}: its tiles are 1 to {rows * cols - 1}"
            )


_NAMED = [
    Partition("5-5-5", ((1, 2, 3, 6, 7), (4, 5, 8, 9, 12), (10, 11, 13, 14, 15)), (4, 4)),
    Partition("6-6-3", ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)), (4, 4)),
    Partition("7-8", ((1, 2, 3, 4, 5, 6, 7), (8, 9, 10, 11, 12, 13, 14, 15)), (4, 4)),
    # The published figures fit these two, the second with reflection. See data/README.md.
    Partition("papers-5-5-5", ((1, 2, 4, 5, 8), (3, 6, 7, 10, 11), (9, 12, 13, 14, 15)), (4, 4)),
    Partition("papers-6-6-3", ((1, 2, 4, 5, 6, 8), (9, 10, 12, 13, 14, 15), (3, 7, 11)), (4, 4)),
    Partition(  # Korf and Felner's
        "6-6-6-6",
        (
            (1, 2, 5, 6, 7, 12),
            (3, 4, 8, 9, 13, 14),
            (10, 11, 15, 16, 20, 21),
            (17, 18, 19, 22, 23, 24),
        ),
        (5, 5),
    ),
]
NAMED_PARTITIONS = {partition.name: partition for partition in _NAMED}


def find_partition(wanted: Any) -> Partition | None:
    """The partition for one of our names, or for groups as lists or as text. Otherwise None.

    >>> find_partition([[3, 1], range(4, 6)]).name
    '1 3/4 5'
    """
    if isinstance(wanted, str):
        if not WRITTEN_GROUPS.fullmatch(wanted):
            return NAMED_PARTITIONS.get(wanted)
        wanted = [map(int, re.findall(r"\d+", group)) for group in wanted.split("/")]
    if callable(wanted) or isinstance(wanted, Mapping) or not isinstance(wanted, Iterable):
        return None
    groups = checked_groups(wanted)
    if not groups:
        raise OptionError("there are no groups of tiles; give some, such as [[1, 2, 3], [4, 5]]")
    return Partition("/".join(" ".join(map(str, group)) for group in groups), groups)


def checked_groups(given: Iterable[Any]) -> Groups:
    """The groups, each in rising order, once they are known to be disjoint groups of tiles."""
    groups = tuple(_checked_group(group, number) for number, group in enumerate(given, 1))
    tiles = [tile for group in groups for tile in group]
    if shared := [tile for tile in tiles if tiles.count(tile) > 1]:
        raise OptionError(f"tile {shared[0]} is listed twice, so its moves would be counted twice")
    return groups


def _checked_group(given: Any, number: int) -> tuple[int, ...]:
    try:
        group = sorted(map(operator.index, given))
    except TypeError:
        raise OptionError(
            f"group {number} is {given!r}, but each is a list of tiles, as in [[1, 2, 3], [4, 5]]"
        ) from None
    if not group:
        raise OptionError(f"group {number} names no tile")
    if group[0] < 1:
        raise OptionError(
            f"group {number} has {group[0]}, but tiles begin at 1; the blank belongs to no group"
        )
    return tuple(group)
