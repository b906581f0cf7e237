"""What is on one student's sheet. Every answer comes from running the real search."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from fifteen.board import Board, goal_board
from fifteen.exams import Question, random_question
from fifteen.heuristics import manhattan, misplaced
from fifteen.parity import inversions
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.search import astar, greedy

EXPANSIONS = 12
INVERSIONS = range(10, 14)


class Sheet(NamedTuple):
    """One student's tasks, with the searches already run."""

    name: str
    boards: list[Board]  # to be judged by their parity
    greedy: Result
    astar: Result
    question: Question


def sheets_for(names: list[str], seed: int) -> Iterator[Sheet]:
    """A sheet for each name. The searches are on 3×3, if that has enough boards to go round."""
    shape = (3, 3) if len(names) <= min(map(len, _pools((3, 3)))) else (4, 4)
    order = Random(seed)
    greedy_pool, astar_pool = (order.sample(pool, len(pool)) for pool in _pools(shape))
    for place, name in enumerate(names):
        random = Random(f"{seed}/{place}")
        boards = [_parity_board(box, random) for box in ((3, 3), (4, 4), (3, 4))]
        by_h, by_f = greedy_pool[place % len(greedy_pool)], astar_pool[place % len(astar_pool)]
        yield Sheet(name, boards, by_h, by_f, random_question(f"{seed}/{place}"))


def _parity_board(shape: tuple[int, int], random: Random) -> Board:
    """The goal after some swaps: as likely to be solvable as not, with a like number to count."""
    wanted = random.choice(INVERSIONS)
    while True:
        tiles = list(range(1, shape[0] * shape[1]))
        for _ in range(wanted + 2 * random.randrange(8)):
            place = random.randrange(len(tiles) - 1)
            tiles[place], tiles[place + 1] = tiles[place + 1], tiles[place]
        tiles.insert(random.randrange(len(tiles) + 1), 0)
        if inversions(board := Board(tiles, shape)) == wanted:
            return board


@cache
def _pools(shape: tuple[int, int]) -> list[list[Result]]:
    """For each search, the boards on which it expands a dozen nodes, some of them in vain."""
    layer = {goal_board(shape)}
    near = set(layer)
    for _ in range(EXPANSIONS - 1):
        layer = {after for board in layer for _, after, _ in board.successors()} - near
        near |= layer
    puzzles = [Puzzle(board) for board in sorted(near)]

    def suits(run: Result) -> bool:
        return run.expanded == EXPANSIONS > (run.length or EXPANSIONS) and not run.reparented

    return [
        [search(p, h, trace=True) for p in puzzles if suits(search(p, h, max_nodes=50))]
        for search, h in ((greedy, misplaced), (astar, manhattan))
    ]
