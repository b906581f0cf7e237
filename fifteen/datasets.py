"""Boards to try: the classic sets, whose sources are in `data/README.md`, and random ones."""

import csv
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from fifteen._support.paths import DATA
from fifteen._support.shapes import Shape
from fifteen.board import OPPOSITE, Board, goal_board
from fifteen.errors import OptionError
from fifteen.heuristics.distances import distance_table
from fifteen.parity import parity
from fifteen.puzzle import Puzzle

__all__ = ["DATA", "antipodes", "korf100", "korf_felner50"]


def korf100() -> dict[str, Puzzle]:
    """Korf's 100 random boards, by number. Their goal has the blank first."""
    return _puzzles("korf100", "blank-first")


def antipodes() -> dict[str, Puzzle]:
    """The 17 boards that need 80 moves, the most that any 4×4 board needs."""
    return _puzzles("antipodes", "blank-last")


def korf_felner50() -> dict[str, Puzzle]:
    """Korf and Felner's 50 random 5×5 boards, by number. Their goal has the blank first."""
    return _puzzles("korf_felner50", "blank-first")


def rows_of_set(name: str) -> list[dict[str, str]]:
    """A classic set as it was published, by the name of its function."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _puzzles(name: str, goal: str) -> dict[str, Puzzle]:
    return {row["id"]: Puzzle(row["tiles"], goal) for row in rows_of_set(name)}


def random_boards(
    shape: Shape, count: int, *, goal: Any = "blank-last", seed: int | None = None
) -> list[Board]:
    """Solvable boards, each drawn with the same chance as any other."""
    _check_count("count", count)
    return list(islice(endless_random_boards(goal_board(shape, goal), seed), count))


def endless_random_boards(end: Board, seed: int | None) -> Iterator[Board]:
    """The draws of `random_boards`, for this goal."""
    random, shape, wanted = Random(seed), end.shape, parity(end)
    while True:
        tiles = random.sample(end, len(end))
        if parity(Board(tiles, shape)) != wanted:
            # Swapping two tiles pairs each unsolvable board with exactly one solvable board.
            one, two = tiles.index(1), tiles.index(2)
            tiles[one], tiles[two] = 2, 1
        yield Board(tiles, shape)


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
