"""Boards to try: uniformly random, scrambled, or at an exact distance from the goal."""

from collections.abc import Mapping
from functools import lru_cache
from math import factorial
from random import Random
from types import MappingProxyType
from typing import Any

from fifteen.board import OPPOSITE, Board
from fifteen.errors import OptionError
from fifteen.goals import goal_board
from fifteen.parity import parity
from fifteen.run import collector_paused
from fifteen.search import explore
from fifteen.shapes import Shape

MAX_TABLE_CELLS = 9


def random_boards(
    shape: Shape, count: int, *, goal: Any = "blank-last", seed: int | None = None
) -> list[Board]:
    """Solvable boards, each drawn with the same chance as any other."""
    _check_count("count", count)
    end, random, boards = goal_board(shape, goal), Random(seed), []
    wanted = parity(end)
    for _ in range(count):
        tiles = random.sample(end, len(end))
        if parity(Board(tiles, shape)) != wanted:
            # Swapping two tiles pairs each unsolvable board with exactly one solvable board.
            one, two = tiles.index(1), tiles.index(2)
            tiles[one], tiles[two] = 2, 1
        boards.append(Board(tiles, shape))
    return boards


def scramble(
    shape: Shape, moves: int, *, goal: Any = "blank-last", seed: int | None = None
) -> Board:
    """The goal after so many random moves, none of which undoes the one before it."""
    _check_count("moves", moves)
    end, random = goal_board(shape, goal), Random(seed)
    blank, played, back = end.blank, [], ""
    for _ in range(moves):
        move = random.choice([move for move in end.exits[blank] if move != back])
        blank, back = end.exits[blank][move], OPPOSITE[move]
        played.append(move)
    return end.play(played)


def distance_table(shape: Shape, goal: Any = "blank-last") -> Mapping[Board, int]:
    """The fewest moves to the goal from every solvable board, for shapes of up to 9 cells.

    >>> table = distance_table((2, 3))
    >>> len(table), max(table.values())
    (360, 21)
    """
    return distances_to(goal_board(shape, goal))


@lru_cache(maxsize=4)
def distances_to(goal: Board) -> Mapping[Board, int]:
    """The table for one goal board, in order of distance. It is built once."""
    if len(goal) > MAX_TABLE_CELLS:
        boards = f"{factorial(len(goal)) // 2:,}" if len(goal) <= 25 else "too many"
        raise OptionError(
            f"{goal.rows}x{goal.cols} has {boards} solvable boards; "
            f"only shapes of up to {MAX_TABLE_CELLS} cells can be listed in full"
        )
    # Every move can be undone, so the distance from the goal is the distance to it.
    with collector_paused():
        nodes = explore(goal, Board.successors)
        return MappingProxyType({node.state: int(node.g) for node in nodes})


def boards_at_distance(
    shape: Shape,
    distance: int,
    count: int | None = None,
    *,
    goal: Any = "blank-last",
    seed: int | None = None,
) -> list[Board]:
    """Different boards exactly so many moves from the goal: `count` of them, or all there are."""
    table = distance_table(shape, goal)
    boards = [board for board, moves in table.items() if moves == distance]
    if not boards:
        farthest = max(table.values())
        raise OptionError(f"distances on this shape run from 0 to {farthest}, not {distance!r}")
    if count is None:
        return boards
    _check_count("count", count)
    return Random(seed).sample(boards, min(count, len(boards)))


def _check_count(name: str, value: Any) -> None:
    if not hasattr(value, "__index__") or value < 0:
        raise OptionError(f"{name} must be a whole number from 0 up, not {value!r}")
