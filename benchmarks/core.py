"""The readable searches against their yardsticks. Every time is a ratio within this one run.

uv run --group benchmark python benchmarks/core.py
"""

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import dist, isclose
from random import Random
from time import perf_counter

import networkx as nx
import slidingpuzzle
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as TheirGrid
from pathfinding.finder.a_star import AStarFinder

from fifteen import Puzzle, astar, bfs, construct, manhattan, random_boards
from fifteen.grids import Cell, Grid

HARDEST = "8 6 7/2 5 4/3 0 1"
HARD_4X4 = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The best time of each piece of work, taken in turns so that noise hits them alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def bare_bfs() -> None:
    beside = [
        [b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)
    ]
    start = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    depth, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        blank = state.index(0)
        for cell in beside[blank]:
            tiles = list(state)
            tiles[blank], tiles[cell] = tiles[cell], 0
            child = tuple(tiles)
            if child not in depth:
                depth[child] = depth[state] + 1
                queue.append(child)
    assert len(depth) == 181_440


def peak_megabytes(call: str) -> float:
    """The peak resident memory of a fresh process that makes one call. Linux only."""
    code = f"from fifteen import *; {call}; print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    return int(status.split(b"VmHWM:")[1].split()[0]) * 1024 / 1e6


def against_slidingpuzzle() -> None:
    boards = random_boards((3, 3), 30, seed=1)
    lengths: dict[str, list[int]] = {}

    def ours() -> None:
        lengths["ours"] = [astar(Puzzle(board), manhattan).length for board in boards]

    def theirs() -> None:
        arrays = [slidingpuzzle.board_from(*board.grid()) for board in boards]
        h = slidingpuzzle.manhattan_distance
        lengths["theirs"] = [
            len(slidingpuzzle.search(a, "a*", heuristic=h).solution) for a in arrays
        ]

    mine, other = best_of(2, ours, theirs)
    assert all(a <= b for a, b in zip(lengths["ours"], lengths["theirs"], strict=True))
    print(
        f"A*, 30 random 3x3: {mine:.2f} s; slidingpuzzle {other:.2f} s; {other / mine:.1f}x as fast"
    )


def maze(side: int, corridor: int, seed: int = 1) -> list[str]:
    """Square rooms in a grid of thin walls, joined by a random depth-first walk."""
    random, pitch = Random(seed), corridor + 1
    cells = [["#"] * side for _ in range(side)]
    rooms = nx.grid_2d_graph(side // pitch, side // pitch)

    def shuffled(neighbours: Iterable[Cell]) -> list[Cell]:
        return sorted(neighbours, key=lambda _: random.random())

    for one, other in nx.dfs_edges(rooms, (0, 0), sort_neighbors=shuffled):
        (top, left), (bottom, right) = sorted([one, other])
        for row in range(top * pitch, bottom * pitch + corridor):
            for column in range(left * pitch, right * pitch + corridor):
                cells[row][column] = "."
    return ["".join(row) for row in cells]


def on_a_maze(corridor: int, diagonal: bool) -> None:
    """The other two are given their grid and their graph ready made."""
    rows = maze(512, corridor)
    cells = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "."]
    grid = Grid(rows, cells[0], cells[-1], diagonal)
    graph = nx.Graph()
    for cell in cells:
        graph.add_weighted_edges_from((cell, to, cost) for _, to, cost in grid.successors(cell))
    movement = DiagonalMovement.only_when_no_obstacle if diagonal else DiagonalMovement.never
    matrix = [[int(sign == ".") for sign in row] for row in rows]
    rounds, costs = 5, []
    unused_grids = [TheirGrid(matrix=matrix) for _ in range(rounds)]  # a search marks its grid

    def ours() -> None:
        costs.append(astar(grid).cost)

    def with_pathfinding() -> None:
        theirs = unused_grids.pop()
        ends = [theirs.node(column, row) for row, column in (grid.start, grid.goal)]
        path, _ = AStarFinder(diagonal_movement=movement).find_path(*ends, theirs)
        costs.append(sum(dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(path)))

    def with_networkx() -> None:
        path = nx.astar_path(graph, grid.start, grid.goal, grid.usual_heuristics[0])
        costs.append(nx.path_weight(graph, path, "weight"))

    mine, finder, networkx = best_of(rounds, ours, with_pathfinding, with_networkx)
    assert isclose(min(costs), max(costs))
    print(
        f"A*, 512x512 maze, corridors of {corridor}, diagonals {'on' if diagonal else 'off'}: "
        f"{mine:.2f} s; {mine / finder:.2f}x the time of pathfinding, "
        f"{mine / networkx:.2f}x that of networkx"
    )


def main() -> None:
    on_a_maze(corridor=1, diagonal=False)
    on_a_maze(corridor=7, diagonal=False)
    on_a_maze(corridor=7, diagonal=True)
    against_slidingpuzzle()
    mine, bare = best_of(15, lambda: bfs(Puzzle(HARDEST)), bare_bfs)
    print(f"BFS, all of 3x3: {mine:.2f} s; bare loop {bare:.2f} s; {mine / bare:.2f}x the time")
    for shape in (20, 20), (128, 128):
        result = construct(Puzzle(random_boards(shape, 1, seed=1)[0]))
        print(f"construct, {shape}: {result.length:,} moves in {result.seconds:.2f} s")
    for call in (
        f"bfs(Puzzle('{HARDEST}'))",
        f"bfs(Puzzle('{HARD_4X4}'))",
        f"astar(Puzzle('{HARD_4X4}'))",
        f"astar(Puzzle('{HARD_4X4}'), trace=True)",
        "bfs(Puzzle(random_boards((128, 128), 1, seed=1)[0]))",
    ):
        print(f"{call}: {peak_megabytes(call):.0f} MB at the peak")


if __name__ == "__main__":
    main()
