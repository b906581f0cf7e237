"""Solve any solvable board by placing its tiles in order: the proof in chapter 02, as a program."""

from time import perf_counter

from fifteen.board import OPPOSITE, Board
from fifteen.frontier import PriorityQueue, lowest_h
from fifteen.heuristics import manhattan
from fifteen.problem import Problem, Successor
from fifteen.puzzle import Puzzle, require_usual_puzzle
from fifteen.result import Result
from fifteen.search import best_first

#: Finishes a row. It starts with the last tile just below its home and the blank to its left.
ROW_TRICK = "DRUULDRDLUURD"
COLUMN_TRICK = ROW_TRICK.translate(str.maketrans("ULRD", "LUDR"))


def construct(puzzle: Puzzle) -> Result:
    """A solution for any solvable board of any size. It is found quickly, and is far from short.

    >>> puzzle = Puzzle("8 6 7/2 5 4/3 0 1")
    >>> puzzle.start.play(construct(puzzle).moves) == puzzle.goal
    True
    """
    require_usual_puzzle(puzzle, "construct")
    if reason := puzzle.why_unsolvable():
        return Result(puzzle, "construct", construct, status="unsolvable", reason=reason)
    began = perf_counter()
    moves = "" if puzzle.start == puzzle.goal else _solution(puzzle.start, puzzle.goal)
    return Result(
        puzzle,
        "construct",
        construct,
        status="solved",
        moves=moves,
        cost=len(moves),
        lower_bound=manhattan(puzzle.start, puzzle.goal),
        seconds=perf_counter() - began,
    )


def _solution(start: Board, goal: Board) -> str:
    rows, cols = start.shape
    # Aim at the goal with its blank slid into the last cell, and undo that slide at the end.
    down, right = rows - 1 - goal.blank // cols, cols - 1 - goal.blank % cols
    work = _Workbench(start, goal.play("D" * down + "R" * right))
    for row in range(rows - 2):
        work.place_line(range(row * cols, (row + 1) * cols), cols, ROW_TRICK)
    for top in range((rows - 2) * cols, (rows - 1) * cols - 2):
        work.place_line(range(top, rows * cols, cols), 1, COLUMN_TRICK)
    # In the last 2×2, placing one tile and the blank leaves two tiles. Parity puts them right.
    work.place((rows - 1) * cols - 2)
    work.route_blank(rows * cols - 1)
    work.slide("L" * right + "U" * down)
    return "".join(work.moves)


class _Workbench(Problem):
    """A board that changes in place, with some of its cells locked. Its problem is the blank's."""

    start: int
    goal: int

    def __init__(self, start: Board, wanted: Board) -> None:
        self.wanted, self.exits, self.apart = wanted, start.exits, start.apart
        self.tiles = list(start)
        self.cell_of = {tile: cell for cell, tile in enumerate(start)}
        self.locked: set[int] = set()
        self.moves: list[str] = []
        self.routes: dict[tuple[int, int], str] = {}  # the same few detours come up all the time

    def place_line(self, line: range, inwards: int, trick: str) -> None:
        """Fill and lock a row or column. Adding `inwards` to a cell steps off the line."""
        *others, last = line
        for cell in others:
            self.place(cell)
        if self.tiles[last] == 0:
            self.route_blank(last + inwards)
        self.locked.add(last)
        if self.tiles[last] != self.wanted[last]:
            self.walk(self.wanted[last], last + inwards)
            self.route_blank(others[-1] + inwards, around=last + inwards)
            self.slide(trick)

    def place(self, cell: int) -> None:
        self.walk(self.wanted[cell], cell)
        self.locked.add(cell)

    def walk(self, tile: int, target: int) -> None:
        """Move a tile a cell at a time: bring the blank round in front of it, then slide it in."""
        while (here := self.cell_of[tile]) != target:
            left = self.apart(here, target)
            closer = [step for step in self.successors(here) if self.apart(step[1], target) < left]
            move, ahead, _ = min(closer, key=lambda step: self.apart(step[1], self.cell_of[0]))
            self.route_blank(ahead, around=here)
            self.slide(OPPOSITE[move])

    def route_blank(self, target: int, around: int = -1) -> None:
        """Take the blank to a cell without entering a locked cell or the cell `around`."""
        self.start, self.goal = self.cell_of[0], target
        self.locked.add(around)
        errand = target - self.start, around - self.start
        route = self.routes.get(errand, "")
        if not self.leads_to_goal(route):
            end = best_first(self, self.apart, PriorityQueue(lowest_h), reparent=False)
            assert end, "the free cells stay connected when any one of them is taken out"
            route = self.routes[errand] = "".join(n.move for n in end.path()[1:])
        self.locked.remove(around)
        self.slide(route)

    def leads_to_goal(self, route: str) -> bool:
        cell = self.start
        for move in route:
            cell = self.exits[cell].get(move, -1)
            if cell < 0 or cell in self.locked:
                return False
        return cell == self.goal

    def successors(self, cell: int) -> list[Successor]:
        return [(move, to, 1) for move, to in self.exits[cell].items() if to not in self.locked]

    def slide(self, moves: str) -> None:
        blank = self.cell_of[0]
        for move in moves:
            cell = self.exits[blank][move]
            tile = self.tiles[blank] = self.tiles[cell]
            self.cell_of[tile], blank = blank, cell
            if self.moves and self.moves[-1] == OPPOSITE[move]:
                self.moves.pop()  # a move and its undoing cancel
            else:
                self.moves.append(move)
        self.tiles[blank], self.cell_of[0] = 0, blank
